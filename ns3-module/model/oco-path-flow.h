// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PATH_FLOW_H
#define OCO_PATH_FLOW_H

#include "oco-path-set.h"

#include "ns3/application.h"
#include "ns3/traced-callback.h"

#include <map>

namespace ns3
{

/**
 * A steady UDP flow whose source picks a path for each burst, and learns from its delay.
 *
 * The sink acknowledges each packet, back along its path, with the time that it took. A packet that
 * is not acknowledged within Timeout is taken to have needed that long. A burst's reward is
 * 1 - its mean delay / Timeout.
 */
class OcoPathFlow : public Application
{
  public:
    using Path = OcoPathSet::Path;
    using PathTracedCallback = void (*)(const Path& path);
    using RewardTracedCallback = void (*)(double reward);

    static TypeId GetTypeId();
    OcoPathFlow();

    /// Adds it to the source, with a learner's spec. Throws if that is not valid.
    void Install(std::shared_ptr<const OcoPathSet> paths, const std::string& spec);

    /// The same, with a rule in place of a learner. The rule gets the last path, and may change it.
    void Install(std::shared_ptr<const OcoPathSet> paths, std::function<void(Path&)> rule);

    Time GetTimeout() const
    {
        return m_timeout;
    }

    uint32_t GetPacketSize() const
    {
        return m_packetBytes;
    }

    /// Seeds the learner. Returns how many streams it used.
    int64_t AssignFlowStreams(int64_t stream);

  private:
    struct Burst
    {
        oco_ticket ticket{0};
        OcoPathTag back; ///< What the sink would read from the packets' own route.
        uint32_t heard{0};
        double reward{0};
    };

    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;
    void Send();
    void Acknowledge(Ptr<Socket> socket);
    void Hear(Ptr<Socket> socket);
    void Settle(uint64_t number);

    Time m_interval;
    Time m_timeout;
    uint32_t m_packetBytes{0};
    uint32_t m_burstPackets{0};
    double m_ackLoss{0};

    std::shared_ptr<const OcoPathSet> m_paths;
    OcoOwned<oco_learner> m_learner;
    std::function<void(Path&)> m_rule;
    Ptr<UniformRandomVariable> m_random;
    Ptr<Socket> m_source;
    Ptr<Socket> m_sink;
    Address m_sinkAddress;
    EventId m_next;
    Path m_path;
    uint64_t m_sent{0};
    std::map<uint64_t, Burst> m_bursts; ///< That await their acknowledgements.

    TracedCallback<const Path&> m_pathTrace;
    TracedCallback<double> m_rewardTrace;
    TracedCallback<Ptr<const Packet>> m_txTrace;
    TracedCallback<Ptr<const Packet>> m_rxTrace;
};

} // namespace ns3

#endif // OCO_PATH_FLOW_H
