// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACK_PROBE_H
#define OCO_ACK_PROBE_H

#include "oco-ack-problem.h"

#include "ns3/oco-net-device.h"

namespace ns3
{

/**
 * Reads the channel to tell what a decision would earn in each slot, if the channel stayed as it is
 * and the device kept to that decision. It draws no random number and changes nothing.
 *
 * A layer counts as acknowledged in the fraction of slots in which HARQ delivers a new block of it.
 */
class OcoAckProbe
{
  public:
    struct Prospect
    {
        double reward;
        /// The least information that a layer gets. It ranks decisions whose rewards are equal.
        double information;
        double sinr;         ///< The mean; it ranks decisions whose information is full.
        double delivered;    ///< The least probability that a layer's block is ever decoded.
        double firstSuccess; ///< The least probability that one transmission is enough.

        bool operator<(const Prospect& other) const
        {
            return std::tie(reward, information, sinr) <
                   std::tie(other.reward, other.information, other.sinr);
        }
    };

    /// A probability at the first try that no other decision could usefully raise.
    static constexpr double SURE = 0.999;

    /// Throws OcoError if the problem has choices whose outcome it cannot predict.
    /// `others` are decisions that are not arms, but that the oracle and dynamic regret must weigh
    /// since a baseline can take them. None may be worth more than an arm.
    OcoAckProbe(const OcoAckProblem& problem,
                const OcoNetDevice& device,
                std::vector<OcoDecision> others = {});
    virtual ~OcoAckProbe() = default;

    /// The peer whose turn the arms are for. At first, the problem's first.
    void SetTurn(uint32_t peer);

    size_t GetNArms() const;
    virtual const OcoDecision& GetArm(size_t arm);

    Prospect Assess(const OcoDecision& decision);
    Prospect Assess(size_t arm);

    /// Each arm's reward.
    virtual void AssessAll(std::vector<double>& rewards);
    virtual size_t FindBest();

    /// The best of the other decisions, if it earns more than this arm; else null.
    const OcoDecision* FindBetter(size_t arm);

  protected:
    const OcoAckProblem& m_problem;
    const OcoMac& m_mac;
    const OcoPhy& m_sender;
    std::vector<OcoDecision> m_arms;

  private:
    /// What one receiver gets of one layer, in each transmission.
    struct Reception
    {
        const OcoBlockFormat& format;
        double information;

        double operator()(uint32_t transmissions) const
        {
            return format.success(transmissions * information);
        }
    };

    /// What one peer senses, as OcoPhy::Sense gives it.
    struct Sensed
    {
        uint64_t look{0};
        std::pair<uint32_t, uint32_t> beams;
        std::vector<double> unitSinr;
    };

    void RequireSupport(const OcoDecision& decision) const;
    const std::vector<double>& Sense(const OcoDecision& decision, const OcoDecision::Layer& layer);
    Reception Receive(const OcoDecision& decision,
                      const OcoDecision::Layer& listener,
                      const OcoDecision::Layer& layer,
                      double residual);
    /// In the fraction of slots that it returns, the layer's peer decodes the other layer.
    double GetCancelled(const OcoDecision& decision, size_t layer);
    OcoHarq::Outcome Predict(const OcoDecision& decision, size_t layer, Prospect& prospect);
    double GetMeanReward(const OcoDecision& decision, size_t layer);
    /// As Assess, with what was sensed in this look.
    Prospect Weigh(const OcoDecision& decision);

    uint32_t m_turn;
    std::vector<OcoDecision> m_others;
    uint64_t m_look{0};
    std::vector<Sensed> m_sensed;
    double m_powerW{0};
    std::vector<double> m_power;
    std::vector<double> m_density;
    std::vector<uint32_t> m_dataBlocks;
    std::vector<double> m_sinr;
    std::vector<double> m_deliveries; ///< For each layer, in each slot.
    OcoFeedback m_feedback;
};

} // namespace ns3

#endif // OCO_ACK_PROBE_H
