// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_NET_DEVICE_H
#define OCO_NET_DEVICE_H

#include "oco-mac.h"

#include "ns3/mac48-address.h"
#include "ns3/net-device.h"

namespace ns3
{

/**
 * The slotted OFDM device, as the upper layers see it. Frames carry an Ethernet header.
 *
 * A gNB and its UEs form a cell. With one UE the cell is a point-to-point link. With more it needs
 * ARP, and a gNB sends a broadcast once to each UE.
 */
class OcoNetDevice : public NetDevice
{
  public:
    /// @return The type, with its attributes and trace sources.
    static TypeId GetTypeId();

    /// Gives it its PHY and MAC, which it disposes of with itself. Call before Associate.
    void Attach(Ptr<OcoPhy> phy, Ptr<OcoMac> mac);

    /// Makes a gNB and a UE peers of each other.
    static void Associate(Ptr<OcoNetDevice> gnb, Ptr<OcoNetDevice> ue);

    /// @return The PHY; null before Attach.
    Ptr<OcoPhy> GetPhy() const;

    /// @return The MAC; null before Attach.
    Ptr<OcoMac> GetMac() const;

    /// @return A gNB's UE, counted from 0 in the order of association; for a UE, peer 0 is its gNB.
    Ptr<OcoNetDevice> GetPeer(size_t peer) const;

    void SetIfIndex(uint32_t index) override;
    uint32_t GetIfIndex() const override;
    Ptr<Channel> GetChannel() const override;
    void SetAddress(Address address) override;
    Address GetAddress() const override;
    bool SetMtu(uint16_t mtu) override;
    uint16_t GetMtu() const override;
    bool IsLinkUp() const override;
    void AddLinkChangeCallback(Callback<void> callback) override;
    bool IsBroadcast() const override;
    Address GetBroadcast() const override;
    bool IsMulticast() const override;
    Address GetMulticast(Ipv4Address group) const override;
    Address GetMulticast(Ipv6Address group) const override;
    bool IsBridge() const override;
    bool IsPointToPoint() const override;
    bool Send(Ptr<Packet> packet, const Address& dest, uint16_t protocol) override;
    bool SendFrom(Ptr<Packet> packet,
                  const Address& source,
                  const Address& dest,
                  uint16_t protocol) override;
    Ptr<Node> GetNode() const override;
    void SetNode(Ptr<Node> node) override;
    bool NeedsArp() const override;
    void SetReceiveCallback(ReceiveCallback callback) override;
    void SetPromiscReceiveCallback(PromiscReceiveCallback callback) override;
    bool SupportsSendFrom() const override;

  private:
    void DoDispose() override;
    void AddPeer(Ptr<OcoNetDevice> peer);
    void Receive(Ptr<const Packet> frame);

    Ptr<Node> m_node;
    Ptr<OcoPhy> m_phy;
    Ptr<OcoMac> m_mac;
    std::vector<Ptr<OcoNetDevice>> m_peers;
    Mac48Address m_address;
    uint32_t m_ifIndex{0};
    uint16_t m_mtu{0};
    ReceiveCallback m_receive;
    PromiscReceiveCallback m_promiscReceive;
    TracedCallback<Ptr<const Packet>> m_rxTrace;
    TracedCallback<Ptr<const Packet>> m_snifferTrace;
};

} // namespace ns3

#endif // OCO_NET_DEVICE_H
