// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACK_PROBE_H
#define OCO_ACK_PROBE_H

#include "oco-ack-problem.h"

#include "ns3/oco-net-device.h"

namespace ns3
{

/**
 * Reads the true channel to predict a decision's mean reward per slot, if the channel did not
 * change and the device kept to that decision. It uses no random numbers and changes nothing.
 *
 * A layer counts as acknowledged in the fraction of slots in which HARQ delivers a new transport
 * block for it.
 */
class OcoAckProbe
{
  public:
    /// The prediction for one decision.
    struct Prospect
    {
        double reward; ///< The mean per slot.

        /// The least mutual information that a layer gets in one transmission.
        double information;
        double sinr;         ///< Linear; each layer's mean, summed over layers.
        double delivered;    ///< The least probability that a layer is ever decoded.
        double firstSuccess; ///< The least probability that one transmission is enough.

        /// Ranks by reward, and breaks ties by information and then by SINR.
        bool operator<(const Prospect& other) const
        {
            return std::tie(reward, information, sinr) <
                   std::tie(other.reward, other.information, other.sinr);
        }
    };

    /// A Prospect::firstSuccess so high that no other decision could usefully raise it.
    static constexpr double SURE = 0.999;

    /// Throws OcoError if the problem has choices whose outcome it cannot predict. The problem and
    /// the device must outlive it. `others` are decisions that are not arms, but that the oracle
    /// and dynamic regret must consider because a baseline can take them. When all its layers are
    /// acknowledged, none may earn more than an arm does.
    OcoAckProbe(const OcoAckProblem& problem,
                const OcoNetDevice& device,
                std::vector<OcoDecision> others = {});
    virtual ~OcoAckProbe() = default;

    /// Sets the scheduled peer for which arms are applied. At first it is the problem's first peer.
    void SetTurn(uint32_t peer);

    /// @return The size of the problem's domain.
    size_t GetNArms() const;

    /// @return The decision that an arm stands for now. The next call for that arm overwrites it.
    virtual const OcoDecision& GetArm(size_t arm);

    /// @return The prediction, with the interference now on the air. Throws OcoError if the
    /// decision is of a kind that it cannot predict.
    Prospect Assess(const OcoDecision& decision);

    /// @return The prediction for an arm.
    Prospect Assess(size_t arm);

    /// Gives every arm's predicted reward.
    virtual void AssessAll(std::vector<double>& rewards);

    /// @return The arm with the greatest Prospect.
    virtual size_t FindBest();

    /// @return The best of the other decisions, if it earns more than this arm; else null.
    const OcoDecision* FindBetter(size_t arm);

  protected:
    const OcoAckProblem& m_problem;  ///< Gives the arms and the reward.
    const OcoMac& m_mac;             ///< The sender's.
    const OcoPhy& m_sender;          ///< The device's PHY.
    std::vector<OcoDecision> m_arms; ///< As GetArm last made each.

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
