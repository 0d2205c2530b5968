// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MAC_MONITOR_H
#define OCO_MAC_MONITOR_H

#include "oco-counters.h"
#include "oco-feedback-link.h"

#include "ns3/traced-callback.h"

namespace ns3
{

/// What a MAC shows to others: its counters, its trace sources and each slot's reward. Nothing
/// here changes what is sent.
class OcoMacMonitor : public Object
{
  public:
    /// The signature of the Beam trace source.
    using BeamTracedCallback = void (*)(uint32_t beam, uint32_t peerBeam);
    /// The signature of the Power trace source.
    using PowerTracedCallback = void (*)(const std::vector<double>& subBandsW);
    /// The signature of the Ack trace source.
    using AckTracedCallback = void (*)(uint32_t peer, bool ack);
    /// The signature of the Reward trace source.
    using RewardTracedCallback = void (*)(double reward);
    /// The signature of the Decision trace source.
    using DecisionTracedCallback = void (*)(const OcoDecision& decision);
    /// The signature of the Outcome trace source.
    using FeedbackTracedCallback = void (*)(const OcoDecision& decision,
                                            const OcoFeedback& feedback);

    /// @return The type, with its trace sources.
    static TypeId GetTypeId();

    /// @return The totals so far.
    const OcoCounters& GetCounters() const;

    /// @return The delays of the packets that were delivered, from the queue to the peer.
    const OcoDelays& GetDelays() const;

    /// @return What scores this peer's turns; null if nothing does.
    Ptr<const OcoObjective> GetObjective(size_t peer) const;

  protected:
    void DoDispose() override;

    /// Sets what scores the peer's turns.
    void SetObjective(size_t peer, Ptr<const OcoObjective> objective);

    /// A packet came to the queue, and found room or not.
    void NotifyOffered(const Ptr<const Packet>& packet, bool admitted);

    /// A packet was lost, in the queue or on the air.
    void NotifyDropped(const Ptr<const Packet>& packet);

    /// A packet reached its peer.
    void NotifyDelivered(uint32_t payloadBytes, Time delay);

    /// A layer went on the air between these beams.
    void NotifyBeams(uint32_t beam, uint32_t peerBeam);

    /// A decision was transmitted, by a device whose maximum power is `powerW`.
    void NotifySent(const OcoDecision& decision, double powerW);

    /// The receivers have made their reports on a round.
    void NotifyOutcome(const OcoRound& round, double powerW, uint32_t feedbackBits);

  private:
    std::vector<Ptr<const OcoObjective>> m_objectives;
    OcoCounters m_counters;
    OcoDelays m_delays;

    TracedCallback<uint32_t, uint32_t> m_beamTrace;
    TracedCallback<const std::vector<double>&> m_powerTrace;
    TracedCallback<uint32_t, bool> m_ackTrace;
    TracedCallback<double> m_rewardTrace;
    TracedCallback<const OcoDecision&> m_decisionTrace;
    TracedCallback<const OcoDecision&, const OcoFeedback&> m_outcomeTrace;
    TracedCallback<Ptr<const Packet>> m_txTrace;
    TracedCallback<Ptr<const Packet>> m_dropTrace;
};

} // namespace ns3

#endif // OCO_MAC_MONITOR_H
