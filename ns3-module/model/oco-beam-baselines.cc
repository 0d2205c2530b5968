// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-baselines.h"

#include "oco-error.h"
#include "oco-net-device.h"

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

/// Sounds a list of beam pairs every period, and sends data on the strongest in between.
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
        if (m_queue.empty() && Simulator::Now() >= m_next)
        {
            m_next = Simulator::Now() + m_period;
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
        decision.ticket = m_stage;
        decision.arm = m_queue.size();
    }

    void Learn(const OcoDecision& decision, const OcoFeedback& feedback) override
    {
        if (decision.ticket != m_stage || decision.soundings.empty())
        {
            return;
        }
        for (size_t i = 0; i < decision.soundings.size(); i++)
        {
            if (feedback[0].gains[i] > m_strongest)
            {
                m_strongest = feedback[0].gains[i];
                m_found = decision.soundings[i];
            }
        }
        OnReport(decision.arm == 0);
    }

  protected:
    virtual void OnReport(bool last)
    {
        m_inUse = m_found;
    }

    void Start(std::vector<OcoDecision::Sounding> pairs)
    {
        m_queue = std::move(pairs);
        m_strongest = -1;
        m_stage++;
    }

    OcoDecision::Sounding m_found{};

  private:
    Ptr<const OcoBeamProblem> m_problem;
    Time m_period;
    Time m_next;
    std::vector<OcoDecision::Sounding> m_first;
    std::vector<OcoDecision::Sounding> m_queue;
    uint64_t m_stage{0};
    double m_strongest{-1};
    OcoDecision::Sounding m_inUse{};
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
    void OnReport(bool last) override
    {
        if (m_found.beam < m_array->GetNNarrowBeams())
        {
            Sweep::OnReport(last);
        }
        else if (last)
        {
            std::vector<OcoDecision::Sounding> inside;
            for (uint32_t beam = 0; beam < m_array->GetNNarrowBeams(); beam++)
            {
                if (m_array->GetWideBeam(beam) == m_found.beam)
                {
                    inside.push_back({beam, m_found.peerBeam});
                }
            }
            Start(inside);
        }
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
