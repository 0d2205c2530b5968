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
    /// A link, in the direction in which the paths use it.
    struct Edge
    {
        Ptr<PointToPointNetDevice> from; ///< The device that sends toward the sink.
        Ptr<PointToPointNetDevice> to;   ///< The device at the other end.
        Time delay;                      ///< The propagation delay.
        DataRate rate;                   ///< The data rate of `from`.
        OcoPathTag::Hop forth;           ///< The node and interface of `from`.
        OcoPathTag::Hop back;            ///< The node and interface of `to`.
    };

    using Path = std::vector<double>; ///< For each edge, 1 if the path uses it, and otherwise 0.

    /// Finds the paths, and installs OcoPathRouting on their nodes. Throws OcoError if there is
    /// none.
    OcoPathSet(Ptr<Node> source, Ptr<Node> sink);

    /// @return The edges, each after all those that lead to it.
    const std::vector<Edge>& GetEdges() const
    {
        return m_edges;
    }

    /// @return The paths as a learner's domain.
    const oco_domain* GetDomain() const
    {
        return m_domain.get();
    }

    /// @return The node where every path starts.
    Ptr<Node> GetSource() const;

    /// @return The node where every path ends.
    Ptr<Node> GetSink() const;

    /// @return One of the sink's addresses.
    Ipv4Address GetSinkAddress() const;

    /// @return The number of paths, which may be too large for an integer.
    double CountPaths() const;

    /// @return The path whose edges have the greatest sum of rewards.
    Path FindBest(const std::vector<double>& rewards) const;

    /// @return The shortest path's propagation delay.
    Time GetLeastDelay() const;

    /// @return The delay of the slowest path for a frame of `hopBytes`, with empty queues, plus the
    /// time to send `onceBytes` on the slowest link of all.
    Time GetLongestDelay(uint32_t hopBytes, uint32_t onceBytes) const;

    /// @return The tag that routes a packet along the path: to the source if `reversed`.
    OcoPathTag MakeTag(const Path& path, bool reversed) const;

  private:
    std::vector<Edge> m_edges;
    OcoOwned<oco_domain> m_domain;
};

} // namespace ns3

#endif // OCO_PATH_SET_H
