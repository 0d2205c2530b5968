// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PATH_SET_H
#define OCO_PATH_SET_H

#include "ns3/oco-owned.h"
#include "oco-path-routing.h"

#include "ns3/point-to-point-net-device.h"

#include <optional>

namespace ns3
{

/**
 * The loop-free paths between two nodes, over the point-to-point links that have IPv4 addresses.
 *
 * Each link is used only toward the sink: from the end with more propagation delay to it, to the
 * end with less, or on a tie, in one fixed direction.
 */
class OcoPathSet
{
  public:
    struct Edge
    {
        Ptr<PointToPointNetDevice> from;
        Ptr<PointToPointNetDevice> to;
        Time delay;
        DataRate rate;
        OcoPathTag::Hop forth;
        OcoPathTag::Hop back;
    };

    using Path = std::vector<double>; ///< 0 or 1 for each edge.

    /// Installs OcoPathRouting along them. Throws if there are none.
    OcoPathSet(Ptr<Node> source, Ptr<Node> sink);

    const std::vector<Edge>& GetEdges() const
    {
        return m_edges;
    }

    const oco_domain* GetDomain() const
    {
        return m_domain.get();
    }

    Ptr<Node> GetSource() const;
    Ptr<Node> GetSink() const;
    Ipv4Address GetSinkAddress() const;
    double CountPaths() const;

    /// The path whose edges have the greatest sum of rewards.
    Path FindBest(const std::vector<double>& rewards) const;

    /// The shortest path's propagation delay.
    Time GetLeastDelay() const;

    /// The slowest path's propagation delay, with the time to send `hopBytes` on each of its links,
    /// and `onceBytes` on the slowest link of all.
    Time GetLongestDelay(uint32_t hopBytes, uint32_t onceBytes) const;

    OcoPathTag MakeTag(const Path& path, bool reversed) const;

  private:
    std::vector<Edge> m_edges; ///< Each comes after all that lead to it.
    OcoOwned<oco_domain> m_domain;
};

} // namespace ns3

#endif // OCO_PATH_SET_H
