// SPDX-License-Identifier: GPL-2.0-only

// Beam alignment, by default at 28 GHz. A base station faces a street, along which a user walks. In
// each slot it picks a beam for each end, sends one block at a fixed rate, and hears one ACK bit.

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
    OcoArrayOptions baseArray{"base", 8, 8, true, 0, 6};
    OcoArrayOptions userArray{"user", 2, 2, false, 180, 0};
    uint32_t mcs = 20;
    uint32_t rates = 1;
    std::string learning = "joint";
    bool gainMap = false;
    uint32_t baseNode = 0;
    uint32_t userNode = 1;
    scenario.settings.regretStride = 64;
    scenario.settings.policy = "track";
    OcoOptions& options = scenario.options;
    street.AddTo(options);
    baseArray.AddTo(options);
    userArray.AddTo(options);
    options.Add("mcs", "The modulation and coding scheme", mcs, 0, 28);
    options.Add("rates",
                "How many schemes, evenly spaced up to mcs, are learnt along with the beam",
                rates,
                1,
                8);
    options.Add("learning",
                "One learner for beam pairs, or one at each end",
                learning,
                {"joint", "distributed"});
    options.Add("gainMap", "Add the true gain of each column of beams to series.csv", gainMap);
    options.Add("baseNode",
                "Which node of a ray trace is the first base station",
                baseNode,
                0,
                1000000);
    options.Add("userNode", "Which node of a ray trace is the first user", userNode, 0, 1000000);
    OcoBindArrays(options, baseArray.end, userArray.end);
    options.Bind("mcs", "ns3::OcoBeamProblem::Mcs");
    options.Bind("rates", "ns3::OcoBeamProblem::Rates");
    options.Bind("ns3::OcoBeamProblem::Distributed", [](const std::string& apart) {
        return OcoOptions::Texts{{"learning", apart == "true" ? "distributed" : "joint"}};
    });
    options.Reserve("ns3::OcoBeamProblem::Peer", "each user has its own problem");
    options.Reserve("ns3::OcoArray::WideBeams",
                    "the base station has them, and no user needs them");
    scenario.Parse();
    const bool traced = scenario.settings.IsTraced();
    options.Unused({"baseNode", "userNode"}, "the channel is not a ray trace", !traced);
    options.Unused({"ns3::OcoPhy::Residue"}, "no layer is cancelled");

    OcoHelper& radio = scenario.radio;
    radio.SetArrays(baseArray.MakeFactory(options, traced), userArray.MakeFactory(options, traced));
    radio.SetBaseArray("WideBeams", BooleanValue(true));
    const auto random = scenario.MakeRandom();
    std::vector<Ptr<OcoNetDevice>> bases;
    for (const auto& [base, users] : street.MakeCells(scenario, random))
    {
        const auto cell = static_cast<uint32_t>(bases.size());
        const auto device =
            bases.emplace_back(DynamicCast<OcoNetDevice>(radio.Install(base, users).Get(0)));
        device->GetPhy()->SetTraceNode(baseNode + cell);
        for (uint32_t user = 0; user < users.GetN(); user++)
        {
            device->GetPeer(user)->GetPhy()->SetTraceNode(userNode + cell * users.GetN() + user);
            scenario.Control(device,
                             CreateObjectWithAttributes<OcoBeamProblem>(
                                 "Peer",
                                 UintegerValue(user),
                                 "Mcs",
                                 UintegerValue(mcs),
                                 "Rates",
                                 UintegerValue(rates),
                                 "Distributed",
                                 BooleanValue(learning == "distributed")));
        }
    }
    options.Unused({"learning"}, "the policy is a baseline", !OcoHelper::GetLearner(bases[0]));
    street.AddBlockers(*radio.GetChannel(), random);
    OcoRecordOutages(scenario, bases);
    OcoRecordBeams(scenario, *bases[0], gainMap);
    scenario.Run();
}

int
main(int argc, char** argv)
{
    return OcoScenario::Main(argc,
                             argv,
                             "beam",
                             "mmWave beam alignment from one ACK bit a slot.",
                             Describe);
}
