// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_FEEDBACK_LINK_H
#define OCO_FEEDBACK_LINK_H

#include "oco-block.h"
#include "oco-decision.h"

#include "ns3/object.h"
#include "ns3/random-variable-stream.h"

namespace ns3
{

/// One slot's transmission, from the decision until its feedback is due.
struct OcoRound
{
    OcoDecision decision;
    uint32_t turn{0}; ///< The peer whose turn it was, and so whose controller decided.
    std::vector<Ptr<OcoBlock>> blocks; ///< For each layer, or null; none if nothing was sent.
    OcoFeedback feedback;
    std::vector<char> arrived; ///< For each report. One that is lost is also wiped.
};

/// Carries reports from a device's receivers back to it, late or never.
class OcoFeedbackLink : public Object
{
  public:
    static TypeId GetTypeId();
    OcoFeedbackLink();

    int64_t AssignStreams(int64_t stream);

    /// Moves on by a slot. Returns the round whose feedback is now due; the new slot's round
    /// then takes its place.
    OcoRound& Advance();

    /// Sends the round's reports, and returns their size in bits.
    uint64_t Send(OcoRound& round);

  private:
    uint32_t m_delay{0};
    double m_loss{0};
    Ptr<UniformRandomVariable> m_random;
    std::vector<OcoRound> m_rounds;
    size_t m_next{0};
};

} // namespace ns3

#endif // OCO_FEEDBACK_LINK_H
