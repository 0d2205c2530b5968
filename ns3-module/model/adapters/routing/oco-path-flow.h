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
    using Path = OcoPathSet::Path; ///< For each edge, whether the path uses it.
    /// The signature of the Path trace source.
    using PathTracedCallback = void (*)(const Path& path);
    /// The signature of the Reward trace source.
    using RewardTracedCallback = void (*)(double reward);
    /// The signature of the Outcome trace source.
    using OutcomeTracedCallback = void (*)(uint64_t burst, double reward);

    static constexpr uint32_t HEADER_BYTES = 30; ///< The UDP, IP and PPP headers of a packet.

    /// @return The type, with its attributes and trace sources.
    static TypeId GetTypeId();

    OcoPathFlow();

    /// Adds the flow to the paths' source node, with a learner's spec. Throws OcoError if that
    /// learner cannot choose paths from rewards.
    void Install(std::shared_ptr<const OcoPathSet> paths, const std::string& spec);

    /// Adds the flow with a rule in place of a learner. Before each burst, the rule is given the
    /// previous path, and may change it.
    void Install(std::shared_ptr<const OcoPathSet> paths, std::function<void(Path&)> rule);

    /// @return The agent that picks its paths; null under a rule.
    Ptr<OcoAgent> GetAgent() const;

    /// @return The timeout in use. If the attribute is 0, Install derives one from the paths.
    Time GetTimeout() const
    {
        return m_timeout;
    }

    /// @return Each packet's payload, in bytes.
    uint32_t GetPacketSize() const
    {
        return m_packetBytes;
    }

    /// @return The number of packets in a burst.
    uint32_t GetBurstPackets() const
    {
        return m_burstPackets;
    }

    /// Says that the network dropped a packet of this burst, numbered from 0. The Reward and
    /// Outcome traces then need not wait for the timeout. The learner is not told.
    void NotifyDropped(uint64_t burst);

    /// Fixes the stream that seeds the learner and draws the losses of AckLoss.
    /// @return The number of streams used, which is 1.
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

    /// What the sink has received of a burst.
    struct Arriving
    {
        OcoPathTag back; ///< What the sink would read from the packets' own route.
        Tally arrived;   ///< With those known to be dropped, which earn nothing.
    };

    /// What has been reported to the source about a burst.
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

    /// How long the source waits for reports, counted in bursts: at most, and at present.
    uint64_t GetLongestReportWait() const;
    uint64_t GetReportWait() const;

    void Send();
    void Acknowledge(Ptr<Socket> socket);
    void ReceiveAck(Ptr<Socket> socket);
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
    Time m_longestDelay; ///< The one-way delay of the slowest path.
    std::map<uint64_t, Arriving> m_arriving;
    Ack m_ack{}; ///< The sink's latest acknowledgement.
    std::map<uint64_t, Awaited> m_awaited;
    uint64_t m_longestRtt{0}; ///< In bursts: the longest round trip so far.
    uint32_t m_counted{0};    ///< The most arrivals that an acknowledgement has counted.
    uint32_t m_accounted{0};  ///< Those that were reported, or whose reports were given up.

    TracedCallback<const Path&> m_pathTrace;
    TracedCallback<double> m_rewardTrace;
    TracedCallback<uint64_t, double> m_outcomeTrace;
    TracedCallback<Ptr<const Packet>> m_txTrace;
    TracedCallback<Ptr<const Packet>> m_rxTrace;
};

} // namespace ns3

#endif // OCO_PATH_FLOW_H
