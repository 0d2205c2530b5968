// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_SLOT_CLOCK_H
#define OCO_SLOT_CLOCK_H

#include "oco-net-device.h"

#include "ns3/event-impl.h"

namespace ns3
{

/// Takes all the devices on a channel through each slot together, in one event. It never stops by
/// itself: call Simulator::Stop.
class OcoSlotClock : public EventImpl
{
  public:
    /// @return A running clock, whose first slot starts now.
    static Ptr<OcoSlotClock> Start(Ptr<OcoChannel> channel);

    /// Makes a clock that is not scheduled. Use Start instead.
    explicit OcoSlotClock(Ptr<OcoChannel> channel);

    /// Includes a device in every slot. Devices take each step in the order in which they are
    /// added.
    void Add(const OcoNetDevice& device);

  private:
    void Notify() override;

    Ptr<OcoChannel> m_channel;
    Time m_slot;
    uint64_t m_slots{0};
    std::vector<Ptr<OcoPhy>> m_phys;
    std::vector<Ptr<OcoMac>> m_macs;
};

} // namespace ns3

#endif // OCO_SLOT_CLOCK_H
