// SPDX-License-Identifier: GPL-2.0-only

// Beam alignment at 28 GHz. A base station 10 m high faces a street, along which a user walks. In
// each slot it picks a beam for each end, sends one block at a fixed rate, and hears one ACK bit.

#include "ns3/double.h"
#include "ns3/oco-array-options.h"
#include "ns3/oco-beam-problem.h"
#include "ns3/oco-motion-trace.h"
#include "ns3/oco-scenario.h"
#include "ns3/uinteger.h"

using namespace ns3;

static constexpr double BASE_HEIGHT_M = 10;
static constexpr double USER_HEIGHT_M = 1.5;

static void
Describe(OcoScenario& scenario)
{
    double distanceM = 30;
    uint32_t mcs = 20;
    uint32_t regretStride = 64;
    OcoArrayOptions baseArray{"base", 8, 8, true, 0, 6};
    OcoArrayOptions userArray{"user", 2, 2, false, 180, 0};
    std::string mobility;
    uint32_t mobilityNode = 0;
    uint32_t baseNode = 0;
    uint32_t userNode = 1;
    scenario.settings.policy = "klucb";
    OcoOptions& options = scenario.options;
    options.Add("distance", "From the base station to the street, in metres", distanceM, 10, 1000);
    options.Add("mcs", "The modulation and coding scheme", mcs, 0, OcoMcs::COUNT - 1);
    options.Add("regretStride",
                "The meter samples at least one slot in this many; 1 is exact",
                regretStride,
                1,
                1000000);
    baseArray.AddTo(options);
    userArray.AddTo(options);
    options.Add("mobility",
                "An ns-2 mobility trace for the user, in place of the street",
                mobility);
    options.Add("mobilityNode",
                "Which node of the mobility trace is the user",
                mobilityNode,
                0,
                1000000);
    options.Add("baseNode", "Which node of a ray trace is the base station", baseNode, 0, 1000000);
    options.Add("userNode", "Which node of a ray trace is the user", userNode, 0, 1000000);
    scenario.Parse();

    // The street spans 90 degrees, as seen from the base station. A traced user starts in front of
    // it.
    const auto random = scenario.MakeRandom();
    const auto user = mobility.empty() ? OcoShuttleNode({distanceM, -distanceM, USER_HEIGHT_M},
                                                        {distanceM, distanceM, USER_HEIGHT_M},
                                                        scenario.settings.speed,
                                                        random)
                                       : OcoTracedNode(mobility, mobilityNode, USER_HEIGHT_M);
    const auto motion = user->GetObject<MobilityModel>();
    const Vector front = mobility.empty() ? Vector(distanceM, 0, 0) : motion->GetPosition();
    const auto base = OcoPlaceNode({front.x - distanceM, front.y, BASE_HEIGHT_M});

    OcoHelper& radio = scenario.radio;
    radio.SetChannel("Frequency",
                     DoubleValue(28e9),
                     "Numerology",
                     UintegerValue(3),
                     "ResourceBlocks",
                     UintegerValue(66));
    radio.SetArrays(baseArray.MakeFactory(options), userArray.MakeFactory(options));
    const NetDeviceContainer devices = radio.Install(base, user);
    const auto basePhy = DynamicCast<OcoNetDevice>(devices.Get(0))->GetPhy();
    const auto userPhy = DynamicCast<OcoNetDevice>(devices.Get(1))->GetPhy();
    basePhy->SetTraceNode(baseNode);
    userPhy->SetTraceNode(userNode);

    const auto problem = CreateObjectWithAttributes<OcoBeamProblem>("Mcs",
                                                                    UintegerValue(mcs),
                                                                    "MeterStride",
                                                                    UintegerValue(regretStride));
    scenario.Control(devices.Get(0), problem);
    scenario.AddColumn("base_beam", [basePhy] { return basePhy->GetBeam(); });
    scenario.AddColumn("user_beam", [userPhy] { return userPhy->GetBeam(); });
    if (radio.GetChannel()->GetHorizon() == Time::Max())
    {
        scenario.AddColumn("user_x_m", [motion] { return motion->GetPosition().x; });
        scenario.AddColumn("user_y_m", [motion] { return motion->GetPosition().y; });
    }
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
