// SPDX-License-Identifier: GPL-2.0-only

#include "oco-net-device.h"

#include "ns3/ethernet-header.h"
#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoNetDevice);

TypeId
OcoNetDevice::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoNetDevice")
                            .SetParent<NetDevice>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoNetDevice>()
                            .AddAttribute("Mtu",
                                          "The largest packet, in bytes",
                                          UintegerValue(1500),
                                          MakeUintegerAccessor(&OcoNetDevice::m_mtu),
                                          MakeUintegerChecker<uint16_t>(1))
                            .AddAttribute("Phy",
                                          "The PHY",
                                          TypeId::ATTR_GET,
                                          PointerValue(),
                                          MakePointerAccessor(&OcoNetDevice::m_phy),
                                          MakePointerChecker<OcoPhy>())
                            .AddAttribute("Mac",
                                          "The MAC",
                                          TypeId::ATTR_GET,
                                          PointerValue(),
                                          MakePointerAccessor(&OcoNetDevice::m_mac),
                                          MakePointerChecker<OcoMac>())
                            .AddTraceSource("MacRx",
                                            "A frame was received and reassembled",
                                            MakeTraceSourceAccessor(&OcoNetDevice::m_rxTrace),
                                            "ns3::Packet::TracedCallback")
                            .AddTraceSource("Sniffer",
                                            "A frame was queued for transmission, or was received",
                                            MakeTraceSourceAccessor(&OcoNetDevice::m_snifferTrace),
                                            "ns3::Packet::TracedCallback");
    return tid;
}

void
OcoNetDevice::DoDispose()
{
    if (m_mac)
    {
        m_mac->Dispose();
        m_phy->Dispose();
    }
    m_peers.clear();
    m_node = nullptr;
    m_receive.Nullify();
    m_promiscReceive.Nullify();
    NetDevice::DoDispose();
}

void
OcoNetDevice::Attach(Ptr<OcoPhy> phy, Ptr<OcoMac> mac)
{
    m_phy = phy;
    m_mac = mac;
}

void
OcoNetDevice::Associate(Ptr<OcoNetDevice> gnb, Ptr<OcoNetDevice> ue)
{
    gnb->AddPeer(ue);
    ue->AddPeer(gnb);
}

void
OcoNetDevice::AddPeer(Ptr<OcoNetDevice> peer)
{
    m_peers.push_back(peer);
    m_mac->AddPeer(peer->m_phy, [peer](const Ptr<const Packet>& frame) {
        // The slot clock runs in no node's context, and the upper layers need their own.
        Simulator::ScheduleWithContext(peer->m_node->GetId(),
                                       Time(0),
                                       &OcoNetDevice::Receive,
                                       peer,
                                       frame);
    });
}

bool
OcoNetDevice::Send(Ptr<Packet> packet, const Address& dest, uint16_t protocol)
{
    return SendFrom(packet, m_address, dest, protocol);
}

bool
OcoNetDevice::SendFrom(Ptr<Packet> packet,
                       const Address& source,
                       const Address& dest,
                       uint16_t protocol)
{
    const auto to = Mac48Address::ConvertFrom(dest);
    EthernetHeader header;
    header.SetSource(Mac48Address::ConvertFrom(source));
    header.SetDestination(to);
    header.SetLengthType(protocol);
    packet->AddHeader(header);

    bool queued = false;
    for (size_t peer = 0; peer < m_peers.size(); peer++)
    {
        if (m_peers.size() == 1 || to.IsGroup() || to == m_peers[peer]->m_address)
        {
            queued = m_mac->Enqueue(peer, packet) || queued;
        }
    }
    if (queued)
    {
        m_snifferTrace(packet);
    }
    return queued;
}

void
OcoNetDevice::Receive(Ptr<const Packet> frame)
{
    m_snifferTrace(frame);
    m_rxTrace(frame);
    const Ptr<Packet> packet = frame->Copy();
    EthernetHeader header;
    packet->RemoveHeader(header);
    const Mac48Address to = header.GetDestination();
    PacketType type = to == m_address ? PACKET_HOST : PACKET_OTHERHOST;
    if (to.IsGroup())
    {
        type = to.IsBroadcast() ? PACKET_BROADCAST : PACKET_MULTICAST;
    }
    if (!m_promiscReceive.IsNull())
    {
        m_promiscReceive(this, packet, header.GetLengthType(), header.GetSource(), to, type);
    }
    if (type != PACKET_OTHERHOST)
    {
        m_receive(this, packet, header.GetLengthType(), header.GetSource());
    }
}

void
OcoNetDevice::SetIfIndex(uint32_t index)
{
    m_ifIndex = index;
}

uint32_t
OcoNetDevice::GetIfIndex() const
{
    return m_ifIndex;
}

Ptr<Channel>
OcoNetDevice::GetChannel() const
{
    return &m_phy->GetOcoChannel();
}

void
OcoNetDevice::SetAddress(Address address)
{
    m_address = Mac48Address::ConvertFrom(address);
}

Address
OcoNetDevice::GetAddress() const
{
    return m_address;
}

bool
OcoNetDevice::SetMtu(uint16_t mtu)
{
    m_mtu = mtu;
    return true;
}

uint16_t
OcoNetDevice::GetMtu() const
{
    return m_mtu;
}

bool
OcoNetDevice::IsLinkUp() const
{
    return true;
}

void
OcoNetDevice::AddLinkChangeCallback(Callback<void> callback)
{
    // The link is always up.
}

bool
OcoNetDevice::IsBroadcast() const
{
    return true;
}

Address
OcoNetDevice::GetBroadcast() const
{
    return Mac48Address::GetBroadcast();
}

bool
OcoNetDevice::IsMulticast() const
{
    return true;
}

Address
OcoNetDevice::GetMulticast(Ipv4Address group) const
{
    return Mac48Address::GetMulticast(group);
}

Address
OcoNetDevice::GetMulticast(Ipv6Address group) const
{
    return Mac48Address::GetMulticast(group);
}

bool
OcoNetDevice::IsBridge() const
{
    return false;
}

bool
OcoNetDevice::IsPointToPoint() const
{
    return m_peers.size() == 1 && m_peers[0]->m_peers.size() == 1;
}

Ptr<Node>
OcoNetDevice::GetNode() const
{
    return m_node;
}

void
OcoNetDevice::SetNode(Ptr<Node> node)
{
    m_node = node;
}

bool
OcoNetDevice::NeedsArp() const
{
    return !IsPointToPoint();
}

void
OcoNetDevice::SetReceiveCallback(ReceiveCallback callback)
{
    m_receive = callback;
}

void
OcoNetDevice::SetPromiscReceiveCallback(PromiscReceiveCallback callback)
{
    m_promiscReceive = callback;
}

bool
OcoNetDevice::SupportsSendFrom() const
{
    return true;
}

Ptr<OcoPhy>
OcoNetDevice::GetPhy() const
{
    return m_phy;
}

Ptr<OcoMac>
OcoNetDevice::GetMac() const
{
    return m_mac;
}

Ptr<OcoNetDevice>
OcoNetDevice::GetPeer(size_t peer) const
{
    return m_peers.at(peer);
}

} // namespace ns3
