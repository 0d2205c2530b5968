// SPDX-License-Identifier: GPL-2.0-only

#include "oco-regret-meter.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoRegretMeter);

TypeId
OcoRegretMeter::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoRegretMeter").SetParent<Object>().SetGroupName("Ocolearn");
    return tid;
}

OcoRegretMeter::OcoRegretMeter()
    : m_random(CreateObject<UniformRandomVariable>())
{
}

int64_t
OcoRegretMeter::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
}

double
OcoRegretMeter::Draw(void* meter)
{
    return static_cast<OcoRegretMeter*>(meter)->m_random->GetValue();
}

uint32_t
OcoRegretMeter::Pick(uint32_t stride)
{
    uint32_t rounds = 0;
    OcoCheck(oco_sampler_pick(&m_sampler, stride, Draw, this, &rounds));
    return rounds;
}

} // namespace ns3
