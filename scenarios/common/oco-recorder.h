// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RECORDER_H
#define OCO_RECORDER_H

#include "oco-results.h"

#include "ns3/oco-counters.h"

#include <ocolearn/meter.h>

namespace ns3
{

/// Follows a run in at most 200 intervals, however long it is, and makes its metrics and series.
class OcoRecorder
{
  public:
    /// What has become of the run's packets and decisions so far.
    struct Totals
    {
        OcoCounters counters{}; ///< Counted as they happen.
        OcoDelays delays{};     ///< Of the packets that were received.
    };

    /// A regret meter.
    struct Meter
    {
        std::function<void()> mark;                        ///< Called at the end of each interval.
        std::function<std::vector<oco_regret>()> getCurve; ///< The regret up to each mark.
    };

    /// What is recorded, and when.
    struct Run
    {
        Time start;    ///< Nothing before this counts.
        Time duration; ///< From the start.
        /// On the slotted radio, the slot, which adds the figures for each slot; else zero.
        Time slot;
        std::function<Totals()> readTotals;     ///< Called at the end of each interval.
        std::function<uint64_t()> countPending; ///< The packets still under way at the end.
    };

    /// Adds a column of series.csv, read at the end of each interval.
    void AddColumn(const std::string& name, std::function<double()> read);

    /// Adds a metric, or replaces one of the usual ones. It is read at the end.
    void AddMetric(const std::string& name, std::function<OcoNumber()> read);

    /// Adds a meter's regret to the run's.
    void AddMeter(Meter meter);

    /// Adds a meter whose regret so far can be read at any time.
    void AddMeter(std::function<oco_regret()> read);

    /// Runs the simulation.
    /// @return The metrics and the series.
    OcoResults Record(const Run& run) const;

  private:
    /// `rounds` counts the rounds up to each row of the series, if they are slots.
    void AddRegret(const std::vector<double>& rounds, OcoResults& results) const;

    std::vector<std::pair<std::string, std::function<double()>>> m_columns;
    std::vector<std::pair<std::string, std::function<OcoNumber()>>> m_metrics;
    std::vector<Meter> m_meters;
};

} // namespace ns3

#endif // OCO_RECORDER_H
