// SPDX-License-Identifier: GPL-2.0-only

#include "oco-flow.h"

#include "ns3/oco-error.h"

namespace ns3
{

OcoFlow::OcoFlow(uint32_t processes, uint32_t maxTransmissions, Hooks hooks)
    : m_processes(processes),
      m_maxTransmissions(maxTransmissions),
      m_hooks(std::move(hooks))
{
}

void
OcoFlow::RequireRoom(uint32_t bytes)
{
    if (bytes <= BLOCK_HEADER_BYTES + SEGMENT_HEADER_BYTES)
    {
        throw OcoError::From("a transport block of ",
                             bytes,
                             " bytes holds only headers; raise the rate or widen the carrier");
    }
}

void
OcoFlow::Enqueue(OcoQueuedPacket packet)
{
    m_queue.push_back(std::move(packet));
}

void
OcoFlow::Fill(OcoBlock& block)
{
    block.ending.clear();
    block.leavesPart = false;
    uint32_t room = block.format->bytes - BLOCK_HEADER_BYTES;
    while (room > SEGMENT_HEADER_BYTES)
    {
        if (m_queue.empty())
        {
            m_hooks.starved();
        }
        if (m_queue.empty())
        {
            break;
        }
        room -= SEGMENT_HEADER_BYTES;
        const uint32_t left = m_queue.front().packet->GetSize() - m_headSent;
        if (left > room)
        {
            m_headSent += room;
            block.leavesPart = true;
            break;
        }
        room -= left;
        m_headSent = 0;
        block.ending.push_back(std::move(m_queue.front()));
        m_queue.pop_front();
    }
}

Ptr<OcoBlock>
OcoFlow::Send(const OcoBlockFormat& format)
{
    Ptr<OcoBlock> block;
    if (HasRetransmission())
    {
        block = m_retransmissions.front();
        m_retransmissions.pop_front();
        block->transmissions++;
        return block;
    }
    if (!m_spare.empty() && m_spare.front()->GetReferenceCount() == 1)
    {
        block = m_spare.front();
        m_spare.pop_front();
    }
    else
    {
        block = Create<OcoBlock>();
    }
    block->format = &format;
    block->sequence = m_nextSequence++;
    block->transmissions = 1;
    block->softBuffers.clear();
    Fill(*block);
    m_busyProcesses++;
    m_window.push_back({block});
    return block;
}

void
OcoFlow::Acknowledge(Ptr<OcoBlock> block, bool ack)
{
    if (!ack && block->transmissions < m_maxTransmissions)
    {
        m_retransmissions.push_back(block);
        return;
    }
    m_busyProcesses--;
    m_spare.push_back(block);
}

void
OcoFlow::Receive(const Ptr<OcoBlock>& block, bool decoded)
{
    if (block->sequence < m_windowStart)
    {
        return; // sent again because its ACK was lost
    }
    Arrival& arrival = m_window[block->sequence - m_windowStart];
    arrival.decoded = decoded;
    arrival.settled = decoded || block->transmissions == m_maxTransmissions;
    while (!m_window.empty() && m_window.front().settled)
    {
        Reassemble(*m_window.front().block, m_window.front().decoded);
        m_window.pop_front();
        m_windowStart++;
    }
}

void
OcoFlow::Reassemble(const OcoBlock& block, bool decoded)
{
    for (const OcoQueuedPacket& packet : block.ending)
    {
        m_hooks.finished(packet, decoded && !m_partLost);
        m_partLost = false;
    }
    m_partLost = m_partLost || (block.leavesPart && !decoded);
}

size_t
OcoFlow::CountPending() const
{
    size_t pending = m_queue.size();
    for (const Arrival& arrival : m_window)
    {
        pending += arrival.block->ending.size();
    }
    return pending;
}

} // namespace ns3
