// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MOTION_H
#define OCO_MOTION_H

#include "ns3/node.h"
#include "ns3/random-variable-stream.h"
#include "ns3/vector.h"

namespace ns3
{

/// @return A new node that stays at this position, in metres.
Ptr<Node> OcoPlaceNode(const Vector& position);

/// @return A new node that goes back and forth between two places at `speed` m/s, or stands still
/// if that is 0. It starts at `fraction` of the way from `from` to `to`, heading for `to` if
/// `forward`.
Ptr<Node> OcoShuttleNode(const Vector& from,
                         const Vector& to,
                         double speed,
                         double fraction,
                         bool forward = true);

/// @return The same, with a random starting point and heading.
Ptr<Node> OcoShuttleNode(const Vector& from,
                         const Vector& to,
                         double speed,
                         Ptr<UniformRandomVariable> random);

/// @return A new node that goes back and forth along a 10 m tangent to a circle of radius
/// `distanceM`, at a random bearing from the centre and at the centre's height.
Ptr<Node> OcoPacingNode(const Vector& centre,
                        double distanceM,
                        double speed,
                        Ptr<UniformRandomVariable> random);

} // namespace ns3

#endif // OCO_MOTION_H
