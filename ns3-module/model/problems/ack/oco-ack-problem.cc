// SPDX-License-Identifier: GPL-2.0-only

#include "oco-ack-problem.h"

#include <algorithm>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoAckProblem);

TypeId
OcoAckProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoAckProblem").SetParent<OcoProblem>().SetGroupName("Ocolearn");
    return tid;
}

double
OcoAckProblem::GetWorth(const OcoDecision& decision) const
{
    return 1;
}

double
OcoAckProblem::GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    const auto acknowledged = [](const OcoReport& report) { return report.ack; };
    return std::all_of(feedback.begin(), feedback.end(), acknowledged) ? GetWorth(decision) : 0;
}

} // namespace ns3
