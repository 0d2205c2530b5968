// SPDX-License-Identifier: GPL-2.0-only

// Downlink NOMA, by default at 3.5 GHz. A gNB that knows nothing of the channel superposes a
// transport block for each of two UEs. In each slot it picks which UE performs SIC and how to split
// the power, and gets one ACK bit from each. It is rewarded when both decode.

#include "ns3/double.h"
#include "ns3/oco-noma-problem.h"
#include "ns3/oco-scenario.h"
#include "ns3/uinteger.h"

using namespace ns3;

/// UEs are on either side of the gNB, and the near one is chosen at random. Each walks back and
/// forth over 20 m, or goes to the other's distance and back.
static NodeContainer
MakePair(double nearM, double farM, bool swap, double speed, Ptr<UniformRandomVariable> random)
{
    const bool nearFirst = random->GetValue() < 0.5;
    NodeContainer ues;
    for (const double side : {1, -1})
    {
        const bool isNear = nearFirst == (side > 0);
        const double x = side * (isNear ? nearM : farM);
        ues.Add(swap ? OcoShuttleNode({x, 0, 1.5}, {side * (nearM + farM) - x, 0, 1.5}, speed, 0.0)
                     : OcoShuttleNode({x, -10, 1.5}, {x, 10, 1.5}, speed, random));
    }
    return ues;
}

static void
Describe(OcoScenario& scenario)
{
    double nearM = 40;
    double farM = 160;
    double rate = 1;
    uint32_t levels = 8;
    uint32_t pairs = 1;
    bool swap = false;
    double residue = 0;
    OcoSettings& settings = scenario.settings;
    settings.regretStride = 16;
    settings.policy = "split-filter";
    settings.frequencyHz = 3.5e9;
    settings.numerology = 1;
    settings.resourceBlocks = 12;
    settings.condition = "nlos";
    settings.txPowerDbm = 30;
    settings.loadMbps = 2;
    OcoOptions& options = scenario.options;
    options.Add("near",
                "The near UE's horizontal distance from the gNB, in metres",
                nearM,
                10,
                5000);
    options.Add("far", "The far UE's horizontal distance from the gNB, in metres", farM, 10, 5000);
    options.Add("rate", "Each UE's rate, in bits per data resource element", rate, 0.05, 2.75);
    options.Add("levels",
                "The number of power splits for each SIC decoding order",
                levels,
                1,
                1024);
    options.Add("pairs",
                "The number of UE pairs; they are scheduled in turn, each with its own learner",
                pairs,
                1,
                32);
    options.Add("swap",
                "Move each UE of a pair to the other's distance and back, so that near and far "
                "change places",
                swap);
    options.Add("residue",
                "The fraction of a cancelled signal's power that remains as residual interference "
                "after SIC",
                residue,
                0,
                1);
    options.Bind("rate", "ns3::OcoNomaProblem::Rate");
    options.Bind("levels", "ns3::OcoNomaProblem::Levels");
    options.Bind("residue", "ns3::OcoPhy::Residue");
    options.Reserve("ns3::OcoNomaProblem::Pair", "each pair has its own problem");
    scenario.Parse();
    const bool divides = settings.PolicyIs("oma") || settings.PolicyIs("best-oma");
    options.Unused({"residue", "levels"}, "no layers are superposed", divides && !settings.regret);
    options.Unused({"levels"},
                   "the split is fixed",
                   settings.PolicyIs("fixed-split") && !settings.regret);
    options.Unused({"near", "far", "swap"},
                   "the ray trace determines the whole channel",
                   settings.IsTraced());
    options.Unused({"ns3::OcoArray::WideBeams"}, "this scenario has no beam search");

    const auto random = scenario.MakeRandom();
    const auto gnb = OcoPlaceNode({0, 0, settings.GetBaseHeightM()});
    NodeContainer ues;
    for (uint32_t pair = 0; pair < pairs; pair++)
    {
        ues.Add(MakePair(nearM, farM, swap, settings.speed, random));
    }

    scenario.radio.SetPhy("Residue", DoubleValue(residue));
    const NetDeviceContainer devices = scenario.radio.Install(gnb, ues);

    for (uint32_t pair = 0; pair < pairs; pair++)
    {
        scenario.Control(devices.Get(0),
                         CreateObjectWithAttributes<OcoNomaProblem>("Pair",
                                                                    UintegerValue(pair),
                                                                    "Rate",
                                                                    DoubleValue(rate),
                                                                    "Levels",
                                                                    UintegerValue(levels)));
    }
    std::vector<bool> losing(ues.GetN());
    scenario.AddShare("outage", [&losing](const OcoDecision& decision, const OcoFeedback& reports) {
        const uint32_t first = decision.layers[0].peer;
        for (const size_t i : {0, 1})
        {
            losing[first + i] = OcoIsInOutage(decision.layers[i], reports[i], losing[first + i]);
        }
        return losing[first] || losing[first + 1];
    });
    double share = 0;
    const auto note = [&share](const OcoDecision& decision) {
        share = decision.layers[0].peer == 0 ? decision.layers[0].share : share;
    };
    DynamicCast<OcoNetDevice>(devices.Get(0))
        ->GetMac()
        ->TraceConnectWithoutContext("Decision", Callback<void, const OcoDecision&>(note));
    scenario.AddColumn("first_share", [&share] { return share; });
    scenario.Run();
}

int
main(int argc, char** argv)
{
    return OcoScenario::Main(
        argc,
        argv,
        "noma",
        "Simulates downlink non-orthogonal multiple access (NOMA) from a gNB to a pair of UEs.\n"
        "In each slot the policy picks the power split and which UE performs SIC, with no CSI:\n"
        "it learns from each UE's ACK bit. The default policy is the learner split-filter; the\n"
        "baselines are oma, fixed-split, best-oma, best-fixed and oracle.",
        Describe);
}
