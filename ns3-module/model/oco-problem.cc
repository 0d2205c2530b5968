// SPDX-License-Identifier: GPL-2.0-only

#include "oco-problem.h"

#include "oco-text.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoProblem);

TypeId
OcoProblem::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoProblem").SetParent<Object>().SetGroupName("Ocolearn");
    return tid;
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

std::optional<uint32_t>
OcoProblem::GetPeer() const
{
    return std::nullopt;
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

std::vector<std::string>
OcoProblem::GetBaselines() const
{
    return {"oracle"};
}

} // namespace ns3
