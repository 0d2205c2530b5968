// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-baselines.h"

#include "channel/oco-link.h"
#include "ns3/oco-error.h"
#include "ns3/oco-net-device.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/node.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <map>

namespace ns3
{

namespace
{

/// An NR synchronisation block takes 4 of a slot's 14 symbols.
constexpr size_t SOUNDINGS_PER_SLOT = 3;

/// Sounds a list of beam pairs, and sends data on the strongest until the period is over or the
/// pair fails. It has failed once it has cost as many slots as a search does, which is never worse
/// than twice the best moment in hindsight. A search that changes nothing doubles that patience.
class Sweep : public OcoController
{
  public:
    Sweep(Ptr<const OcoBeamProblem> problem,
          Time period,
          uint32_t firstBeam,
          uint32_t beams,
          uint32_t peerBeams)
        : m_problem(problem),
          m_period(period)
    {
        for (uint32_t pair = 0; pair < beams * peerBeams; pair++)
        {
            m_first.push_back({firstBeam + pair % beams, pair / beams});
        }
    }

    void Decide(OcoDecision& decision) override
    {
        const bool due = Simulator::Now() >= m_next;
        if (!IsSearching() && (due || m_wastedSlots >= m_patience * m_searchSlots))
        {
            m_patience = due ? 1 : 2 * m_patience;
            m_next = Simulator::Now() + m_period;
            m_searchSlots = 0;
            Start(m_first);
        }
        m_problem->Apply(decision);
        decision.beam = m_inUse.beam;
        decision.layers[0].peerBeam = m_inUse.peerBeam;
        while (!m_queue.empty() && decision.soundings.size() < SOUNDINGS_PER_SLOT)
        {
            decision.soundings.push_back(m_queue.back());
            m_queue.pop_back();
            decision.layers[0].share = 0;
        }
        m_awaited += decision.soundings.size();
        m_searchSlots += decision.soundings.empty() ? 0 : 1;
        decision.ticket = m_searches;
    }

    void Learn(const OcoDecision& decision, const OcoFeedback& feedback) override
    {
        for (size_t i = 0; i < decision.soundings.size(); i++)
        {
            if (feedback[0].gains[i] > m_strongest)
            {
                m_strongest = feedback[0].gains[i];
                m_found = decision.soundings[i];
            }
        }
        if (decision.soundings.empty() && decision.ticket == m_searches)
        {
            const double evidence = OcoAckEvidence(decision.layers[0], feedback[0]);
            m_wastedSlots += evidence == 0 ? 1 : 0;
            m_wastedSlots -= evidence == 1 && m_wastedSlots > 0 ? 1 : 0;
        }
        Settle(decision);
    }

    void Miss(const OcoDecision& decision) override
    {
        if (m_repeatsLeft >= decision.soundings.size())
        {
            m_repeatsLeft -= decision.soundings.size();
            m_queue.insert(m_queue.end(), decision.soundings.begin(), decision.soundings.end());
        }
        Settle(decision);
    }

  protected:
    /// The pairs to sound next, given the strongest so far; none if the search is over.
    virtual std::vector<OcoDecision::Sounding> Refine(const OcoDecision::Sounding& strongest) const
    {
        return {};
    }

  private:
    /// Lost reports may make a list this many times longer, so that a search always ends.
    static constexpr size_t MAX_REPEATS = 4;

    bool IsSearching() const
    {
        return !m_queue.empty() || m_awaited > 0;
    }

    void Start(std::vector<OcoDecision::Sounding> pairs)
    {
        m_queue = std::move(pairs);
        m_repeatsLeft = MAX_REPEATS * m_queue.size();
        m_strongest = -1;
    }

    void Settle(const OcoDecision& decision)
    {
        m_awaited -= decision.soundings.size();
        if (decision.soundings.empty() || IsSearching())
        {
            return;
        }
        const bool heard = m_strongest >= 0;
        Start(heard ? Refine(m_found) : std::vector<OcoDecision::Sounding>());
        if (IsSearching())
        {
            return;
        }
        if (heard && (m_found.beam != m_inUse.beam || m_found.peerBeam != m_inUse.peerBeam))
        {
            m_inUse = m_found;
            m_patience = 1;
        }
        m_wastedSlots = 0;
        m_searches++;
    }

    Ptr<const OcoBeamProblem> m_problem;
    Time m_period;
    Time m_next;
    std::vector<OcoDecision::Sounding> m_first;
    std::vector<OcoDecision::Sounding> m_queue;
    size_t m_awaited{0}; ///< Soundings whose reports are not yet due.
    size_t m_repeatsLeft{0};
    double m_strongest{-1};
    OcoDecision::Sounding m_found{};
    OcoDecision::Sounding m_inUse{};
    uint64_t m_searches{0}; ///< That have ended.
    uint64_t m_searchSlots{0};
    uint64_t m_wastedSlots{0}; ///< NACKs since the last search, less ACKs at the first try.
    uint64_t m_patience{1};
};

class Hierarchical : public Sweep
{
  public:
    Hierarchical(Ptr<const OcoBeamProblem> problem,
                 Time period,
                 Ptr<const OcoArray> array,
                 uint32_t peerBeams)
        : Sweep(problem,
                period,
                array->GetNNarrowBeams(),
                array->GetNBeams() - array->GetNNarrowBeams(),
                peerBeams),
          m_array(array)
    {
    }

  private:
    std::vector<OcoDecision::Sounding> Refine(const OcoDecision::Sounding& strongest) const override
    {
        std::vector<OcoDecision::Sounding> inside;
        for (uint32_t beam = 0; beam < m_array->GetNNarrowBeams(); beam++)
        {
            if (m_array->GetWideBeam(beam) == strongest.beam)
            {
                inside.push_back({beam, strongest.peerBeam});
            }
        }
        return inside;
    }

    Ptr<const OcoArray> m_array;
};

class Fingerprint : public OcoController
{
  public:
    Fingerprint(Ptr<const OcoBeamProblem> problem,
                const OcoPhy& base,
                const OcoPhy& terminal,
                double errorM)
        : m_problem(problem),
          m_base(base),
          m_terminal(terminal),
          m_errorM(errorM),
          m_error(CreateObject<NormalRandomVariable>()),
          m_surveyor(CreateObject<ConstantPositionMobilityModel>())
    {
        CreateObject<Node>()->AggregateObject(m_surveyor); // ns-3's draw asks for a node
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
            const Vector position = m_terminal.GetPosition();
            const double x = std::round(position.x + m_errorM * m_error->GetValue());
            const double y = std::round(position.y + m_errorM * m_error->GetValue());
            const auto [entry, isNew] = m_map.try_emplace({x, y});
            m_pair = isNew ? entry->second = Survey({x, y, position.z}) : entry->second;
        }
        m_problem->Apply(decision);
        decision.beam = m_pair % m_base.GetArray()->GetNBeams();
        decision.layers[0].peerBeam = m_pair / m_base.GetArray()->GetNBeams();
    }

  private:
    static constexpr uint32_t TRAINING_DRAWS = 8;

    /// The map has a square for each metre. A square is surveyed when first needed, which gives
    /// what training beforehand would, since no survey sees this run's channel.
    uint32_t Survey(const Vector& place)
    {
        m_surveyor->SetPosition(place);
        std::vector<double> score;
        std::vector<double> gains;
        for (uint32_t draw = 0; draw < TRAINING_DRAWS; draw++)
        {
            m_base.GetOcoChannel()
                .DrawAnother(m_base, {m_surveyor, m_terminal.GetArray()}, draw)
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
    const OcoPhy& m_base;
    const OcoPhy& m_terminal;
    double m_errorM;
    Ptr<NormalRandomVariable> m_error;
    Ptr<MobilityModel> m_surveyor;
    std::map<std::pair<double, double>, uint32_t> m_map;
    Time m_next;
    uint32_t m_pair{0};
};

const OcoPhy&
GetPeer(const OcoBeamProblem& problem, const OcoNetDevice& device)
{
    return device.GetMac()->GetPeerPhy(problem.GetPeers().first);
}

} // namespace

Ptr<OcoController>
OcoMakeSweep(Ptr<const OcoBeamProblem> problem, const OcoNetDevice& device, Time period)
{
    const uint32_t peerBeams = GetPeer(*problem, device).GetArray()->GetNNarrowBeams();
    return CreateObject<Sweep>(problem,
                               period,
                               0,
                               device.GetPhy()->GetArray()->GetNNarrowBeams(),
                               peerBeams);
}

Ptr<OcoController>
OcoMakeHierarchical(Ptr<const OcoBeamProblem> problem, const OcoNetDevice& device, Time period)
{
    const auto array = device.GetPhy()->GetArray();
    if (array->GetNBeams() == array->GetNNarrowBeams())
    {
        throw OcoError(
            "hierarchical needs an array with WideBeams, which a codebook file does not have");
    }
    return CreateObject<Hierarchical>(problem,
                                      period,
                                      array,
                                      GetPeer(*problem, device).GetArray()->GetNNarrowBeams());
}

Ptr<OcoController>
OcoMakeFingerprint(Ptr<const OcoBeamProblem> problem, const OcoNetDevice& device, double errorM)
{
    if (device.GetPhy()->GetOcoChannel().GetHorizon() != Time::Max())
    {
        throw OcoError(
            "fingerprint needs positions and other draws, which a ray trace does not have");
    }
    return CreateObject<Fingerprint>(problem, *device.GetPhy(), GetPeer(*problem, device), errorM);
}

} // namespace ns3
