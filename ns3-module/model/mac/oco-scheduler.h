// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_SCHEDULER_H
#define OCO_SCHEDULER_H

#include "ns3/oco-transmission.h"

#include <span>

namespace ns3
{

/// Picks which of a device's peers has each slot's turn. Each MAC has one of its own, which
/// OcoMac's attribute Scheduler chooses.
class OcoScheduler : public Object
{
  public:
    /// A peer that has something to be sent, and a HARQ process for it.
    struct Candidate
    {
        uint32_t peer;       ///< Its index.
        size_t queued;       ///< The packets that wait for it.
        bool retransmission; ///< Whether its next block is a HARQ retransmission.
    };

    /// @return The type.
    static TypeId GetTypeId();

    /// @param candidates At least one, in the order of their peers.
    /// @return One of their peers.
    virtual uint32_t Pick(std::span<const Candidate> candidates) = 0;

    /// Gets the report on a transport block of this size once it is due. A lost one is a NACK.
    virtual void NotifyFeedback(uint32_t peer, uint32_t bytes, const OcoReport& report);
};

/// Serves the candidates in turn.
class OcoRoundRobinScheduler : public OcoScheduler
{
  public:
    /// @return The type.
    static TypeId GetTypeId();

    uint32_t Pick(std::span<const Candidate> candidates) override;

  private:
    uint32_t m_next{0};
};

} // namespace ns3

#endif // OCO_SCHEDULER_H
