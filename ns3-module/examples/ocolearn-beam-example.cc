// SPDX-License-Identifier: GPL-2.0-only

// A learner in a script of your own: it steers the beams under a UDP flow to a walking UE.

#include "ns3/command-line.h"
#include "ns3/double.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ocolearn-module.h"
#include "ns3/on-off-helper.h"
#include "ns3/packet-sink-helper.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char** argv)
{
    std::string policy = "klucb";
    CommandLine commandLine;
    commandLine.AddValue("policy", "A learner's spec, or oracle", policy);
    commandLine.Parse(argc, argv);

    const Ptr<Node> gnb = OcoPlaceNode({0, 0, 10});
    const Ptr<Node> ue =
        OcoShuttleNode({30, -10, 1.5}, {30, 10, 1.5}, 1.5, CreateObject<UniformRandomVariable>());

    OcoHelper radio;
    radio.SetBaseArray("Rows", UintegerValue(8), "Columns", UintegerValue(8));
    radio.SetTerminalArray("Rows", UintegerValue(2), "Columns", UintegerValue(2));
    radio.SetPhy("TxPower", DoubleValue(20));
    const NetDeviceContainer devices = radio.Install(gnb, ue);
    OcoHelper::SetPolicy(devices.Get(0), CreateObject<OcoBeamProblem>(), policy);
    radio.AssignStreams(0);

    InternetStackHelper().Install(NodeContainer(gnb, ue));
    const auto addresses = Ipv4AddressHelper("10.0.0.0", "255.255.255.0").Assign(devices);
    const InetSocketAddress destination(addresses.GetAddress(1), 9);
    OnOffHelper source("ns3::UdpSocketFactory", destination);
    source.SetConstantRate(DataRate("100Mbps"), 1400);
    source.Install(gnb);
    const auto sink = PacketSinkHelper("ns3::UdpSocketFactory", destination).Install(ue).Get(0);

    Simulator::Stop(Seconds(1));
    Simulator::Run();
    std::cout << 8e-6 * static_cast<double>(DynamicCast<PacketSink>(sink)->GetTotalRx())
              << " Mb/s of 100 arrived\n";
    Simulator::Destroy();
}
