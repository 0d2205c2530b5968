// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-gains.h"

#include "ns3/oco-error.h"

#include <cmath>

namespace ns3
{

void
OcoBeamGains::RequireRoom(const OcoArray& gnb, const OcoArray& ue, size_t clusters)
{
    constexpr size_t MOST = size_t{1} << 25;
    const size_t pairs = size_t{std::max(gnb.GetNBeams(), gnb.GetNElements())} * ue.GetNBeams();
    if (pairs * clusters > MOST)
    {
        throw OcoError::From("a link has ",
                             pairs,
                             " beam pairs and ",
                             clusters,
                             " paths; their product may be at most ",
                             MOST);
    }
}

void
OcoBeamGains::Compute(const OcoArray& gnb,
                      const OcoArray& ue,
                      const std::vector<std::vector<OcoSeenRay>>& clusters)
{
    RequireRoom(gnb, ue, clusters.size());
    const size_t gnbSize = gnb.GetNElements();
    const size_t ueSize = ue.GetNElements();
    const size_t ueBeams = ue.GetNBeams();
    const size_t pairs = gnb.GetNBeams() * ueBeams;

    // Rays are summed into clusters before the gNB's codebook is applied, the costly product.
    std::vector<OcoComplex> atElements(gnbSize * ueBeams * clusters.size());
    std::vector<OcoComplex> gnbSteering;
    std::vector<OcoComplex> ueSteering;
    std::vector<OcoComplex> ueResponse;
    for (size_t n = 0; n < clusters.size(); n++)
    {
        const std::vector<OcoSeenRay>& rays = clusters[n];
        gnbSteering.resize(gnbSize * rays.size());
        ueSteering.resize(ueSize * rays.size());
        ueResponse.resize(ueBeams * rays.size());
        for (size_t m = 0; m < rays.size(); m++)
        {
            gnb.Steer(rays[m].fromGnb, 1, &gnbSteering[m * gnbSize]);
            ue.Steer(rays[m].fromUe, rays[m].gain, &ueSteering[m * ueSize]);
        }
        OcoMultiply(ue.GetCodebook().data(),
                    ueSteering.data(),
                    false,
                    ueBeams,
                    ueSize,
                    rays.size(),
                    ueResponse.data());
        OcoMultiply(gnbSteering.data(),
                    ueResponse.data(),
                    true,
                    gnbSize,
                    rays.size(),
                    ueBeams,
                    &atElements[n * gnbSize * ueBeams]);
    }
    std::vector<OcoComplex> atBeams(pairs * clusters.size());
    OcoMultiply(gnb.GetCodebook().data(),
                atElements.data(),
                false,
                gnb.GetNBeams(),
                gnbSize,
                ueBeams * clusters.size(),
                atBeams.data());

    m_groups = (clusters.size() + OCO_LANES - 1) / OCO_LANES;
    m_gains.assign(pairs * m_groups, {});
    for (size_t n = 0; n < clusters.size(); n++)
    {
        for (size_t pair = 0; pair < pairs; pair++)
        {
            OcoLanes& lanes = m_gains[pair * m_groups + n / OCO_LANES];
            lanes.re[n % OCO_LANES] = atBeams[n * pairs + pair].real();
            lanes.im[n % OCO_LANES] = atBeams[n * pairs + pair].imag();
        }
    }
    m_amplitudes.clear();
}

const std::vector<double>&
OcoBeamGains::GetAmplitudes()
{
    if (m_amplitudes.empty())
    {
        m_amplitudes.resize(m_gains.size() / m_groups);
        for (size_t i = 0; i < m_gains.size(); i++)
        {
            const OcoLanes& lanes = m_gains[i];
            double sum = 0;
            for (size_t n = 0; n < OCO_LANES; n++)
            {
                sum += std::sqrt(lanes.re[n] * lanes.re[n] + lanes.im[n] * lanes.im[n]);
            }
            m_amplitudes[i / m_groups] += sum;
        }
    }
    return m_amplitudes;
}

} // namespace ns3
