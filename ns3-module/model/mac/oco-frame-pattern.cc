// SPDX-License-Identifier: GPL-2.0-only

#include "oco-frame-pattern.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoFramePattern);
NS_OBJECT_ENSURE_REGISTERED(OcoFddFramePattern);

TypeId
OcoFramePattern::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoFramePattern").SetParent<Object>().SetGroupName("Ocolearn");
    return tid;
}

TypeId
OcoFddFramePattern::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoFddFramePattern")
                            .SetParent<OcoFramePattern>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoFddFramePattern>();
    return tid;
}

bool
OcoFddFramePattern::Carries(uint64_t slot, Direction direction) const
{
    return true;
}

} // namespace ns3
