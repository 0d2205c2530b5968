// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MAC_H
#define OCO_MAC_H

#include "ns3/oco-phy.h"
#include "oco-controller.h"
#include "oco-counters.h"
#include "oco-feedback-link.h"
#include "oco-flow.h"
#include "oco-harq.h"
#include "oco-link-adaptation.h"

namespace ns3
{

/**
 * Runs one device's slots: asks the controller, sends blocks, and hands feedback back.
 *
 * With a controller it sends in every slot, with padding if need be, so that learning does not
 * wait for traffic. Without one it sends only what is queued.
 */
class OcoMac : public Object
{
  public:
    using Delivery = std::function<void(const Ptr<const Packet>&)>;
    using BeamTracedCallback = void (*)(uint32_t beam, uint32_t peerBeam);
    using PowerTracedCallback = void (*)(const std::vector<double>& subBandsW);
    using AckTracedCallback = void (*)(uint32_t peer, bool ack);
    using RewardTracedCallback = void (*)(double reward);
    using DecisionTracedCallback = void (*)(const OcoDecision& decision);
    using FeedbackTracedCallback = void (*)(const OcoDecision& decision,
                                            const OcoFeedback& feedback);

    static TypeId GetTypeId();

    void Attach(Ptr<OcoPhy> phy, Ptr<OcoFeedbackLink> feedbackLink);

    /// `deliver` gets each packet that reaches the peer whole. Peers are numbered in this order.
    void AddPeer(Ptr<OcoPhy> phy, Delivery deliver);

    size_t GetNPeers() const;
    OcoPhy& GetPeerPhy(size_t peer) const;
    Ptr<OcoFeedbackLink> GetFeedbackLink() const;

    OcoHarq GetHarq() const
    {
        return {m_maxTransmissions, m_feedbackLink->GetLoss()};
    }

    /// Throws unless the decision's layers are for its peers, in order.
    void CheckLayers(const OcoDecision& decision) const;

    /// The share of a slot's symbols that the reports on this decision leave for data.
    double GetDataShare(const OcoDecision& decision) const;

    /// Peers take turns. The controller decides those of the problem's peers, or all. The problem,
    /// which may be null, scores them. Call before the device first sends.
    void SetController(Ptr<OcoController> controller, Ptr<const OcoProblem> problem);
    Ptr<OcoController> GetController(size_t peer) const;
    Ptr<const OcoProblem> GetProblem(size_t peer) const;
    int64_t AssignStreams(int64_t stream);

    /// Takes a packet with its Ethernet header. False if the queue is full.
    bool Enqueue(size_t peer, Ptr<const Packet> packet);

    /// Keeps the buffer full, with packets of this payload that no upper layer sees.
    void Saturate(uint32_t payloadBytes);

    /// A device that is off sends nothing, and keeps its queue.
    void SetOn(bool on);

    const OcoCounters& GetCounters() const;
    const OcoDelays& GetDelays() const;
    uint64_t CountPending() const;

    /// The steps of a slot. The clock takes every device through each in turn.
    void Plan(Time now);
    bool Revise();
    void Transmit();
    void Conclude(Time now);

    /// For oracles, while they revise. This slot's decision; null if the device does not send.
    const OcoDecision* GetDecision() const;

    /// Makes that decision, as it now stands, the interference that others sense.
    void Prepare();

    /// Whether any other device sends in this slot to where its peers hear. `team` gets those of
    /// their controllers that are of its type.
    template <typename Controller>
    bool FindRivals(std::vector<Controller*>& team) const
    {
        team.clear();
        return VisitRivals([&team](OcoController* controller) {
            if (auto* member = dynamic_cast<Controller*>(controller))
            {
                team.push_back(member);
            }
        });
    }

  private:
    struct Peer
    {
        Ptr<OcoPhy> phy;
        Delivery deliver;
        OcoFlow flow;
        OcoLinkAdaptation adaptation;
        Ptr<OcoController> controller;
        Ptr<const OcoProblem> problem;
    };

    void DoDispose() override;

    void TakeFeedback(OcoRound& round);
    /// The next peer in turn that can be sent to.
    std::optional<uint32_t> NextPeer();
    bool VisitRivals(const std::function<void(OcoController*)>& visit) const;
    void Admit(Peer& peer, const Ptr<const Packet>& packet, Time now);
    void Finish(Peer& peer, const OcoQueuedPacket& queued, bool intact);
    void Trace(const OcoDecision& decision);

    uint32_t m_queueLimit{0};
    uint32_t m_harqProcesses{0};
    uint32_t m_maxTransmissions{0};

    Ptr<OcoPhy> m_phy;
    Ptr<OcoFeedbackLink> m_feedbackLink;

    std::vector<Peer> m_peers;
    size_t m_turn{0};
    Ptr<const Packet> m_filler;
    bool m_on{true};

    Time m_now;
    OcoRound* m_round{nullptr}; ///< This slot's, if it sends.
    OcoSignal* m_signal{nullptr};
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

#endif // OCO_MAC_H
