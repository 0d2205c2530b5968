// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACTIVITY_H
#define OCO_ACTIVITY_H

#include "ns3/oco-mac.h"

namespace ns3
{

/// Switches a device on now, then off and on for exponential periods with these means, in seconds.
/// With no time off, it stays on.
void OcoComeAndGo(Ptr<OcoMac> mac, double onS, double offS, Ptr<UniformRandomVariable> random);

/// A primary user: the device radiates its whole power on one sub-band, to nobody that is
/// simulated.
void OcoOccupy(Ptr<OcoMac> mac, uint32_t subBand, uint32_t subBands);

} // namespace ns3

#endif // OCO_ACTIVITY_H
