// SPDX-License-Identifier: GPL-2.0-only

// OcoAgent on ns-3's own LTE. An eNB with a saturated UE picks its transmit power, and is rewarded
// for the bits that it delivers with each joule. Prints that efficiency over the last two seconds.

#include "ns3/core-module.h"
#include "ns3/lte-module.h"
#include "ns3/mobility-helper.h"
#include "ns3/oco-agent.h"

#include <iostream>

using namespace ns3;

static constexpr std::array<double, 5> POWERS_DBM{0, 10, 20, 30, 40};
static constexpr double CIRCUIT_W = 1;
static constexpr double MOST_MBIT_PER_J = 20;

int
main(int argc, char** argv)
{
    std::string policy = "ucb:alpha=0.1";
    CommandLine commandLine;
    commandLine.AddValue("policy", "A bandit's spec", policy);
    commandLine.Parse(argc, argv);

    const NodeContainer nodes(2);
    MobilityHelper mobility;
    mobility.SetPositionAllocator("ns3::GridPositionAllocator", "DeltaX", DoubleValue(1000));
    mobility.Install(nodes);
    const auto lte = CreateObject<LteHelper>();
    const Ptr<NetDevice> enb = lte->InstallEnbDevice(nodes.Get(0)).Get(0);
    const Ptr<NetDevice> ue = lte->InstallUeDevice(nodes.Get(1)).Get(0);
    lte->Attach(ue, enb);
    lte->ActivateDataRadioBearer(ue, EpsBearer(EpsBearer::NGBR_VIDEO_TCP_DEFAULT));

    double megabits = 0; // in this period
    DynamicCast<LteUeNetDevice>(ue)->GetPhy()->GetDlSpectrumPhy()->TraceConnectWithoutContext(
        "RxEndOk",
        Callback<void, Ptr<const Packet>>(
            [&](Ptr<const Packet> packet) { megabits += 8e-6 * packet->GetSize(); }));
    const Ptr<LteEnbPhy> phy = DynamicCast<LteEnbNetDevice>(enb)->GetPhy();
    const Time period = MilliSeconds(100);
    double lateSum = 0;
    const auto readEfficiency = [&] {
        const double watts = CIRCUIT_W + std::pow(10, phy->GetTxPower() / 10 - 3);
        const double efficiency = std::exchange(megabits, 0) / (watts * period.GetSeconds());
        lateSum += Simulator::Now() > Seconds(4) ? efficiency : 0;
        return efficiency;
    };

    const auto agent = CreateObjectWithAttributes<OcoAgent>("Policy", StringValue(policy));
    agent->SetArms(POWERS_DBM.size());
    agent->Start(
        period,
        [&](const OcoChoice& choice) { phy->SetTxPower(POWERS_DBM[choice.arm]); },
        [&] { return readEfficiency() / MOST_MBIT_PER_J; });

    Simulator::Stop(Seconds(6.05));
    Simulator::Run();
    std::cout << lateSum / 20 << " Mbit/J\n";
    Simulator::Destroy();
}
