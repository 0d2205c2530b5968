// SPDX-License-Identifier: GPL-2.0-only

// OcoAgent on ns-3's own Wi-Fi. Three saturated links in one room each pick one of three channels,
// from their own goodput alone. Prints their total goodput over the last two seconds.

#include "ns3/core-module.h"
#include "ns3/mobility-helper.h"
#include "ns3/network-module.h"
#include "ns3/oco-agent.h"
#include "ns3/wifi-module.h"

#include <iostream>

using namespace ns3;

static constexpr double MOST_MBPS = 6;

static void
Tune(const NetDeviceContainer& link, size_t channel)
{
    const size_t number = 36 + 4 * channel;
    for (uint32_t end = 0; end < 2; end++)
    {
        const Ptr<WifiPhy> phy = DynamicCast<WifiNetDevice>(link.Get(end))->GetPhy();
        if (phy->GetChannelNumber() != number)
        {
            phy->SetAttribute("ChannelSettings",
                              StringValue("{" + std::to_string(number) + ", 20, BAND_5GHZ, 0}"));
        }
    }
}

static void
Saturate(Ptr<NetDevice> from, const Address& to)
{
    from->Send(Create<Packet>(1500), to, 0x88b5);
    Simulator::Schedule(MilliSeconds(2), &Saturate, from, to);
}

int
main(int argc, char** argv)
{
    std::string policy = "thompson";
    CommandLine commandLine;
    commandLine.AddValue("policy", "A bandit's spec", policy);
    commandLine.Parse(argc, argv);

    YansWifiPhyHelper phy;
    phy.SetChannel(YansWifiChannelHelper::Default().Create());
    phy.Set("ChannelSwitchDelay", TimeValue(Time(0))); // else ns-3 aborts if an ACK is due
    WifiHelper wifi;
    wifi.SetStandard(WIFI_STANDARD_80211a);
    wifi.SetRemoteStationManager("ns3::ConstantRateWifiManager");
    MobilityHelper mobility;
    mobility.SetPositionAllocator("ns3::GridPositionAllocator");

    const Time period = MilliSeconds(50);
    std::array<double, 3> megabits{}; // of each link, in this period
    double lateMegabits = 0;
    for (double& received : megabits)
    {
        const NodeContainer nodes(2);
        mobility.Install(nodes);
        const NetDeviceContainer link = wifi.Install(phy, WifiMacHelper(), nodes);
        Simulator::Schedule(MilliSeconds(1), &Saturate, link.Get(0), link.Get(1)->GetAddress());
        link.Get(1)->SetReceiveCallback(
            [&](Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&) {
                received += 8e-6 * packet->GetSize();
                lateMegabits += Simulator::Now() > Seconds(8) ? 8e-6 * packet->GetSize() : 0;
                return true;
            });

        const auto agent = CreateObjectWithAttributes<OcoAgent>("Policy", StringValue(policy));
        agent->SetArms(3);
        agent->Start(
            period,
            [link](const OcoChoice& choice) { Tune(link, choice.arm); },
            [&] { return std::exchange(received, 0) / (MOST_MBPS * period.GetSeconds()); });
    }

    Simulator::Stop(Seconds(10));
    Simulator::Run();
    std::cout << lateMegabits / 2 << " Mb/s\n";
    Simulator::Destroy();
}
