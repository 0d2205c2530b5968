// SPDX-License-Identifier: GPL-2.0-only

#include "oco-scheduler.h"

#include <algorithm>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoScheduler);
NS_OBJECT_ENSURE_REGISTERED(OcoRoundRobinScheduler);

TypeId
OcoScheduler::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoScheduler").SetParent<Object>().SetGroupName("Ocolearn");
    return tid;
}

void
OcoScheduler::NotifyFeedback(uint32_t peer, uint32_t bytes, const OcoReport& report)
{
}

TypeId
OcoRoundRobinScheduler::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoRoundRobinScheduler")
                            .SetParent<OcoScheduler>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoRoundRobinScheduler>();
    return tid;
}

uint32_t
OcoRoundRobinScheduler::Pick(std::span<const Candidate> candidates)
{
    const auto next = std::ranges::lower_bound(candidates, m_next, {}, &Candidate::peer);
    const uint32_t peer = next != candidates.end() ? next->peer : candidates.front().peer;
    m_next = peer + 1;
    return peer;
}

} // namespace ns3
