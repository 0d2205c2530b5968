// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACK_PROBLEM_H
#define OCO_ACK_PROBLEM_H

#include "oco-controller.h"
#include "oco-phy.h"
#include "oco-regret-meter.h"

namespace ns3
{

class OcoAckProblem;

/// Reads the channel to tell what each arm would earn in this slot. It draws no random number and
/// changes nothing. For arms that send at full power with a fixed scheme.
class OcoAckProbe
{
  public:
    struct Prospect
    {
        double reward; ///< Its worth, times the chance that every layer decodes at the first try.
        /// The least information that a layer gets. It ranks arms whose rewards are equal, as
        /// where all fail and only retransmissions can succeed.
        double information;
        double sinr; ///< The mean; it ranks arms whose information is full.

        bool operator<(const Prospect& other) const
        {
            return std::tie(reward, information, sinr) <
                   std::tie(other.reward, other.information, other.sinr);
        }
    };

    OcoAckProbe(const OcoAckProblem& problem, const OcoNetDevice& device);
    virtual ~OcoAckProbe() = default;

    /// Whether any other device can interfere.
    bool HasRivals() const;
    Prospect Assess(const OcoDecision& decision);
    Prospect Assess(size_t arm);

    /// Each arm's reward.
    virtual void AssessAll(std::vector<double>& rewards);
    virtual size_t FindBest();

  protected:
    const OcoAckProblem& m_problem;
    const OcoPhy& m_sender;
    std::vector<const OcoPhy*> m_peers;
    std::vector<OcoDecision> m_arms;

  private:
    /// The information that a receiver which has sensed m_unitSinr gets of a layer, and its chance.
    std::pair<double, double> Gather(const OcoDecision& decision,
                                     const OcoDecision::Layer& layer,
                                     double residual);

    std::vector<double> m_density;
    std::vector<double> m_unitSinr;
    std::vector<double> m_sinr;
};

/// A problem whose choices are arms, and whose reward is that every layer was acknowledged.
class OcoAckProblem : public OcoProblem
{
  public:
    static TypeId GetTypeId();

    /// The reward if every layer is acknowledged. By default, 1.
    virtual double GetWorth(const OcoDecision& decision) const;
    double GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const override;

    Ptr<OcoController> MakeBaseline(const OcoBaselineSpec& spec,
                                    const OcoNetDevice& device) const override;
    Ptr<OcoRegretMeter> MakeMeter(const OcoNetDevice& device) const override;

    virtual std::unique_ptr<OcoAckProbe> MakeProbe(const OcoNetDevice& device) const;
};

} // namespace ns3

#endif // OCO_ACK_PROBLEM_H
