// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RAYLEIGH_LINK_H
#define OCO_RAYLEIGH_LINK_H

#include "oco-link.h"
#include "oco-path-loss.h"

namespace ns3
{

/// Rayleigh block fading between single antennas: path loss times one exponential variable for the
/// whole carrier, independent in every slot.
class OcoRayleighLink : public OcoLink
{
  public:
    OcoRayleighLink(const OcoCarrier& carrier,
                    const OcoEnd& gnb,
                    const OcoEnd& ue,
                    const OcoEnvironment& environment);

    void GetMatrix(uint32_t block, OcoComplex* amplitudes) override;

  private:
    bool DoAdvance(const Vector& gnb, const Vector& ue) override;
    void ComputeGains(uint32_t pair, double* gains) override;

    Ptr<UniformRandomVariable> m_random;
    OcoPathLoss m_pathLoss;
    std::array<Vector, 2> m_start;
    std::array<Vector, 2> m_moved; ///< When the mean gain was computed.
    double m_meanGain;
    double m_fading{1};
};

} // namespace ns3

#endif // OCO_RAYLEIGH_LINK_H
