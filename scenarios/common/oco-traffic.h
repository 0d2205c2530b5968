// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_TRAFFIC_H
#define OCO_TRAFFIC_H

#include "ns3/oco-net-device.h"
#include "ns3/packet-sink.h"

namespace ns3
{

/// Traffic from each source device to each of its peers.
class OcoTraffic
{
  public:
    /// `kind` is saturated, udp or tcp, and only udp uses the load, which is per flow. For udp and
    /// tcp, it installs an IPv4 stack on every node of the channel, and fills the ARP caches.
    OcoTraffic(const std::string& kind, double loadMbps, std::vector<Ptr<OcoNetDevice>> sources);

    /// @return The payload delivered so far: at the MAC if saturated, and else at the applications.
    uint64_t GetBytesReceived() const;

  private:
    void InstallInternet();
    void InstallFlow(const OcoNetDevice& source,
                     const OcoNetDevice& sink,
                     bool tcp,
                     double loadMbps);

    std::vector<Ptr<OcoNetDevice>> m_sources;
    std::vector<Ptr<PacketSink>> m_sinks;
};

} // namespace ns3

#endif // OCO_TRAFFIC_H
