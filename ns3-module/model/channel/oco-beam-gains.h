// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_BEAM_GAINS_H
#define OCO_BEAM_GAINS_H

#include "ns3/oco-array.h"
#include "support/oco-kernels.h"

namespace ns3
{

/// A ray as the two arrays see it at one moment.
struct OcoSeenRay
{
    Vector fromGnb; ///< Unit vectors.
    Vector fromUe;
    OcoComplex gain; ///< Between one element at each end.
};

/// Each cluster's complex gain through every beam pair.
class OcoBeamGains
{
  public:
    /// Throws if that many clusters would take too much memory.
    static void RequireRoom(const OcoArray& gnb, const OcoArray& ue, size_t clusters);

    void Compute(const OcoArray& gnb,
                 const OcoArray& ue,
                 const std::vector<std::vector<OcoSeenRay>>& clusters);

    /// The clusters, eight at a time.
    const OcoLanes* Get(uint32_t pair) const
    {
        return &m_gains[pair * m_groups];
    }

    /// For each pair, the amplitude if all clusters were to add in phase.
    const std::vector<double>& GetAmplitudes();

  private:
    size_t m_groups{0};
    std::vector<OcoLanes> m_gains;
    std::vector<double> m_amplitudes; ///< Empty until needed.
};

} // namespace ns3

#endif // OCO_BEAM_GAINS_H
