// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RECORDER_H
#define OCO_RECORDER_H

#include "oco-results.h"
#include "oco-traffic.h"

#include "ns3/oco-regret-meter.h"

namespace ns3
{

/// Follows the source devices through a run, in at most 200 intervals however long it is.
class OcoRecorder
{
  public:
    /// A scenario's own figure, read at the end of each interval.
    using Column = std::pair<std::string, std::function<double()>>;

    OcoRecorder(std::vector<Ptr<OcoNetDevice>> sources,
                const OcoTraffic& traffic,
                std::vector<Ptr<OcoRegretMeter>> meters,
                std::vector<Column> columns);

    /// Runs the simulation, and fills in the metrics and the series. `check` follows each interval.
    void Run(uint64_t slots, const std::function<void()>& check, OcoResults& results);

  private:
    struct Snapshot
    {
        double seconds;
        uint64_t bytes;
        OcoCounters counters;
        OcoDelays delays;
    };

    Snapshot Take(Time time) const;
    static OcoRow GetRates(const Snapshot& from, const Snapshot& to);
    OcoRow GetTotals(const Snapshot& last) const;
    /// `rounds` counts the devices' rounds up to each row of the series.
    void AddRegret(const std::vector<double>& rounds, OcoResults& results) const;

    std::vector<Ptr<OcoNetDevice>> m_sources;
    const OcoTraffic& m_traffic;
    std::vector<Ptr<OcoRegretMeter>> m_meters;
    std::vector<Column> m_columns;
};

} // namespace ns3

#endif // OCO_RECORDER_H
