// SPDX-License-Identifier: GPL-2.0-only

#include "oco-global-paths.h"

#include "ns3/boolean.h"
#include "ns3/ipv4-global-routing-helper.h"
#include "ns3/ipv4-list-routing.h"
#include "ns3/ipv4-route.h"
#include "ns3/node-list.h"
#include "ns3/oco-compat.h"
#include "ns3/simulator.h"

#include OCO_GLOBAL_ROUTING_H

namespace ns3
{

static Ptr<Ipv4GlobalRouting>
GetTable(const Ptr<Node>& node)
{
    return Ipv4RoutingHelper::GetRouting<Ipv4GlobalRouting>(
        node->GetObject<Ipv4>()->GetRoutingProtocol());
}

OcoGlobalPaths::OcoGlobalPaths(std::shared_ptr<const OcoPathSet> paths, bool multipath)
    : m_paths(std::move(paths))
{
    constexpr uint16_t SHUNNED = 65535;
    for (auto node = NodeList::Begin(); node != NodeList::End(); ++node)
    {
        const auto ipv4 = (*node)->GetObject<Ipv4>();
        for (uint32_t interface = 1; interface < ipv4->GetNInterfaces(); interface++)
        {
            ipv4->SetMetric(interface, SHUNNED);
        }
        GetTable(*node)->SetAttribute("RandomEcmpRouting", BooleanValue(multipath));
    }
    for (const OcoPathSet::Edge& edge : m_paths->GetEdges())
    {
        const int64_t cost =
            multipath ? 1 : std::clamp<int64_t>(edge.delay.GetMicroSeconds() / 50, 1, SHUNNED - 1);
        edge.from->GetNode()->GetObject<Ipv4>()->SetMetric(edge.forth.interface, cost);
    }
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();
}

int64_t
OcoGlobalPaths::AssignStreams(int64_t stream)
{
    int64_t next = stream;
    for (auto node = NodeList::Begin(); node != NodeList::End(); ++node)
    {
        next += GetTable(*node)->AssignStreams(next);
    }
    return next - stream;
}

void
OcoGlobalPaths::Reconverge()
{
    Simulator::Schedule(MilliSeconds(200), &Ipv4GlobalRoutingHelper::RecomputeRoutingTables);
}

void
OcoGlobalPaths::Follow(OcoPathSet::Path& path) const
{
    Ipv4Header header;
    header.SetDestination(m_paths->GetSinkAddress());
    const auto ask = [&header](const Ptr<Node>& node) {
        Socket::SocketErrno error{};
        const auto route = GetTable(node)->RouteOutput(nullptr, header, nullptr, error);
        return route ? route->GetOutputDevice() : nullptr;
    };
    OcoPathSet::Path found(path.size());
    Ptr<NetDevice> next = ask(m_paths->GetSource());
    for (size_t e = 0; e < found.size(); e++)
    {
        const OcoPathSet::Edge& edge = m_paths->GetEdges()[e];
        found[e] = edge.from == next ? 1 : 0;
        if (found[e] > 0 && edge.to->GetNode() == m_paths->GetSink())
        {
            path = found;
            return;
        }
        next = found[e] > 0 ? ask(edge.to->GetNode()) : next;
    }
}

} // namespace ns3
