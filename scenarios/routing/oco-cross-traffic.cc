// SPDX-License-Identifier: GPL-2.0-only

#include "oco-cross-traffic.h"

#include "ns3/simulator.h"
#include "support/oco-text.h"

#include <algorithm>
#include <utility>

namespace ns3
{

static constexpr uint32_t CROSS_BYTES = OcoCrossTraffic::FRAME_BYTES - 2;
static constexpr uint16_t IPV6 = 0x86dd; ///< The routers have no IPv6, so it goes one hop.
static constexpr double CONGESTED_LOAD = 0.9;
static constexpr int64_t NEVER = std::numeric_limits<int64_t>::max();

void
OcoCrossTraffic::AddTo(OcoOptions& options)
{
    options.Add("cross",
                "Whether cross traffic is constant, is redrawn each period, or congests the links "
                "that the flows used most",
                m_kind,
                {"steady", "switching", "adversarial"});
    options.Add("period",
                "The time between changes of load and of failures, in seconds",
                m_periodS,
                0.01,
                1e6);
    options.Add("load",
                "The mean load of cross traffic on an uncongested link, as a fraction of its rate",
                m_load,
                0,
                0.5);
    options.Add("congested",
                "The fraction of links that are congested, at 90% load",
                m_congested,
                0,
                1);
    options.Add("failures",
                "The number of links that are down, redrawn for each period after the first",
                m_failures,
                0,
                10000);
}

void
OcoCrossTraffic::FindChanges(OcoProgram& program, double durationS)
{
    const bool periods = m_periodS < durationS;
    const bool alike = m_congested == 1 || (m_congested == 0 && m_load == 0);
    const bool switches = m_kind != "steady" && !alike;
    m_steady = !periods || !switches;
    m_failing = periods && m_failures > 0;

    OcoOptions& options = program.options;
    options.Unused({"load"}, "every link is congested", m_congested == 1);
    options.Unused({"cross"}, "every link always has the same load", alike);
    options.Unused({"period"}, "loads are steady, and no link fails", !switches && m_failures == 0);
    const std::string why =
        "the run ends within the first period, of " + OcoWriteNumber(m_periodS) + " s";
    options.Unused({"cross", "failures"}, why, !periods);
    options.Unused({"period"}, why, !periods && DEFAULT_PERIOD_S >= durationS);
    if (m_failing && m_failures >= m_links.size())
    {
        program.Note("The paths have " + std::to_string(m_links.size()) +
                     " links, so all are down after the first period.");
    }
}

void
OcoCrossTraffic::Start(OcoProgram& program,
                       std::shared_ptr<const OcoPathSet> paths,
                       double durationS)
{
    m_paths = std::move(paths);
    m_random = program.MakeRandom();
    for (const OcoPathSet::Edge& edge : m_paths->GetEdges())
    {
        m_links.push_back({program.MakeRandom(), static_cast<double>(edge.rate.GetBitRate()) / 8});
    }
    FindChanges(program, durationS);
    m_periodSteps = Seconds(m_periodS).GetTimeStep();
    m_periods.push_back(DrawPeriod(true));
    for (size_t e = 0; e < m_links.size(); e++)
    {
        ScheduleArrival(e);
    }
    Simulator::Schedule(TimeStep(m_periodSteps), &OcoCrossTraffic::Change, this);
}

void
OcoCrossTraffic::Notice(const OcoPathSet::Path& path)
{
    for (size_t e = 0; e < path.size(); e++)
    {
        m_links[e].uses += path[e];
    }
}

bool
OcoCrossTraffic::IsAdversarial() const
{
    return !m_steady && m_kind == "adversarial";
}

int64_t
OcoCrossTraffic::GetFailureEpoch() const
{
    return m_failing ? m_present : 0;
}

bool
OcoCrossTraffic::IsDown(size_t edge, int64_t time)
{
    return m_failing && GetPeriod(time / m_periodSteps).down[edge];
}

const std::deque<int64_t>&
OcoCrossTraffic::GetArrivals(size_t edge, int64_t time)
{
    const Link& link = m_links[edge];
    while (link.drawnTo <= time && !(IsAdversarial() && link.drawnTo / m_periodSteps > m_present))
    {
        DrawArrival(edge);
    }
    return link.arrivals;
}

OcoCrossTraffic::Period&
OcoCrossTraffic::GetPeriod(int64_t number)
{
    const auto ahead = static_cast<size_t>(number - m_present);
    while (m_periods.size() <= ahead)
    {
        m_periods.push_back(DrawPeriod(false));
    }
    return m_periods[ahead];
}

OcoCrossTraffic::Period
OcoCrossTraffic::DrawPeriod(bool first)
{
    const size_t count = m_links.size();
    Period period{first ? std::vector<double>(count) : m_periods.back().loads,
                  std::vector<double>(count),
                  std::vector<bool>(count)};
    for (size_t e = 0; e < count && (first || !m_steady); e++)
    {
        period.draws[e] = m_random->GetValue();
        const bool congested = period.draws[e] < m_congested && (first || !IsAdversarial());
        const double ordinary = m_random->GetValue(0, 2 * m_load);
        period.loads[e] = congested ? CONGESTED_LOAD : ordinary;
    }
    double left = m_failures;
    for (size_t e = 0; e < count && !first && m_failing; e++)
    {
        period.down[e] = m_random->GetValue() * static_cast<double>(count - e) < left;
        left -= period.down[e] ? 1 : 0;
    }
    return period;
}

void
OcoCrossTraffic::Change()
{
    const std::vector<bool>& down = GetPeriod(m_present + 1).down;
    for (size_t e = 0; e < m_links.size(); e++)
    {
        if (down[e] != m_periods.front().down[e])
        {
            SetDown(e, down[e]);
        }
    }
    m_periods.pop_front();
    m_present++;
    if (IsAdversarial())
    {
        Congest();
    }
    for (size_t e = 0; e < m_links.size() && !m_steady; e++)
    {
        ScheduleArrival(e);
    }
    if (m_failing && onFailure)
    {
        onFailure(down);
    }
    Simulator::Schedule(TimeStep(m_periodSteps), &OcoCrossTraffic::Change, this);
}

/// The adversary congests the links that were used most, and breaks ties at random.
void
OcoCrossTraffic::Congest()
{
    Period& period = m_periods.front();
    std::vector<std::tuple<double, double, size_t>> ranking;
    ranking.reserve(m_links.size());
    for (size_t e = 0; e < m_links.size(); e++)
    {
        ranking.emplace_back(-std::exchange(m_links[e].uses, 0), period.draws[e], e);
    }
    std::sort(ranking.begin(), ranking.end());
    ranking.resize(static_cast<size_t>(m_congested * static_cast<double>(ranking.size())));
    for (const auto& [uses, draw, e] : ranking)
    {
        period.loads[e] = CONGESTED_LOAD;
    }
}

void
OcoCrossTraffic::SetDown(size_t edge, bool down) const
{
    const OcoPathSet::Edge& link = m_paths->GetEdges()[edge];
    for (const auto& [device, hop] : {std::pair{link.from, link.forth}, {link.to, link.back}})
    {
        const auto ipv4 = device->GetNode()->GetObject<Ipv4>();
        down ? ipv4->SetDown(hop.interface) : ipv4->SetUp(hop.interface);
    }
}

int64_t
OcoCrossTraffic::GetLoadsEnd(int64_t time) const
{
    return m_steady ? NEVER : (time / m_periodSteps + 1) * m_periodSteps;
}

/// Draws on to the next arrival, or to where the load changes.
void
OcoCrossTraffic::DrawArrival(size_t edge)
{
    Link& link = m_links[edge];
    const double load = GetPeriod(m_steady ? m_present : link.drawnTo / m_periodSteps).loads[edge];
    const double gapS = -std::log(link.random->GetValue()) * CROSS_BYTES / (load * link.bytesPerS);
    const int64_t next = gapS < 1e6 ? link.drawnTo + Seconds(gapS).GetTimeStep() : NEVER;
    const int64_t end = GetLoadsEnd(link.drawnTo);
    link.drawnTo = std::min(next, end);
    if (next < end)
    {
        link.arrivals.push_back(next);
    }
}

void
OcoCrossTraffic::ScheduleArrival(size_t edge)
{
    const Link& link = m_links[edge];
    const int64_t now = Simulator::Now().GetTimeStep();
    const int64_t end = GetLoadsEnd(now);
    if (link.arrivals.empty() && link.drawnTo < end)
    {
        DrawArrival(edge);
    }
    if (!link.arrivals.empty() && link.arrivals.front() < end)
    {
        Simulator::Schedule(TimeStep(link.arrivals.front() - now),
                            &OcoCrossTraffic::Arrive,
                            this,
                            edge);
    }
}

void
OcoCrossTraffic::Arrive(size_t edge)
{
    m_links[edge].arrivals.pop_front();
    const auto& device = m_paths->GetEdges()[edge].from;
    device->Send(Create<Packet>(CROSS_BYTES), device->GetBroadcast(), IPV6);
    ScheduleArrival(edge);
}

} // namespace ns3
