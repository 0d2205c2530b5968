// SPDX-License-Identifier: GPL-2.0-only

#include "oco-slot-clock.h"

#include "ns3/oco-error.h"

#include "ns3/simulator.h"

namespace ns3
{

/// Oracles that answer each other need not settle.
static constexpr int MAX_REVISIONS = 50;

Ptr<OcoSlotClock>
OcoSlotClock::Start(Ptr<OcoChannel> channel)
{
    auto clock = Create<OcoSlotClock>(channel);
    Simulator::ScheduleNow(Ptr<EventImpl>(clock));
    return clock;
}

OcoSlotClock::OcoSlotClock(Ptr<OcoChannel> channel)
    : m_channel(channel),
      m_slot(channel->GetCarrier().GetSlot())
{
}

void
OcoSlotClock::Add(const OcoNetDevice& device)
{
    m_phys.push_back(device.GetPhy());
    m_macs.push_back(device.GetMac());
}

void
OcoSlotClock::Notify()
{
    const OcoUnrefOnThrow guard(this);
    const Time now = Simulator::Now();
    for (const auto& phy : m_phys)
    {
        phy->EndReception();
    }
    for (const auto& mac : m_macs)
    {
        mac->Conclude(now);
    }

    m_channel->Advance();
    for (const auto& mac : m_macs)
    {
        mac->Plan(now, m_slots);
    }
    bool changed = true;
    for (int pass = 0; changed && pass < MAX_REVISIONS; pass++)
    {
        changed = false;
        for (const auto& mac : m_macs)
        {
            changed = mac->Revise() || changed;
        }
    }
    for (const auto& mac : m_macs)
    {
        mac->Transmit();
    }
    m_slots++;
    Simulator::Schedule(m_slot, Ptr<EventImpl>(this));
}

} // namespace ns3
