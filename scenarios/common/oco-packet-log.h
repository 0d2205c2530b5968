// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PACKET_LOG_H
#define OCO_PACKET_LOG_H

#include "oco-recorder.h"

#include "ns3/packet.h"
#include "ns3/simulator.h"

#include <unordered_map>

namespace ns3
{

/// Keeps a recorder's totals for a scenario on ns-3's own devices, which count nothing for it.
class OcoPacketLog
{
  public:
    /// A packet leaves its source.
    void Send(const Ptr<const Packet>& packet)
    {
        m_totals.counters.packetsSent++;
        m_sent[packet->GetUid()] = Simulator::Now();
    }

    /// A packet reaches its sink. One that was not sent, or is already settled, is ignored.
    void Receive(const Ptr<const Packet>& packet)
    {
        if (const auto entry = m_sent.extract(packet->GetUid()))
        {
            m_totals.counters.packetsReceived++;
            m_totals.counters.bytesReceived += packet->GetSize();
            m_totals.delays.Add(Simulator::Now() - entry.mapped());
        }
    }

    /// A packet is lost. One that was not sent, or is already settled, is ignored.
    void Drop(const Ptr<const Packet>& packet)
    {
        m_totals.counters.packetsDropped += m_sent.erase(packet->GetUid());
    }

    /// A decision earns this reward.
    void Earn(double reward)
    {
        m_totals.counters.rounds++;
        m_totals.counters.reward += reward;
    }

    /// @return What OcoRecorder::Record takes. The log must outlive it.
    OcoRecorder::Run MakeRun(Time start, Time duration) const
    {
        return {start,
                duration,
                Time(0),
                [this] { return m_totals; },
                [this] { return m_sent.size(); }};
    }

  private:
    std::unordered_map<uint64_t, Time> m_sent; ///< When each packet that is not yet settled left.
    OcoRecorder::Totals m_totals;
};

} // namespace ns3

#endif // OCO_PACKET_LOG_H
