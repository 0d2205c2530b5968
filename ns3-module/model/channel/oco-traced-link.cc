// SPDX-License-Identifier: GPL-2.0-only

#include "oco-traced-link.h"

#include "ns3/oco-error.h"
#include "oco-rays.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <utility>

namespace ns3
{

OcoTracedLink::OcoTracedLink(const OcoCarrier& carrier,
                             const OcoEnd& gnb,
                             const OcoEnd& ue,
                             OcoQdTrace::Steps steps,
                             Time duration)
    : OcoLink(carrier, gnb, ue),
      m_steps(std::move(steps)),
      m_duration(std::move(duration))
{
    for (const auto& rays : m_steps)
    {
        OcoBeamGains::RequireRoom(*gnb.array, *ue.array, rays.size());
    }
}

bool
OcoTracedLink::DoAdvance(const Vector& gnb, const Vector& ue)
{
    const Time now = Simulator::Now();
    if (now > m_duration + m_carrier.GetSlot())
    {
        throw OcoError::From("the trace ends at ",
                             m_duration.GetSeconds(),
                             " s; stop the simulation by then");
    }
    // The extra nanosecond absorbs the rounding of a duration such as 15.665 s.
    const double fraction = (now.GetDouble() + 1) / m_duration.GetDouble();
    const size_t step =
        std::min(static_cast<size_t>(fraction * static_cast<double>(m_steps.size())),
                 m_steps.size() - 1);
    const bool changed = std::exchange(m_step, step) != step;
    m_prepared = m_prepared && !changed;
    return changed;
}

/// A trace has no polarisation, so the whole of an element's field counts.
static double
ElementAmplitude(const OcoArray& array, const Vector& direction)
{
    const auto [phi, theta] = array.GetStockArray()->GetElementFieldPattern(Angles(direction));
    return std::hypot(phi, theta);
}

bool
OcoTracedLink::Prepare()
{
    const std::vector<OcoTracedRay>& rays = m_steps[m_step];
    if (m_prepared || rays.empty())
    {
        return !rays.empty();
    }
    std::vector<std::vector<OcoSeenRay>> clusters;
    std::vector<OcoPathGroup> paths((rays.size() + OCO_LANES - 1) / OCO_LANES);
    for (size_t n = 0; n < rays.size(); n++)
    {
        const OcoTracedRay& ray = rays[n];
        const Vector fromGnb = OcoDirection(ray.departureZenith, ray.departureAzimuth);
        const Vector fromUe = OcoDirection(ray.arrivalZenith, ray.arrivalAzimuth);
        const double amplitude = std::sqrt(OcoFromDb(ray.gainDb)) *
                                 ElementAmplitude(*m_gnb.array, fromGnb) *
                                 ElementAmplitude(*m_ue.array, fromUe);
        clusters.push_back({{fromGnb, fromUe, std::polar(amplitude, ray.phase)}});
        paths[n / OCO_LANES].delay[n % OCO_LANES] = ray.delayS * OcoCarrier::SPEED_OF_LIGHT;
    }
    m_beamGains.Compute(*m_gnb.array, *m_ue.array, clusters);
    m_phasors.resize(paths.size());
    TurnPhasors(paths, {}, m_phasors);
    m_prepared = true;
    return true;
}

void
OcoTracedLink::ComputeGains(uint32_t pair, double* gains)
{
    if (Prepare())
    {
        OcoSumPaths(m_phasors.data(),
                    m_phasors.size(),
                    m_beamGains.Get(pair),
                    m_beamGains.Get(pair),
                    0,
                    m_carrier.resourceBlocks,
                    gains);
    }
    else
    {
        std::fill_n(gains, m_carrier.resourceBlocks, 0);
    }
}

void
OcoTracedLink::GetMatrix(uint32_t block, OcoComplex* amplitudes)
{
    const bool hasRays = Prepare();
    const OcoLanes* gains = hasRays ? m_beamGains.Get(0) : nullptr;
    OcoSumAmplitudes(m_phasors.data(),
                     hasRays ? m_phasors.size() : 0,
                     gains,
                     gains,
                     0,
                     block,
                     m_pairs,
                     amplitudes);
}

void
OcoTracedLink::GetGainBounds(std::vector<double>& bounds)
{
    bounds.assign(m_pairs, 0);
    if (Prepare())
    {
        const std::vector<double>& amplitudes = m_beamGains.GetAmplitudes();
        std::transform(amplitudes.begin(), amplitudes.end(), bounds.begin(), [](double amplitude) {
            return amplitude * amplitude;
        });
    }
}

} // namespace ns3
