// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_WIFI_PACKETS_H
#define OCO_WIFI_PACKETS_H

#include "ns3/oco-packet-log.h"
#include "ns3/wifi-net-device.h"

#include <deque>

namespace ns3
{

/// Logs what becomes of the packets that stations send to their access point.
class OcoWifiPackets : public OcoPacketLog
{
  public:
    /// Logs the station's packets as they are received or lost.
    void Follow(Ptr<WifiNetDevice> station, Ptr<WifiNetDevice> accessPoint);

    /// Searches the queues and reordering buffers. The simulation cannot go on after this.
    uint64_t CountPending();

  private:
    struct Link
    {
        Ptr<WifiNetDevice> station;
        Ptr<WifiNetDevice> accessPoint;
    };

    void Discard(const Ptr<const Packet>& packet);

    std::deque<Link> m_links;
    std::deque<Ptr<const Packet>> m_discarded; ///< By a station, and not yet logged as dropped.
};

} // namespace ns3

#endif // OCO_WIFI_PACKETS_H
