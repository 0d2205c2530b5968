// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PATH_METER_H
#define OCO_PATH_METER_H

#include "oco-path-forecast.h"

namespace ns3
{

/// One flow's regret: what its bursts could have earned, less what they did earn.
class OcoPathMeter
{
  public:
    struct Regret
    {
        double fixed;
        double dynamic;
    };

    explicit OcoPathMeter(std::shared_ptr<const OcoPathSet> paths);

    /// The next burst counts as earning what is `expected`, until it is settled. The same links
    /// must be down throughout an epoch.
    void Add(const OcoPathRewards& offered, double expected, int64_t epoch);
    void Settle(uint64_t burst, double reward);

    /// The fixed path that has lost least, edge by edge.
    OcoPathSet::Path GetLeader() const;

    Regret Read() const;

  private:
    std::shared_ptr<const OcoPathSet> m_paths;
    std::map<int64_t, OcoPathRewards> m_epochs; ///< Sums.
    std::vector<double> m_totals;               ///< Of each edge, over them all.
    uint64_t m_bursts{0};
    std::map<uint64_t, double> m_expected; ///< Of the bursts under way.
    double m_earned{0};
};

} // namespace ns3

#endif // OCO_PATH_METER_H
