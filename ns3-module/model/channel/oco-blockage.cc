// SPDX-License-Identifier: GPL-2.0-only

#include "oco-blockage.h"

#include "ns3/oco-error.h"

#include "ns3/simulator.h"

#include <cmath>

namespace ns3
{

/// A blocker whose nearer side is this many Fresnel radii from a ray takes under 0.05 dB.
static constexpr double CLEAR_RADII = 40;

void
OcoBlockers::Add(Ptr<MobilityModel> mobility, double widthM, double heightM)
{
    if (!mobility || !(widthM > 0 && heightM > 0))
    {
        throw OcoError("a blocker needs a mobility model, and a positive width and height");
    }
    m_blockers.push_back({mobility, widthM, heightM, mobility->GetPosition()});
}

void
OcoBlockers::Advance()
{
    if (m_blockers.empty() || Simulator::Now() < m_next)
    {
        return;
    }
    for (Blocker& blocker : m_blockers)
    {
        blocker.position = blocker.mobility->GetPosition();
    }
    m_next = Simulator::Now() + MilliSeconds(1);
    m_epoch++;
}

double
OcoBlockers::GetAmplitude(const Vector& end,
                          const Vector& direction,
                          double reachM,
                          double wavelengthM) const
{
    const double level =
        std::max(std::sqrt(direction.x * direction.x + direction.y * direction.y), 1e-9);
    double amplitude = 1;
    for (const Blocker& blocker : m_blockers)
    {
        // The blocker faces the ray, which meets its plane after `near` metres.
        const Vector way = blocker.position - end;
        const double near = (way.x * direction.x + way.y * direction.y) / (level * level);
        const double aside = (way.x * direction.y - way.y * direction.x) / level;
        const double far = reachM - near;
        const double clearance = std::max(0.0, std::abs(aside) - blocker.widthM / 2);
        if (near <= 0 || far <= 0 ||
            clearance * clearance * reachM > CLEAR_RADII * CLEAR_RADII * wavelengthM * near * far)
        {
            continue;
        }
        const auto edge = [&](double offset) {
            const double detour = std::sqrt(near * near + offset * offset) +
                                  std::sqrt(far * far + offset * offset) - reachM;
            return std::copysign(
                std::atan(M_PI / 2 * std::sqrt(M_PI * std::max(detour, 0.0) / wavelengthM)) / M_PI,
                offset);
        };
        const double height = end.z + near * direction.z;
        const double across = edge(aside + blocker.widthM / 2) - edge(aside - blocker.widthM / 2);
        const double upward = edge(level * (blocker.heightM - height)) - edge(level * -height);
        amplitude *= 1 - across * upward;
    }
    return amplitude;
}

} // namespace ns3
