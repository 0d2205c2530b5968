// SPDX-License-Identifier: GPL-2.0-only

#include "oco-link-state.h"

#include "ns3/node-list.h"
#include "ns3/simulator.h"

namespace ns3
{

OcoLinkState::OcoLinkState(std::shared_ptr<const OcoPathSet> paths,
                           Ptr<UniformRandomVariable> multipath)
    : m_paths(std::move(paths)),
      m_multipath(multipath)
{
    Converge(std::vector<bool>(m_paths->GetEdges().size()));
}

void
OcoLinkState::Announce(const std::vector<bool>& down)
{
    Simulator::Schedule(MilliSeconds(200), &OcoLinkState::Converge, this, down);
}

void
OcoLinkState::Converge(const std::vector<bool>& down)
{
    constexpr int64_t UNREACHED = std::numeric_limits<int64_t>::max();
    const auto& edges = m_paths->GetEdges();
    std::vector<int64_t> costs(NodeList::GetNNodes(), UNREACHED);
    costs[edges.back().back.node] = 0;
    m_nextHops.assign(costs.size(), {});
    for (size_t e = edges.size(); e-- > 0;)
    {
        const uint32_t node = edges[e].forth.node;
        const int64_t onward = costs[edges[e].back.node];
        if (down[e] || onward == UNREACHED)
        {
            continue;
        }
        const int64_t cost = onward + (m_multipath ? 1 : edges[e].delay.GetTimeStep());
        if (cost < costs[node])
        {
            costs[node] = cost;
            m_nextHops[node].clear();
        }
        if (cost == costs[node])
        {
            m_nextHops[node].push_back(e);
        }
    }
}

void
OcoLinkState::Follow(OcoPathSet::Path& path) const
{
    const auto& edges = m_paths->GetEdges();
    uint32_t node = edges.front().forth.node;
    if (!m_nextHops[node].empty())
    {
        std::fill(path.begin(), path.end(), 0);
    }
    while (!m_nextHops[node].empty())
    {
        const std::vector<size_t>& hops = m_nextHops[node];
        const size_t e = hops[m_multipath ? m_multipath->GetInteger(0, hops.size() - 1) : 0];
        path[e] = 1;
        node = edges[e].back.node;
    }
}

} // namespace ns3
