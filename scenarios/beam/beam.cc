// SPDX-License-Identifier: GPL-2.0-only

// Beam alignment, by default at 28 GHz. A gNB faces a street, along which a UE walks. In each slot
// it picks a beam for each end, sends one transport block at a fixed MCS, and gets one ACK bit.

#include "ns3/boolean.h"
#include "ns3/oco-beam-problem.h"
#include "ns3/oco-scenario.h"
#include "ns3/uinteger.h"
#include "oco-array-options.h"
#include "oco-beam-record.h"
#include "oco-street.h"

using namespace ns3;

static void
Describe(OcoScenario& scenario)
{
    OcoStreet street;
    OcoArrayOptions gnbArray{"base", 8, 8, true, 0, 6};
    OcoArrayOptions ueArray{"user", 2, 2, false, 180, 0};
    uint32_t mcs = 20;
    uint32_t rates = 1;
    std::string learning = "joint";
    bool gainMap = false;
    uint32_t gnbNode = 0;
    uint32_t ueNode = 1;
    scenario.settings.regretStride = 64;
    scenario.settings.policy = "track";
    OcoOptions& options = scenario.options;
    street.AddTo(options);
    gnbArray.AddTo(options);
    ueArray.AddTo(options);
    options.Add("mcs", "The MCS index, in LTE's table", mcs, 0, 28);
    options.Add("rates",
                "The number of MCSs, evenly spaced up to mcs, among which a second learner chooses",
                rates,
                1,
                8);
    options.Add(
        "learning",
        "Whether one learner picks the beam pair, or the gNB and the UE each learn their own beam",
        learning,
        {"joint", "distributed"});
    options.Add(
        "gainMap",
        "Add to series.csv the best true channel gain in each column of the gNB's beams, in dB",
        gainMap);
    options.Add("baseNode",
                "The number of the ray trace's node that is the first gNB",
                gnbNode,
                0,
                1000000);
    options.Add("userNode",
                "The number of the ray trace's node that is the first UE",
                ueNode,
                0,
                1000000);
    OcoBindArrays(options, gnbArray.end, ueArray.end);
    options.Bind("mcs", "ns3::OcoBeamProblem::Mcs");
    options.Bind("rates", "ns3::OcoBeamProblem::Rates");
    options.Bind("ns3::OcoBeamProblem::Distributed", [](const std::string& apart) {
        return OcoOptions::Texts{{"learning", apart == "true" ? "distributed" : "joint"}};
    });
    options.Reserve("ns3::OcoBeamProblem::Peer", "each UE has its own problem");
    options.Reserve("ns3::OcoArray::WideBeams",
                    "the gNB always has wide beams, and no UE needs them");
    scenario.Parse();
    const bool traced = scenario.settings.IsTraced();
    options.Unused({"baseNode", "userNode"}, "the channel is not a ray trace", !traced);
    options.Unused({"ns3::OcoPhy::Residue"}, "no receiver performs SIC");

    OcoHelper& radio = scenario.radio;
    radio.SetArrays(gnbArray.MakeFactory(options, traced), ueArray.MakeFactory(options, traced));
    radio.SetBaseArray("WideBeams", BooleanValue(true));
    const auto random = scenario.MakeRandom();
    std::vector<Ptr<OcoNetDevice>> gnbs;
    for (const auto& [gnb, ues] : street.MakeCells(scenario, random))
    {
        const auto cell = static_cast<uint32_t>(gnbs.size());
        const auto device =
            gnbs.emplace_back(DynamicCast<OcoNetDevice>(radio.Install(gnb, ues).Get(0)));
        device->GetPhy()->SetTraceNode(gnbNode + cell);
        for (uint32_t ue = 0; ue < ues.GetN(); ue++)
        {
            device->GetPeer(ue)->GetPhy()->SetTraceNode(ueNode + cell * ues.GetN() + ue);
            scenario.Control(device,
                             CreateObjectWithAttributes<OcoBeamProblem>(
                                 "Peer",
                                 UintegerValue(ue),
                                 "Mcs",
                                 UintegerValue(mcs),
                                 "Rates",
                                 UintegerValue(rates),
                                 "Distributed",
                                 BooleanValue(learning == "distributed")));
        }
    }
    options.Unused({"learning"}, "the policy is a baseline", !OcoHelper::GetLearner(gnbs[0]));
    street.AddBlockers(*radio.GetChannel(), random);
    OcoRecordOutages(scenario, gnbs);
    OcoRecordBeams(scenario, *gnbs[0], gainMap);
    scenario.Run();
}

int
main(int argc, char** argv)
{
    return OcoScenario::Main(
        argc,
        argv,
        "beam",
        "Simulates mmWave beam alignment between a gNB and a UE that walks along a street.\n"
        "In each slot the policy picks a transmit and a receive beam, and learns from one ACK "
        "bit.\n"
        "The default policy is the learner track; the baselines are sweep, hierarchical,\n"
        "fingerprint and oracle.",
        Describe);
}
