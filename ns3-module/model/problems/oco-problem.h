// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PROBLEM_H
#define OCO_PROBLEM_H

#include "ns3/oco-agent.h"
#include "ns3/oco-decision.h"

namespace ns3
{

class OcoNetDevice;

/**
 * Maps a learner's choices to transmissions, and the receivers' reports to its feedback.
 *
 * A subclass needs Fit, MakeDomain, Apply and GetReward, and GetPeers if a gNB has one for each UE.
 * It knows the device's layout but must not read the channel, so that a learner sees only its
 * feedback. Policies and meters that do read the channel are registered separately, with
 * OcoBaselines.
 */
class OcoProblem : public OcoObjective
{
  public:
    /// A part of an arm that a learner of its own chooses.
    struct Part
    {
        std::string policy;          ///< That learner's spec.
        OcoOwned<oco_domain> domain; ///< Its arms.
        std::vector<size_t> offsets; ///< What each of its arms adds to the problem's arm.
        /// Its reward, as GetHeardReward gives a whole problem's.
        std::function<std::optional<double>(const OcoDecision&, const OcoFeedback&)> reward;
    };

    /// @return The type, with its attribute.
    static TypeId GetTypeId();

    /// Notes the device's layout. Throws OcoError if the problem does not fit it.
    virtual void Fit(const OcoNetDevice& device) = 0;

    /// @return The arms or points that a learner chooses from.
    virtual OcoOwned<oco_domain> MakeDomain() const = 0;

    /// Completes a decision from its `arm`. It comes as one layer for the scheduled peer, at full
    /// power with link adaptation.
    virtual void Apply(OcoDecision& decision) const = 0;

    /// Completes a decision from a point. By default, the point is the fractions of power on equal
    /// sub-bands: it becomes `power`, and Apply does the rest.
    virtual void ApplyPoint(const std::vector<double>& point, OcoDecision& decision) const;

    /// @return The feedback that a learner can have, and the facts it is told. By default, a
    /// reward.
    virtual OcoTask GetTask() const;

    /// @return The context and the available arms for this peer's turn, if the task has them.
    virtual OcoRequest GetRequest(uint32_t peer) const;

    /// @return A learner's reward, from the reports as they reached the sender; none if the round
    /// says nothing about the choice. By default, GetReward of those reports.
    virtual std::optional<double> GetHeardReward(const OcoDecision& decision,
                                                 const OcoFeedback& feedback) const;

    /// Fills in a learner's gradient, if the task offers one. The vector comes empty.
    virtual void GetGradient(const OcoDecision& decision,
                             const OcoFeedback& feedback,
                             std::vector<double>& gradient) const;

    /// Fills in a learner's report, of a type that the task offers. The vector comes empty.
    virtual void GetReport(std::string_view type,
                           const OcoDecision& decision,
                           const OcoFeedback& feedback,
                           std::vector<double>& report) const;

    /// @return The parts, if several learners choose an arm together under this policy; by default
    /// none, and one learner chooses.
    virtual std::vector<Part> Split(const std::string& policy) const;

    /// @return The attribute MeterStride.
    uint32_t GetMeterStride() const
    {
        return m_meterStride;
    }

  private:
    uint32_t m_meterStride{1};
};

} // namespace ns3

#endif // OCO_PROBLEM_H
