// SPDX-License-Identifier: GPL-2.0-only

// A learner on a network of your own: two ways from a source to a sink. The one with the least
// propagation delay has a slow link. Prints the fraction of packets that went the other way.

#include "ns3/command-line.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/oco-path-flow.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char** argv)
{
    std::string policy = "lints";
    CommandLine commandLine;
    commandLine.AddValue("policy", "A learner's spec", policy);
    commandLine.Parse(argc, argv);

    const NodeContainer nodes(4);
    InternetStackHelper().Install(nodes);
    Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.0");
    const auto link = [&](uint32_t a, uint32_t b, const char* rate, const char* delay) {
        PointToPointHelper helper;
        helper.SetDeviceAttribute("DataRate", StringValue(rate));
        helper.SetChannelAttribute("Delay", StringValue(delay));
        addresses.Assign(helper.Install(nodes.Get(a), nodes.Get(b)));
        addresses.NewNetwork();
    };
    link(0, 1, "100kbps", "2ms");
    link(1, 3, "10Mbps", "2ms");
    link(0, 2, "10Mbps", "3ms");
    link(2, 3, "10Mbps", "3ms");

    const auto paths = std::make_shared<OcoPathSet>(nodes.Get(0), nodes.Get(3));
    const auto flow = CreateObjectWithAttributes<OcoPathFlow>("Interval", StringValue("10ms"));
    flow->Install(paths, policy);

    double fast = 0;
    const auto count = [&](const OcoPathSet::Path& path) {
        fast += paths->MakeTag(path, false).hops[1].node == 2 ? 1 : 0;
    };
    flow->TraceConnectWithoutContext("Path", Callback<void, const OcoPathSet::Path&>(count));
    Simulator::Stop(Seconds(10));
    Simulator::Run();
    std::cout << fast / 10 << " % of packets took the faster way\n";
    Simulator::Destroy();
}
