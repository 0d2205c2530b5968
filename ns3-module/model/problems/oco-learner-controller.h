// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_LEARNER_CONTROLLER_H
#define OCO_LEARNER_CONTROLLER_H

#include "ns3/oco-controller.h"
#include "oco-problem.h"

namespace ns3
{

/// Lets an OcoAgent decide a problem, or one agent each of its parts. It cannot read the channel.
class OcoLearnerController : public OcoController
{
  public:
    /// Throws OcoError if the spec is bad, or needs feedback that the problem does not give.
    OcoLearnerController(Ptr<const OcoProblem> problem, const std::string& spec);

    void Decide(OcoDecision& decision) override;
    void Learn(const OcoDecision& decision, const OcoFeedback& feedback) override;
    void AssignStream(int64_t stream) override;

    /// @return The agent of one part, for its trace sources.
    Ptr<OcoAgent> GetAgent(size_t part = 0) const;

    /// @return False if its learners ignore their feedback.
    bool Listens() const;

    /// As OcoAgent::Save. Further parts' checkpoints go in `path`.1 and so on.
    void Save(const std::string& path) const;

    /// As OcoAgent::WarmStart. Call before the first slot.
    void WarmStart(const std::string& path);

  private:
    void Add(const std::string& spec, const oco_domain* domain, const OcoTask& task);

    Ptr<const OcoProblem> m_problem;
    std::vector<OcoProblem::Part> m_parts;
    Ptr<UniformRandomVariable> m_seeds;
    std::vector<Ptr<OcoAgent>> m_agents; ///< Each chooses once a round, so their tickets agree.
    bool m_listens{false};
    std::vector<double> m_numbers;
};

} // namespace ns3

#endif // OCO_LEARNER_CONTROLLER_H
