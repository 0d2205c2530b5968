// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_POWER_PROBLEM_H
#define OCO_POWER_PROBLEM_H

#include "oco-problem.h"

#include <ocolearn/power.h>

namespace ns3
{

/**
 * One device spreads power over sub-bands: as little as it can, subject to a minimum rate.
 *
 * The reward is -(the share of its power that it spends + Penalty times the share of the minimum
 * rate that it misses). The rate is Shannon's, at the SINR that the receiver measures.
 */
class OcoPowerProblem : public OcoProblem
{
  public:
    static TypeId GetTypeId();

    void Fit(const OcoNetDevice& device) override;
    OcoOwned<oco_domain> MakeDomain() const override;
    void Apply(OcoDecision& decision) const override;
    double GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const override;
    unsigned GetFeedback() const override;
    void GetGradient(const OcoDecision& decision,
                     const OcoFeedback& feedback,
                     std::vector<double>& gradient) const override;
    Ptr<OcoController> MakeBaseline(const OcoBaselineSpec& spec,
                                    const OcoNetDevice& device) const override;
    Ptr<OcoRegretMeter> MakeMeter(const OcoNetDevice& device) const override;

    /// Whether the rate fell short of the minimum by more than a thousandth.
    bool IsOutage(const OcoFeedback& feedback) const;

  private:
    uint32_t m_subBands{0};
    double m_minRate{0};
    double m_penalty{0};
    bool m_reportGains{true};
    oco_power_problem m_objective{};
    mutable std::vector<double> m_gains;
};

} // namespace ns3

#endif // OCO_POWER_PROBLEM_H
