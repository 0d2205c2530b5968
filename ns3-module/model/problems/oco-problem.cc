// SPDX-License-Identifier: GPL-2.0-only

#include "oco-problem.h"

#include "ns3/oco-controller.h"
#include "oco-regret-meter.h"
#include "support/oco-text.h"

#include "ns3/uinteger.h"

#include <algorithm>
#include <limits>
#include <ocolearn/algorithm.h>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoProblem);

TypeId
OcoProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoProblem")
            .SetParent<Object>()
            .SetGroupName("Ocolearn")
            .AddAttribute("MeterStride",
                          "The regret meter samples at least one round in this many; 1 is exact",
                          UintegerValue(16),
                          MakeUintegerAccessor(&OcoProblem::m_meterStride),
                          MakeUintegerChecker<uint32_t>(1));
    return tid;
}

OcoBaselineSpec
OcoBaselineSpec::Read(const std::string& policy)
{
    const size_t colon = std::min(policy.find(':'), policy.size());
    const auto name = OcoSplit(std::string_view(policy).substr(0, colon), ":");
    return {std::string(name.empty() ? "" : name[0]),
            policy.substr(std::min(colon + 1, policy.size()))};
}

void
OcoBaselineSpec::RequireNoOptions() const
{
    if (!OcoSplit(options, ",").empty())
    {
        throw OcoError::From(name, " has no options");
    }
}

double
OcoBaselineSpec::GetOnlyOption(const std::string& key, double initial, double min, double max) const
{
    const auto words = OcoSplit(options, "=");
    if (words.empty())
    {
        return initial;
    }
    const double value =
        words.size() == 2 && OcoSameWord(words[0], key) ? OcoReadNumber(words[1]) : NAN;
    if (!(value >= min && value <= max))
    {
        throw OcoError::From(name,
                             " has one option, ",
                             key,
                             ", a number in [",
                             min,
                             ", ",
                             max,
                             "]");
    }
    return value;
}

/// Null if the spec names none.
static const oco_algorithm*
FindAlgorithm(const std::string& spec)
{
    const std::string name = OcoBaselineSpec::Read(spec).name;
    size_t index = 0;
    while (oco_algorithm_at(index) && !OcoSameWord(name, oco_algorithm_at(index)->name))
    {
        index++;
    }
    return oco_algorithm_at(index);
}

bool
OcoLearns(const std::string& spec)
{
    const oco_algorithm* found = FindAlgorithm(spec);
    return !found || found->observe_reward || found->observe_gradient || found->observe_report;
}

bool
OcoTakesOption(const std::string& spec, const std::string& key)
{
    const oco_algorithm* algorithm = FindAlgorithm(spec);
    for (size_t i = 0; algorithm && oco_algorithm_option(algorithm, i); i++)
    {
        if (key == oco_algorithm_option(algorithm, i)->name)
        {
            return true;
        }
    }
    return false;
}

std::string
OcoTell(std::string spec, const std::vector<std::pair<std::string, double>>& facts)
{
    for (const auto& [key, value] : facts)
    {
        const auto words = OcoSplit(spec, ":,=");
        const auto isKey = [&name = key](std::string_view word) { return OcoSameWord(word, name); };
        if (OcoTakesOption(spec, key) && std::none_of(words.begin(), words.end(), isKey))
        {
            spec.append(spec.contains(':') ? "," : ":").append(key);
            spec.append("=").append(OcoWriteNumber(value));
        }
    }
    return spec;
}

std::vector<OcoProblem::Part>
OcoProblem::Split(const std::string& spec) const
{
    std::vector<Part> parts;
    parts.push_back({spec,
                     MakeDomain(),
                     [this](OcoDecision& decision) { Apply(decision); },
                     [this](const OcoDecision& decision, const OcoFeedback& feedback) {
                         return GetReward(decision, feedback);
                     }});
    return parts;
}

OcoProblem::Peers
OcoProblem::GetPeers() const
{
    return {0, std::numeric_limits<uint32_t>::max()};
}

unsigned
OcoProblem::GetFeedback() const
{
    return OCO_FEEDBACK_REWARD;
}

void
OcoProblem::GetGradient(const OcoDecision& decision,
                        const OcoFeedback& feedback,
                        std::vector<double>& gradient) const
{
    throw OcoError::From(GetInstanceTypeId().GetName(), " has no gradient");
}

void
OcoProblem::GetReport(const OcoDecision& decision,
                      const OcoFeedback& feedback,
                      std::vector<double>& report) const
{
    throw OcoError::From(GetInstanceTypeId().GetName(), " has no report");
}

std::vector<std::string>
OcoProblem::GetBaselines() const
{
    return {"oracle"};
}

Ptr<OcoController>
OcoProblem::MakeBaseline(const OcoBaselineSpec& spec, const OcoNetDevice& device) const
{
    RefuseProbe("it is not an OcoAckProblem, and does not override MakeBaseline");
}

Ptr<OcoRegretMeter>
OcoProblem::MakeMeter(const OcoNetDevice& device) const
{
    RefuseProbe("it is not an OcoAckProblem, and does not override MakeMeter");
}

void
OcoProblem::RefuseProbe(const std::string& why) const
{
    throw OcoError::From("the oracle and the regret meter do not support this problem: ",
                         why,
                         "; run a learner on it without the meter (--regret=0)");
}

} // namespace ns3
