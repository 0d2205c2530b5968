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

constexpr double UE_HEIGHT_M = 1.5;

struct Passer
{
    double laneM; ///< From the UEs, toward the gNBs.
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
                "The distance from the gNBs to the street, in metres",
                m_distanceM,
                10,
                1000);
    options.Add("cells",
                "The number of gNBs, which share the carrier and are spaced at twice the distance",
                m_cells,
                1,
                8);
    options.Add("users",
                "The number of UEs per gNB; they are scheduled in turn, each with its own learner",
                m_ues,
                1,
                16);
    options.Add("people",
                "The number of pedestrians per cell, who block rays as they walk past the UEs",
                m_people,
                0,
                200);
    options.Add("buses",
                "The number of buses per cell, which block the line of sight as they pass",
                m_buses,
                0,
                20);
    options.Add("mobility",
                "An ns-2 mobility trace that the UEs follow, instead of walking along the street",
                m_mobility);
    options.Add("mobilityNode",
                "The number of the mobility trace's node that is the first UE",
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
    traces.reserve(size_t{m_cells} * m_ues);
    for (uint32_t ue = 0; ue < m_cells * m_ues; ue++)
    {
        traces.emplace_back(m_mobility, m_mobilityNode + ue, UE_HEIGHT_M);
    }
    const bool given = scenario.options.WasGiven("mobilityStart");
    for (const OcoMotionTrace& trace : traces)
    {
        m_mobilityStartS = std::max(m_mobilityStartS, given ? 0 : trace.GetEntryS());
    }
    const auto hasLeft = [this](const OcoMotionTrace& trace) {
        return trace.GetExitS() <= m_mobilityStartS;
    };
    NodeContainer ues;
    for (const OcoMotionTrace& trace : traces)
    {
        const std::string name =
            m_mobility + ": node " + std::to_string(m_mobilityNode + ues.GetN());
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
        ues.Add(trace.MakeNode(m_mobilityStartS));
    }
    return ues;
}

std::vector<OcoStreet::Cell>
OcoStreet::MakeCells(OcoScenario& scenario, Ptr<UniformRandomVariable> random)
{
    const OcoSettings& settings = scenario.settings;
    OcoOptions& options = scenario.options;
    options.Unused({"distance", "mobility", "mobilityNode", "mobilityStart"},
                   "the ray trace determines the whole channel",
                   settings.IsTraced());
    options.Unused({"mobilityNode", "mobilityStart"}, "there is no --mobility", m_mobility.empty());
    options.Unused({"speed"}, "the mobility trace moves the UEs", !m_mobility.empty());
    std::vector<Cell> cells(m_cells);
    m_middle = Vector(m_distanceM, 0, 0);
    const NodeContainer traced = m_mobility.empty() ? NodeContainer() : FollowTrace(scenario);
    for (uint32_t c = 0; c < m_cells; c++)
    {
        // A stretch spans 90 degrees, as seen from its gNB.
        const Vector from(m_distanceM, (2.0 * c - 1) * m_distanceM, UE_HEIGHT_M);
        const Vector to = from + Vector(0, 2 * m_distanceM, 0);
        for (uint32_t u = 0; u < m_ues; u++)
        {
            cells[c].ues.Add(m_mobility.empty() ? OcoShuttleNode(from, to, settings.speed, random)
                                                : traced.Get(c * m_ues + u));
        }
        if (c == 0 && !m_mobility.empty())
        {
            m_middle = cells[0].ues.Get(0)->GetObject<MobilityModel>()->GetPosition();
            m_middle.z = 0;
        }
        cells[c].gnb = OcoPlaceNode(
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
