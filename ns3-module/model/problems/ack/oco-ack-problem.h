// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACK_PROBLEM_H
#define OCO_ACK_PROBLEM_H

#include "ns3/oco-controller.h"
#include "ns3/oco-regret-meter.h"
#include "oco-ack-probe.h"

namespace ns3
{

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

    /// Decisions that are not arms, but that the oracle and dynamic regret must weigh since a
    /// baseline can take them. None may be worth more than an arm. By default, there are none.
    virtual std::vector<OcoDecision> GetOtherDecisions() const;

    virtual std::unique_ptr<OcoAckProbe> MakeProbe(const OcoNetDevice& device) const;
};

} // namespace ns3

#endif // OCO_ACK_PROBLEM_H
