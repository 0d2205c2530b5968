// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_REHEARSAL_H
#define OCO_REHEARSAL_H

#include "oco-ack-probe.h"

namespace ns3
{

/// Finds the best of some fixed policies in hindsight, by reading what each would earn in every
/// slot. A second run of the same realisation can then play it from the start.
class OcoRehearsal : public OcoController
{
  public:
    /// One fixed policy.
    struct Candidate
    {
        std::string policy;   ///< Its spec.
        OcoDecision decision; ///< What it sends in every slot.
    };

    /// @param candidates At least one.
    /// @param probe Tells what they would earn.
    OcoRehearsal(std::vector<Candidate> candidates, std::unique_ptr<OcoAckProbe> probe)
        : m_candidates(std::move(candidates)),
          m_probe(std::move(probe)),
          m_rewards(m_candidates.size()),
          m_meter(OcoMake<oco_meter>(oco_meter_new,
                                     OcoMake<oco_domain>(oco_domain_arms, m_rewards.size()).get()))
    {
    }

    /// Plays the best so far.
    void Decide(OcoDecision& decision) override
    {
        decision = GetBest().decision;
        for (size_t i = 0; i < m_rewards.size(); i++)
        {
            m_rewards[i] = m_probe->Assess(m_candidates[i].decision).reward;
        }
        OcoCheck(oco_meter_add(m_meter.get(), m_rewards.data(), m_rewards.size(), 0));
    }

    /// @return The candidate that would have earned most so far. Its policy is for the second run.
    const Candidate& GetBest() const
    {
        size_t leader = 0;
        OcoCheck(oco_meter_leader(m_meter.get(), &leader, nullptr));
        return m_candidates[leader];
    }

  private:
    std::vector<Candidate> m_candidates;
    std::unique_ptr<OcoAckProbe> m_probe;
    std::vector<double> m_rewards;
    OcoOwned<oco_meter> m_meter;
};

} // namespace ns3

#endif // OCO_REHEARSAL_H
