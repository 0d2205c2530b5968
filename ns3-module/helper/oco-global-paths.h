// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_GLOBAL_PATHS_H
#define OCO_GLOBAL_PATHS_H

#include "ns3/oco-path-set.h"

namespace ns3
{

/// Fills ns-3's global routing tables for a set of paths, and reads paths from them.
class OcoGlobalPaths
{
  public:
    /// A link costs its propagation delay. With `multipath` each costs the same, and every router
    /// picks at random among equal ways.
    OcoGlobalPaths(std::shared_ptr<const OcoPathSet> paths, bool multipath);

    int64_t AssignStreams(int64_t stream);

    /// Leaves the path as it is if the tables lead nowhere, or out of the set.
    void Follow(OcoPathSet::Path& path) const;

    /// As a routing protocol would, it takes 200 ms to learn of a failure.
    static void Reconverge();

  private:
    std::shared_ptr<const OcoPathSet> m_paths;
};

} // namespace ns3

#endif // OCO_GLOBAL_PATHS_H
