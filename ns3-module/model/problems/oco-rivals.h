// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RIVALS_H
#define OCO_RIVALS_H

#include "ns3/oco-net-device.h"

namespace ns3
{

/// For an oracle while it revises: whether any other device sends in this slot to where this one's
/// peers hear. `team` gets those of their controllers that are of its type.
template <typename Controller>
bool
OcoFindRivals(const OcoMac& mac, std::vector<Controller*>& team)
{
    team.clear();
    bool any = false;
    const OcoPhy& receiver = mac.GetPeerPhy(0);
    for (const OcoPhy* phy : receiver.GetOcoChannel().GetCounterparts(receiver))
    {
        const OcoMac& other = *StaticCast<OcoNetDevice>(phy->GetDevice())->GetMac();
        const OcoDecision* decision = &other != &mac ? other.GetDecision() : nullptr;
        any = any || decision;
        if (auto* member = decision ? dynamic_cast<Controller*>(
                                          PeekPointer(other.GetController(decision->turn)))
                                    : nullptr)
        {
            team.push_back(member);
        }
    }
    return any;
}

} // namespace ns3

#endif // OCO_RIVALS_H
