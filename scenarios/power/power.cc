// SPDX-License-Identifier: GPL-2.0-only

// Power control, by default at 3.5 GHz. Devices around a few receivers share the same OFDM
// sub-bands, interfere, and switch on and off. Each one, on its own, spends as little power as
// keeps its minimum rate.

#include "ns3/double.h"
#include "ns3/oco-activity.h"
#include "ns3/oco-scenario.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "oco-power-record.h"

using namespace ns3;

static constexpr uint32_t BLOCKS_PER_SUB_BAND = 2;

static const OcoLadder g_ladder{{"gradient", {"gains", "gain-filter"}},
                                {"noisy", {"gains", "gain-filter"}},
                                {"scalar", {"rate", "gain-filter"}},
                                {"bit", {"ack", "level-filter"}}};

static void
Describe(OcoScenario& scenario)
{
    std::string feedback = "gradient";
    uint32_t deviceCount = 4;
    uint32_t receivers = 2;
    uint32_t subBands = 8;
    uint32_t levels = 8;
    double estimateErrorDb = 3;
    double minRate = 0.5;
    double penalty = 2;
    double distanceM = 50;
    double onS = 1;
    double offS = 0.5;
    OcoSettings& settings = scenario.settings;
    settings.frequencyHz = 3.5e9;
    settings.numerology = 1;
    settings.resourceBlocks = subBands * BLOCKS_PER_SUB_BAND;
    settings.condition = "nlos";
    settings.txPowerDbm = 10;
    settings.loadMbps = 1;
    OcoOptions& options = scenario.options;
    options.Add("feedback",
                "Each sub-band's gain, exact or noisy; one rate; or one ACK",
                feedback,
                {"gradient", "noisy", "scalar", "bit"});
    options.Add("estimateError",
                "With noisy feedback, each gain's deviation, in dB",
                estimateErrorDb,
                0,
                30);
    options.Add("levels", "With one bit, how many powers, 3 dB apart", levels, 1, 32);
    options.Add("devices",
                "How many devices; they alternate between the receivers",
                deviceCount,
                1,
                200);
    options.Add("receivers", "How many receivers, in a row", receivers, 1, 50);
    options.Add("subBands",
                "Equal parts of the carrier, each with its own power",
                subBands,
                1,
                128);
    options.Add("minRate", "Each device's least rate, in bits for each symbol", minRate, 0.001, 20);
    options.Add("penalty", "What no rate at all costs, where full power costs 1", penalty, 0, 1e6);
    options.Add("distance", "From a device to its receiver, in metres", distanceM, 10, 1000);
    options.Add("onTime", "A device's mean time on, in seconds", onS, 0.001, 1e6);
    options.Add("offTime", "A device's mean time off, in seconds; 0 keeps all on", offS, 0, 1e6);
    options.Derive("resourceBlocks", "there are other sub-bands, then two for each");
    OcoBindLadder(options,
                  g_ladder,
                  feedback,
                  "ns3::OcoPowerProblem::Report",
                  "ns3::OcoFeedbackLink::EstimateError");
    options.Bind("levels", "ns3::OcoPowerProblem::Levels");
    options.Bind("subBands", "ns3::OcoPowerProblem::SubBands");
    options.Bind("minRate", "ns3::OcoPowerProblem::MinRate");
    options.Bind("penalty", "ns3::OcoPowerProblem::Penalty");
    scenario.Parse();
    const OcoRung& rung = g_ladder.at(feedback);
    settings.policy = settings.policy.empty() ? rung.policy : settings.policy;

    if (!options.WasGiven("resourceBlocks"))
    {
        scenario.radio.SetChannel("ResourceBlocks",
                                  UintegerValue(uint64_t{subBands} * BLOCKS_PER_SUB_BAND));
    }
    scenario.radio.SetFeedback("EstimateError",
                               DoubleValue(feedback == "noisy" ? estimateErrorDb : 0));
    const auto problem = CreateObjectWithAttributes<OcoPowerProblem>("SubBands",
                                                                     UintegerValue(subBands),
                                                                     "MinRate",
                                                                     DoubleValue(minRate),
                                                                     "Penalty",
                                                                     DoubleValue(penalty),
                                                                     "Report",
                                                                     StringValue(rung.report),
                                                                     "Levels",
                                                                     UintegerValue(levels));

    // The receivers are three distances apart. A device paces 10 m across its bearing from its own.
    const auto places = scenario.MakeRandom();
    std::vector<Ptr<OcoMac>> macs;
    for (uint32_t cell = 0; cell < receivers; cell++)
    {
        const double x = 3 * distanceM * cell;
        NodeContainer nodes;
        for (uint32_t i = cell; i < deviceCount; i += receivers)
        {
            nodes.Add(OcoPacingNode({x, 0, 1.5}, distanceM, settings.speed, places));
        }
        const NetDeviceContainer devices =
            scenario.radio.Install(OcoPlaceNode({x, 0, settings.GetBaseHeightM()}), nodes);
        for (uint32_t i = 1; i < devices.GetN(); i++)
        {
            scenario.Control(devices.Get(i), problem);
            macs.push_back(DynamicCast<OcoNetDevice>(devices.Get(i))->GetMac());
            OcoComeAndGo(macs.back(), onS, offS, scenario.MakeRandom());
        }
    }
    const auto learner = DynamicCast<OcoLearnerController>(macs[0]->GetController(0));
    const bool reads = learner ? learner->Listens() : settings.PolicyIs("water-fill");
    options.Unused({"feedback"}, "the policy reads no report", !reads && feedback != "bit");
    options.Unused({"estimateError"}, "the feedback is not noisy", feedback != "noisy");
    options.Unused({"levels"}, "no learner picks among levels", feedback != "bit" || !learner);
    options.Unused({"onTime"}, "with no time off, every device stays on", offS == 0);
    options.Unused({"distance"}, "the ray trace gives every gain", settings.IsTraced());
    options.Unused({"ns3::OcoPhy::Residue"}, "no layer is cancelled");
    options.Unused({"ns3::OcoArray::WideBeams"}, "no beam is searched for");
    OcoRecordPower(scenario, problem, macs);
    scenario.Run();
}

int
main(int argc, char** argv)
{
    return OcoScenario::Main(argc,
                             argv,
                             "power",
                             "OFDM power control under a minimum rate, with interference.",
                             Describe);
}
