// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-gains.h"

#include "ns3/oco-error.h"

#include <cmath>

namespace ns3
{

void
OcoBeamGains::RequireRoom(const OcoArray& base, const OcoArray& terminal, size_t clusters)
{
    constexpr size_t MOST = size_t{1} << 25;
    const size_t pairs =
        size_t{std::max(base.GetNBeams(), base.GetNElements())} * terminal.GetNBeams();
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
OcoBeamGains::Compute(const OcoArray& base,
                      const OcoArray& terminal,
                      const std::vector<std::vector<OcoSeenRay>>& clusters)
{
    RequireRoom(base, terminal, clusters.size());
    const size_t baseSize = base.GetNElements();
    const size_t terminalSize = terminal.GetNElements();
    const size_t terminalBeams = terminal.GetNBeams();
    const size_t pairs = base.GetNBeams() * terminalBeams;

    // Rays are summed into clusters before the base's codebook is applied, the costly product.
    std::vector<OcoComplex> atElements(baseSize * terminalBeams * clusters.size());
    std::vector<OcoComplex> baseSteering;
    std::vector<OcoComplex> terminalSteering;
    std::vector<OcoComplex> terminalResponse;
    for (size_t n = 0; n < clusters.size(); n++)
    {
        const std::vector<OcoSeenRay>& rays = clusters[n];
        baseSteering.resize(baseSize * rays.size());
        terminalSteering.resize(terminalSize * rays.size());
        terminalResponse.resize(terminalBeams * rays.size());
        for (size_t m = 0; m < rays.size(); m++)
        {
            base.Steer(rays[m].fromBase, 1, &baseSteering[m * baseSize]);
            terminal.Steer(rays[m].fromTerminal, rays[m].gain, &terminalSteering[m * terminalSize]);
        }
        OcoMultiply(terminal.GetCodebook().data(),
                    terminalSteering.data(),
                    false,
                    terminalBeams,
                    terminalSize,
                    rays.size(),
                    terminalResponse.data());
        OcoMultiply(baseSteering.data(),
                    terminalResponse.data(),
                    true,
                    baseSize,
                    rays.size(),
                    terminalBeams,
                    &atElements[n * baseSize * terminalBeams]);
    }
    std::vector<OcoComplex> atBeams(pairs * clusters.size());
    OcoMultiply(base.GetCodebook().data(),
                atElements.data(),
                false,
                base.GetNBeams(),
                baseSize,
                terminalBeams * clusters.size(),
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
