// SPDX-License-Identifier: GPL-2.0-only

#include "oco-cross-traffic.h"

#include "ns3/queue.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <utility>

namespace ns3
{

static constexpr uint32_t CROSS_BYTES = 1500;
static constexpr uint16_t IPV6 = 0x86dd; ///< The routers do not speak it, so it goes one hop.
static constexpr double CONGESTED_LOAD = 0.9;

void
OcoCrossTraffic::AddTo(OcoOptions& options)
{
    options.Add("cross",
                "Loads stay, are drawn anew each period, or congest what the flows used most",
                m_kind,
                {"steady", "switching", "adversarial"});
    options.Add("period",
                "Between changes of load and of failures, in seconds",
                m_periodS,
                0.01,
                1e6);
    options.Add("load",
                "The mean share of an ordinary link that cross traffic takes",
                m_load,
                0,
                0.5);
    options.Add("congested", "The share of links that are 90% loaded", m_congested, 0, 1);
    options.Add("failures",
                "Links that are down, drawn anew each period after the first",
                m_failures,
                0,
                10000);
}

void
OcoCrossTraffic::Start(OcoProgram& program, std::shared_ptr<const OcoPathSet> paths)
{
    m_paths = std::move(paths);
    m_random = program.MakeRandom();
    for (const OcoPathSet::Edge& edge : m_paths->GetEdges())
    {
        DataRateValue rate;
        edge.from->GetAttribute("DataRate", rate);
        m_links.push_back({program.MakeRandom(), static_cast<double>(rate.Get().GetBitRate()) / 8});
    }
    Change(true);
}

void
OcoCrossTraffic::Notice(const OcoPathSet::Path& path)
{
    for (size_t e = 0; e < path.size(); e++)
    {
        m_links[e].uses += path[e];
    }
}

void
OcoCrossTraffic::Change(bool first)
{
    const auto count = static_cast<double>(m_links.size());
    for (size_t e = 0; e < m_links.size() && (first || m_kind != "steady"); e++)
    {
        const auto ahead = std::count_if(m_links.begin(), m_links.end(), [&](const Link& other) {
            return other.uses >= m_links[e].uses;
        });
        const bool byChance = m_random->GetValue() < m_congested;
        const bool congested = m_kind == "adversarial" && !first
                                   ? static_cast<double>(ahead) <= m_congested * count
                                   : byChance;
        const double ordinary = m_random->GetValue(0, 2 * m_load);
        m_links[e].load = congested ? CONGESTED_LOAD : ordinary;
        ScheduleArrival(e);
    }
    for (Link& link : m_links)
    {
        link.uses = 0;
    }
    if (!first && m_failures > 0)
    {
        Fail();
    }
    Simulator::Schedule(Seconds(m_periodS), &OcoCrossTraffic::Change, this, false);
}

void
OcoCrossTraffic::Fail()
{
    double left = m_failures;
    for (size_t e = 0; e < m_links.size(); e++)
    {
        const bool failed = m_random->GetValue() * static_cast<double>(m_links.size() - e) < left;
        left -= failed ? 1 : 0;
        if (std::exchange(m_links[e].failed, failed) == failed)
        {
            continue;
        }
        const OcoPathSet::Edge& edge = m_paths->GetEdges()[e];
        for (const auto& [device, hop] : {std::pair{edge.from, edge.forth}, {edge.to, edge.back}})
        {
            const auto ipv4 = device->GetNode()->GetObject<Ipv4>();
            failed ? ipv4->SetDown(hop.interface) : ipv4->SetUp(hop.interface);
        }
    }
    if (onFailure)
    {
        onFailure();
    }
}

void
OcoCrossTraffic::ScheduleArrival(size_t edge)
{
    Link& link = m_links[edge];
    link.next.Cancel();
    const double gapS =
        -std::log(link.arrivals->GetValue()) * CROSS_BYTES / (link.load * link.bytesPerS);
    if (gapS < 1e6)
    {
        link.next = Simulator::Schedule(Seconds(gapS), &OcoCrossTraffic::Arrive, this, edge);
    }
}

void
OcoCrossTraffic::Arrive(size_t edge)
{
    const auto& device = m_paths->GetEdges()[edge].from;
    device->Send(Create<Packet>(CROSS_BYTES), device->GetBroadcast(), IPV6);
    ScheduleArrival(edge);
}

void
OcoCrossTraffic::GetDelays(uint32_t bytes, double worstS, std::vector<double>& delays) const
{
    delays.resize(m_links.size());
    for (size_t e = 0; e < m_links.size(); e++)
    {
        const OcoPathSet::Edge& edge = m_paths->GetEdges()[e];
        const auto queue = edge.from->GetQueue();
        const bool lost = m_links[e].failed || queue->GetCurrentSize() >= queue->GetMaxSize();
        // The packet on the wire is not in the queue; on average, half of it is left.
        const double ahead = queue->GetNBytes() + m_links[e].load * CROSS_BYTES / 2;
        delays[e] =
            lost ? worstS
                 : std::min(worstS,
                            edge.delay.GetSeconds() + (ahead + bytes) / m_links[e].bytesPerS);
    }
}

} // namespace ns3
