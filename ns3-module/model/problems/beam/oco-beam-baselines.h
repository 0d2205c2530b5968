// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_BEAM_BASELINES_H
#define OCO_BEAM_BASELINES_H

#include "oco-beam-problem.h"

namespace ns3
{

/// Every `period`, and when its pair fails, it stops data and sounds every beam pair, then uses the
/// strongest. It sounds again what a lost report was about.
Ptr<OcoController> OcoMakeSweep(Ptr<const OcoBeamProblem> problem,
                                const OcoNetDevice& device,
                                Time period);

/// The same, but it sounds the base's wide beams, then the narrow ones inside the strongest.
Ptr<OcoController> OcoMakeHierarchical(Ptr<const OcoBeamProblem> problem,
                                       const OcoNetDevice& device,
                                       Time period);

/// It is told the terminal's position every 100 ms, with Gaussian error, and uses the pair that was
/// best there over other draws of the channel.
Ptr<OcoController> OcoMakeFingerprint(Ptr<const OcoBeamProblem> problem,
                                      const OcoNetDevice& device,
                                      double errorM);

} // namespace ns3

#endif // OCO_BEAM_BASELINES_H
