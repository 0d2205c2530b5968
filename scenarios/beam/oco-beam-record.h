// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_BEAM_RECORD_H
#define OCO_BEAM_RECORD_H

#include "ns3/oco-scenario.h"

namespace ns3
{

/// Adds the metrics `outage` and `recovery_ms`. A UE's spell of outage starts when OcoIsInOutage
/// held in at least 16 of its last 32 turns, and ends when it held in at most 3. Recovery is the
/// part of a spell in which some beam pair would have worked.
void OcoRecordOutages(OcoScenario& scenario, const std::vector<Ptr<OcoNetDevice>>& gnbs);

/// Adds columns for the gNB's first UE: its beams, its place, and if asked the best gain in each
/// column of the gNB's beams.
void OcoRecordBeams(OcoScenario& scenario, const OcoNetDevice& gnb, bool gainMap);

} // namespace ns3

#endif // OCO_BEAM_RECORD_H
