// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_DIRECTION_H
#define OCO_DIRECTION_H

#include "ns3/angles.h"

#include <cmath>

namespace ns3
{

inline double
OcoDot(const Vector& a, const Vector& b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vector
OcoDirection(double zenithDeg, double azimuthDeg)
{
    const double zenith = DegreesToRadians(zenithDeg);
    const double azimuth = DegreesToRadians(azimuthDeg);
    return {std::sin(zenith) * std::cos(azimuth),
            std::sin(zenith) * std::sin(azimuth),
            std::cos(zenith)};
}

} // namespace ns3

#endif // OCO_DIRECTION_H
