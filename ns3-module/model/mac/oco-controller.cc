// SPDX-License-Identifier: GPL-2.0-only

#include "oco-controller.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoController);

TypeId
OcoController::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoController").SetParent<Object>().SetGroupName("Ocolearn");
    return tid;
}

bool
OcoController::Revise(OcoDecision& decision)
{
    return false;
}

void
OcoController::Learn(const OcoDecision& decision, const OcoFeedback& feedback)
{
}

void
OcoController::Miss(const OcoDecision& decision)
{
}

std::string
OcoController::GetCaveat() const
{
    return "";
}

void
OcoController::AssignStream(int64_t stream)
{
}

} // namespace ns3
