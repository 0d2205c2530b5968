// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-probe.h"

#include "channel/oco-link.h"
#include "problems/ack/oco-ack-oracle.h"

namespace ns3
{

namespace
{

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
        const OcoErrorModel& model = receiver.GetErrorModel();
        OcoLink& link = channel.GetLink(m_sender, receiver);
        link.GetGainBounds(m_bounds);
        const uint32_t blocks = channel.GetCarrier().resourceBlocks;
        for (size_t first = 0; first < m_arms.size(); first += m_pairs)
        {
            const OcoDecision& any = m_arms[first];
            const OcoBlockFormat& format =
                any.GetFormat(model, any.layers[0], any.layers[0].mcs.value_or(0), blocks);
            double low = 1e-6;
            double high = 1e4;
            for (int i = 0; i < 8; i++)
            {
                const double sinr = std::sqrt(low * high);
                const double information =
                    model.GetInformation(format,
                                         {&sinr, 1},
                                         any.GetResourceElements(any.layers[0]) * blocks);
                const OcoHarq::Outcome outcome = m_mac.GetHarq().Predict(
                    [&](uint32_t k) { return format.success(k * information); });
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

const bool g_addedBeamOracle = OcoAddAckOracle(OcoMakeBeamProbe);

} // namespace

std::unique_ptr<OcoAckProbe>
OcoMakeBeamProbe(const OcoBeamProblem& problem, const OcoNetDevice& device)
{
    // A subclass may give its arms powers or rewards for which BeamProbe's bounds do not hold.
    if (typeid(problem) != typeid(OcoBeamProblem))
    {
        return std::make_unique<OcoAckProbe>(problem, device);
    }
    return std::make_unique<BeamProbe>(problem, device, problem.GetNRates());
}

} // namespace ns3
