// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_CONTROLLER_H
#define OCO_CONTROLLER_H

#include "ns3/oco-problem.h"

#include "ns3/random-variable-stream.h"

namespace ns3
{

/// Decides what one device sends. A learner, a baseline and an oracle are all controllers.
class OcoController : public Object
{
  public:
    static TypeId GetTypeId();

    /// The decision comes in as one layer for the next peer, at full power with link adaptation.
    virtual void Decide(OcoDecision& decision) = 0;

    /// Once every device has decided, an oracle may answer what the others chose. Returns whether
    /// it changed the decision, whose layers must keep their peers.
    virtual bool Revise(OcoDecision& decision);

    /// Called only if every report on the decision arrived.
    virtual void Learn(const OcoDecision& decision, const OcoFeedback& feedback);

    /// Called in place of Learn if a report was lost.
    virtual void Miss(const OcoDecision& decision);

    /// What a reader of the run so far must know about this policy, as a sentence; empty if
    /// nothing.
    virtual std::string GetCaveat() const;

    /// Sets at most one stream.
    virtual void AssignStream(int64_t stream);
};

/// A policy that learns nothing.
class OcoRule : public OcoController
{
  public:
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

/// Runs a libocolearn learner on each part of a problem.
class OcoLearnerController : public OcoController
{
  public:
    /// Throws if the spec is bad, or needs feedback that the problem does not give.
    OcoLearnerController(Ptr<const OcoProblem> problem, const std::string& spec);

    void Decide(OcoDecision& decision) override;
    void Learn(const OcoDecision& decision, const OcoFeedback& feedback) override;

    /// Seeds the learner from this stream.
    void AssignStream(int64_t stream) override;

    /// Writes the learner's checkpoint, whole or not at all. Further parts' go in `path`.1 and so
    /// on.
    void Save(const std::string& path) const;

    /// Takes over what a saved learner had learnt, but draws its own random numbers. Call before
    /// the first slot. Throws unless that learner had the same spec and domain.
    void WarmStart(const std::string& path);

  private:
    struct Member
    {
        OcoProblem::Part part;
        OcoOwned<oco_learner> learner;
        size_t pointLength; ///< 0 on arms.
        unsigned feedback;  ///< The one oco_feedback that it gets.
    };

    Ptr<const OcoProblem> m_problem;
    Ptr<UniformRandomVariable> m_seeds;
    std::vector<Member> m_members; ///< Each chooses once a round, so their tickets agree.
    bool m_learns{false};
    std::vector<double> m_numbers;
};

} // namespace ns3

#endif // OCO_CONTROLLER_H
