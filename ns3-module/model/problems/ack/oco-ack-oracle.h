// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACK_ORACLE_H
#define OCO_ACK_ORACLE_H

#include "oco-ack-problem.h"

namespace ns3
{

/// Takes the decision that the probe finds best. Oracles that interfere with each other then change
/// their decisions in turn, for as long as the sum of their rewards rises.
Ptr<OcoController> OcoMakeAckOracle(Ptr<const OcoAckProblem> problem, const OcoNetDevice& device);

Ptr<OcoRegretMeter> OcoMakeAckMeter(const OcoAckProblem& problem, const OcoNetDevice& device);

} // namespace ns3

#endif // OCO_ACK_ORACLE_H
