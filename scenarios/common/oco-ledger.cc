// SPDX-License-Identifier: GPL-2.0-only

#include "oco-ledger.h"

#include "ns3/oco-error.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3
{

static constexpr int64_t INTERVALS = 200;

void
OcoLedger::Send(const Ptr<const Packet>& packet)
{
    m_counters.packetsSent++;
    m_pending[packet->GetUid()] = Simulator::Now();
}

void
OcoLedger::Receive(const Ptr<const Packet>& packet)
{
    if (const auto entry = m_pending.extract(packet->GetUid()))
    {
        m_counters.packetsReceived++;
        m_counters.bytesReceived += packet->GetSize();
        m_delays.Add(Simulator::Now() - entry.mapped());
    }
}

void
OcoLedger::Drop(const Ptr<const Packet>& packet)
{
    m_counters.packetsDropped += m_pending.erase(packet->GetUid());
}

void
OcoLedger::Earn(double reward)
{
    m_counters.rounds++;
    m_counters.reward += reward;
}

oco_meter*
OcoLedger::AddMeter(const oco_domain* domain)
{
    return m_meters.emplace_back(OcoMake<oco_meter>(oco_meter_new, domain)).get();
}

void
OcoLedger::AddColumn(const std::string& name, std::function<double()> read)
{
    m_columns.emplace_back(name, std::move(read));
}

OcoRow
OcoLedger::GetRates(const OcoCounters& change, Time time) const
{
    return {{"goodput_mbps", 8e-6 * static_cast<double>(change.bytesReceived) / time.GetSeconds()},
            {"reward_mean", change.reward / static_cast<double>(change.rounds)}};
}

void
OcoLedger::AddRegret(OcoRow& row) const
{
    oco_regret sum{};
    for (const auto& meter : m_meters)
    {
        oco_regret regret{};
        OcoCheck(oco_meter_read(meter.get(), &regret));
        sum = {sum.fixed + regret.fixed, sum.dynamic + regret.dynamic, 0};
    }
    if (!m_meters.empty())
    {
        row.insert(row.end(), {{"regret", sum.fixed}, {"dynamic_regret", sum.dynamic}});
    }
}

OcoResults
OcoLedger::Run(Time start, Time duration)
{
    OcoResults results;
    OcoCounters last;
    OcoDelays lastDelays;
    for (int64_t interval = 1; interval <= INTERVALS; interval++)
    {
        const Time elapsed = duration * interval / INTERVALS;
        Simulator::Stop(start + elapsed - Simulator::Now());
        Simulator::Run();
        OcoRow& row =
            results.series.emplace_back(GetRates(m_counters - last, duration / INTERVALS));
        row.insert(row.begin(), {"time_s", elapsed.GetSeconds()});
        row.emplace_back("delay_ms_mean", m_delays.GetMeanMs(std::exchange(lastDelays, m_delays)));
        for (const auto& [name, read] : m_columns)
        {
            row.emplace_back(name, read());
        }
        AddRegret(row);
        last = m_counters;
    }
    results.metrics = GetRates(m_counters, duration);
    results.metrics.insert(results.metrics.end(),
                           {{"rounds", m_counters.rounds},
                            {"packets_sent", m_counters.packetsSent},
                            {"packets_received", m_counters.packetsReceived},
                            {"packets_dropped", m_counters.packetsDropped},
                            {"packets_pending", uint64_t{m_pending.size()}},
                            {"delay_ms_mean", m_delays.GetMeanMs({})},
                            {"delay_ms_p99", m_delays.GetQuantileMs(0.99)}});
    AddRegret(results.metrics);
    return results;
}

} // namespace ns3
