// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_REHEARSAL_H
#define OCO_REHEARSAL_H

#include "ns3/oco-controller.h"
#include "oco-ack-problem.h"

#include <algorithm>

namespace ns3
{

/// Finds the best of some fixed policies in hindsight, by reading what each would earn in every
/// slot. A second run of the same world can then play it from the start.
class OcoRehearsal : public OcoController
{
  public:
    struct Candidate
    {
        std::string policy;
        OcoDecision decision;
        double earned{0};
    };

    OcoRehearsal(std::vector<Candidate> candidates, std::unique_ptr<OcoAckProbe> probe)
        : m_candidates(std::move(candidates)),
          m_probe(std::move(probe))
    {
    }

    /// Plays the best so far.
    void Decide(OcoDecision& decision) override
    {
        decision = GetBest().decision;
        for (Candidate& candidate : m_candidates)
        {
            candidate.earned += m_probe->Assess(candidate.decision).reward;
        }
    }

    const Candidate& GetBest() const
    {
        return *std::max_element(
            m_candidates.begin(),
            m_candidates.end(),
            [](const Candidate& a, const Candidate& b) { return a.earned < b.earned; });
    }

  private:
    std::vector<Candidate> m_candidates;
    std::unique_ptr<OcoAckProbe> m_probe;
};

} // namespace ns3

#endif // OCO_REHEARSAL_H
