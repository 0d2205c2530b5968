// SPDX-License-Identifier: GPL-2.0-only

#include "oco-problem.h"

#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoProblem);

TypeId
OcoProblem::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoProblem")
                            .SetParent<Object>()
                            .SetGroupName("Ocolearn")
                            .AddAttribute("MeterStride",
                                          "The regret meter samples one round in each interval of "
                                          "up to this many rounds; 1 measures every round",
                                          UintegerValue(16),
                                          MakeUintegerAccessor(&OcoProblem::m_meterStride),
                                          MakeUintegerChecker<uint32_t>(1));
    return tid;
}

void
OcoProblem::ApplyPoint(const std::vector<double>& point, OcoDecision& decision) const
{
    decision.power = point;
    Apply(decision);
}

OcoTask
OcoProblem::GetTask() const
{
    return {};
}

OcoRequest
OcoProblem::GetRequest(uint32_t peer) const
{
    return {};
}

std::optional<double>
OcoProblem::GetHeardReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    return GetReward(decision, feedback);
}

void
OcoProblem::GetGradient(const OcoDecision& decision,
                        const OcoFeedback& feedback,
                        std::vector<double>& gradient) const
{
    throw OcoError("a problem whose task offers a gradient must override GetGradient");
}

void
OcoProblem::GetReport(std::string_view type,
                      const OcoDecision& decision,
                      const OcoFeedback& feedback,
                      std::vector<double>& report) const
{
    throw OcoError("a problem whose task offers a report must override GetReport");
}

std::vector<OcoProblem::Part>
OcoProblem::Split(const std::string& policy) const
{
    return {};
}

} // namespace ns3
