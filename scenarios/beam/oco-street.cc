// SPDX-License-Identifier: GPL-2.0-only

#include "oco-street.h"

#include "ns3/oco-motion-trace.h"
#include "ns3/oco-motion.h"

#include "ns3/oco-error.h"

#include <algorithm>
#include <format>

namespace ns3
{

namespace
{

constexpr double USER_HEIGHT_M = 1.5;

struct Passer
{
    double laneM; ///< From the users, toward the base stations.
    double speed; ///< Each one's is within a third of this.
    double widthM;
    double heightM;
};

constexpr Passer PERSON{0.5, 1.2, 0.4, 1.8};
constexpr Passer BUS{3, 8, 10, 3.2};

} // namespace

void
OcoStreet::AddTo(OcoOptions& options)
{
    options.Add("distance",
                "From the base stations to the street, in metres",
                m_distanceM,
                10,
                1000);
    options.Add("cells", "Base stations, two distances apart, on the same carrier", m_cells, 1, 8);
    options.Add("users",
                "Users of each base station; they take turns, each with its own learner",
                m_users,
                1,
                16);
    options.Add("people",
                "People in each cell who walk past the users, and shadow them",
                m_people,
                0,
                200);
    options.Add("buses",
                "Buses in each cell, which hide the base station as they pass",
                m_buses,
                0,
                20);
    options.Add("mobility",
                "An ns-2 mobility trace for the users, in place of the street",
                m_mobility);
    options.Add("mobilityNode",
                "Which node of the mobility trace is the first user",
                m_mobilityNode,
                0,
                1000000);
    options.Derive("mobilityStart", "a UE enters the trace later");
    options.Add("mobilityStart",
                "The time in the mobility trace at which the run starts, in seconds",
                m_mobilityStartS,
                0,
                1e9);
}

NodeContainer
OcoStreet::FollowTrace(OcoScenario& scenario)
{
    std::vector<OcoMotionTrace> traces;
    traces.reserve(size_t{m_cells} * m_users);
    for (uint32_t user = 0; user < m_cells * m_users; user++)
    {
        traces.emplace_back(m_mobility, m_mobilityNode + user, USER_HEIGHT_M);
    }
    const bool given = scenario.options.WasGiven("mobilityStart");
    for (const OcoMotionTrace& trace : traces)
    {
        m_mobilityStartS = std::max(m_mobilityStartS, given ? 0 : trace.GetEntryS());
    }
    const auto hasLeft = [this](const OcoMotionTrace& trace) {
        return trace.GetExitS() <= m_mobilityStartS;
    };
    NodeContainer users;
    for (const OcoMotionTrace& trace : traces)
    {
        const std::string name =
            m_mobility + ": node " + std::to_string(m_mobilityNode + users.GetN());
        if (hasLeft(trace) && !given)
        {
            throw OcoError::From(name,
                                 " ends at ",
                                 trace.GetExitS(),
                                 " s, and the last UE enters at ",
                                 m_mobilityStartS,
                                 " s; choose nodes that overlap with --mobilityNode, or a time "
                                 "with --mobilityStart");
        }
        if (std::all_of(traces.begin(), traces.end(), hasLeft))
        {
            throw OcoError::From(name,
                                 " ends at ",
                                 trace.GetExitS(),
                                 " s, but --mobilityStart is ",
                                 m_mobilityStartS);
        }
        const auto noteStandstill = [&](const std::string& when, double seconds) {
            scenario.Note(
                std::format("{} stands still {}, at {:g} s of the trace.", name, when, seconds));
        };
        if (trace.GetEntryS() > m_mobilityStartS)
        {
            noteStandstill("until it enters", trace.GetEntryS());
        }
        if (trace.GetExitS() < m_mobilityStartS + scenario.settings.durationS)
        {
            noteStandstill("after it ends", trace.GetExitS());
        }
        users.Add(trace.MakeNode(m_mobilityStartS));
    }
    return users;
}

std::vector<OcoStreet::Cell>
OcoStreet::MakeCells(OcoScenario& scenario, Ptr<UniformRandomVariable> random)
{
    const OcoSettings& settings = scenario.settings;
    OcoOptions& options = scenario.options;
    options.Unused({"distance", "mobility", "mobilityNode", "mobilityStart"},
                   "the ray trace gives every gain",
                   settings.IsTraced());
    options.Unused({"mobilityNode", "mobilityStart"}, "there is no --mobility", m_mobility.empty());
    options.Unused({"speed"}, "the mobility trace moves the UEs", !m_mobility.empty());
    std::vector<Cell> cells(m_cells);
    m_middle = Vector(m_distanceM, 0, 0);
    const NodeContainer traced = m_mobility.empty() ? NodeContainer() : FollowTrace(scenario);
    for (uint32_t c = 0; c < m_cells; c++)
    {
        // A stretch spans 90 degrees, as seen from its base station.
        const Vector from(m_distanceM, (2.0 * c - 1) * m_distanceM, USER_HEIGHT_M);
        const Vector to = from + Vector(0, 2 * m_distanceM, 0);
        for (uint32_t u = 0; u < m_users; u++)
        {
            cells[c].users.Add(m_mobility.empty() ? OcoShuttleNode(from, to, settings.speed, random)
                                                  : traced.Get(c * m_users + u));
        }
        if (c == 0 && !m_mobility.empty())
        {
            m_middle = cells[0].users.Get(0)->GetObject<MobilityModel>()->GetPosition();
            m_middle.z = 0;
        }
        cells[c].base = OcoPlaceNode(
            m_middle + Vector(-m_distanceM, 2 * m_distanceM * c, settings.GetBaseHeightM()));
    }
    return cells;
}

void
OcoStreet::AddBlockers(OcoChannel& channel, Ptr<UniformRandomVariable> random) const
{
    for (const auto& [kind, count] : {std::pair{PERSON, m_people}, {BUS, m_buses}})
    {
        const Vector from = m_middle + Vector(-kind.laneM, -m_distanceM - kind.widthM, 0);
        const Vector to = from + Vector(0, 2 * (m_cells * m_distanceM + kind.widthM), 0);
        for (uint32_t i = 0; i < count * m_cells; i++)
        {
            const double speed = kind.speed * random->GetValue(2.0 / 3, 4.0 / 3);
            channel.AddBlocker(OcoShuttleNode(from, to, speed, random)->GetObject<MobilityModel>(),
                               kind.widthM,
                               kind.heightM);
        }
    }
}

} // namespace ns3
