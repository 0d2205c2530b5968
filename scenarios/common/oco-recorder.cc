// SPDX-License-Identifier: GPL-2.0-only

#include "oco-recorder.h"

#include "ns3/oco-error.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3
{

static constexpr int64_t MAX_INTERVALS = 200;

static void
RunUntil(Time time)
{
    Simulator::Stop(time - Simulator::Now());
    Simulator::Run();
}

static OcoRow
GetRates(const OcoRecorder::Totals& from, const OcoRecorder::Totals& to, Time time, bool slotted)
{
    const OcoCounters change = to.counters - from.counters;
    const auto rounds = static_cast<double>(change.rounds);
    OcoRow row{
        {"goodput_mbps", 8e-6 * static_cast<double>(change.bytesReceived) / time.GetSeconds()},
        {"reward_mean", change.reward / rounds}};
    if (slotted)
    {
        row.emplace_back("ack_rate",
                         static_cast<double>(change.acks) / static_cast<double>(change.blocks));
        row.emplace_back("tx_power_mw", 1e3 * change.powerW / rounds);
    }
    row.emplace_back("delay_ms_mean", to.delays.GetMeanMs(from.delays));
    return row;
}

static OcoRow
GetMetrics(const OcoRecorder::Run& run, const OcoRecorder::Totals& totals)
{
    const bool slotted = !run.slot.IsZero();
    const OcoCounters& counters = totals.counters;
    OcoRow row = GetRates({}, totals, run.duration, slotted);
    row.append_range(OcoRow{{"packets_sent", counters.packetsSent},
                            {"packets_received", counters.packetsReceived},
                            {"packets_dropped", counters.packetsDropped},
                            {"packets_pending", run.countPending()},
                            {"delay_ms_p99", totals.delays.GetQuantileMs(0.99)},
                            {"rounds", counters.rounds}});
    if (slotted)
    {
        row.emplace(row.begin(), "slots", static_cast<uint64_t>(Div(run.duration, run.slot)));
        row.emplace_back("feedback_bits", counters.feedbackBits);
        row.emplace_back("feedback_bits_per_slot",
                         static_cast<double>(counters.feedbackBits) /
                             static_cast<double>(counters.rounds));
    }
    return row;
}

void
OcoRecorder::AddColumn(const std::string& name, std::function<double()> read)
{
    if (name.empty() ||
        !std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) || c == '_'; }))
    {
        throw OcoError::From("the column name '", name, "' must be of letters, digits and _");
    }
    m_columns.emplace_back(name, std::move(read));
}

void
OcoRecorder::AddMetric(const std::string& name, std::function<OcoNumber()> read)
{
    m_metrics.emplace_back(name, std::move(read));
}

void
OcoRecorder::AddMeter(Meter meter)
{
    m_meters.push_back(std::move(meter));
}

void
OcoRecorder::AddMeter(std::function<oco_regret()> read)
{
    const auto curve = std::make_shared<std::vector<oco_regret>>();
    AddMeter({[curve, read = std::move(read)] { curve->push_back(read()); },
              [curve] { return *curve; }});
}

void
OcoRecorder::AddRegret(const std::vector<double>& rounds, OcoResults& results) const
{
    std::vector<oco_regret> sum(results.series.size());
    for (const Meter& meter : m_meters)
    {
        const std::vector<oco_regret> curve = meter.getCurve();
        if (curve.size() != sum.size())
        {
            throw OcoError::From("a regret meter's curve has ",
                                 curve.size(),
                                 " points after ",
                                 sum.size(),
                                 " marks");
        }
        for (size_t i = 0; i < sum.size(); i++)
        {
            sum[i].fixed += curve[i].fixed;
            sum[i].dynamic += curve[i].dynamic;
        }
    }
    OcoRow row;
    for (size_t i = 0; i < sum.size() && !m_meters.empty(); i++)
    {
        row = {{"regret", sum[i].fixed}, {"dynamic_regret", sum[i].dynamic}};
        if (!rounds.empty())
        {
            row.emplace_back("regret_per_slot", sum[i].fixed / rounds[i]);
            row.emplace_back("dynamic_regret_per_slot", sum[i].dynamic / rounds[i]);
        }
        results.series[i].append_range(row);
    }
    results.metrics.append_range(row);
}

OcoResults
OcoRecorder::Record(const Run& run) const
{
    const bool slotted = !run.slot.IsZero();
    const Time step = slotted ? run.slot : TimeStep(1);
    const int64_t steps = Div(run.duration, step);
    const int64_t intervals = std::min(steps, MAX_INTERVALS);
    OcoResults results;
    Totals last;
    Time lastElapsed;
    std::vector<double> rounds;
    for (int64_t interval = 1; interval <= intervals; interval++)
    {
        // One event concludes an interval's last slot and starts the next one's first. What is
        // measured as a slot starts is read just before that event, and its outcome just after.
        const Time elapsed = step * (steps * interval / intervals);
        RunUntil(run.start + elapsed - NanoSeconds(slotted ? 1 : 0));
        for (const Meter& meter : m_meters)
        {
            meter.mark();
        }
        OcoRow own;
        for (const auto& [name, read] : m_columns)
        {
            own.emplace_back(name, read());
        }
        if (slotted)
        {
            RunUntil(run.start + elapsed + NanoSeconds(1));
        }
        const Totals now = run.readTotals();
        OcoRow& row = results.series.emplace_back(OcoRow{{"time_s", elapsed.GetSeconds()}});
        row.append_range(GetRates(last, now, elapsed - lastElapsed, slotted));
        row.append_range(own);
        rounds.resize(slotted ? interval : 0, static_cast<double>(now.counters.rounds));
        last = now;
        lastElapsed = elapsed;
    }
    results.metrics = GetMetrics(run, last);
    AddRegret(rounds, results);
    for (const auto& [name, read] : m_metrics)
    {
        const auto usual = std::ranges::find(results.metrics, name, &OcoRow::value_type::first);
        (usual != results.metrics.end() ? *usual : results.metrics.emplace_back()) =
            std::pair(name, read());
    }
    return results;
}

} // namespace ns3
