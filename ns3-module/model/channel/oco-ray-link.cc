// SPDX-License-Identifier: GPL-2.0-only

#include "oco-ray-link.h"

#include "oco-cluster-generator.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <utility>

namespace ns3
{

namespace
{

/// Between interpolation points, a ray turns by at most this over the array's longest side, in
/// radians: one degree for eight elements, about a thirteenth of a beam.
constexpr double TURN_PER_POINT = 0.14;
constexpr double MIN_SIDE = 4;
constexpr double MAX_SPACING_M = 1;
constexpr double MIN_SPACING_M = 0.01;
/// How far the ends may stray from the line between the interpolation points, as a fraction of
/// their spacing.
constexpr double MAX_STRAY = 0.05;

OcoEnds
Join(const Vector& gnb, const Vector& ue)
{
    return {gnb.x, gnb.y, gnb.z, ue.x, ue.y, ue.z};
}

OcoEnds
GetEnds(const std::array<double, 7>& pose)
{
    return {pose[0], pose[1], pose[2], pose[3], pose[4], pose[5]};
}

double
PointsPerSecond(const OcoArray& array)
{
    return std::abs(array.GetSpin()) * std::max(array.GetSide(), MIN_SIDE) / TURN_PER_POINT;
}

/// Turning an array one way is turning every ray the other way.
class Unspin
{
  public:
    explicit Unspin(double angle)
        : m_cos(std::cos(angle)),
          m_sin(std::sin(angle))
    {
    }

    Vector operator()(const Vector& v) const
    {
        return {m_cos * v.x + m_sin * v.y, m_cos * v.y - m_sin * v.x, v.z};
    }

  private:
    double m_cos;
    double m_sin;
};

std::vector<OcoCluster>
GenerateClusters(const OcoEnvironment& environment,
                 const OcoEnd& gnb,
                 const OcoEnd& ue,
                 Ptr<UniformRandomVariable> random)
{
    auto generator = CreateObject<OcoClusterGenerator>();
    environment.Configure(generator);
    auto clusters = generator->Generate(gnb.mobility, ue.mobility, random);
    generator->SetChannelConditionModel(nullptr); // or it would dispose of the shared model
    return clusters;
}

/// The ray's amplitude between one element at each end.
OcoComplex
ElementGain(const OcoRay& ray,
            const OcoArray& gnb,
            const OcoArray& ue,
            const std::pair<Vector, Vector>& directions)
{
    const auto [gnbPhi, gnbTheta] =
        gnb.GetStockArray()->GetElementFieldPattern(Angles(directions.first));
    const auto [phi, theta] = ue.GetStockArray()->GetElementFieldPattern(Angles(directions.second));
    return theta * (ray.gain[0][0] * gnbTheta + ray.gain[0][1] * gnbPhi) +
           phi * (ray.gain[1][0] * gnbTheta + ray.gain[1][1] * gnbPhi);
}

} // namespace

OcoRayLink::OcoRayLink(const OcoCarrier& carrier,
                       const OcoEnd& gnb,
                       const OcoEnd& ue,
                       const OcoEnvironment& environment,
                       const OcoBlockers& blockers)
    : OcoRayLink(carrier, gnb, ue, environment, blockers, environment.MakeSpareVariable())
{
}

OcoRayLink::OcoRayLink(const OcoCarrier& carrier,
                       const OcoEnd& gnb,
                       const OcoEnd& ue,
                       const OcoEnvironment& environment,
                       const OcoBlockers& blockers,
                       Ptr<UniformRandomVariable> random)
    : OcoLink(carrier, gnb, ue),
      m_clusters(GenerateClusters(environment, gnb, ue, random)),
      m_pathLoss(environment, gnb.mobility, ue.mobility, random),
      m_paths((m_clusters.size() + OCO_LANES - 1) / OCO_LANES),
      m_start(Join(gnb.mobility->GetPosition(), ue.mobility->GetPosition())),
      m_spinSpeed(GetSpacing() * (PointsPerSecond(*gnb.array) + PointsPerSecond(*ue.array))),
      m_blockers(blockers),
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

double
OcoRayLink::GetSpacing() const
{
    const double side = std::max({m_gnb.array->GetSide(), m_ue.array->GetSide(), MIN_SIDE});
    const double distance = m_gnb.mobility->GetDistanceFrom(m_ue.mobility);
    return std::clamp(distance * TURN_PER_POINT / side, MIN_SPACING_M, MAX_SPACING_M);
}

void
OcoRayLink::LookAhead()
{
    m_spacing = GetSpacing();
    const Vector g = m_gnb.mobility->GetVelocity();
    const Vector u = m_ue.mobility->GetVelocity();
    const double speed = g.GetLength() + u.GetLength() + m_spinSpeed;
    const Pose velocity{g.x, g.y, g.z, u.x, u.y, u.z, m_spinSpeed};
    for (size_t k = 0; k < velocity.size(); k++)
    {
        m_points[1].moved[k] =
            m_points[0].moved[k] + (speed > 0 ? m_spacing * velocity[k] / speed : 0);
    }
    m_points[1].ready = false;
}

double
OcoRayLink::Locate()
{
    double along = 0;
    double chordSquared = 0;
    double offsetSquared = 0;
    for (size_t k = 0; k < m_moved.size(); k++)
    {
        const double chord = m_points[1].moved[k] - m_points[0].moved[k];
        const double offset = m_moved[k] - m_points[0].moved[k];
        along += chord * offset;
        chordSquared += chord * chord;
        offsetSquared += offset * offset;
    }
    m_fraction = chordSquared > 0 ? std::max(0.0, along / chordSquared) : 0;
    return offsetSquared - m_fraction * along;
}

bool
OcoRayLink::DoAdvance(const Vector& gnb, const Vector& ue)
{
    const OcoEnds ends = Join(gnb, ue);
    Pose moved{};
    std::transform(ends.begin(), ends.end(), m_start.begin(), moved.begin(), std::minus<>());
    moved.back() = m_spinSpeed > 0 ? m_spinSpeed * Simulator::Now().GetSeconds() : 0;
    const bool reshaded =
        std::exchange(m_blockersEpoch, m_blockers.GetEpoch()) != m_blockers.GetEpoch();
    if (reshaded)
    {
        m_unshaded = GetEnds(moved);
        m_phasorsReady = false;
    }
    if (moved == m_moved)
    {
        return reshaded;
    }
    m_moved = moved;
    m_phasorsReady = false;

    double straySquared = Locate();
    if (m_fraction > 1)
    {
        std::swap(m_points[0], m_points[1]);
        LookAhead();
        straySquared = Locate();
    }
    if (m_fraction > 1 || straySquared > MAX_STRAY * MAX_STRAY * m_spacing * m_spacing)
    {
        m_points[0].moved = m_moved;
        m_points[0].ready = false;
        m_fraction = 0;
        LookAhead();
    }
    return true;
}

void
OcoRayLink::Compute(InterpolationPoint& point) const
{
    const OcoEnds moved = GetEnds(point.moved);
    const double seconds = m_spinSpeed > 0 ? point.moved.back() / m_spinSpeed : 0;
    const Unspin atGnb(seconds * m_gnb.array->GetSpin());
    const Unspin atUe(seconds * m_ue.array->GetSpin());
    const double amplitude = std::sqrt(OcoFromDb(m_pathLoss.GetGainDb(moved)));
    std::vector<std::vector<OcoSeenRay>> seen(m_clusters.size());
    for (size_t n = 0; n < m_clusters.size(); n++)
    {
        for (const OcoRay& ray : m_clusters[n].rays)
        {
            const auto [fromGnb, fromUe] = ray.path.GetDirections(moved);
            const std::pair directions(atGnb(fromGnb), atUe(fromUe));
            const OcoComplex gain = ElementGain(ray, *m_gnb.array, *m_ue.array, directions);
            seen[n].push_back({directions.first, directions.second, amplitude * gain});
        }
    }
    point.gains.Compute(*m_gnb.array, *m_ue.array, seen);
    point.ready = true;
}

OcoRayLink::InterpolationPoint&
OcoRayLink::GetPoint(size_t index)
{
    InterpolationPoint& point = m_points[m_fraction > 0 ? index : 0];
    if (!point.ready)
    {
        Compute(point);
    }
    return point;
}

void
OcoRayLink::Shade(const OcoEnds& moved)
{
    const Vector gnb(m_start[0] + moved[0], m_start[1] + moved[1], m_start[2] + moved[2]);
    const Vector ue(m_start[3] + moved[3], m_start[4] + moved[4], m_start[5] + moved[5]);
    const double distance = CalculateDistance(gnb, ue);
    const double wavelength = OcoCarrier::SPEED_OF_LIGHT / m_carrier.frequencyHz;
    for (size_t n = 0; n < m_clusters.size(); n++)
    {
        const Vector direction = m_clusters[n].centre.GetDirections(moved).second;
        m_paths[n / OCO_LANES].shade[n % OCO_LANES] =
            1 - m_blockers.GetAmplitude(ue, direction, distance, wavelength);
    }
}

void
OcoRayLink::UpdatePhasors()
{

    if (!m_phasorsReady)
    {
        if (m_unshaded)
        {
            Shade(*m_unshaded);
            m_unshaded.reset();
        }
        TurnPhasors(m_paths, GetEnds(m_moved), m_phasors);
        m_phasorsReady = true;
    }
}

void
OcoRayLink::GetMatrix(uint32_t block, OcoComplex* amplitudes)
{
    UpdatePhasors();
    OcoSumAmplitudes(m_phasors.data(),
                     m_phasors.size(),
                     GetPoint(0).gains.Get(0),
                     GetPoint(1).gains.Get(0),
                     m_fraction,
                     block,
                     m_pairs,
                     amplitudes);
}

void
OcoRayLink::ComputeGains(uint32_t pair, double* gains)
{
    UpdatePhasors();
    OcoSumPaths(m_phasors.data(),
                m_phasors.size(),
                GetPoint(0).gains.Get(pair),
                GetPoint(1).gains.Get(pair),
                m_fraction,
                m_carrier.resourceBlocks,
                gains);
}

void
OcoRayLink::GetGainBounds(std::vector<double>& bounds)
{
    const std::vector<double>& from = GetPoint(0).gains.GetAmplitudes();
    const std::vector<double>& to = GetPoint(1).gains.GetAmplitudes();
    bounds.resize(m_pairs);
    for (size_t pair = 0; pair < m_pairs; pair++)
    {
        const double amplitude = from[pair] + m_fraction * (to[pair] - from[pair]);
        bounds[pair] = amplitude * amplitude;
    }
}

} // namespace ns3
