// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PATH_ROUTING_H
#define OCO_PATH_ROUTING_H

#include "ns3/oco-compat.h"

#include "ns3/ipv4-routing-protocol.h"
#include "ns3/tag.h"

namespace ns3
{

/// A packet's whole way: the interface by which it leaves each node.
class OcoPathTag : public Tag
{
  public:
    struct Hop
    {
        uint32_t node;
        uint32_t interface;
    };

    static TypeId GetTypeId();
    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(TagBuffer buffer) const override;
    void Deserialize(TagBuffer buffer) override;
    void Print(std::ostream& os) const override;

    std::vector<Hop> hops;
};

/// Sends a packet that has an OcoPathTag along it, over point-to-point links. It leaves every other
/// packet to the rest of the node's Ipv4ListRouting.
class OcoPathRouting : public Ipv4RoutingProtocol
{
  public:
    static TypeId GetTypeId();

    /// On a node that has ns-3's usual Internet stack. A second call does nothing.
    static void Install(Ptr<Node> node);

    Ptr<Ipv4Route> RouteOutput(Ptr<Packet> packet,
                               const Ipv4Header& header,
                               Ptr<NetDevice> device,
                               Socket::SocketErrno& error) override;
    bool RouteInput(Ptr<const Packet> packet,
                    const Ipv4Header& header,
                    Ptr<const NetDevice> device,
                    OcoRouteCallback<UnicastForwardCallback> forward,
                    OcoRouteCallback<MulticastForwardCallback> multicast,
                    OcoRouteCallback<LocalDeliverCallback> deliver,
                    OcoRouteCallback<ErrorCallback> fail) override;
    void SetIpv4(Ptr<Ipv4> ipv4) override;
    void PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit unit) const override;

    void NotifyInterfaceUp(uint32_t interface) override
    {
    }
    void NotifyInterfaceDown(uint32_t interface) override
    {
    }
    void NotifyAddAddress(uint32_t interface, Ipv4InterfaceAddress address) override
    {
    }
    void NotifyRemoveAddress(uint32_t interface, Ipv4InterfaceAddress address) override
    {
    }

  private:
    void DoDispose() override;
    Ptr<Ipv4Route> Find(const Packet& packet, const Ipv4Header& header) const;

    Ptr<Ipv4> m_ipv4;
    uint32_t m_node{0};
};

} // namespace ns3

#endif // OCO_PATH_ROUTING_H
