// SPDX-License-Identifier: GPL-2.0-only

// Power control, by default at 3.5 GHz. Devices around a few receivers share the same OFDM
// sub-bands, interfere, and switch on and off. Each one, on its own, uses the least power that
// meets its minimum rate.

#include "ns3/double.h"
#include "ns3/oco-activity.h"
#include "ns3/oco-scenario.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "oco-power-record.h"

using namespace ns3;

static constexpr uint32_t BLOCKS_PER_SUB_BAND = 2;

static const OcoFeedbackTypes g_feedbackTypes{{"gradient", {"gains", "gain-filter"}},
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
                "The feedback type, which is each sub-band's SINR at full power (exact or noisy), "
                "one measured rate, or the ACK alone",
                feedback,
                {"gradient", "noisy", "scalar", "bit"});
    options.Add(
        "estimateError",
        "With noisy feedback, the standard deviation of the error in each reported SINR, in dB",
        estimateErrorDb,
        0,
        30);
    options.Add("levels",
                "With one-bit feedback, the number of power levels, 3 dB apart",
                levels,
                1,
                32);
    options.Add("devices",
                "The number of transmitting devices, which are assigned to the receivers in turn",
                deviceCount,
                1,
                200);
    options.Add("receivers",
                "The number of receivers, which stand in a row, spaced at three times the distance",
                receivers,
                1,
                50);
    options.Add("subBands",
                "The number of equal sub-bands, each with its own transmit power",
                subBands,
                1,
                128);
    options.Add(
        "minRate",
        "Each device's minimum rate, in bits per resource element, averaged over the whole carrier",
        minRate,
        0.001,
        20);
    options.Add("penalty",
                "The cost of missing the whole minimum rate, on a scale where transmitting at full "
                "power costs 1",
                penalty,
                0,
                1e6);
    options.Add("distance",
                "The horizontal distance from a device to its receiver, in metres",
                distanceM,
                10,
                1000);
    options.Add("onTime", "The mean length of a device's on periods, in seconds", onS, 0.001, 1e6);
    options.Add("offTime",
                "The mean length of a device's off periods, in seconds; 0 keeps every device on",
                offS,
                0,
                1e6);
    options.Derive("resourceBlocks", "subBands is changed, which makes it two per sub-band");
    OcoBindFeedbackTypes(options,
                         g_feedbackTypes,
                         feedback,
                         "ns3::OcoPowerProblem::Report",
                         "ns3::OcoFeedbackLink::EstimateError");
    options.Bind("levels", "ns3::OcoPowerProblem::Levels");
    options.Bind("subBands", "ns3::OcoPowerProblem::SubBands");
    options.Bind("minRate", "ns3::OcoPowerProblem::MinRate");
    options.Bind("penalty", "ns3::OcoPowerProblem::Penalty");
    scenario.Parse();
    const OcoFeedbackType& type = g_feedbackTypes.at(feedback);
    settings.policy = settings.policy.empty() ? type.policy : settings.policy;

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
                                                                     StringValue(type.report),
                                                                     "Levels",
                                                                     UintegerValue(levels));

    // The receivers are three distances apart. A device walks 10 m back and forth, tangentially.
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
    options.Unused({"levels"},
                   "no learner chooses among power levels",
                   feedback != "bit" || !learner);
    options.Unused({"onTime"}, "with no time off, every device stays on", offS == 0);
    options.Unused({"distance"}, "the ray trace determines the whole channel", settings.IsTraced());
    options.Unused({"ns3::OcoPhy::Residue"}, "no receiver performs SIC");
    options.Unused({"ns3::OcoArray::WideBeams"}, "this scenario has no beam search");
    OcoRecordPower(scenario, problem, macs);
    scenario.Run();
}

int
main(int argc, char** argv)
{
    return OcoScenario::Main(
        argc,
        argv,
        "power",
        "Simulates OFDM power control for devices that interfere and that switch on and off.\n"
        "Each device picks its power on each sub-band, to meet a minimum rate with the least "
        "power.\n"
        "The default policy is the learner gain-filter, or level-filter with one-bit feedback;\n"
        "the baselines are water-fill, equal, full and oracle.",
        Describe);
}
