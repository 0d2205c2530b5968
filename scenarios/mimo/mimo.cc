// SPDX-License-Identifier: GPL-2.0-only

// A multi-user MIMO uplink, by default at 3.5 GHz. UEs with several antennas send at once to one
// gNB, which decodes them in turn with SIC. Each one, on its own, learns its transmit covariance.

#include "ns3/double.h"
#include "ns3/oco-activity.h"
#include "ns3/oco-mimo-problem.h"
#include "ns3/oco-scenario.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "oco-mimo-record.h"
#include "support/oco-text.h"

using namespace ns3;

static constexpr double NEAREST_M = 10; // for which TR 38.901 specifies its outdoor scenarios

static const OcoFeedbackTypes g_feedbackTypes{{"gradient", {"matrix", ""}},
                                              {"noisy", {"matrix", ""}},
                                              {"scalar", {"rate", "ogd:estimator=callback"}},
                                              {"bit", {"ack", "ucb:alpha=0.01"}}};

/// ogd tracks fading best, but oscillates with large gradients, many antennas or delayed feedback.
static const char*
GradientPolicy(const std::string& objective, uint32_t antennas, uint32_t delay)
{
    if (objective == "efficiency")
    {
        return "mxl:discount=0.99";
    }
    return antennas <= 8 && delay <= 3 ? "ogd:discount=0.98" : "mxl:discount=0.95";
}

static void
Describe(OcoScenario& scenario)
{
    std::string feedback = "gradient";
    std::string objective = "rate";
    uint32_t ueCount = 4;
    uint32_t txAntennas = 4;
    uint32_t rxAntennas = 8;
    uint32_t subBands = 2;
    double distanceM = 100;
    double estimateError = 0.5;
    double circuitPower = 0.1;
    double cap = 0.75;
    double primaryS = 0.2;
    OcoSettings& settings = scenario.settings;
    settings.durationS = 3;
    settings.frequencyHz = 3.5e9;
    settings.numerology = 1;
    settings.resourceBlocks = 96;
    settings.condition = "nlos";
    settings.txPowerDbm = 20;
    settings.loadMbps = 10;
    OcoOptions& options = scenario.options;
    options.Add("feedback",
                "The feedback type, which is a matrix per sub-band (exact or noisy), one measured "
                "rate, or the ACK alone",
                feedback,
                {"gradient", "noisy", "scalar", "bit"});
    options.Add("estimateError",
                "With noisy feedback, the RMS norm of the estimation error, relative to the norm "
                "of the reported matrices",
                estimateError,
                0,
                100);
    options.Add("objective",
                "What to maximise, which is the sum rate, each UE's energy efficiency, or the sum "
                "rate alongside primary users",
                objective,
                {"rate", "efficiency", "cognitive"});
    options.Add("users", "The number of UEs", ueCount, 1, 64);
    options.Add("txAntennas",
                "The number of antennas in each UE's linear array",
                txAntennas,
                1,
                32);
    options.Add("rxAntennas",
                "The number of antennas in the gNB's linear array",
                rxAntennas,
                1,
                64);
    options.Add("subBands",
                "The number of equal sub-bands, each with its own covariance matrix",
                subBands,
                1,
                64);
    options.Add("distance",
                "The horizontal distance from the gNB to each UE, in metres",
                distanceM,
                10,
                5000);
    options.Add(
        "circuitPower",
        "The power that a UE consumes in addition to what it radiates, as a fraction of txPower",
        circuitPower,
        1e-6,
        1e6);
    options.Add("cap",
                "With the cognitive objective, the largest fraction of txPower that a UE may put "
                "on one sub-band",
                cap,
                1e-6,
                1);
    options.Add("primaryTime",
                "With the cognitive objective, the mean length of a primary user's on periods and "
                "of its off periods, in seconds",
                primaryS,
                0.001,
                1e6);
    options.Derive("feedbackBits", "the feedback is scalar, which makes it 16");
    OcoBindFeedbackTypes(options,
                         g_feedbackTypes,
                         feedback,
                         "ns3::OcoMimoProblem::Report",
                         "ns3::OcoFeedbackLink::MatrixError");
    options.Bind("subBands", "ns3::OcoMimoProblem::SubBands");
    options.Bind("cap", "ns3::OcoMimoProblem::Cap");
    options.Bind("ns3::OcoMimoProblem::CircuitPower", [&objective](const std::string& power) {
        return OcoReadNumber(power) != 0
                   ? OcoOptions::Texts{{"circuitPower", power}, {"objective", "efficiency"}}
                   : OcoOptions::Texts{
                         {"objective", objective == "efficiency" ? "rate" : objective}};
    });
    options.Bind("ns3::OcoArray::Columns", [](const std::string& count) {
        return OcoOptions::Texts{{"txAntennas", count}, {"rxAntennas", count}};
    });
    scenario.Parse();
    options.Unused({"feedback"},
                   "the policy reads no report",
                   settings.PolicyIs("uniform") || settings.PolicyIs("oracle"));
    options.Unused({"estimateError"}, "the feedback is not noisy", feedback != "noisy");
    options.Unused({"cap", "primaryTime"},
                   "the objective is not cognitive",
                   objective != "cognitive");
    options.Unused({"distance"}, "the ray trace determines the whole channel", settings.IsTraced());
    options.Unused({"ns3::OcoPhy::Residue"},
                   "the MIMO receiver's SIC leaves no residual interference");
    const OcoFeedbackType& type = g_feedbackTypes.at(feedback);
    if (settings.policy.empty())
    {
        settings.policy = *type.policy
                              ? type.policy
                              : GradientPolicy(objective, txAntennas, settings.feedbackDelay);
    }
    if (feedback == "scalar" && !options.WasGiven("feedbackBits"))
    {
        settings.feedbackBits = 16; // the callback estimator works from small differences in rate
    }

    OcoHelper& radio = scenario.radio;
    radio.SetBaseArray("Columns", UintegerValue(rxAntennas));
    radio.SetTerminalArray("Columns", UintegerValue(txAntennas));
    radio.SetFeedback("Bits",
                      UintegerValue(settings.feedbackBits),
                      "MatrixError",
                      DoubleValue(feedback == "noisy" ? estimateError : 0));

    // UEs walk back and forth over 10 m, tangentially. Primary users, one for each sub-band, are
    // much nearer.
    const uint32_t primaries = objective == "cognitive" ? subBands : 0;
    const auto places = scenario.MakeRandom();
    NodeContainer nodes;
    for (uint32_t i = 0; i < ueCount + primaries; i++)
    {
        nodes.Add(OcoPacingNode({0, 0, 1.5},
                                i < ueCount ? distanceM : std::max(distanceM / 4, NEAREST_M),
                                settings.speed,
                                places));
    }
    const NetDeviceContainer devices =
        radio.Install(OcoPlaceNode({0, 0, settings.GetBaseHeightM()}), nodes);

    const auto problem = CreateObjectWithAttributes<OcoMimoProblem>(
        "SubBands",
        UintegerValue(subBands),
        "Cap",
        DoubleValue(primaries > 0 ? cap : 1),
        "CircuitPower",
        DoubleValue(objective == "efficiency" ? circuitPower : 0),
        "Report",
        StringValue(type.report));
    std::vector<Ptr<OcoNetDevice>> ues;
    for (uint32_t i = 0; i < ueCount; i++)
    {
        scenario.Control(ues.emplace_back(DynamicCast<OcoNetDevice>(devices.Get(1 + i))), problem);
    }
    for (uint32_t band = 0; band < primaries; band++)
    {
        const auto mac = DynamicCast<OcoNetDevice>(devices.Get(1 + ueCount + band))->GetMac();
        OcoOccupy(mac, band, subBands);
        OcoComeAndGo(mac, primaryS, primaryS, scenario.MakeRandom());
    }
    OcoRecordMimo(scenario, ues, circuitPower * ues[0]->GetPhy()->GetPowerW());
    scenario.Run();
}

int
main(int argc, char** argv)
{
    return OcoScenario::Main(
        argc,
        argv,
        "mimo",
        "Simulates a multi-user MIMO uplink to a gNB with an MMSE-SIC receiver, in which each UE\n"
        "picks its own transmit covariance matrices. The default policy is the learner ogd or "
        "mxl,\n"
        "whichever suits the options, or ucb with one-bit feedback. The baselines are uniform,\n"
        "iwf and swf (iterative and simultaneous water-filling), and oracle.",
        Describe);
}
