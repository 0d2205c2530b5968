// SPDX-License-Identifier: GPL-2.0-only

#include "oco-recorder.h"

#include "ns3/simulator.h"

namespace ns3
{

static constexpr uint64_t MAX_INTERVALS = 200;

static void
Append(OcoRow& row, const OcoRow& more)
{
    row.insert(row.end(), more.begin(), more.end());
}

OcoRecorder::OcoRecorder(std::vector<Ptr<OcoNetDevice>> sources,
                         const OcoTraffic& traffic,
                         std::vector<Ptr<OcoRegretMeter>> meters,
                         std::vector<Column> columns)
    : m_sources(std::move(sources)),
      m_traffic(traffic),
      m_meters(std::move(meters)),
      m_columns(std::move(columns))
{
}

OcoRecorder::Snapshot
OcoRecorder::Take(Time time) const
{
    Snapshot snapshot{time.GetSeconds(), m_traffic.GetBytesReceived(), {}, {}};
    for (const auto& source : m_sources)
    {
        snapshot.counters += source->GetMac()->GetCounters();
        snapshot.delays.Merge(source->GetMac()->GetDelays());
    }
    return snapshot;
}

OcoRow
OcoRecorder::GetRates(const Snapshot& from, const Snapshot& to)
{
    const OcoCounters change = to.counters - from.counters;
    const auto rounds = static_cast<double>(change.rounds);
    return {{"goodput_mbps",
             8e-6 * static_cast<double>(to.bytes - from.bytes) / (to.seconds - from.seconds)},
            {"reward_mean", change.reward / rounds},
            {"ack_rate", static_cast<double>(change.acks) / static_cast<double>(change.blocks)},
            {"tx_power_mw", 1e3 * change.powerW / rounds},
            {"delay_ms_mean", to.delays.GetMeanMs(from.delays)}};
}

OcoRow
OcoRecorder::GetTotals(const Snapshot& last) const
{
    const OcoCounters& counters = last.counters;
    uint64_t pending = 0;
    for (const auto& source : m_sources)
    {
        pending += source->GetMac()->CountPending();
    }
    return {{"packets_sent", counters.packetsSent},
            {"packets_received", counters.packetsReceived},
            {"packets_dropped", counters.packetsDropped},
            {"packets_pending", pending},
            {"delay_ms_p99", last.delays.GetQuantileMs(0.99)},
            {"rounds", counters.rounds},
            {"feedback_bits", counters.feedbackBits},
            {"feedback_bits_per_slot",
             static_cast<double>(counters.feedbackBits) / static_cast<double>(counters.rounds)}};
}

void
OcoRecorder::AddRegret(const std::vector<double>& rounds, OcoResults& results) const
{
    std::vector<oco_regret> sum(results.series.size());
    for (const auto& meter : m_meters)
    {
        const std::vector<oco_regret> curve = meter->GetCurve();
        for (size_t i = 0; i < sum.size(); i++)
        {
            sum[i].fixed += curve[i].fixed;
            sum[i].dynamic += curve[i].dynamic;
        }
    }
    OcoRow row;
    for (size_t i = 0; i < sum.size(); i++)
    {
        row = {{"regret", sum[i].fixed},
               {"dynamic_regret", sum[i].dynamic},
               {"regret_per_slot", sum[i].fixed / rounds[i]},
               {"dynamic_regret_per_slot", sum[i].dynamic / rounds[i]}};
        Append(results.series[i], row);
    }
    Append(results.metrics, row);
}

void
OcoRecorder::Run(uint64_t slots, const std::function<void()>& check, OcoResults& results)
{
    const Time slot = m_sources.at(0)->GetPhy()->GetOcoChannel().GetCarrier().GetSlot();
    const auto runUntil = [](Time time) {
        Simulator::Stop(time - Simulator::Now());
        Simulator::Run();
    };
    const Snapshot first = Take(Time(0));
    Snapshot last = first;
    std::vector<double> rounds;
    const uint64_t intervals = std::min(slots, MAX_INTERVALS);
    for (uint64_t interval = 1; interval <= intervals; interval++)
    {
        // At an interval's end, one event concludes its last slot and starts the next one's first.
        // What is measured as a slot starts is read just before; its outcome, just after.
        const Time end = slot * (slots * interval / intervals);
        runUntil(end - NanoSeconds(1));
        for (const auto& meter : m_meters)
        {
            meter->Mark();
        }
        OcoRow own;
        for (const auto& [name, read] : m_columns)
        {
            own.emplace_back(name, read());
        }
        runUntil(end + NanoSeconds(1));
        check();
        const Snapshot now = Take(end);
        OcoRow& row = results.series.emplace_back(OcoRow{{"time_s", now.seconds}});
        Append(row, GetRates(last, now));
        Append(row, own);
        rounds.push_back(static_cast<double>(now.counters.rounds));
        last = now;
    }
    results.metrics = {{"slots", slots}};
    Append(results.metrics, GetRates(first, last));
    Append(results.metrics, GetTotals(last));
    if (!m_meters.empty())
    {
        AddRegret(rounds, results);
    }
}

} // namespace ns3
