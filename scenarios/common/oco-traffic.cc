// SPDX-License-Identifier: GPL-2.0-only

#include "oco-traffic.h"

#include "oco-defaults.h"

#include "ns3/bulk-send-helper.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/neighbor-cache-helper.h"
#include "ns3/on-off-helper.h"
#include "ns3/packet-sink-helper.h"
#include "ns3/uinteger.h"

namespace ns3
{

static constexpr uint32_t PACKET_BYTES = 1500;
static constexpr uint32_t UDP_PAYLOAD_BYTES = PACKET_BYTES - 28;
static constexpr uint32_t TCP_PAYLOAD_BYTES = PACKET_BYTES - 52;
static constexpr uint16_t FIRST_PORT = 5000;

/// ns-3's defaults suit round trips a thousand times as long as these.
static void
TuneTcp()
{
    OcoSuggestDefault("ns3::TcpSocket::SegmentSize", UintegerValue(TCP_PAYLOAD_BYTES));
    OcoSuggestDefault("ns3::TcpSocket::SndBufSize", UintegerValue(1 << 19));
    OcoSuggestDefault("ns3::TcpSocket::RcvBufSize", UintegerValue(1 << 19));
    OcoSuggestDefault("ns3::TcpSocket::ConnTimeout", TimeValue(MilliSeconds(10)));
    OcoSuggestDefault("ns3::TcpSocket::ConnCount", UintegerValue(30));
    OcoSuggestDefault("ns3::TcpSocket::DataRetries", UintegerValue(30));
    OcoSuggestDefault("ns3::TcpSocket::DelAckTimeout", TimeValue(MilliSeconds(5)));
    OcoSuggestDefault("ns3::TcpSocketBase::MinRto", TimeValue(MilliSeconds(20)));
    OcoSuggestDefault("ns3::RttEstimator::InitialEstimation", TimeValue(MilliSeconds(10)));
}

OcoTraffic::OcoTraffic(const std::string& kind,
                       double loadMbps,
                       std::vector<Ptr<OcoNetDevice>> sources)
    : m_sources(std::move(sources))
{
    if (kind == "saturated")
    {
        for (const auto& source : m_sources)
        {
            source->GetMac()->Saturate(PACKET_BYTES);
        }
        return;
    }
    TuneTcp();
    InstallInternet();
    for (const auto& source : m_sources)
    {
        for (size_t peer = 0; peer < source->GetMac()->GetNPeers(); peer++)
        {
            InstallFlow(*source, *source->GetPeer(peer), kind == "tcp", loadMbps);
        }
    }
}

void
OcoTraffic::InstallInternet()
{
    const auto channel = m_sources.at(0)->GetChannel();
    InternetStackHelper stack;
    stack.SetIpv6StackInstall(false);
    NetDeviceContainer devices;
    for (size_t i = 0; i < channel->GetNDevices(); i++)
    {
        devices.Add(channel->GetDevice(i));
        stack.Install(channel->GetDevice(i)->GetNode());
    }
    NeighborCacheHelper().PopulateNeighborCache(
        Ipv4AddressHelper("10.0.0.0", "255.255.0.0").Assign(devices));
}

void
OcoTraffic::InstallFlow(const OcoNetDevice& source,
                        const OcoNetDevice& sink,
                        bool tcp,
                        double loadMbps)
{
    const auto ip = sink.GetNode()->GetObject<Ipv4>();
    const InetSocketAddress address(ip->GetAddress(ip->GetInterfaceForDevice(&sink), 0).GetLocal(),
                                    FIRST_PORT + m_sinks.size());
    const std::string sockets = tcp ? "ns3::TcpSocketFactory" : "ns3::UdpSocketFactory";
    m_sinks.push_back(
        DynamicCast<PacketSink>(PacketSinkHelper(sockets, address).Install(sink.GetNode()).Get(0)));
    if (tcp)
    {
        BulkSendHelper bulk(sockets, address);
        bulk.SetAttribute("SendSize", UintegerValue(uint64_t{16} * TCP_PAYLOAD_BYTES));
        bulk.Install(source.GetNode());
        return;
    }
    OnOffHelper steady(sockets, address);
    steady.SetConstantRate(DataRate(static_cast<uint64_t>(loadMbps * 1e6)), UDP_PAYLOAD_BYTES);
    steady.Install(source.GetNode());
}

uint64_t
OcoTraffic::GetBytesReceived() const
{
    uint64_t bytes = 0;
    for (const auto& sink : m_sinks)
    {
        bytes += sink->GetTotalRx();
    }
    for (const auto& source : m_sources)
    {
        bytes += m_sinks.empty() ? source->GetMac()->GetCounters().bytesReceived : 0;
    }
    return bytes;
}

} // namespace ns3
