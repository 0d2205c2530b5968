// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_LEDGER_H
#define OCO_LEDGER_H

#include "oco-results.h"

#include "ns3/oco-counters.h"
#include "ns3/oco-owned.h"
#include "ns3/packet.h"

#include <functional>
#include <unordered_map>

namespace ns3
{

/// The packets, rewards and regret of a scenario on ns-3's own devices.
class OcoLedger
{
  public:
    void Send(const Ptr<const Packet>& packet);

    /// These ignore a packet that was not sent, or is already settled.
    void Receive(const Ptr<const Packet>& packet);
    void Drop(const Ptr<const Packet>& packet);

    /// One decision's reward.
    void Earn(double reward);

    /// Its regret counts toward the results.
    oco_meter* AddMeter(const oco_domain* domain);

    /// A column of series.csv, read at the end of each interval.
    void AddColumn(const std::string& name, std::function<double()> read);

    /// Runs the simulation from `start`, for this long.
    OcoResults Run(Time start, Time duration);

  private:
    OcoRow GetRates(const OcoCounters& change, Time time) const;
    void AddRegret(OcoRow& row) const;

    std::unordered_map<uint64_t, Time> m_pending; ///< When each was sent.
    OcoCounters m_counters;
    OcoDelays m_delays;
    std::vector<std::pair<std::string, std::function<double()>>> m_columns;
    std::vector<OcoOwned<oco_meter>> m_meters;
};

} // namespace ns3

#endif // OCO_LEDGER_H
