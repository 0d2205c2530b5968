// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_POWER_RECORD_H
#define OCO_POWER_RECORD_H

#include "ns3/oco-scenario.h"

#include "ns3/oco-power-problem.h"

namespace ns3
{

/// Adds the metrics `outage`, `energy_nj_per_bit` and `fairness`, which is Jain's index of the
/// devices' goodput while they are on.
void OcoRecordPower(OcoScenario& scenario,
                    Ptr<const OcoPowerProblem> problem,
                    const std::vector<Ptr<OcoMac>>& macs);

} // namespace ns3

#endif // OCO_POWER_RECORD_H
