// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-problem.h"

#include "channel/oco-link.h"
#include "ns3/oco-error.h"
#include "ns3/oco-net-device.h"
#include "oco-beam-baselines.h"
#include "support/oco-text.h"

#include "ns3/boolean.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoBeamProblem);

namespace
{

constexpr uint32_t MAX_PAIRS = 1 << 16;
const char* const RATE_LEARNER = "thompson:discount=0.998";

/// Skips each arm that cannot matter even if all its clusters were to add in phase.
class BeamProbe : public OcoAckProbe
{
  public:
    BeamProbe(const OcoAckProblem& problem, const OcoNetDevice& device, size_t rates)
        : OcoAckProbe(problem, device),
          m_pairs(m_arms.size() / rates)
    {
    }

    const OcoDecision& GetArm(size_t arm) override
    {
        return m_arms[arm];
    }

    void AssessAll(std::vector<double>& rewards) override
    {
        rewards.assign(m_arms.size(), 0);
        ForEachArm([](double reward, double information) { return reward > 0; },
                   [&](size_t arm) { rewards[arm] = Assess(arm).reward; });
    }

    size_t FindBest() override
    {
        std::pair<Prospect, size_t> best{Assess(m_lastBest), m_lastBest};
        const auto matches = [last = best.first](double reward, double information) {
            return reward > last.reward ||
                   (reward == last.reward && information >= last.information * (1 - 1e-12));
        };
        ForEachArm(matches, [&](size_t arm) { best = std::max(best, {Assess(arm), arm}); });
        return m_lastBest = best.second;
    }

  private:
    /// Visits at least the arms whose reward and information could be `enough`.
    template <typename Predicate, typename Visitor>
    void ForEachArm(Predicate enough, Visitor visit)
    {
        OcoChannel& channel = m_sender.GetOcoChannel();
        const OcoPhy& receiver = m_mac.GetPeerPhy(m_arms[0].layers[0].peer);
        const OcoDecoder& decoder = receiver.GetDecoder();
        OcoLink& link = channel.GetLink(m_sender, receiver);
        link.GetGainBounds(m_bounds);
        const uint32_t blocks = channel.GetCarrier().resourceBlocks;
        for (size_t first = 0; first < m_arms.size(); first += m_pairs)
        {
            const OcoDecision& any = m_arms[first];
            const OcoBlockFormat& format =
                any.GetFormat(any.layers[0], any.layers[0].mcs.value_or(0), blocks);
            double low = 1e-6;
            double high = 1e4;
            for (int i = 0; i < 8; i++)
            {
                const double sinr = std::sqrt(low * high);
                const double information =
                    decoder.GetInformation(format,
                                           &sinr,
                                           1,
                                           any.GetSymbols(any.layers[0]) * blocks);
                const OcoHarq::Outcome outcome = m_mac.GetHarq().Predict(
                    [&](uint32_t k) { return decoder.GetSuccess(format, k * information); });
                const double reward = m_problem.GetWorth(any) * outcome.GetDeliveriesPerSlot();
                (enough(reward, information) ? high : low) = sinr;
            }
            const double leastGain =
                low > 1e-6 ? low * receiver.GetNoiseDensity() / m_sender.GetEvenDensity() : 0;
            for (size_t arm = first; arm < first + m_pairs; arm++)
            {
                if (m_bounds[link.GetPair(m_arms[arm].beam.value_or(0),
                                          m_arms[arm].layers[0].peerBeam.value_or(0))] >= leastGain)
                {
                    visit(arm);
                }
            }
        }
    }

    size_t m_pairs;
    std::vector<double> m_bounds;
    size_t m_lastBest{0};
};

OcoOwned<oco_domain>
MakeGrid(size_t rows, size_t columns)
{
    return OcoMake<oco_domain>(oco_domain_grid, rows, columns);
}

} // namespace

TypeId
OcoBeamProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoBeamProblem")
            .SetParent<OcoAckProblem>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoBeamProblem>()
            .AddAttribute("Peer",
                          "Which of the base's terminals, counted from 0",
                          UintegerValue(0),
                          MakeUintegerAccessor(&OcoBeamProblem::m_peer),
                          MakeUintegerChecker<uint32_t>())
            .AddAttribute("Mcs",
                          "The scheme of every block, or the fastest of several",
                          UintegerValue(20),
                          MakeUintegerAccessor(&OcoBeamProblem::m_mcs),
                          MakeUintegerChecker<uint32_t>(0, OcoMcs::COUNT - 1))
            .AddAttribute("Rates",
                          "How many schemes, evenly spaced up to Mcs, a second learner picks from",
                          UintegerValue(1),
                          MakeUintegerAccessor(&OcoBeamProblem::m_rates),
                          MakeUintegerChecker<uint32_t>(1, 8))
            .AddAttribute("Distributed",
                          "Each end has its own learner, and both hear the same ACK",
                          BooleanValue(false),
                          MakeBooleanAccessor(&OcoBeamProblem::m_distributed),
                          MakeBooleanChecker());
    return tid;
}

void
OcoBeamProblem::Fit(const OcoNetDevice& device)
{
    if (!device.GetPhy()->IsBase() || m_peer >= device.GetMac()->GetNPeers())
    {
        throw OcoError::From("beam alignment needs a base's device, with more than ",
                             m_peer,
                             " terminals");
    }
    const auto gridOf = [](const Ptr<const OcoArray>& array) {
        return Grid{array->GetNNarrowBeams() / array->GetBeamColumns(), array->GetBeamColumns()};
    };
    m_base = gridOf(device.GetPhy()->GetArray());
    m_terminal = gridOf(device.GetPeer(m_peer)->GetPhy()->GetArray());
    if (m_base.rows == 1 && m_terminal.rows == 1)
    {
        std::swap(m_terminal.rows, m_terminal.columns); // a row for each of the terminal's beams
    }
    const size_t pairs = size_t{GetPairGrid().rows} * GetPairGrid().columns;
    if (pairs > MAX_PAIRS)
    {
        throw OcoError::From("the arrays have ", pairs, " beam pairs; the most is ", MAX_PAIRS);
    }
    m_pairs.clear();
    for (uint32_t row = 0; row < GetPairGrid().rows; row++)
    {
        for (uint32_t column = 0; column < GetPairGrid().columns; column++)
        {
            m_pairs.emplace_back(
                row / m_terminal.rows * m_base.columns + column / m_terminal.columns,
                row % m_terminal.rows * m_terminal.columns + column % m_terminal.columns);
        }
    }
}

OcoProblem::Peers
OcoBeamProblem::GetPeers() const
{
    return {m_peer, 1};
}

OcoBeamProblem::Grid
OcoBeamProblem::GetPairGrid() const
{
    return {m_base.rows * m_terminal.rows, m_base.columns * m_terminal.columns};
}

OcoOwned<oco_domain>
OcoBeamProblem::MakeDomain() const
{
    return MakeGrid(size_t{m_rates} * GetPairGrid().rows, GetPairGrid().columns);
}

/// Rate 0 is the fastest.
void
OcoBeamProblem::SetRate(size_t rate, OcoDecision& decision) const
{
    decision.layers[0].mcs =
        rate == 0 ? m_mcs : m_mcs * (m_rates - static_cast<uint32_t>(rate)) / m_rates;
}

void
OcoBeamProblem::Apply(OcoDecision& decision) const
{
    const size_t rate = decision.arm < m_pairs.size() ? 0 : decision.arm / m_pairs.size();
    const auto [beam, peerBeam] = m_pairs[decision.arm - rate * m_pairs.size()];
    decision.beam = beam;
    decision.layers[0].peerBeam = peerBeam;
    SetRate(rate, decision);
}

double
OcoBeamProblem::GetWorth(const OcoDecision& decision) const
{
    return m_rates == 1 ? 1
                        : OcoMcs::GetEfficiency(decision.layers[0].mcs.value_or(m_mcs)) /
                              OcoMcs::GetEfficiency(m_mcs);
}

std::vector<OcoProblem::Part>
OcoBeamProblem::Split(const std::string& spec) const
{
    const auto ack = [](const OcoDecision&, const OcoFeedback& feedback) {
        return feedback[0].ack ? 1.0 : 0.0;
    };
    std::vector<Part> parts;
    if (m_distributed)
    {
        parts.push_back({spec,
                         MakeGrid(m_base.rows, m_base.columns),
                         [this](OcoDecision& decision) {
                             decision.beam = decision.arm;
                             SetRate(0, decision);
                         },
                         ack});
        parts.push_back({spec,
                         MakeGrid(m_terminal.rows, m_terminal.columns),
                         [](OcoDecision& decision) { decision.layers[0].peerBeam = decision.arm; },
                         ack});
    }
    else
    {
        parts.push_back({spec,
                         MakeGrid(GetPairGrid().rows, GetPairGrid().columns),
                         [this](OcoDecision& decision) { Apply(decision); },
                         ack});
    }
    if (m_rates > 1)
    {
        // A retransmission keeps its first scheme, and so says nothing about the one just chosen.
        const auto throughput = [this](const OcoDecision& decision, const OcoFeedback& feedback) {
            return decision.layers[0].repeats ? std::nullopt
                                              : std::optional(GetReward(decision, feedback));
        };
        const bool isRandom = OcoSameWord(OcoBaselineSpec::Read(spec).name, "random");
        parts.push_back({isRandom ? spec : RATE_LEARNER,
                         MakeGrid(1, m_rates),
                         [this](OcoDecision& decision) { SetRate(decision.arm, decision); },
                         throughput});
    }
    return parts;
}

std::vector<std::string>
OcoBeamProblem::GetBaselines() const
{
    return {"sweep", "hierarchical", "fingerprint", "oracle"};
}

Ptr<OcoController>
OcoBeamProblem::MakeBaseline(const OcoBaselineSpec& spec, const OcoNetDevice& device) const
{
    if (spec.name != "oracle" && m_rates > 1)
    {
        throw OcoError::From(spec.name, " sends at one rate, not ", m_rates);
    }
    if (spec.name == "sweep")
    {
        return OcoMakeSweep(this, device, Seconds(spec.GetOnlyOption("period", 0.5, 1e-3, 1e6)));
    }
    if (spec.name == "hierarchical")
    {
        return OcoMakeHierarchical(this,
                                   device,
                                   Seconds(spec.GetOnlyOption("period", 0.3, 1e-3, 1e6)));
    }
    if (spec.name == "fingerprint")
    {
        return OcoMakeFingerprint(this, device, spec.GetOnlyOption("error", 1, 0, 1000));
    }
    return OcoAckProblem::MakeBaseline(spec, device);
}

std::unique_ptr<OcoAckProbe>
OcoBeamProblem::MakeProbe(const OcoNetDevice& device) const
{
    // A subclass may give its arms powers or rewards for which BeamProbe's bounds do not hold.
    if (typeid(*this) != typeid(OcoBeamProblem))
    {
        return OcoAckProblem::MakeProbe(device);
    }
    return std::make_unique<BeamProbe>(*this, device, m_rates);
}

} // namespace ns3
