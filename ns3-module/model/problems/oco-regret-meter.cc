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

uint32_t
OcoRegretMeter::Pick(uint32_t stride)
{
    if (m_rounds == m_stretchEnd)
    {
        m_stretch = std::min<uint64_t>(stride, 1 + m_rounds / 64);
        m_stretchEnd = m_rounds + m_stretch;
        m_picked = m_rounds + m_random->GetInteger(0, m_stretch - 1);
    }
    return m_rounds++ == m_picked ? m_stretch : 0;
}

} // namespace ns3
