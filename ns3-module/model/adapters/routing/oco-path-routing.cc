// SPDX-License-Identifier: GPL-2.0-only

#include "oco-path-routing.h"

#include "ns3/oco-error.h"

#include "ns3/ipv4-list-routing.h"
#include "ns3/ipv4-route.h"
#include "ns3/node.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoPathTag);
NS_OBJECT_ENSURE_REGISTERED(OcoPathRouting);

static constexpr int16_t PRIORITY = 100; ///< Above static and global routing.

TypeId
OcoPathTag::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoPathTag")
                            .SetParent<Tag>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoPathTag>();
    return tid;
}

TypeId
OcoPathTag::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
OcoPathTag::GetSerializedSize() const
{
    return sizeof(uint32_t) + hops.size() * sizeof(Hop);
}

void
OcoPathTag::Serialize(TagBuffer buffer) const
{
    buffer.WriteU32(hops.size());
    buffer.Write(reinterpret_cast<const uint8_t*>(hops.data()), hops.size() * sizeof(Hop));
}

void
OcoPathTag::Deserialize(TagBuffer buffer)
{
    hops.resize(buffer.ReadU32());
    buffer.Read(reinterpret_cast<uint8_t*>(hops.data()), hops.size() * sizeof(Hop));
}

void
OcoPathTag::Print(std::ostream& os) const
{
    for (const Hop& hop : hops)
    {
        os << hop.node << "/" << hop.interface << " ";
    }
}

TypeId
OcoPathRouting::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoPathRouting")
                            .SetParent<Ipv4RoutingProtocol>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoPathRouting>();
    return tid;
}

void
OcoPathRouting::Install(Ptr<Node> node)
{
    const auto ipv4 = node->GetObject<Ipv4>();
    const auto list = ipv4 ? DynamicCast<Ipv4ListRouting>(ipv4->GetRoutingProtocol()) : nullptr;
    if (!list)
    {
        throw OcoError::From("node ", node->GetId(), " needs an Internet stack with list routing");
    }
    int16_t priority = 0;
    if (list->GetNRoutingProtocols() == 0 ||
        !DynamicCast<OcoPathRouting>(list->GetRoutingProtocol(0, priority)))
    {
        list->AddRoutingProtocol(CreateObject<OcoPathRouting>(), PRIORITY);
    }
}

void
OcoPathRouting::SetIpv4(Ptr<Ipv4> ipv4)
{
    m_ipv4 = ipv4;
    m_node = ipv4->GetObject<Node>()->GetId();
}

void
OcoPathRouting::DoDispose()
{
    m_ipv4 = nullptr;
    Ipv4RoutingProtocol::DoDispose();
}

Ptr<Ipv4Route>
OcoPathRouting::Find(const Packet& packet, const Ipv4Header& header) const
{
    OcoPathTag tag;
    packet.PeekPacketTag(tag);
    for (const auto& [node, interface] : tag.hops)
    {
        if (node == m_node)
        {
            auto route = Create<Ipv4Route>();
            route->SetDestination(header.GetDestination());
            route->SetSource(m_ipv4->GetAddress(interface, 0).GetLocal());
            route->SetGateway(Ipv4Address::GetAny());
            route->SetOutputDevice(m_ipv4->GetNetDevice(interface));
            return route;
        }
    }
    return nullptr;
}

Ptr<Ipv4Route>
OcoPathRouting::RouteOutput(Ptr<Packet> packet,
                            const Ipv4Header& header,
                            Ptr<NetDevice> device,
                            Socket::SocketErrno& error)
{
    auto route = packet ? Find(*packet, header) : nullptr;
    error = route ? Socket::ERROR_NOTERROR : Socket::ERROR_NOROUTETOHOST;
    return route;
}

bool
OcoPathRouting::RouteInput(Ptr<const Packet> packet,
                           const Ipv4Header& header,
                           Ptr<const NetDevice> device,
                           OcoRouteCallback<UnicastForwardCallback> forward,
                           OcoRouteCallback<MulticastForwardCallback> multicast,
                           OcoRouteCallback<LocalDeliverCallback> deliver,
                           OcoRouteCallback<ErrorCallback> fail)
{
    const auto route = Find(*packet, header);
    if (route)
    {
        // A path has no loop, and may have more hops than a TTL can count.
        Ipv4Header renewed = header;
        renewed.SetTtl(std::max<uint8_t>(header.GetTtl(), 2));
        forward(route, packet, renewed);
    }
    return route != nullptr;
}

void
OcoPathRouting::PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit unit) const
{
    *stream->GetStream() << "Node " << m_node << " follows each packet's OcoPathTag\n";
}

} // namespace ns3
