// SPDX-License-Identifier: GPL-2.0-only

#include "oco-activity.h"

#include "ns3/simulator.h"

namespace ns3
{

static void
Switch(Ptr<OcoMac> mac, bool on, double onS, double offS, Ptr<UniformRandomVariable> random)
{
    mac->SetOn(on);
    const double seconds = -(on ? onS : offS) * std::log(random->GetValue());
    Simulator::Schedule(Seconds(seconds), &Switch, mac, !on, onS, offS, random);
}

void
OcoComeAndGo(Ptr<OcoMac> mac, double onS, double offS, Ptr<UniformRandomVariable> random)
{
    if (offS > 0)
    {
        Switch(mac, true, onS, offS, random);
    }
}

void
OcoOccupy(Ptr<OcoMac> mac, uint32_t subBand, uint32_t subBands)
{
    const auto radiate = [subBand, subBands](OcoDecision& decision) {
        decision.power.assign(subBands, 0);
        decision.power.at(subBand) = 1;
        decision.layers[0].share = 0;
    };
    mac->SetController(CreateObject<OcoRule>(radiate), nullptr);
}

} // namespace ns3
