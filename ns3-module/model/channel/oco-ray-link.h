// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RAY_LINK_H
#define OCO_RAY_LINK_H

#include "oco-beam-gains.h"
#include "oco-blockage.h"
#include "oco-link.h"
#include "oco-path-loss.h"

namespace ns3
{

/**
 * A link made of rays that move with its ends.
 *
 * Each cluster's delay and Doppler phase are exact in every slot. Its gain through every beam pair
 * changes far more slowly, so it is computed at interpolation points along the way and interpolated
 * between them.
 */
class OcoRayLink : public OcoLink
{
  public:
    OcoRayLink(const OcoCarrier& carrier,
               const OcoEnd& gnb,
               const OcoEnd& ue,
               const OcoEnvironment& environment,
               const OcoBlockers& blockers);

    void GetMatrix(uint32_t block, OcoComplex* amplitudes) override;
    void GetGainBounds(std::vector<double>& bounds) override;

  private:
    /// How the ends have moved, then how long the arrays have spun, scaled by m_spinSpeed.
    using Pose = std::array<double, 7>;

    struct InterpolationPoint
    {
        Pose moved{};
        bool ready{false};
        OcoBeamGains gains;
    };

    OcoRayLink(const OcoCarrier& carrier,
               const OcoEnd& gnb,
               const OcoEnd& ue,
               const OcoEnvironment& environment,
               const OcoBlockers& blockers,
               Ptr<UniformRandomVariable> random);

    bool DoAdvance(const Vector& gnb, const Vector& ue) override;
    void ComputeGains(uint32_t pair, double* gains) override;

    /// Sets m_fraction, and returns how far the ends are from the line between the interpolation
    /// points, squared.
    double Locate();
    /// Puts the second interpolation point ahead of the first, the way that the ends are going.
    void LookAhead();
    /// The interpolation point with its gains computed.
    InterpolationPoint& GetPoint(size_t index);
    void Compute(InterpolationPoint& point) const;
    double GetSpacing() const;
    void Shade(const OcoEnds& moved);
    void UpdatePhasors();

    std::vector<OcoCluster> m_clusters;
    OcoPathLoss m_pathLoss;
    std::vector<OcoPathGroup> m_paths;
    OcoEnds m_start;
    Pose m_moved{};
    /// The metres of motion that turn rays as far, in beam widths, as a second of spin does.
    double m_spinSpeed;

    const OcoBlockers& m_blockers;
    uint64_t m_blockersEpoch{0};
    std::optional<OcoEnds>
        m_unshaded; ///< Where the ends were when blockers were last read, until used.

    std::array<InterpolationPoint, 2> m_points;
    double m_spacing{0};  ///< Between the interpolation points, in metres.
    double m_fraction{0}; ///< Of the way from the first point to the second.

    std::vector<OcoPhasorGroup> m_phasors;
    bool m_phasorsReady{false};
};

} // namespace ns3

#endif // OCO_RAY_LINK_H
