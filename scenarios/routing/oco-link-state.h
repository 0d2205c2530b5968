// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_LINK_STATE_H
#define OCO_LINK_STATE_H

#include "ns3/oco-path-set.h"
#include "ns3/random-variable-stream.h"

namespace ns3
{

/// The routes that a link-state protocol would find toward the sink of a set of paths. ns-3's
/// global routing finds them toward every node, which takes minutes on a few thousand.
class OcoLinkState
{
  public:
    /// A link costs its propagation delay. With `multipath` each costs the same, and every router
    /// draws from it to pick among equal next hops.
    OcoLinkState(std::shared_ptr<const OcoPathSet> paths, Ptr<UniformRandomVariable> multipath);

    /// Leaves the path as it is if no route leads to the sink.
    void Follow(OcoPathSet::Path& path) const;

    /// The routers take 200 ms to learn which links are down.
    void Announce(const std::vector<bool>& down);

  private:
    void Converge(const std::vector<bool>& down);

    std::shared_ptr<const OcoPathSet> m_paths;
    Ptr<UniformRandomVariable> m_multipath;
    std::vector<std::vector<size_t>> m_nextHops; ///< Edges, for each node.
};

} // namespace ns3

#endif // OCO_LINK_STATE_H
