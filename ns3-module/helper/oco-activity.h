// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACTIVITY_H
#define OCO_ACTIVITY_H

#include "ns3/oco-mac.h"

namespace ns3
{

/// Switches a device on now, and then off and on for exponentially distributed periods with these
/// means, in seconds. If `offS` is 0, it does nothing.
void OcoComeAndGo(Ptr<OcoMac> mac, double onS, double offS, Ptr<UniformRandomVariable> random);

/// Makes the device a primary user, which radiates its full power on one sub-band, counted from 0,
/// and sends no data. Call before the first slot.
void OcoOccupy(Ptr<OcoMac> mac, uint32_t subBand, uint32_t subBands);

} // namespace ns3

#endif // OCO_ACTIVITY_H
