// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MIMO_RECORD_H
#define OCO_MIMO_RECORD_H

#include "ns3/oco-scenario.h"

namespace ns3
{

/// Adds `shannon_mbps` to the metrics and the series: the UEs' sum rate, in the resource elements
/// that their feedback leaves. Also the metric `efficiency_mbit_per_j`, which is of delivered bits.
void OcoRecordMimo(OcoScenario& scenario,
                   const std::vector<Ptr<OcoNetDevice>>& ues,
                   double circuitPowerW);

} // namespace ns3

#endif // OCO_MIMO_RECORD_H
