// SPDX-License-Identifier: GPL-2.0-only

// A multi-user MIMO uplink, by default at 3.5 GHz. Users with several antennas send at once to one
// base station, which decodes and cancels them in turn. Each one, on its own, learns its transmit
// covariance.

#include "ns3/double.h"
#include "ns3/oco-activity.h"
#include "ns3/oco-mimo-problem.h"
#include "ns3/oco-scenario.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "oco-mimo-record.h"
#include "support/oco-text.h"

using namespace ns3;

static constexpr double NEAREST_M = 10; // for which TR 38.901 states its outdoor scenarios

static const OcoLadder g_ladder{{"gradient", {"matrix", ""}},
                                {"noisy", {"matrix", ""}},
                                {"scalar", {"rate", "ogd:estimator=callback"}},
                                {"bit", {"ack", "ucb:alpha=0.01"}}};

/// ogd follows fading best, but swings where the problem is steep, large or heard of late.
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
    uint32_t userCount = 4;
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
                "A matrix, exact or noisy; one rate; or one ACK",
                feedback,
                {"gradient", "noisy", "scalar", "bit"});
    options.Add("estimateError",
                "With noisy feedback, the error's size relative to the matrix's",
                estimateError,
                0,
                100);
    options.Add("objective",
                "Sum rate; each user's energy efficiency; or sum rate beside primary users",
                objective,
                {"rate", "efficiency", "cognitive"});
    options.Add("users", "How many users", userCount, 1, 64);
    options.Add("txAntennas", "Each user's antennas, in a row", txAntennas, 1, 32);
    options.Add("rxAntennas", "The base station's antennas, in a row", rxAntennas, 1, 64);
    options.Add("subBands", "Parts of the carrier, each with its own covariance", subBands, 1, 64);
    options.Add("distance", "From the base station to each user, in metres", distanceM, 10, 5000);
    options.Add("circuitPower",
                "What a user spends beside what it radiates, as a share of txPower",
                circuitPower,
                1e-6,
                1e6);
    options.Add("cap",
                "If cognitive, the most of a user's power on any one sub-band",
                cap,
                1e-6,
                1);
    options.Add("primaryTime",
                "If cognitive, each primary user's mean time on, and off, in seconds",
                primaryS,
                0.001,
                1e6);
    options.Derive("feedbackBits", "the feedback is scalar, then 16");
    OcoBindLadder(options,
                  g_ladder,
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
    options.Unused({"distance"}, "the ray trace gives every gain", settings.IsTraced());
    options.Unused({"ns3::OcoPhy::Residue"}, "the base station cancels a decoded user whole");
    const OcoRung& rung = g_ladder.at(feedback);
    if (settings.policy.empty())
    {
        settings.policy = *rung.policy
                              ? rung.policy
                              : GradientPolicy(objective, txAntennas, settings.feedbackDelay);
    }
    if (feedback == "scalar" && !options.WasGiven("feedbackBits"))
    {
        settings.feedbackBits = 16; // a callback lives on small differences
    }

    OcoHelper& radio = scenario.radio;
    radio.SetBaseArray("Columns", UintegerValue(rxAntennas));
    radio.SetTerminalArray("Columns", UintegerValue(txAntennas));
    radio.SetFeedback("Bits",
                      UintegerValue(settings.feedbackBits),
                      "MatrixError",
                      DoubleValue(feedback == "noisy" ? estimateError : 0));

    // Users pace 10 m across their bearings. Primary users, one for each sub-band, are much nearer.
    const uint32_t primaries = objective == "cognitive" ? subBands : 0;
    const auto places = scenario.MakeRandom();
    NodeContainer nodes;
    for (uint32_t i = 0; i < userCount + primaries; i++)
    {
        nodes.Add(OcoPacingNode({0, 0, 1.5},
                                i < userCount ? distanceM : std::max(distanceM / 4, NEAREST_M),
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
        StringValue(rung.report));
    std::vector<Ptr<OcoNetDevice>> users;
    for (uint32_t i = 0; i < userCount; i++)
    {
        scenario.Control(users.emplace_back(DynamicCast<OcoNetDevice>(devices.Get(1 + i))),
                         problem);
    }
    for (uint32_t band = 0; band < primaries; band++)
    {
        const auto mac = DynamicCast<OcoNetDevice>(devices.Get(1 + userCount + band))->GetMac();
        OcoOccupy(mac, band, subBands);
        OcoComeAndGo(mac, primaryS, primaryS, scenario.MakeRandom());
    }
    OcoRecordMimo(scenario, users, circuitPower * users[0]->GetPhy()->GetPowerW());
    scenario.Run();
}

int
main(int argc, char** argv)
{
    return OcoScenario::Main(argc,
                             argv,
                             "mimo",
                             "A multi-user MIMO uplink, where each user learns its covariance.",
                             Describe);
}
