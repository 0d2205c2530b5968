// SPDX-License-Identifier: GPL-2.0-only

// Beam alignment at 28 GHz. A base station 10 m high faces a street, along which a user walks. In
// each slot it picks a beam for each end, sends one block at a fixed rate, and hears one ACK bit.

#include "ns3/double.h"
#include "ns3/oco-array-options.h"
#include "ns3/oco-beam-problem.h"
#include "ns3/oco-scenario.h"
#include "ns3/oco-street.h"
#include "ns3/uinteger.h"

using namespace ns3;

/// The series follows the first user.
static void
AddColumns(OcoScenario& scenario, Ptr<OcoPhy> base, Ptr<OcoPhy> user)
{
    const auto beams = std::make_shared<std::pair<uint32_t, uint32_t>>();
    const auto note = [beams](const OcoDecision& decision) {
        if (decision.layers[0].peer == 0)
        {
            *beams = {decision.beam.value(), decision.layers[0].peerBeam.value()};
        }
    };
    const auto mac = DynamicCast<OcoNetDevice>(base->GetDevice())->GetMac();
    mac->TraceConnectWithoutContext("Decision", Callback<void, const OcoDecision&>(note));
    scenario.AddColumn("base_beam", [beams] { return beams->first; });
    scenario.AddColumn("user_beam", [beams] { return beams->second; });
    if (base->GetOcoChannel().GetHorizon() == Time::Max()) // a ray trace has no positions
    {
        scenario.AddColumn("user_x_m", [user] { return user->GetPosition().x; });
        scenario.AddColumn("user_y_m", [user] { return user->GetPosition().y; });
    }
}

static void
Describe(OcoScenario& scenario)
{
    OcoStreet street;
    OcoArrayOptions baseArray{"base", 8, 8, true, 0, 6};
    OcoArrayOptions userArray{"user", 2, 2, false, 180, 0};
    uint32_t mcs = 20;
    uint32_t regretStride = 64;
    uint32_t baseNode = 0;
    uint32_t userNode = 1;
    scenario.settings.policy = "klucb";
    OcoOptions& options = scenario.options;
    street.AddTo(options);
    baseArray.AddTo(options);
    userArray.AddTo(options);
    options.Add("mcs", "The modulation and coding scheme", mcs, 0, OcoMcs::COUNT - 1);
    options.Add("regretStride",
                "The meter samples at least one slot in this many; 1 is exact",
                regretStride,
                1,
                1000000);
    options.Add("baseNode",
                "Which node of a ray trace is the first base station",
                baseNode,
                0,
                1000000);
    options.Add("userNode", "Which node of a ray trace is the first user", userNode, 0, 1000000);
    scenario.Parse();

    OcoHelper& radio = scenario.radio;
    radio.SetChannel("Frequency",
                     DoubleValue(28e9),
                     "Numerology",
                     UintegerValue(3),
                     "ResourceBlocks",
                     UintegerValue(66));
    radio.SetArrays(baseArray.MakeFactory(options), userArray.MakeFactory(options));
    const auto random = scenario.MakeRandom();
    std::vector<Ptr<OcoNetDevice>> bases;
    for (const auto& [base, users] : street.MakeCells(scenario.settings.speed, random))
    {
        const auto device =
            bases.emplace_back(DynamicCast<OcoNetDevice>(radio.Install(base, users).Get(0)));
        device->GetPhy()->SetTraceNode(baseNode++);
        for (uint32_t user = 0; user < users.GetN(); user++)
        {
            device->GetPeer(user)->GetPhy()->SetTraceNode(userNode++);
            scenario.Control(
                device,
                CreateObjectWithAttributes<OcoBeamProblem>("Peer",
                                                           UintegerValue(user),
                                                           "Mcs",
                                                           UintegerValue(mcs),
                                                           "MeterStride",
                                                           UintegerValue(regretStride)));
        }
    }
    street.AddBlockers(*radio.GetChannel(), random);
    AddColumns(scenario, bases[0]->GetPhy(), bases[0]->GetPeer(0)->GetPhy());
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
