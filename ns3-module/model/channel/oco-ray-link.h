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
 * changes far more slowly, so it is computed at knots along the way and interpolated between them.
 */
class OcoRayLink : public OcoLink
{
  public:
    OcoRayLink(const OcoCarrier& carrier,
               const OcoEnd& base,
               const OcoEnd& terminal,
               const OcoEnvironment& environment,
               const OcoBlockers& blockers);

    void GetMatrix(uint32_t block, OcoComplex* amplitudes) override;
    void GetGainBounds(std::vector<double>& bounds) override;

  private:
    /// How the ends have moved, then how long the arrays have spun, scaled by m_spinSpeed.
    using Pose = std::array<double, 7>;

    struct Knot
    {
        Pose moved{};
        bool ready{false};
        OcoBeamGains gains;
    };

    OcoRayLink(const OcoCarrier& carrier,
               const OcoEnd& base,
               const OcoEnd& terminal,
               const OcoEnvironment& environment,
               const OcoBlockers& blockers,
               Ptr<UniformRandomVariable> random);

    bool DoAdvance(const Vector& base, const Vector& terminal) override;
    void ComputeGains(uint32_t pair, double* gains) override;

    /// Sets m_share, and returns how far the ends are from the line between the knots, squared.
    double Locate();
    /// Puts the second knot ahead of the first, the way that the ends are going.
    void LookAhead();
    /// The knot with its gains computed.
    Knot& GetKnot(size_t index);
    void Compute(Knot& knot) const;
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

    std::array<Knot, 2> m_knots;
    double m_spacing{0}; ///< Between the knots, in metres.
    double m_share{0};   ///< Of the way from the first knot to the second.

    std::vector<OcoPhasorGroup> m_phasors;
    bool m_phasorsReady{false};
};

} // namespace ns3

#endif // OCO_RAY_LINK_H
