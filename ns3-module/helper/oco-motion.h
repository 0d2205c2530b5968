// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MOTION_H
#define OCO_MOTION_H

#include "ns3/node.h"
#include "ns3/random-variable-stream.h"
#include "ns3/vector.h"

namespace ns3
{

/// A new node that stays at one place.
Ptr<Node> OcoPlaceNode(const Vector& position);

/// A new node that goes back and forth between two places, from a fraction of the way to the
/// second.
Ptr<Node> OcoShuttleNode(const Vector& from,
                         const Vector& to,
                         double speed,
                         double fraction,
                         bool forward = true);

/// The same, from a random point and heading.
Ptr<Node> OcoShuttleNode(const Vector& from,
                         const Vector& to,
                         double speed,
                         Ptr<UniformRandomVariable> random);

/// A new node that paces 10 m across a random bearing from a centre, this far from it.
Ptr<Node> OcoPacingNode(const Vector& centre,
                        double distanceM,
                        double speed,
                        Ptr<UniformRandomVariable> random);

} // namespace ns3

#endif // OCO_MOTION_H
