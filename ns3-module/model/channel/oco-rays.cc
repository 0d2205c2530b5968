// SPDX-License-Identifier: GPL-2.0-only

#include "oco-rays.h"

#include <numeric>

namespace ns3
{

/// The unit vectors of growing radius, inclination and azimuth.
static std::array<Vector, 3>
SphericalBasis(const Angles& angles)
{
    const double sinI = std::sin(angles.GetInclination());
    const double cosI = std::cos(angles.GetInclination());
    const double sinA = std::sin(angles.GetAzimuth());
    const double cosA = std::cos(angles.GetAzimuth());
    return {Vector(sinI * cosA, sinI * sinA, cosI),
            Vector(cosI * cosA, cosI * sinA, -sinI),
            Vector(-sinA, cosA, 0)};
}

OcoPath::OcoPath(const Angles& atGnb, const Angles& atUe, double length, bool mirrored)
    : m_length(length),
      m_motion()
{
    // The rows give the vector from the UE to the gNB's image, in the UE's basis.
    const auto gnb = SphericalBasis(atGnb);
    const auto ue = SphericalBasis(atUe);
    const std::array<double, 3> sign{-1, 1, mirrored ? 1.0 : -1.0};
    for (size_t axis = 0; axis < 3; axis++)
    {
        const Vector& g = gnb[axis];
        const Vector& u = ue[axis];
        m_motion[axis] = {sign[axis] * g.x, sign[axis] * g.y, sign[axis] * g.z, -u.x, -u.y, -u.z};
    }
}

double
OcoPath::GetLength() const
{
    return m_length;
}

const std::array<OcoEnds, 3>&
OcoPath::GetMotion() const
{
    return m_motion;
}

std::pair<Vector, Vector>
OcoPath::GetDirections(const OcoEnds& moved) const
{
    // An end's direction is the one in which moving it shortens the path fastest.
    OcoEnds slope{};
    double squaredLength = 0;
    for (size_t axis = 0; axis < 3; axis++)
    {
        const OcoEnds& row = m_motion[axis];
        const double part =
            std::inner_product(row.begin(), row.end(), moved.begin(), axis == 0 ? m_length : 0);
        squaredLength += part * part;
        for (size_t k = 0; k < slope.size(); k++)
        {
            slope[k] += part * row[k];
        }
    }
    const double scale = -1 / std::sqrt(squaredLength);
    return {Vector(scale * slope[0], scale * slope[1], scale * slope[2]),
            Vector(scale * slope[3], scale * slope[4], scale * slope[5])};
}

} // namespace ns3
