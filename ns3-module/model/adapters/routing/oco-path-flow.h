// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PATH_FLOW_H
#define OCO_PATH_FLOW_H

#include "oco-path-set.h"

#include "ns3/application.h"
#include "ns3/oco-agent.h"
#include "ns3/traced-callback.h"

#include <array>
#include <map>

namespace ns3
{

/**
 * A steady UDP flow whose source picks a path for each burst, and learns from its delay.
 *
 * A packet earns 1 - its delay / Timeout, and 0 if it does not reach the sink within Timeout. A
 * burst's reward is its packets' mean.
 *
 * The sink acknowledges each packet back along its path. An acknowledgement reports the last three
 * arrivals, and counts all of them. So the source can tell a lost report, which teaches it nothing,
 * from a lost packet.
 */
class OcoPathFlow : public Application
{
  public:
    using Path = OcoPathSet::Path;
    using PathTracedCallback = void (*)(const Path& path);
    using RewardTracedCallback = void (*)(double reward);
    using OutcomeTracedCallback = void (*)(uint64_t burst, double reward);

    static constexpr uint32_t HEADER_BYTES = 30; ///< UDP, IP and PPP.

    static TypeId GetTypeId();
    OcoPathFlow();

    /// Adds it to the source, with a learner's spec. Throws if that is not valid.
    void Install(std::shared_ptr<const OcoPathSet> paths, const std::string& spec);

    /// The same, with a rule in place of a learner. The rule gets the last path, and may change it.
    void Install(std::shared_ptr<const OcoPathSet> paths, std::function<void(Path&)> rule);

    /// @return The agent that picks its paths; null under a rule.
    Ptr<OcoAgent> GetAgent() const;

    /// Once it is installed, this is the one in use.
    Time GetTimeout() const
    {
        return m_timeout;
    }

    uint32_t GetPacketSize() const
    {
        return m_packetBytes;
    }

    uint32_t GetBurstPackets() const
    {
        return m_burstPackets;
    }

    /// The network dropped a packet of this burst, counted from 0. That only lets the traces score
    /// the burst before its timeout, as they do one that arrives. The source hears nothing of it.
    void NotifyDropped(uint64_t burst);

    /// Seeds the learner. Returns how many streams it used.
    int64_t AssignFlowStreams(int64_t stream);

  private:
    static constexpr size_t REPORTS = 3;

    struct Ack
    {
        struct Report
        {
            uint32_t packet; ///< The low bits of its number.
            float reward;
        };

        uint32_t arrivals;
        std::array<Report, REPORTS> latest; ///< The newest first.
    };

    struct Tally
    {
        uint32_t packets{0};
        double reward{0};
    };

    /// A burst as the sink has it.
    struct Arriving
    {
        OcoPathTag back; ///< What the sink would read from the packets' own route.
        Tally arrived;   ///< With those known to be dropped, which earn nothing.
    };

    /// A burst as the source has heard of it.
    struct Awaited
    {
        oco_ticket ticket{0};
        std::vector<bool> reported;
        Tally heard;
    };

    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;
    void Attach(std::shared_ptr<const OcoPathSet> paths);

    /// For how many bursts the source waits for one's reports: at most, and at present.
    uint64_t GetLongestWait() const;
    uint64_t GetPatience() const;

    void Send();
    void Acknowledge(Ptr<Socket> socket);
    void Hear(Ptr<Socket> socket);
    void Settle(uint64_t number);
    void Learn(uint64_t number);

    Time m_interval;
    Time m_timeout;
    uint32_t m_packetBytes{0};
    uint32_t m_burstPackets{0};
    double m_ackLoss{0};

    std::shared_ptr<const OcoPathSet> m_paths;
    std::function<void(Path&)> m_rule;
    Ptr<UniformRandomVariable> m_random;
    Ptr<OcoAgent> m_agent; ///< Idle under a rule.
    Ptr<Socket> m_source;
    Ptr<Socket> m_sink;
    Address m_sinkAddress;
    EventId m_next;
    Path m_path;
    uint64_t m_sent{0};
    Time m_crossing; ///< Of the slowest path.
    std::map<uint64_t, Arriving> m_arriving;
    Ack m_ack{}; ///< The sink's last.
    std::map<uint64_t, Awaited> m_awaited;
    uint64_t m_longestRound{0}; ///< In bursts: the longest round trip so far.
    uint32_t m_counted{0};      ///< The most arrivals that an acknowledgement has told of.
    uint32_t m_accounted{0};    ///< Those that were reported, or whose reports were given up.

    TracedCallback<const Path&> m_pathTrace;
    TracedCallback<double> m_rewardTrace;
    TracedCallback<uint64_t, double> m_outcomeTrace;
    TracedCallback<Ptr<const Packet>> m_txTrace;
    TracedCallback<Ptr<const Packet>> m_rxTrace;
};

} // namespace ns3

#endif // OCO_PATH_FLOW_H
