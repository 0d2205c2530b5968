// SPDX-License-Identifier: GPL-2.0-only

#include "oco-wifi-packets.h"

#include "adapters/wifi/oco-wifi-probe.h"

#include "ns3/ht-configuration.h"
#include "ns3/ht-frame-exchange-manager.h"
#include "ns3/recipient-block-ack-agreement.h"
#include "ns3/txop.h"
#include "ns3/wifi-mac-queue.h"
#include "ns3/wifi-mac.h"
#include "ns3/wifi-utils.h"

namespace ns3
{

/// The packets in a frame: several if it is an A-MSDU.
static void
ForEachPacket(const WifiMpdu& mpdu, const std::function<void(const Ptr<const Packet>&)>& visit)
{
    if (mpdu.begin() == mpdu.end())
    {
        visit(mpdu.GetPacket());
    }
    for (const auto& [packet, header] : mpdu)
    {
        visit(packet);
    }
}

/// The data frames that a station has queued, with those that await an ACK. The queue's own Peek
/// would first discard those that have expired.
static const auto&
GetQueuedFrames(const WifiMac& station, Mac48Address accessPoint)
{
    struct Exposed : WifiMacQueue
    {
        using WifiMacQueue::GetContainer;
    };

    WifiMacHeader header(station.GetQosSupported() ? WIFI_MAC_QOSDATA : WIFI_MAC_DATA);
    header.SetAddr1(accessPoint);
    header.SetQosTid(0);
    const WifiMacQueue& queue = *OcoGetBestEffortTxop(station)->GetWifiMacQueue();
    return (queue.*&Exposed::GetContainer)().GetQueue(
        WifiMacQueueContainer::GetQueueId(Create<WifiMpdu>(Create<Packet>(), header)));
}

/// Has the access point pass up every frame of a station that waits in its reordering buffer, by
/// moving the window once round the sequence numbers.
static void
EmptyReorderingBuffer(const WifiNetDevice& accessPoint, Mac48Address station)
{
    auto* agreement =
        accessPoint.GetHtConfiguration()
            ? OcoFindRecipientAgreement<RecipientBlockAckAgreement, HtFrameExchangeManager>(
                  *accessPoint.GetMac(),
                  station)
            : nullptr;
    for (uint16_t start = 0; agreement && start < SEQNO_SPACE_SIZE; start += SEQNO_SPACE_SIZE / 4)
    {
        agreement->NotifyReceivedBar(start);
    }
}

void
OcoWifiPackets::Follow(Ptr<WifiNetDevice> station, Ptr<WifiNetDevice> accessPoint)
{
    const Link& link = m_links.emplace_back(station, accessPoint);
    link.accessPoint->SetReceiveCallback(
        [this](Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&) {
            Receive(packet);
            return true;
        });
    const auto mac = link.station->GetMac();
    const Callback<void, Ptr<const Packet>> drop(
        [this](Ptr<const Packet> packet) { Drop(packet); });
    mac->TraceConnectWithoutContext("MacTxDrop", drop);
    const auto discard = [this](Ptr<const WifiMpdu> mpdu) {
        ForEachPacket(*mpdu, std::bind_front(&OcoWifiPackets::Discard, this));
    };
    mac->TraceConnectWithoutContext(
        "DroppedMpdu",
        Callback<void, WifiMacDropReason, Ptr<const WifiMpdu>>(
            [discard](WifiMacDropReason, Ptr<const WifiMpdu> mpdu) { discard(mpdu); }));
    // A station that loses its association empties its queue, and only the queue traces that.
    OcoGetBestEffortTxop(*mac)->GetWifiMacQueue()->TraceConnectWithoutContext(
        "DropAfterDequeue",
        Callback<void, Ptr<const WifiMpdu>>(discard));
    // An access point that missed the ACK of its association response acknowledges the station's
    // data, and drops it. Its trace does not say which packets were in an A-MSDU.
    link.accessPoint->GetMac()->TraceConnectWithoutContext("MacRxDrop", drop);
    mac->TraceConnectWithoutContext(
        "AckedMpdu",
        Callback<void, Ptr<const WifiMpdu>>([discard, &link](Ptr<const WifiMpdu> mpdu) {
            if (mpdu->begin() != mpdu->end() &&
                !link.accessPoint->GetRemoteStationManager()->IsAssociated(
                    mpdu->GetHeader().GetAddr2()))
            {
                discard(mpdu);
            }
        }));
}

/// If only its ACK was lost, the packet may still come out of the access point's reordering buffer.
void
OcoWifiPackets::Discard(const Ptr<const Packet>& packet)
{
    m_discarded.push_back(packet);
    Simulator::Schedule(MilliSeconds(100), [this] {
        Drop(m_discarded.front());
        m_discarded.pop_front();
    });
}

/// A packet can be in a queue and a reordering buffer, or be queued although it has been received,
/// while its ACK is missing.
uint64_t
OcoWifiPackets::CountPending()
{
    uint64_t pending = 0;
    const auto count = [&](const Ptr<const Packet>& packet) { pending += Withdraw(packet); };
    for (const Link& link : m_links)
    {
        const WifiMac& mac = *link.station->GetMac();
        for (const auto& queued : GetQueuedFrames(mac, link.accessPoint->GetMac()->GetAddress()))
        {
            ForEachPacket(*queued.mpdu, count);
        }
        link.accessPoint->SetReceiveCallback(
            [&count](Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&) {
                count(packet);
                return true;
            });
        EmptyReorderingBuffer(*link.accessPoint, mac.GetAddress());
    }
    std::ranges::for_each(m_discarded, std::bind_front(&OcoPacketLog::Drop, this));
    return pending;
}

} // namespace ns3
