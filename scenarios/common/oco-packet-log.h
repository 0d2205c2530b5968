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

    /// Stops following a packet that was found still under way at the end of the run.
    /// @return False if it was not sent, or is already settled.
    bool Withdraw(const Ptr<const Packet>& packet)
    {
        return m_sent.erase(packet->GetUid()) > 0;
    }

    /// A decision earns this reward.
    void Earn(double reward)
    {
        m_totals.counters.rounds++;
        m_totals.counters.reward += reward;
    }

    /**
     * @param start When the run starts.
     * @param duration How long it lasts.
     * @param countPending Counts the packets that are still in the network, once, at the end. The
     * counts then add up only if every loss was logged. Without it, each packet that was neither
     * received nor dropped is taken to be pending.
     * @return What OcoRecorder::Record takes. The log must outlive it.
     */
    OcoRecorder::Run MakeRun(Time start,
                             Time duration,
                             const std::function<uint64_t()>& countPending = {})
    {
        const auto read = [this, end = start + duration, count = countPending] {
            if (Simulator::Now() >= end)
            {
                m_pending = count ? count() : m_sent.size();
            }
            return m_totals;
        };
        return {start, duration, Time(0), read, [this] { return m_pending; }};
    }

  private:
    std::unordered_map<uint64_t, Time> m_sent; ///< When each packet that is not yet settled left.
    OcoRecorder::Totals m_totals;
    uint64_t m_pending{0};
};

} // namespace ns3

#endif // OCO_PACKET_LOG_H
