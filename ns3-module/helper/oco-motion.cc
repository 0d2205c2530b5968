// SPDX-License-Identifier: GPL-2.0-only

#include "oco-motion.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/simulator.h"

#include <cmath>

namespace ns3
{

Ptr<Node>
OcoPlaceNode(const Vector& position)
{
    const auto mobility = CreateObject<ConstantPositionMobilityModel>();
    mobility->SetPosition(position);
    auto node = CreateObject<Node>();
    node->AggregateObject(mobility);
    return node;
}

static void
Head(Ptr<ConstantVelocityMobilityModel> mobility, Vector from, Vector to, double speed)
{
    const double scale = speed / CalculateDistance(from, to);
    const Vector way = to - from;
    mobility->SetVelocity(Vector(scale * way.x, scale * way.y, scale * way.z));
    // ns-3's clock ends after 292 years.
    const double seconds = std::min(CalculateDistance(mobility->GetPosition(), to) / speed, 1e9);
    Simulator::Schedule(Seconds(seconds), &Head, mobility, to, from, speed);
}

Ptr<Node>
OcoShuttleNode(const Vector& from,
               const Vector& to,
               double speed,
               Ptr<UniformRandomVariable> random)
{
    const double fraction = random->GetValue(0, 1);
    return OcoShuttleNode(from, to, speed, fraction, random->GetValue(0, 1) < 0.5);
}

Ptr<Node>
OcoShuttleNode(const Vector& from, const Vector& to, double speed, double fraction, bool forward)
{
    const Vector way = to - from;
    const Vector start = from + Vector(fraction * way.x, fraction * way.y, fraction * way.z);
    if (speed <= 0 || way.GetLength() == 0)
    {
        return OcoPlaceNode(start);
    }
    const auto mobility = CreateObject<ConstantVelocityMobilityModel>();
    mobility->SetPosition(start);
    Head(mobility, forward ? from : to, forward ? to : from, speed);
    auto node = CreateObject<Node>();
    node->AggregateObject(mobility);
    return node;
}

Ptr<Node>
OcoPacingNode(const Vector& centre,
              double distanceM,
              double speed,
              Ptr<UniformRandomVariable> random)
{
    const double bearing = random->GetValue(0, 2 * M_PI);
    const Vector middle =
        centre + Vector(distanceM * std::cos(bearing), distanceM * std::sin(bearing), 0);
    const Vector across(-5 * std::sin(bearing), 5 * std::cos(bearing), 0);
    return OcoShuttleNode(middle - across, middle + across, speed, random);
}

} // namespace ns3
