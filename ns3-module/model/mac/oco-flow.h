// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_FLOW_H
#define OCO_FLOW_H

#include "ns3/oco-block.h"

#include <deque>
#include <functional>

namespace ns3
{

/**
 * Packets from one device to one peer: the sender's queue, segmentation and HARQ processes, and
 * the receiver's reordering and reassembly.
 *
 * Delivery is in order. A packet is lost if any transport block that carries a part of it fails its
 * last transmission. The two halves share nothing but transport blocks: the sender learns only from
 * feedback.
 */
class OcoFlow
{
  public:
    static constexpr uint32_t BLOCK_HEADER_BYTES = 5;   ///< Sequence number and checksum.
    static constexpr uint32_t SEGMENT_HEADER_BYTES = 3; ///< Length and flags.

    struct Hooks
    {
        /// At the sender, when a transport block has room and the queue is empty. May enqueue.
        std::function<void()> starved;
        /// At the receiver, once for each packet.
        std::function<void(const OcoQueuedPacket&, bool intact)> finished;
    };

    /// Throws if a transport block of this size would hold only headers.
    static void RequireRoom(uint32_t bytes);

    OcoFlow(uint32_t processes, uint32_t maxTransmissions, Hooks hooks);

    void Enqueue(OcoQueuedPacket packet);

    size_t GetQueueLength() const
    {
        return m_queue.size();
    }

    bool HasRetransmission() const
    {
        return !m_retransmissions.empty();
    }

    /// False while every HARQ process waits for feedback.
    bool CanSend() const
    {
        return HasRetransmission() || m_busyProcesses < m_processes;
    }

    /// The oldest transport block that awaits retransmission, or else a new one in this format.
    Ptr<OcoBlock> Send(const OcoBlockFormat& format);

    /// At the sender, when a transmission's feedback is due. A lost report counts as a NACK.
    void Acknowledge(Ptr<OcoBlock> block, bool ack);

    /// At the receiver, after each transmission.
    void Receive(const Ptr<OcoBlock>& block, bool decoded);

    /// Packets that are neither delivered nor lost, found by looking where they wait.
    size_t CountPending() const;

  private:
    struct Arrival
    {
        Ptr<OcoBlock> block;
        bool settled{false};
        bool decoded{false};
    };

    void Fill(OcoBlock& block);
    void Reassemble(const OcoBlock& block, bool decoded);

    uint32_t m_processes;
    uint32_t m_maxTransmissions;
    Hooks m_hooks;

    std::deque<OcoQueuedPacket> m_queue;
    uint32_t m_headSent{0}; ///< Bytes of the first queued packet that are already in blocks.
    uint64_t m_nextSequence{0};
    uint32_t m_busyProcesses{0};
    std::deque<Ptr<OcoBlock>> m_retransmissions;
    std::deque<Ptr<OcoBlock>> m_spare; ///< Finished blocks, for reuse once nothing holds them.

    std::deque<Arrival>
        m_window; ///< Every block from m_windowStart on, from when it is first sent.
    uint64_t m_windowStart{0};
    bool m_partLost{false}; ///< Of the packet being reassembled.
};

} // namespace ns3

#endif // OCO_FLOW_H
