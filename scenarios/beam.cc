// SPDX-License-Identifier: GPL-2.0-only

// Beam alignment at 28 GHz. A base station 10 m high faces a street, along which a user walks. In
// each slot it picks a beam for each end, sends one block at a fixed rate, and hears one ACK bit.

#include "ns3/double.h"
#include "ns3/oco-beam-problem.h"
#include "ns3/oco-scenario.h"
#include "ns3/uinteger.h"

using namespace ns3;

static void
Describe(OcoScenario& scenario)
{
    double distanceM = 30;
    uint32_t mcs = 20;
    uint32_t baseRows = 8;
    uint32_t baseColumns = 8;
    uint32_t userRows = 2;
    uint32_t userColumns = 2;
    uint32_t regretStride = 64;
    scenario.settings.policy = "klucb";
    OcoOptions& options = scenario.options;
    options.Add("distance", "From the base station to the street, in metres", distanceM, 10, 1000);
    options.Add("mcs", "The modulation and coding scheme", mcs, 0, OcoMcs::COUNT - 1);
    options.Add("baseRows", "Rows of the base station's array", baseRows, 1, 32);
    options.Add("baseColumns", "Columns of the base station's array", baseColumns, 1, 32);
    options.Add("userRows", "Rows of the user's array", userRows, 1, 8);
    options.Add("userColumns", "Columns of the user's array", userColumns, 1, 8);
    options.Add("regretStride",
                "The meter samples at least one slot in this many; 1 is exact",
                regretStride,
                1,
                1000000);
    scenario.Parse();

    // The street spans 90 degrees, as seen from the base station.
    const auto base = OcoPlaceNode({0, 0, 10});
    const auto user = OcoShuttleNode({distanceM, -distanceM, 1.5},
                                     {distanceM, distanceM, 1.5},
                                     scenario.settings.speed,
                                     scenario.MakeRandom());

    OcoHelper& radio = scenario.radio;
    radio.SetChannel("Frequency",
                     DoubleValue(28e9),
                     "Numerology",
                     UintegerValue(3),
                     "ResourceBlocks",
                     UintegerValue(66));
    radio.SetBaseArray("Rows", UintegerValue(baseRows), "Columns", UintegerValue(baseColumns));
    radio.SetBaseArray("Directional", BooleanValue(true), "Downtilt", DoubleValue(6));
    radio.SetTerminalArray("Rows", UintegerValue(userRows), "Columns", UintegerValue(userColumns));
    radio.SetTerminalArray("Bearing", DoubleValue(180));
    const NetDeviceContainer devices = radio.Install(base, user);

    const auto problem = CreateObjectWithAttributes<OcoBeamProblem>("Mcs",
                                                                    UintegerValue(mcs),
                                                                    "MeterStride",
                                                                    UintegerValue(regretStride));
    scenario.Control(devices.Get(0), problem);

    const auto beamOf = [&devices](uint32_t end) {
        return [phy = DynamicCast<OcoNetDevice>(devices.Get(end))->GetPhy()] {
            return phy->GetBeam();
        };
    };
    scenario.AddColumn("base_beam", beamOf(0));
    scenario.AddColumn("user_beam", beamOf(1));
    scenario.AddColumn("user_y_m",
                       [user] { return user->GetObject<MobilityModel>()->GetPosition().y; });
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
