// SPDX-License-Identifier: GPL-2.0-only

#include "oco-rayleigh-link.h"

#include "ns3/oco-error.h"

#include <algorithm>

namespace ns3
{

static constexpr double PATH_LOSS_STEP_M = 0.05;

OcoRayleighLink::OcoRayleighLink(const OcoCarrier& carrier,
                                 const OcoEnd& base,
                                 const OcoEnd& terminal,
                                 const OcoEnvironment& environment)
    : OcoLink(carrier, base, terminal),
      m_random(environment.MakeSpareVariable()),
      m_pathLoss(environment, base.mobility, terminal.mobility, m_random),
      m_start{base.mobility->GetPosition(), terminal.mobility->GetPosition()},
      m_meanGain(OcoFromDb(m_pathLoss.GetGainDb({})))
{
    if (base.array->GetNElements() * terminal.array->GetNElements() > 1)
    {
        throw OcoError("the channel 'rayleigh' has no angles, so each end must have one antenna");
    }
}

bool
OcoRayleighLink::DoAdvance(const Vector& base, const Vector& terminal)
{
    const Vector b = base - m_start[0];
    const Vector t = terminal - m_start[1];
    if (CalculateDistance(b, m_moved[0]) + CalculateDistance(t, m_moved[1]) > PATH_LOSS_STEP_M)
    {
        m_moved = {b, t};
        m_meanGain = OcoFromDb(m_pathLoss.GetGainDb({b.x, b.y, b.z, t.x, t.y, t.z}));
    }
    m_fading = -std::log(m_random->GetValue());
    return true;
}

void
OcoRayleighLink::GetMatrix(uint32_t block, OcoComplex* amplitudes)
{
    std::fill_n(amplitudes, m_pairs, std::sqrt(m_meanGain * m_fading));
}

void
OcoRayleighLink::ComputeGains(uint32_t pair, double* gains)
{
    std::fill_n(gains, m_carrier.resourceBlocks, m_meanGain * m_fading);
}

} // namespace ns3
