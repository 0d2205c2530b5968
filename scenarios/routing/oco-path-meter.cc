// SPDX-License-Identifier: GPL-2.0-only

#include "oco-path-meter.h"

#include <numeric>

namespace ns3
{

OcoPathMeter::OcoPathMeter(std::shared_ptr<const OcoPathSet> paths)
    : m_paths(std::move(paths)),
      m_totals(m_paths->GetEdges().size())
{
}

void
OcoPathMeter::Add(const OcoPathRewards& offered, double expected, int64_t epoch)
{
    OcoPathRewards& sum = m_epochs[epoch];
    sum.best += std::max(offered.best, expected);
    sum.edges.resize(m_totals.size());
    for (size_t e = 0; e < m_totals.size(); e++)
    {
        sum.edges[e] += offered.edges[e];
        m_totals[e] += offered.edges[e];
    }
    m_expected[m_bursts++] = expected;
    m_earned += expected;
}

void
OcoPathMeter::Settle(uint64_t burst, double reward)
{
    m_earned += reward - m_expected.extract(burst).mapped();
}

OcoPathSet::Path
OcoPathMeter::GetLeader() const
{
    return m_paths->FindBest(m_totals);
}

OcoPathMeter::Regret
OcoPathMeter::Read() const
{
    const OcoPathSet::Path leader = GetLeader();
    Regret regret{-m_earned, -m_earned};
    for (const auto& [epoch, sum] : m_epochs)
    {
        // A path with two links down earns nothing, and not less.
        regret.fixed +=
            std::max(0.0,
                     std::inner_product(leader.begin(), leader.end(), sum.edges.begin(), sum.best));
        regret.dynamic += sum.best;
    }
    return regret;
}

} // namespace ns3
