// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MAC_H
#define OCO_MAC_H

#include "ns3/oco-phy.h"
#include "oco-controller.h"
#include "oco-frame-pattern.h"
#include "oco-harq.h"
#include "oco-mac-monitor.h"
#include "oco-scheduler.h"

namespace ns3
{

/**
 * Runs one device's slots: it queues packets, asks the scheduler for a peer and that peer's
 * controller for a transmission, runs HARQ, and hands the feedback back.
 *
 * With a controller it sends in every slot, with padding if need be, so that learning does not
 * wait for traffic. Without one it sends only what is queued.
 */
class OcoMac : public OcoMacMonitor
{
  public:
    /// Takes a packet that has reached a peer.
    using Delivery = std::function<void(const Ptr<const Packet>&)>;

    /// @return The type, with its attributes.
    static TypeId GetTypeId();
    OcoMac();
    ~OcoMac() override;

    /// Joins it to its device's other parts, and makes its scheduler and frame pattern.
    void Attach(Ptr<OcoPhy> phy, Ptr<OcoFeedbackLink> feedbackLink);

    /// Adds a peer; they are numbered in this order. `deliver` gets each packet that reaches it.
    void AddPeer(Ptr<OcoPhy> phy, Delivery deliver);

    /// @return A gNB's number of UEs; 1 for a UE.
    size_t GetNPeers() const;

    /// @return A peer's PHY.
    OcoPhy& GetPeerPhy(size_t peer) const;

    /// @return The link that brings its peers' reports.
    Ptr<OcoFeedbackLink> GetFeedbackLink() const;

    /// @return Its scheduler.
    Ptr<OcoScheduler> GetScheduler() const;

    /// @return A predictor with its limit on HARQ transmissions and its feedback loss.
    OcoHarq GetHarq() const
    {
        return {m_maxTransmissions, m_feedbackLink->GetLoss()};
    }

    /// Throws OcoError unless the layers are for its peers, in order, at MCSs that they have, and
    /// with shares that sum to at most 1.
    void CheckLayers(const OcoTransmission& transmission) const;

    /// @return The fraction of a slot's resource elements that the reports leave for data.
    double GetDataShare(const OcoTransmission& transmission) const;

    /// Has the controller decide the turns that the objective covers, or without one, all turns.
    /// Call before the device first sends.
    void SetController(Ptr<OcoController> controller, Ptr<const OcoObjective> objective = nullptr);

    /// @return What decides this peer's turns; null if nothing does.
    Ptr<OcoController> GetController(size_t peer) const;

    /// Fixes the streams of its controllers and its feedback link.
    /// @return The number of streams used.
    int64_t AssignStreams(int64_t stream);

    /// Takes a packet with its Ethernet header.
    /// @return False if the queue is full.
    bool Enqueue(size_t peer, Ptr<const Packet> packet);

    /// Keeps the buffer full, with packets of this payload that no upper layer sees.
    void Saturate(uint32_t payloadBytes);

    /// Switches it on or off. A device that is off sends nothing, and keeps its queue.
    void SetOn(bool on);

    /// @return The packets that are neither delivered nor lost.
    uint64_t CountPending() const;

    /// @name The steps of a slot. The clock takes every device through each in turn.
    /// @{

    /// Takes the feedback that is due, schedules a peer, and asks its controller for a decision.
    void Plan(Time now, uint64_t slot);

    /// Calls OcoController::Revise.
    /// @return Whether the decision changed.
    bool Revise();

    /// Fills the decision's transport blocks, and sends them.
    void Transmit();

    /// Once the receivers have decoded, delivers packets and sends the reports on their way.
    void Conclude(Time now);

    /// @}

    /// @return This slot's decision, for oracles while they revise; null if it does not transmit.
    const OcoDecision* GetDecision() const;

    /// Makes that decision, as it now stands, the interference that others sense.
    void Prepare();

  private:
    struct Peer;

    void DoDispose() override;
    void TakeFeedback(OcoRound& round);
    std::optional<uint32_t> Schedule();
    void Finish(Peer& peer, const OcoQueuedPacket& queued, bool intact);

    uint32_t m_queueLimit{0};
    uint32_t m_harqProcesses{0};
    uint32_t m_maxTransmissions{0};
    TypeId m_schedulerType;
    TypeId m_frameType;

    Ptr<OcoPhy> m_phy;
    Ptr<OcoFeedbackLink> m_feedbackLink;
    Ptr<OcoScheduler> m_scheduler;
    Ptr<OcoFramePattern> m_frame;

    std::vector<Peer> m_peers;
    std::vector<OcoScheduler::Candidate> m_candidates;
    Ptr<const Packet> m_filler;
    bool m_on{true};

    Time m_now;
    uint64_t m_slot{0};
    std::unique_ptr<OcoRound> m_round;
    OcoSignal* m_signal{nullptr}; ///< Null unless it sends in this slot.
};

} // namespace ns3

#endif // OCO_MAC_H
