// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-problem.h"

#include "channel/oco-link.h"
#include "ns3/oco-baselines.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/node.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <deque>
#include <map>

namespace ns3
{

namespace
{

/// Runs an oco_search: `sweep`, or with wide beams, `hierarchical`.
class Search : public OcoController
{
  public:
    Search(Ptr<const OcoBeamProblem> problem, const oco_search_plan& plan)
        : m_problem(problem),
          m_search(OcoMake<oco_search>(oco_search_new, &plan))
    {
    }

    void Decide(OcoDecision& decision) override
    {
        oco_search_slot& slot = m_awaited.emplace_back();
        OcoCheck(oco_search_choose(m_search.get(), Simulator::Now().GetNanoSeconds(), &slot));
        m_problem->Apply(decision);
        decision.beam = slot.in_use.beam;
        decision.layers[0].peerBeam = slot.in_use.peer_beam;
        for (const auto& [beam, peerBeam] : std::span(slot.sounded, slot.soundings))
        {
            decision.soundings.push_back({beam, peerBeam});
            decision.layers[0].share = 0;
        }
    }

    void Learn(const OcoDecision& decision, const OcoFeedback& feedback) override
    {
        OcoCheck(oco_search_observe(m_search.get(),
                                    &m_awaited.front(),
                                    feedback[0].gains.data(),
                                    OcoAckEvidence(decision.layers[0], feedback[0])));
        m_awaited.pop_front();
    }

    void Miss(const OcoDecision& decision) override
    {
        OcoCheck(oco_search_miss(m_search.get(), &m_awaited.front()));
        m_awaited.pop_front();
    }

  private:
    Ptr<const OcoBeamProblem> m_problem;
    OcoOwned<oco_search> m_search;
    std::deque<oco_search_slot> m_awaited; ///< Each is sent, and heard of in this order.
};

/// It is told the UE's position every 100 ms, with Gaussian error, and uses the pair that was best
/// there over other realisations of the channel.
class Fingerprint : public OcoController
{
  public:
    Fingerprint(Ptr<const OcoBeamProblem> problem,
                const OcoPhy& gnb,
                const OcoPhy& ue,
                double errorM)
        : m_problem(problem),
          m_gnb(gnb),
          m_ue(ue),
          m_errorM(errorM),
          m_error(CreateObject<NormalRandomVariable>()),
          m_surveyor(CreateObject<ConstantPositionMobilityModel>())
    {
        CreateObject<Node>()->AggregateObject(m_surveyor); // ns-3's channel model needs a node
    }

    void AssignStream(int64_t stream) override
    {
        m_error->SetStream(stream);
    }

    void Decide(OcoDecision& decision) override
    {
        if (Simulator::Now() >= m_next)
        {
            m_next = Simulator::Now() + MilliSeconds(100);
            const Vector position = m_ue.GetPosition();
            const double x = std::round(position.x + m_errorM * m_error->GetValue());
            const double y = std::round(position.y + m_errorM * m_error->GetValue());
            const auto [entry, isNew] = m_map.try_emplace({x, y});
            m_pair = isNew ? entry->second = Survey({x, y, position.z}) : entry->second;
        }
        m_problem->Apply(decision);
        decision.beam = m_pair % m_gnb.GetArray()->GetNBeams();
        decision.layers[0].peerBeam = m_pair / m_gnb.GetArray()->GetNBeams();
    }

  private:
    static constexpr uint32_t TRAINING_REALISATIONS = 8;

    /// The map has a square for each metre. A square is surveyed when first needed, which gives
    /// what training beforehand would, since no survey sees this run's channel.
    uint32_t Survey(const Vector& place)
    {
        m_surveyor->SetPosition(place);
        std::vector<double> score;
        std::vector<double> gains;
        for (uint32_t realisation = 0; realisation < TRAINING_REALISATIONS; realisation++)
        {
            m_gnb.GetOcoChannel()
                .GenerateAnother(m_gnb, {m_surveyor, m_ue.GetArray()}, realisation)
                ->GetGainBounds(gains);
            score.resize(gains.size());
            std::transform(gains.begin(),
                           gains.end(),
                           score.begin(),
                           score.begin(),
                           [](double gain, double sum) { return sum + std::log(gain); });
        }
        return std::max_element(score.begin(), score.end()) - score.begin();
    }

    Ptr<const OcoBeamProblem> m_problem;
    const OcoPhy& m_gnb;
    const OcoPhy& m_ue;
    double m_errorM;
    Ptr<NormalRandomVariable> m_error;
    Ptr<MobilityModel> m_surveyor;
    std::map<std::pair<double, double>, uint32_t> m_map;
    Time m_next;
    uint32_t m_pair{0};
};

/// The UE's PHY. Throws unless the problem has the one MCS that these baselines send at.
const OcoPhy&
GetUe(const OcoBeamProblem& problem, const OcoNetDevice& device)
{
    if (problem.GetNRates() > 1)
    {
        throw OcoError::From("it sends at one MCS, but the number of rates is ",
                             problem.GetNRates());
    }
    return device.GetMac()->GetPeerPhy(problem.GetPeers().first);
}

template <bool HIERARCHICAL>
Ptr<OcoController>
MakeSearch(Ptr<const OcoBeamProblem> problem,
           const OcoNetDevice& device,
           const OcoBaseline::Values& periodS)
{
    const OcoArray& array = *device.GetPhy()->GetArray();
    const uint32_t narrow = array.GetNNarrowBeams();
    const uint32_t wide = HIERARCHICAL ? array.GetNBeams() - narrow : 0;
    if (HIERARCHICAL && wide == 0)
    {
        throw OcoError(
            "hierarchical needs an array with WideBeams, which a codebook file does not have");
    }
    std::vector<uint32_t> wideBeamOf;
    for (uint32_t beam = 0; wide > 0 && beam < narrow; beam++)
    {
        wideBeamOf.push_back(array.GetWideBeam(beam));
    }
    return CreateObject<Search>(
        problem,
        oco_search_plan{narrow,
                        GetUe(*problem, device).GetArray()->GetNNarrowBeams(),
                        wide,
                        wideBeamOf.data(),
                        Seconds(periodS[0]).GetNanoSeconds()});
}

Ptr<OcoController>
MakeFingerprint(Ptr<const OcoBeamProblem> problem,
                const OcoNetDevice& device,
                const OcoBaseline::Values& errorM)
{
    if (device.GetPhy()->GetOcoChannel().GetHorizon() != Time::Max())
    {
        throw OcoError("fingerprint needs positions and other channel realisations, which a ray "
                       "trace does not have");
    }
    return CreateObject<Fingerprint>(problem, *device.GetPhy(), GetUe(*problem, device), errorM[0]);
}

const bool g_addedBeamBaselines =
    OcoBaselines::Add<OcoBeamProblem>("sweep", {{"period", 0.5, 1e-3, 1e6}}, MakeSearch<false>) &&
    OcoBaselines::Add<OcoBeamProblem>("hierarchical",
                                      {{"period", 0.3, 1e-3, 1e6}},
                                      MakeSearch<true>) &&
    OcoBaselines::Add<OcoBeamProblem>("fingerprint", {{"error", 1, 0, 1000}}, MakeFingerprint);

} // namespace

} // namespace ns3
