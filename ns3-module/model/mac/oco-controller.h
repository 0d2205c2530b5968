// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_CONTROLLER_H
#define OCO_CONTROLLER_H

#include "oco-decision.h"

namespace ns3
{

/// Decides what one device sends. A learner, a baseline and an oracle are all controllers.
class OcoController : public Object
{
  public:
    /// @return The type.
    static TypeId GetTypeId();

    /// Fills in a decision, which comes as one layer for the scheduled peer, at full power with
    /// link adaptation.
    virtual void Decide(OcoDecision& decision) = 0;

    /// Called once every device has decided, so that an oracle can respond to the others'
    /// decisions. It is called again while any controller changes its own. The layers must keep
    /// their peers.
    /// @return Whether it changed the decision.
    virtual bool Revise(OcoDecision& decision);

    /// Called once the feedback is due, if every report on the decision arrived.
    virtual void Learn(const OcoDecision& decision, const OcoFeedback& feedback);

    /// Called in place of Learn if a report was lost.
    virtual void Miss(const OcoDecision& decision);

    /// @return What a reader of the run so far must know about this policy, as a sentence; empty if
    /// nothing.
    virtual std::string GetCaveat() const;

    /// Fixes the stream of its random variable, if it has one.
    virtual void AssignStream(int64_t stream);
};

/// A controller that is one function, and learns nothing.
class OcoRule : public OcoController
{
  public:
    /// @param decide Does what Decide does.
    explicit OcoRule(std::function<void(OcoDecision&)> decide)
        : m_decide(std::move(decide))
    {
    }

    void Decide(OcoDecision& decision) override
    {
        m_decide(decision);
    }

  private:
    std::function<void(OcoDecision&)> m_decide;
};

} // namespace ns3

#endif // OCO_CONTROLLER_H
