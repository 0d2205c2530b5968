// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_BEAM_PROBE_H
#define OCO_BEAM_PROBE_H

#include "ns3/oco-ack-probe.h"
#include "oco-beam-problem.h"

namespace ns3
{

/// A probe that searches a large codebook quickly.
std::unique_ptr<OcoAckProbe> OcoMakeBeamProbe(const OcoBeamProblem& problem,
                                              const OcoNetDevice& device);

} // namespace ns3

#endif // OCO_BEAM_PROBE_H
