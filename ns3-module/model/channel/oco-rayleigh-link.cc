// SPDX-License-Identifier: GPL-2.0-only

#include "oco-rayleigh-link.h"

#include "ns3/oco-error.h"

#include <algorithm>

namespace ns3
{

static constexpr double PATH_LOSS_STEP_M = 0.05;

OcoRayleighLink::OcoRayleighLink(const OcoCarrier& carrier,
                                 const OcoEnd& gnb,
                                 const OcoEnd& ue,
                                 const OcoEnvironment& environment)
    : OcoLink(carrier, gnb, ue),
      m_random(environment.MakeSpareVariable()),
      m_pathLoss(environment, gnb.mobility, ue.mobility, m_random),
      m_start{gnb.mobility->GetPosition(), ue.mobility->GetPosition()},
      m_meanGain(OcoFromDb(m_pathLoss.GetGainDb({})))
{
    if (gnb.array->GetNElements() * ue.array->GetNElements() > 1)
    {
        throw OcoError("the channel 'rayleigh' has no angles, so each end must have one antenna");
    }
}

bool
OcoRayleighLink::DoAdvance(const Vector& gnb, const Vector& ue)
{
    const Vector g = gnb - m_start[0];
    const Vector u = ue - m_start[1];
    if (CalculateDistance(g, m_moved[0]) + CalculateDistance(u, m_moved[1]) > PATH_LOSS_STEP_M)
    {
        m_moved = {g, u};
        m_meanGain = OcoFromDb(m_pathLoss.GetGainDb({g.x, g.y, g.z, u.x, u.y, u.z}));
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
