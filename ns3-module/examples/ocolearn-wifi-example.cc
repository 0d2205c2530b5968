// SPDX-License-Identifier: GPL-2.0-only

// A learner as the rate manager of ns-3's own Wi-Fi. Prints the goodput of a station 30 m from its
// access point.

#include "ns3/command-line.h"
#include "ns3/oco-motion.h"
#include "ns3/packet-socket-client.h"
#include "ns3/packet-socket-helper.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/yans-wifi-helper.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char** argv)
{
    std::string policy = "rate-filter";
    CommandLine commandLine;
    commandLine.AddValue("policy", "A bandit's spec", policy);
    commandLine.Parse(argc, argv);

    const NodeContainer nodes(OcoPlaceNode({0, 0, 0}), OcoPlaceNode({30, 0, 0}));
    YansWifiPhyHelper phy;
    phy.SetChannel(YansWifiChannelHelper::Default().Create());
    phy.Set("ChannelSettings", StringValue("{0, 20, BAND_5GHZ, 0}"));
    WifiHelper wifi;
    wifi.SetStandard(WIFI_STANDARD_80211ax);
    wifi.SetRemoteStationManager("ns3::OcoWifiManager", "Policy", StringValue(policy));
    WifiMacHelper mac;
    mac.SetType("ns3::ApWifiMac");
    const auto accessPoint = wifi.Install(phy, mac, nodes.Get(0)).Get(0);
    mac.SetType("ns3::StaWifiMac");
    const auto station = wifi.Install(phy, mac, nodes.Get(1)).Get(0);

    PacketSocketHelper().Install(nodes.Get(0));
    PacketSocketAddress address;
    address.SetSingleDevice(accessPoint->GetIfIndex());
    address.SetPhysicalAddress(station->GetAddress());
    const auto client = CreateObjectWithAttributes<PacketSocketClient>("MaxPackets",
                                                                       StringValue("0"),
                                                                       "Interval",
                                                                       StringValue("80us"));
    client->SetRemote(address);
    client->SetStartTime(Seconds(0.5));
    nodes.Get(0)->AddApplication(client);

    double bits = 0;
    station->SetReceiveCallback(
        [&bits](Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&) {
            bits += 8.0 * packet->GetSize();
            return true;
        });
    Simulator::Stop(Seconds(2.5));
    Simulator::Run();
    std::cout << bits / 2e6 << " Mb/s\n";
    Simulator::Destroy();
}
