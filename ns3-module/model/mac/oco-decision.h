// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_DECISION_H
#define OCO_DECISION_H

#include "ns3/oco-transmission.h"

#include <limits>
#include <ocolearn/learner.h>

namespace ns3
{

/// A transmission, with the turn that it is for and the choice that led to it.
struct OcoDecision : OcoTransmission
{
    uint32_t turn{0};     ///< The peer that the scheduler picked, and whose controller decides.
    size_t arm{0};        ///< The problem's arm, if its choices are arms.
    oco_ticket ticket{0}; ///< Names the choice, for the controller that gets its feedback.
};

/// Says which of a device's turns are scored, and gives the reward of each such slot.
class OcoObjective : public Object
{
  public:
    /// A range of a device's peers.
    struct Peers
    {
        uint32_t first; ///< The index of the first.
        uint32_t count; ///< How many.
    };

    /// @return The peers whose turns it covers. By default, all.
    virtual Peers GetPeers() const
    {
        return {0, std::numeric_limits<uint32_t>::max()};
    }

    /// @return Whether it covers this peer's turns.
    bool Decides(uint32_t peer) const
    {
        const Peers peers = GetPeers();
        return peer >= peers.first && peer - peers.first < peers.count;
    }

    /// @return A slot's reward, from the reports as the receivers made them.
    virtual double GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const = 0;
};

} // namespace ns3

#endif // OCO_DECISION_H
