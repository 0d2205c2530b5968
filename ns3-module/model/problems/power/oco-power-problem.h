// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_POWER_PROBLEM_H
#define OCO_POWER_PROBLEM_H

#include "ns3/oco-problem.h"

#include <array>
#include <ocolearn/power.h>

namespace ns3
{

/**
 * One device spreads its power over sub-bands, using as little as it can for a minimum rate.
 *
 * The reward is -(the fraction of its power that it uses + Penalty times the fraction of the
 * minimum rate that it misses). The rate is what the receiver could decode, in the resource
 * elements that feedback leaves.
 *
 * With one bit of feedback, each transport block carries the minimum rate, and the choices are a
 * grid of arms. A row is the whole carrier, a half or a quarter of it, and each column halves the
 * power.
 */
class OcoPowerProblem : public OcoProblem
{
  public:
    /// What the receiver reports.
    enum Report
    {
        GAINS, ///< Each sub-band's SINR at full power.
        RATE,  ///< The measured rate.
        ACK,   ///< Only the ACK.
    };

    /// @return The type, with its attributes.
    static TypeId GetTypeId();

    void Fit(const OcoNetDevice& device) override;
    OcoOwned<oco_domain> MakeDomain() const override;
    void Apply(OcoDecision& decision) const override;
    double GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const override;
    OcoTask GetTask() const override;
    std::optional<double> GetHeardReward(const OcoDecision& decision,
                                         const OcoFeedback& feedback) const override;
    void GetGradient(const OcoDecision& decision,
                     const OcoFeedback& feedback,
                     std::vector<double>& gradient) const override;
    void GetReport(std::string_view type,
                   const OcoDecision& decision,
                   const OcoFeedback& feedback,
                   std::vector<double>& report) const override;

    /// @return The attribute Report.
    Report GetReportKind() const
    {
        return m_report;
    }

    /// @return The objective, for the functions of ocolearn/power.h. A policy that `usesCsi` pays
    /// for the measurement in resource elements, and so needs a higher rate in the rest.
    const oco_power_problem& GetObjective(bool usesCsi) const
    {
        return m_objectives[usesCsi ? 1 : 0];
    }

    /// Completes a decision from its `power`. Only a policy that `usesCsi` is sent the measurement.
    void Complete(OcoDecision& decision, bool usesCsi) const;

    /// @return The reward of these fractions of power, given each sub-band's SINR at full power.
    double GetRewardOn(const double* gains, const double* power, bool usesCsi) const;

    /// @return Whether the rate was more than 1% below the minimum.
    bool IsOutage(const OcoDecision& decision, const OcoFeedback& feedback) const;

  private:
    uint32_t GetMinBytes() const;
    /// How many sub-bands carry data.
    double CountUsed(const double* power) const;
    /// The measured rate, or 0 if it is too low for HARQ ever to deliver a transport block.
    double GetDelivered(const double* power, double rate) const;
    double GetRate(const double* gains, const double* power) const;
    double GetReward(const double* power, double rate, bool usesCsi) const;
    /// Learners get the rate and its gradient as measured. Where the rate counts as 0, these still
    /// point toward powers that work.
    double GetHeardRate(const OcoDecision& decision, const OcoReport& report) const;

    uint32_t m_subBands{0};
    double m_minRate{0};
    double m_penalty{0};
    Report m_report{GAINS};
    uint32_t m_levels{0};

    Ptr<const OcoErrorModel> m_errorModel;
    double m_resourceElements{0}; ///< Of a whole slot.
    double m_leastNats{
        0}; ///< On each sub-band in use: the lowest MCS, over all HARQ transmissions.
    double m_dataShare{1}; ///< Of a policy that uses CSI.
    std::array<oco_power_problem, 2> m_objectives{};
};

} // namespace ns3

#endif // OCO_POWER_PROBLEM_H
