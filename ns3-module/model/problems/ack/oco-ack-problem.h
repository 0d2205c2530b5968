// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACK_PROBLEM_H
#define OCO_ACK_PROBLEM_H

#include "ns3/oco-problem.h"

namespace ns3
{

/// A problem whose choices are arms, and whose reward follows from the ACKs. Such a problem has an
/// oracle and a regret meter with no more code.
class OcoAckProblem : public OcoProblem
{
  public:
    /// @return The type.
    static TypeId GetTypeId();

    /// @return The reward if every layer is acknowledged, such as the normalised rate. By default,
    /// 1.
    virtual double GetWorth(const OcoDecision& decision) const;

    /// @return GetWorth if every layer was acknowledged, and else 0.
    double GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const override;
};

} // namespace ns3

#endif // OCO_ACK_PROBLEM_H
