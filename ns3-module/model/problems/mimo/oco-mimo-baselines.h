// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MIMO_BASELINES_H
#define OCO_MIMO_BASELINES_H

#include "ns3/oco-controller.h"
#include "ns3/oco-net-device.h"
#include "oco-mimo-problem.h"

namespace ns3
{

Ptr<OcoController> OcoMakeUniform(Ptr<const OcoMimoProblem> problem);

/// Water-fills on a reported effective channel, once in `period` slots. If `inTurn`, only one of
/// the base's terminals does so each time.
Ptr<OcoController> OcoMakeWaterFilling(Ptr<const OcoMimoProblem> problem,
                                       const OcoNetDevice& device,
                                       bool inTurn,
                                       uint32_t period);

/// Clairvoyant water-filling. Oracles answer each other within the slot, which for the sum rate
/// converges to capacity.
Ptr<OcoController> OcoMakeMimoOracle(Ptr<const OcoMimoProblem> problem, const OcoNetDevice& device);

Ptr<OcoRegretMeter> OcoMakeMimoMeter(Ptr<const OcoMimoProblem> problem, const OcoNetDevice& device);

} // namespace ns3

#endif // OCO_MIMO_BASELINES_H
