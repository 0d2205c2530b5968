// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_POWER_ORACLE_H
#define OCO_POWER_ORACLE_H

#include "ns3/oco-net-device.h"
#include "oco-power-problem.h"

namespace ns3
{

/// Clairvoyant water-filling. Oracles that interfere plan together, with oco_power_joint.
Ptr<OcoController> OcoMakePowerOracle(Ptr<const OcoPowerProblem> problem,
                                      const OcoNetDevice& device);

Ptr<OcoRegretMeter> OcoMakePowerMeter(Ptr<const OcoPowerProblem> problem,
                                      const OcoNetDevice& device);

} // namespace ns3

#endif // OCO_POWER_ORACLE_H
