// SPDX-License-Identifier: GPL-2.0-only

#include "oco-problem.h"

#include "oco-error.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoProblem);

TypeId
OcoProblem::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoProblem").SetParent<Object>().SetGroupName("Ocolearn");
    return tid;
}

double
OcoProblem::GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    const auto acknowledged = [](const OcoReport& report) { return report.ack; };
    return std::all_of(feedback.begin(), feedback.end(), acknowledged) ? 1 : 0;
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
