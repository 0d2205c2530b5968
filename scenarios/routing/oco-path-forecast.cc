// SPDX-License-Identifier: GPL-2.0-only

#include "oco-path-forecast.h"

#include "ns3/node-list.h"
#include "ns3/queue.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <utility>

namespace ns3
{

static void
ForgetUpTo(int64_t time, std::vector<int64_t>& times)
{
    if (!times.empty() && times.front() <= time)
    {
        times.erase(times.begin(), std::upper_bound(times.begin(), times.end(), time));
    }
}

OcoPathForecast::OcoPathForecast(std::shared_ptr<const OcoPathSet> paths, OcoCrossTraffic& cross)
    : m_paths(std::move(paths)),
      m_cross(cross),
      m_stops(NodeList::GetNNodes())
{
    for (const OcoPathSet::Edge& edge : m_paths->GetEdges())
    {
        TimeValue gap;
        edge.from->GetAttribute("InterframeGap", gap);
        const auto queue = edge.from->GetQueue();
        queue->TraceConnectWithoutContext(
            "Enqueue",
            Callback<void, Ptr<const Packet>>([this, e = m_links.size()](Ptr<const Packet> packet) {
                Enqueue(e, packet->GetSize());
            }));
        m_links.push_back(
            {edge.delay.GetTimeStep(),
             gap.Get().GetTimeStep(),
             edge.rate.CalculateBytesTxTime(OcoCrossTraffic::FRAME_BYTES).GetTimeStep(),
             queue->GetMaxSize().GetValue()});
    }
    m_rewards.edges.resize(m_links.size());
}

void
OcoPathForecast::Enqueue(size_t edge, uint32_t bytes)
{
    Link& link = m_links[edge];
    const int64_t now = Simulator::Now().GetTimeStep();
    ForgetUpTo(now, link.starts);
    if (link.free > now)
    {
        link.starts.push_back(link.free);
    }
    const int64_t frame =
        bytes == OcoCrossTraffic::FRAME_BYTES ? link.crossFrame
        : bytes == m_frameBytes
            ? link.frame
            : m_paths->GetEdges()[edge].rate.CalculateBytesTxTime(bytes).GetTimeStep();
    link.free = std::max(link.free, now) + frame + link.gap;
}

void
OcoPathForecast::Prepare(const OcoPathFlow& flow)
{
    m_now = Simulator::Now().GetTimeStep();
    m_timeout = flow.GetTimeout().GetTimeStep();
    m_burst.assign(flow.GetBurstPackets(), m_now);
    const uint32_t bytes = flow.GetPacketSize() + OcoPathFlow::HEADER_BYTES;
    for (size_t e = 0; e < m_links.size() && bytes != m_frameBytes; e++)
    {
        m_links[e].frame = m_paths->GetEdges()[e].rate.CalculateBytesTxTime(bytes).GetTimeStep();
    }
    m_frameBytes = bytes;
}

void
OcoPathForecast::Cross(size_t edge, const Times& packets, Times& survivors)
{
    survivors.clear();
    if (packets.empty())
    {
        return;
    }
    Link& link = m_links[edge];
    ForgetUpTo(m_now, link.booked);
    const size_t queued = link.starts.size();
    int64_t free = link.free;
    size_t gone = 0;
    const auto admit = [&](int64_t time, int64_t frame) {
        while (link.starts.size() - gone >= link.capacity)
        {
            if (link.starts[gone] > time)
            {
                return false;
            }
            gone++;
        }
        link.starts.push_back(std::max(free, time));
        free = link.starts.back() + frame + link.gap;
        return true;
    };
    const std::deque<int64_t>& arrivals = m_cross.GetArrivals(edge, packets.back());
    auto cross = arrivals.begin();
    auto booked = link.booked.begin();
    const auto admitCrossUpTo = [&](int64_t time) {
        for (; cross != arrivals.end() && *cross <= time; ++cross)
        {
            admit(*cross, link.crossFrame);
        }
    };
    for (const int64_t time : packets)
    {
        for (; booked != link.booked.end() && *booked <= time; ++booked)
        {
            admitCrossUpTo(*booked);
            admit(*booked, link.frame);
        }
        admitCrossUpTo(time);
        if (!m_cross.IsDown(edge, time) && admit(time, link.frame))
        {
            const int64_t arrival = free - link.gap + link.delay;
            if (arrival < m_now + m_timeout && !m_cross.IsDown(edge, arrival))
            {
                survivors.push_back(arrival);
            }
        }
    }
    link.starts.resize(queued);
}

double
OcoPathForecast::GetReward(const Times& packets) const
{
    int64_t spare = 0;
    for (const int64_t time : packets)
    {
        spare += m_now + m_timeout - time;
    }
    return static_cast<double>(spare) /
           (static_cast<double>(m_timeout) * static_cast<double>(m_burst.size()));
}

const OcoPathRewards&
OcoPathForecast::Look(const OcoPathFlow& flow)
{
    if (std::exchange(m_looked, true))
    {
        return m_rewards;
    }
    Prepare(flow);
    const auto& edges = m_paths->GetEdges();
    for (const OcoPathSet::Edge& edge : edges)
    {
        m_stops[edge.back.node].reward = 0;
        m_stops[edge.back.node].packets.clear();
    }
    m_stops[edges.front().forth.node].packets = m_burst;
    // Queues keep their order, so the best way to the sink is also the best to each node on it.
    for (size_t e = 0; e < edges.size(); e++)
    {
        Cross(e, m_stops[edges[e].forth.node].packets, m_survivors);
        m_rewards.edges[e] = GetReward(m_survivors);
        if (Stop& head = m_stops[edges[e].back.node]; m_rewards.edges[e] > head.reward)
        {
            head.reward = m_rewards.edges[e];
            head.packets.swap(m_survivors);
        }
    }
    m_rewards.best = m_stops[edges.back().back.node].reward;
    for (size_t e = 0; e < edges.size(); e++)
    {
        const double shortfall = m_stops[edges[e].back.node].reward - m_rewards.edges[e];
        m_rewards.edges[e] = -std::min(shortfall, m_rewards.best);
    }
    return m_rewards;
}

double
OcoPathForecast::Book(const OcoPathFlow& flow, const OcoPathSet::Path& path)
{
    m_looked = false;
    Prepare(flow);
    Times packets = m_burst;
    for (size_t e = 0; e < path.size(); e++)
    {
        if (path[e] > 0)
        {
            Cross(e, packets, m_survivors);
            Times& booked = m_links[e].booked;
            for (const int64_t time : packets)
            {
                booked.insert(std::upper_bound(booked.begin(), booked.end(), time), time);
            }
            packets.swap(m_survivors);
        }
    }
    return GetReward(packets);
}

} // namespace ns3
