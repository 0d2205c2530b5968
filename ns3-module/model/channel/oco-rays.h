// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RAYS_H
#define OCO_RAYS_H

#include "antenna/oco-direction.h"

#include <array>
#include <complex>
#include <vector>

namespace ns3
{

/// A point or a displacement of both ends of a link: x, y, z of the gNB, then of the UE.
using OcoEnds = std::array<double, 6>;

/**
 * The way of one ray between the two ends, as they move.
 *
 * Each end sees an image of the other, at the path's full length along its own direction, as if
 * through mirrors that stay put. This is TR 38.901's procedure A (7.6.3.2) in closed form: a
 * function of position, so nothing depends on when it is asked for.
 */
class OcoPath
{
  public:
    /// The angles point away from each end. An odd number of bounces swaps left and right.
    OcoPath(const Angles& atGnb, const Angles& atUe, double length, bool mirrored);

    double GetLength() const;

    /// Once the ends have moved by m, the length is the norm of (GetLength(), 0, 0) + this m.
    const std::array<OcoEnds, 3>& GetMotion() const;

    /// Unit vectors away from the gNB and from the UE.
    std::pair<Vector, Vector> GetDirections(const OcoEnds& moved) const;

  private:
    double m_length;
    std::array<OcoEnds, 3> m_motion;
};

struct OcoRay
{
    OcoPath path;
    /// Amplitude from each polarisation at the gNB to each at the UE, as [UE][gNB], with theta
    /// before phi.
    std::array<std::array<std::complex<double>, 2>, 2> gain;
};

/// Rays that share a delay, and the Doppler phase of their central path.
struct OcoCluster
{
    OcoPath centre;
    double delayS;
    std::vector<OcoRay> rays;
};

} // namespace ns3

#endif // OCO_RAYS_H
