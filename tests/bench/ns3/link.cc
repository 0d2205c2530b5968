// SPDX-License-Identifier: GPL-2.0-only

// Times parts of a slot from inside ns-3, and prints a line of JSON for each.

#include "channel/oco-link.h"
#include "ns3/ocolearn-module.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <ctime>
#include <iostream>

using namespace ns3;

static double
TimeEach(size_t count, const std::function<void()>& all)
{
    const std::clock_t start = std::clock();
    all();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / static_cast<double>(count);
}

static void
Print(const std::string& name, const char* baseline, double ours, double theirs)
{
    std::cout << R"({"case": ")" << name << R"(", "baseline": ")" << baseline << R"(", "ours": )"
              << ours << R"(, "theirs": )" << theirs << "}\n";
}

static Ptr<OcoNetDevice>
MakeCell(OcoHelper& radio, uint32_t userSide)
{
    radio.SetBaseArray("Rows", UintegerValue(8), "Columns", UintegerValue(8));
    radio.SetTerminalArray("Rows", UintegerValue(userSide), "Columns", UintegerValue(userSide));
    const auto user =
        OcoShuttleNode({30, -10, 1.5}, {30, 10, 1.5}, 1.5, CreateObject<UniformRandomVariable>());
    return DynamicCast<OcoNetDevice>(radio.Install(OcoPlaceNode({0, 0, 10}), user).Get(0));
}

/// Every pair on every resource block, once in each slot of a moving user.
static double
TimeAllPairs(const char* model, const char* condition, size_t slots)
{
    OcoHelper radio;
    radio.SetChannel("Model", StringValue(model), "Condition", StringValue(condition));
    const auto base = MakeCell(radio, 2);
    radio.AssignStreams(0);
    const auto channel = radio.GetChannel();
    const auto readAll = [&] {
        Simulator::Stop(channel->GetCarrier().GetSlot());
        Simulator::Run();
        OcoLink& link = channel->GetLink(*base->GetPhy(), *base->GetPeer(0)->GetPhy());
        for (uint32_t pair = 0; pair < 256; pair++)
        {
            link.GetGains(pair);
        }
    };
    readAll();
    const double each = TimeEach(slots, [&] {
        for (size_t slot = 0; slot < slots; slot++)
        {
            readAll();
        }
    });
    Simulator::Destroy();
    return each;
}

/// A controller's choice and feedback on 64 beams, and a whole slot under that controller.
static void
TimeDecision(const std::string& spec)
{
    constexpr size_t ROUNDS = 400000;
    OcoHelper radio;
    const auto base = MakeCell(radio, 1);
    const auto problem = CreateObject<OcoBeamProblem>();
    OcoHelper::SetPolicy(base, problem, spec);
    radio.AssignStreams(0);
    const OcoTraffic traffic("saturated", 0, {base});
    Simulator::Stop(radio.GetChannel()->GetCarrier().GetSlot() * ROUNDS);
    const double slot = TimeEach(ROUNDS, Simulator::Run);

    const auto controller = CreateObject<OcoLearnerController>(problem, spec);
    OcoDecision decision;
    OcoFeedback feedback(1);
    const double each = TimeEach(ROUNDS, [&] {
        for (size_t round = 0; round < ROUNDS; round++)
        {
            decision.Reset(0);
            controller->Decide(decision);
            feedback[0].ack = decision.arm % 16 == 5;
            controller->Learn(decision, feedback);
        }
    });
    Print("A decision by `" + spec + "`, 64 arms", "its slot", each, slot);
    Simulator::Destroy();
}

int
main()
{
    for (const char* condition : {"los", "nlos"})
    {
        Print(std::string("The gains of 256 beam pairs, ") + condition,
              "stock",
              TimeAllPairs("rays", condition, 4000),
              TimeAllPairs("stock", condition, 40));
    }
    TimeDecision("ucb");
    TimeDecision("exp3");
}
