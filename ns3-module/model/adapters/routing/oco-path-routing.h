// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PATH_ROUTING_H
#define OCO_PATH_ROUTING_H

#include "ns3/oco-compat.h"

#include "ns3/ipv4-routing-protocol.h"
#include "ns3/tag.h"

namespace ns3
{

/// A packet's source route: the interface by which it leaves each node.
class OcoPathTag : public Tag
{
  public:
    /// One step of the route.
    struct Hop
    {
        uint32_t node;      ///< The node's id.
        uint32_t interface; ///< The index of its outgoing IPv4 interface.
    };

    /// @return The type.
    static TypeId GetTypeId();

    // These implement Tag.
    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(TagBuffer buffer) const override;
    void Deserialize(TagBuffer buffer) override;
    void Print(std::ostream& os) const override;

    std::vector<Hop> hops; ///< At most one for each node, in any order.
};

/// Sends a packet that has an OcoPathTag along it, over point-to-point links. It leaves every other
/// packet to the rest of the node's Ipv4ListRouting.
class OcoPathRouting : public Ipv4RoutingProtocol
{
  public:
    /// @return The type.
    static TypeId GetTypeId();

    /// Adds the protocol to a node, unless it has it already. Throws OcoError if the node has no
    /// Internet stack with list routing.
    static void Install(Ptr<Node> node);

    // These implement Ipv4RoutingProtocol.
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
