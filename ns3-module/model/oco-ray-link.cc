// SPDX-License-Identifier: GPL-2.0-only

#include "oco-ray-link.h"

#include "oco-cluster-draw.h"

namespace ns3
{

namespace
{

/// Between knots, a ray turns by at most this over the array's longest side, in radians: one
/// degree for eight elements, about a thirteenth of a beam.
constexpr double TURN_PER_KNOT = 0.14;
constexpr double MAX_SPACING_M = 1;
constexpr double MIN_SPACING_M = 0.01;
/// How far the ends may stray from the line between the knots, as a share of their spacing.
constexpr double MAX_STRAY = 0.05;

OcoEnds
Join(const Vector& base, const Vector& terminal)
{
    return {base.x, base.y, base.z, terminal.x, terminal.y, terminal.z};
}

std::vector<OcoCluster>
DrawClusters(const OcoEnvironment& environment,
             const OcoEnd& base,
             const OcoEnd& terminal,
             Ptr<UniformRandomVariable> random)
{
    auto draw = CreateObject<OcoClusterDraw>();
    environment.Configure(draw);
    auto clusters = draw->Draw(base.mobility, terminal.mobility, random);
    draw->SetChannelConditionModel(nullptr); // or it would dispose of the shared model
    return clusters;
}

/// The ray's amplitude between one element at each end.
OcoComplex
ElementGain(const OcoRay& ray,
            const OcoArray& base,
            const OcoArray& terminal,
            const std::pair<Vector, Vector>& directions)
{
    const auto [basePhi, baseTheta] =
        base.GetStockArray()->GetElementFieldPattern(Angles(directions.first));
    const auto [phi, theta] =
        terminal.GetStockArray()->GetElementFieldPattern(Angles(directions.second));
    return theta * (ray.gain[0][0] * baseTheta + ray.gain[0][1] * basePhi) +
           phi * (ray.gain[1][0] * baseTheta + ray.gain[1][1] * basePhi);
}

} // namespace

OcoRayLink::OcoRayLink(const OcoCarrier& carrier,
                       const OcoEnd& base,
                       const OcoEnd& terminal,
                       const OcoEnvironment& environment)
    : OcoRayLink(carrier, base, terminal, environment, environment.MakeSpareVariable())
{
}

OcoRayLink::OcoRayLink(const OcoCarrier& carrier,
                       const OcoEnd& base,
                       const OcoEnd& terminal,
                       const OcoEnvironment& environment,
                       Ptr<UniformRandomVariable> random)
    : OcoLink(carrier, base, terminal),
      m_clusters(DrawClusters(environment, base, terminal, random)),
      m_pathLoss(environment, base.mobility, terminal.mobility, random),
      m_paths((m_clusters.size() + OCO_LANES - 1) / OCO_LANES),
      m_start(Join(base.mobility->GetPosition(), terminal.mobility->GetPosition())),
      m_phasors(m_paths.size())
{
    for (size_t n = 0; n < m_clusters.size(); n++)
    {
        OcoPathGroup& group = m_paths[n / OCO_LANES];
        const size_t lane = n % OCO_LANES;
        const OcoPath& centre = m_clusters[n].centre;
        group.length[lane] = centre.GetLength();
        group.delay[lane] = m_clusters[n].delayS * OcoCarrier::SPEED_OF_LIGHT;
        for (size_t axis = 0; axis < 3; axis++)
        {
            for (size_t k = 0; k < m_start.size(); k++)
            {
                group.motion[axis][k][lane] = centre.GetMotion()[axis][k];
            }
        }
    }
    LookAhead();
}

void
OcoRayLink::LookAhead()
{

    const double side = std::max({m_base.array->GetSide(), m_terminal.array->GetSide(), 4.0});
    const double distance = m_base.mobility->GetDistanceFrom(m_terminal.mobility);
    m_spacing = std::clamp(distance * TURN_PER_KNOT / side, MIN_SPACING_M, MAX_SPACING_M);

    const Vector baseVelocity = m_base.mobility->GetVelocity();
    const Vector terminalVelocity = m_terminal.mobility->GetVelocity();
    const double speed = baseVelocity.GetLength() + terminalVelocity.GetLength();
    const OcoEnds velocity = Join(baseVelocity, terminalVelocity);
    for (size_t k = 0; k < velocity.size(); k++)
    {
        m_knots[1].moved[k] =
            m_knots[0].moved[k] + (speed > 0 ? m_spacing * velocity[k] / speed : 0);
    }
    m_knots[1].ready = false;
}

double
OcoRayLink::Locate()
{
    double along = 0;
    double chordSquared = 0;
    double offsetSquared = 0;
    for (size_t k = 0; k < m_moved.size(); k++)
    {
        const double chord = m_knots[1].moved[k] - m_knots[0].moved[k];
        const double offset = m_moved[k] - m_knots[0].moved[k];
        along += chord * offset;
        chordSquared += chord * chord;
        offsetSquared += offset * offset;
    }
    m_share = chordSquared > 0 ? std::max(0.0, along / chordSquared) : 0;
    return offsetSquared - m_share * along;
}

bool
OcoRayLink::DoAdvance(const Vector& base, const Vector& terminal)
{
    OcoEnds moved = Join(base, terminal);
    for (size_t k = 0; k < moved.size(); k++)
    {
        moved[k] -= m_start[k];
    }
    if (moved == m_moved)
    {
        return false;
    }
    m_moved = moved;
    m_phasorsReady = false;

    double straySquared = Locate();
    if (m_share > 1)
    {
        std::swap(m_knots[0], m_knots[1]);
        LookAhead();
        straySquared = Locate();
    }
    if (m_share > 1 || straySquared > MAX_STRAY * MAX_STRAY * m_spacing * m_spacing)
    {
        m_knots[0].moved = m_moved;
        m_knots[0].ready = false;
        m_share = 0;
        LookAhead();
    }
    return true;
}

void
OcoRayLink::Compute(Knot& knot) const
{
    const double amplitude = std::sqrt(OcoFromDb(m_pathLoss.GetGainDb(knot.moved)));
    std::vector<std::vector<OcoSeenRay>> seen(m_clusters.size());
    for (size_t n = 0; n < m_clusters.size(); n++)
    {
        for (const OcoRay& ray : m_clusters[n].rays)
        {
            const auto directions = ray.path.GetDirections(knot.moved);
            const OcoComplex gain = ElementGain(ray, *m_base.array, *m_terminal.array, directions);
            seen[n].push_back({directions.first, directions.second, amplitude * gain});
        }
    }
    knot.gains.Compute(*m_base.array, *m_terminal.array, seen);
    knot.ready = true;
}

OcoRayLink::Knot&
OcoRayLink::GetKnot(size_t index)
{
    Knot& knot = m_knots[m_share > 0 ? index : 0];
    if (!knot.ready)
    {
        Compute(knot);
    }
    return knot;
}

void
OcoRayLink::ComputeGains(uint32_t pair, double* gains)
{

    if (!m_phasorsReady)
    {
        TurnPhasors(m_paths, m_moved, m_phasors);
        m_phasorsReady = true;
    }
    OcoSumPaths(m_phasors.data(),
                m_phasors.size(),
                GetKnot(0).gains.Get(pair),
                GetKnot(1).gains.Get(pair),
                m_share,
                m_carrier.resourceBlocks,
                gains);
}

void
OcoRayLink::GetGainBounds(std::vector<double>& bounds)
{
    const std::vector<double>& from = GetKnot(0).gains.GetAmplitudes();
    const std::vector<double>& to = GetKnot(1).gains.GetAmplitudes();
    bounds.resize(m_pairs);
    for (size_t pair = 0; pair < m_pairs; pair++)
    {
        const double amplitude = from[pair] + m_share * (to[pair] - from[pair]);
        bounds[pair] = amplitude * amplitude;
    }
}

} // namespace ns3
