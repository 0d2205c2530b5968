// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PROBLEM_H
#define OCO_PROBLEM_H

#include "ns3/oco-decision.h"
#include "ns3/oco-owned.h"

#include "ns3/object.h"

#include <functional>
#include <memory>
#include <ocolearn/meter.h>

namespace ns3
{

class OcoController;
class OcoNetDevice;
class OcoRegretMeter;

/// A baseline's name, and the text after its colon.
struct OcoBaselineSpec
{
    static OcoBaselineSpec Read(const std::string& policy);

    /// Throws if there is any option but this one, or its value is out of range.
    double GetOnlyOption(const std::string& key, double initial, double min, double max) const;
    void RequireNoOptions() const;

    std::string name;
    std::string options;
};

/// Whether the spec's learner takes any notice of feedback.
bool OcoLearns(const std::string& spec);

/// Whether the spec's learner has this option.
bool OcoTakesOption(const std::string& spec, const std::string& key);

/// Adds to a spec what a device knows of its own problem, as those options that its learner has
/// and it does not set.
std::string OcoTell(std::string spec, const std::vector<std::pair<std::string, double>>& facts);

/**
 * What one device has to decide, and what a decision is worth.
 *
 * A problem knows the device's layout but keeps no way to the channel, so a learner that holds one
 * sees only its feedback. Oracles and meters, which may look, are made with the device in hand.
 */
class OcoProblem : public Object
{
  public:
    /// The share of a problem that one learner has.
    struct Part
    {
        std::string spec;
        OcoOwned<oco_domain> domain;
        std::function<void(OcoDecision&)> apply;
        /// None if the round says nothing about this part's choice.
        std::function<std::optional<double>(const OcoDecision&, const OcoFeedback&)> reward;
    };

    struct Peers
    {
        uint32_t first;
        uint32_t count;
    };

    static TypeId GetTypeId();

    /// Notes the device's layout. Throws if the problem does not fit it.
    virtual void Fit(const OcoNetDevice& device) = 0;

    /// The peers whose turns it decides. By default, all.
    virtual Peers GetPeers() const;

    bool Decides(uint32_t peer) const
    {
        const Peers peers = GetPeers();
        return peer >= peers.first && peer - peers.first < peers.count;
    }

    virtual OcoOwned<oco_domain> MakeDomain() const = 0;

    /// Completes a decision from its `arm`; on a continuous domain, the point is its `power`.
    virtual void Apply(OcoDecision& decision) const = 0;

    /// From the reports as the receivers made them, before the feedback link.
    virtual double GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const = 0;

    /// The learners that solve it together, in the order in which they choose. By default, one.
    virtual std::vector<Part> Split(const std::string& spec) const;

    /// The oco_feedback bits that its reports can give a learner.
    virtual unsigned GetFeedback() const;
    virtual void GetGradient(const OcoDecision& decision,
                             const OcoFeedback& feedback,
                             std::vector<double>& gradient) const;

    /// What oco_observe_report takes.
    virtual void GetReport(const OcoDecision& decision,
                           const OcoFeedback& feedback,
                           std::vector<double>& report) const;

    /// The policies that are not learners. By default, "oracle".
    virtual std::vector<std::string> GetBaselines() const;

    /// By default these two refuse, since only the problem knows what its best decision is.
    virtual Ptr<OcoController> MakeBaseline(const OcoBaselineSpec& spec,
                                            const OcoNetDevice& device) const;
    virtual Ptr<OcoRegretMeter> MakeMeter(const OcoNetDevice& device) const;

    /// Throws OcoError to say that it can have no oracle and no regret meter.
    [[noreturn]] void RefuseProbe(const std::string& why) const;

    uint32_t GetMeterStride() const
    {
        return m_meterStride;
    }

  private:
    uint32_t m_meterStride{1};
};

} // namespace ns3

#endif // OCO_PROBLEM_H
