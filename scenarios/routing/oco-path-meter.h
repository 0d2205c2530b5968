// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PATH_METER_H
#define OCO_PATH_METER_H

#include "oco-path-forecast.h"

namespace ns3
{

/// One flow's regret, through oco_path_meter: what its bursts could have earned, less what they
/// did.
class OcoPathMeter
{
  public:
    explicit OcoPathMeter(const OcoPathSet& paths)
        : m_meter(OcoMake<oco_path_meter>(oco_path_meter_new, paths.GetDomain())),
          m_edges(paths.GetEdges().size())
    {
    }

    /// The next burst counts as earning what is `expected`, until it is settled.
    void Add(const OcoPathRewards& offered, double expected, int64_t epoch)
    {
        OcoCheck(oco_path_meter_add(m_meter.get(),
                                    epoch,
                                    offered.best,
                                    offered.edges.data(),
                                    m_edges,
                                    expected));
        m_expected[m_bursts++] = expected;
    }

    void Settle(uint64_t burst, double reward)
    {
        OcoCheck(oco_path_meter_settle(m_meter.get(), m_expected.extract(burst).mapped(), reward));
    }

    /// The fixed path that has lost least.
    OcoPathSet::Path GetLeader() const
    {
        OcoPathSet::Path path(m_edges);
        OcoCheck(oco_path_meter_leader(m_meter.get(), path.data(), m_edges));
        return path;
    }

    oco_regret Read() const
    {
        oco_regret regret{};
        OcoCheck(oco_path_meter_read(m_meter.get(), &regret));
        return regret;
    }

  private:
    OcoOwned<oco_path_meter> m_meter;
    size_t m_edges;
    uint64_t m_bursts{0};
    std::map<uint64_t, double> m_expected; ///< Of the bursts under way.
};

} // namespace ns3

#endif // OCO_PATH_METER_H
