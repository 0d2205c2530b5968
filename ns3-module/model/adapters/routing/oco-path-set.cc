// SPDX-License-Identifier: GPL-2.0-only

#include "oco-path-set.h"

#include "ns3/oco-error.h"

#include "ns3/channel.h"
#include "ns3/node-list.h"

#include <map>
#include <queue>
#include <set>

namespace ns3
{

namespace
{

std::optional<OcoPathTag::Hop>
GetHop(const Ptr<NetDevice>& device)
{
    const auto ipv4 = device->GetNode()->GetObject<Ipv4>();
    const int32_t interface = ipv4 ? ipv4->GetInterfaceForDevice(device) : -1;
    if (interface < 0 || ipv4->GetNAddresses(interface) == 0)
    {
        return std::nullopt;
    }
    return OcoPathTag::Hop{device->GetNode()->GetId(), static_cast<uint32_t>(interface)};
}

std::vector<OcoPathSet::Edge>
GetEdgesFrom(uint32_t id)
{
    std::vector<OcoPathSet::Edge> edges;
    const Ptr<Node> node = NodeList::GetNode(id);
    for (uint32_t i = 0; i < node->GetNDevices(); i++)
    {
        const auto own = DynamicCast<PointToPointNetDevice>(node->GetDevice(i));
        const auto channel = own ? own->GetChannel() : nullptr;
        if (!channel || channel->GetNDevices() != 2)
        {
            continue;
        }
        const auto other = DynamicCast<PointToPointNetDevice>(
            channel->GetDevice(channel->GetDevice(0) == own ? 1 : 0));
        const auto forth = GetHop(own);
        const auto back = GetHop(other);
        TimeValue delay;
        channel->GetAttribute("Delay", delay);
        DataRateValue rate;
        own->GetAttribute("DataRate", rate);
        if (forth && back)
        {
            edges.push_back({own, other, delay.Get(), rate.Get(), *forth, *back});
        }
    }
    return edges;
}

/// Dijkstra's algorithm. The sink comes first.
std::vector<uint32_t>
SortByDelayTo(uint32_t sink)
{
    std::vector<uint32_t> order;
    std::set<uint32_t> done;
    using Entry = std::pair<Time, uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    for (frontier.emplace(Time(0), sink); !frontier.empty();)
    {
        const auto [delay, node] = frontier.top();
        frontier.pop();
        if (done.insert(node).second)
        {
            order.push_back(node);
            for (const OcoPathSet::Edge& edge : GetEdgesFrom(node))
            {
                frontier.emplace(delay + edge.delay, edge.back.node);
            }
        }
    }
    return order;
}

} // namespace

OcoPathSet::OcoPathSet(Ptr<Node> source, Ptr<Node> sink)
{
    const std::vector<uint32_t> order = SortByDelayTo(sink->GetId());
    std::set<uint32_t> reached{source->GetId()};
    std::set<uint32_t> passed;
    std::vector<size_t> from;
    std::vector<size_t> to;
    for (auto node = order.rbegin(); node != order.rend(); ++node)
    {
        passed.insert(*node);
        if (!reached.contains(*node))
        {
            continue;
        }
        OcoPathRouting::Install(NodeList::GetNode(*node));
        for (const Edge& edge : GetEdgesFrom(*node))
        {
            if (!passed.contains(edge.back.node))
            {
                m_edges.push_back(edge);
                reached.insert(edge.back.node);
                from.push_back(edge.forth.node);
                to.push_back(edge.back.node);
            }
        }
    }
    if (m_edges.empty())
    {
        throw OcoError(
            "the source and the sink must be two nodes that point-to-point links connect");
    }
    m_domain = OcoMake<oco_domain>(oco_domain_paths,
                                   NodeList::GetNNodes(),
                                   from.size(),
                                   from.data(),
                                   to.data(),
                                   source->GetId(),
                                   sink->GetId());
}

Ptr<Node>
OcoPathSet::GetSource() const
{
    return m_edges.front().from->GetNode();
}

Ptr<Node>
OcoPathSet::GetSink() const
{
    return m_edges.back().to->GetNode();
}

Ipv4Address
OcoPathSet::GetSinkAddress() const
{
    return GetSink()->GetObject<Ipv4>()->GetAddress(m_edges.back().back.interface, 0).GetLocal();
}

double
OcoPathSet::CountPaths() const
{
    std::map<uint32_t, double> ways{{m_edges.front().forth.node, 1}};
    for (const Edge& edge : m_edges)
    {
        ways[edge.back.node] += ways[edge.forth.node];
    }
    return ways[m_edges.back().back.node];
}

OcoPathSet::Path
OcoPathSet::FindBest(const std::vector<double>& rewards) const
{
    Path path(m_edges.size());
    OcoCheck(oco_domain_best_path(GetDomain(), rewards.data(), path.data(), path.size()));
    return path;
}

Time
OcoPathSet::GetLeastDelay() const
{
    std::map<uint32_t, Time> earliest;
    for (const Edge& edge : m_edges)
    {
        const Time arrival = earliest[edge.forth.node] + edge.delay;
        Time& head = earliest.emplace(edge.back.node, arrival).first->second;
        head = std::min(head, arrival);
    }
    return earliest[m_edges.back().back.node];
}

Time
OcoPathSet::GetLongestDelay(uint32_t hopBytes, uint32_t onceBytes) const
{
    std::map<uint32_t, Time> latest;
    DataRate slowest = m_edges.front().rate;
    for (const Edge& edge : m_edges)
    {
        const Time hop = edge.delay + edge.rate.CalculateBytesTxTime(hopBytes);
        latest[edge.back.node] = std::max(latest[edge.back.node], latest[edge.forth.node] + hop);
        slowest = std::min(slowest, edge.rate);
    }
    return latest[m_edges.back().back.node] + slowest.CalculateBytesTxTime(onceBytes);
}

OcoPathTag
OcoPathSet::MakeTag(const Path& path, bool reversed) const
{
    OcoPathTag tag;
    for (size_t e = 0; e < m_edges.size(); e++)
    {
        if (path[e] > 0)
        {
            tag.hops.push_back(reversed ? m_edges[e].back : m_edges[e].forth);
        }
    }
    return tag;
}

} // namespace ns3
