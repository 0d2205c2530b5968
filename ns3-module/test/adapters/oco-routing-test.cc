// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "ns3/error-model.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/oco-path-flow.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/pointer.h"

#include <ranges>
#include <set>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-routing");

using Path = OcoPathSet::Path;
using Nodes = std::vector<uint32_t>;

constexpr double BITS_PER_S = 1e6;
constexpr double FRAME_S = 8 * (64 + 30) / BITS_PER_S; ///< Of a packet of the default size.
constexpr double TIMEOUT_S = 0.1;

struct Wire
{
    uint32_t a;
    uint32_t b;
    double delayS;
};

/// From node 0 to node 3, it takes 10 ms by way of node 1, and 50 ms by way of node 2.
const std::vector<Wire> DIAMOND{{0, 1, 0.004}, {1, 3, 0.006}, {0, 2, 0.045}, {2, 3, 0.005}};
const std::vector<Wire> LINE{{0, 1, 0.004}, {1, 2, 0.006}};

/// The paths from the first node to the last.
struct Network
{
    Network(uint32_t count, const std::vector<Wire>& wires)
    {
        Restart();
        nodes.Create(count);
        InternetStackHelper stack;
        stack.SetIpv6StackInstall(false);
        stack.Install(nodes);
        Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.0");
        PointToPointHelper helper;
        helper.SetDeviceAttribute("DataRate", DataRateValue(static_cast<uint64_t>(BITS_PER_S)));
        for (const auto& [a, b, delayS] : wires)
        {
            helper.SetChannelAttribute("Delay", TimeValue(Seconds(delayS)));
            links.push_back(helper.Install(nodes.Get(a), nodes.Get(b)));
            addresses.Assign(links.back());
            addresses.NewNetwork();
        }
        paths = std::make_shared<OcoPathSet>(nodes.Get(0), nodes.Get(count - 1));
    }

    /// The policy is a learner's spec, or a rule.
    template <typename Policy>
    Ptr<OcoPathFlow> AddFlow(const Policy& policy, uint32_t burst = 1) const
    {
        const auto flow = CreateObject<OcoPathFlow>();
        flow->SetAttribute("Interval", TimeValue(MilliSeconds(10)));
        flow->SetAttribute("Timeout", TimeValue(Seconds(TIMEOUT_S)));
        flow->SetAttribute("Burst", UintegerValue(burst));
        flow->Install(paths, policy);
        flow->AssignFlowStreams(1);
        return flow;
    }

    /// One end of a link loses these of the packets that reach it, counted from 0.
    void Lose(size_t link, uint32_t end, const std::list<uint32_t>& packets) const
    {
        const auto errors = CreateObject<ReceiveListErrorModel>();
        errors->SetList(packets);
        links[link].Get(end)->SetAttribute("ReceiveErrorModel", PointerValue(errors));
    }

    Nodes ToNodes(const Path& path) const
    {
        Nodes visited{0};
        for (size_t e = 0; e < path.size(); e++)
        {
            if (path[e] > 0)
            {
                visited.push_back(paths->GetEdges()[e].to->GetNode()->GetId());
            }
        }
        return visited;
    }

    /// Runs the flow on the diamond. Returns the fraction of its bursts that went by node 1.
    double RunDiamond(Ptr<OcoPathFlow> flow, double seconds) const
    {
        std::vector<Nodes> taken;
        const Callback<void, const Path&> note(
            [&](const Path& path) { taken.push_back(ToNodes(path)); });
        flow->TraceConnectWithoutContext("Path", note);
        RunFor(Seconds(seconds));
        flow->TraceDisconnectWithoutContext("Path", note);
        return static_cast<double>(std::ranges::count(taken, Nodes{0, 1, 3})) /
               static_cast<double>(taken.size());
    }

    NodeContainer nodes;
    std::vector<NetDeviceContainer> links;
    std::shared_ptr<OcoPathSet> paths;
};

/// A chain through all the nodes, with random shortcuts. No two ways have the same delay.
std::vector<Wire>
DrawWires(uint32_t count, int64_t stream)
{
    const auto random = MakeRandom(stream);
    std::vector<Wire> wires;
    for (uint32_t a = 0; a < count; a++)
    {
        for (uint32_t b = a + 1; b < count; b++)
        {
            if (b == a + 1 || random->GetValue() < 0.6)
            {
                wires.push_back({a, b, 1e-3 * (b - a) * random->GetValue(1, 2)});
            }
        }
    }
    return wires;
}

/// By brute force, every way to the last node that gets nearer at each hop, with its delay.
std::map<Nodes, double>
ListWays(uint32_t count, const std::vector<Wire>& wires)
{
    std::map<Nodes, double> all;
    const auto walk = [&](this const auto& self, Nodes way, double soFarS) -> void {
        const uint32_t here = way.back();
        if (here == count - 1)
        {
            all[way] = soFarS;
            return;
        }
        for (const auto& [a, b, delayS] : wires)
        {
            const uint32_t next = a == here ? b : a;
            if ((a == here || b == here) && std::ranges::count(way, next) == 0)
            {
                way.push_back(next);
                self(way, soFarS + delayS);
                way.pop_back();
            }
        }
    };
    std::vector<double> leastS(count, 1);
    for (uint32_t node = 0; node < count; node++)
    {
        walk({node}, 0);
    }
    for (const auto& [way, delayS] : all)
    {
        leastS[way[0]] = std::min(leastS[way[0]], delayS);
    }
    const auto strays = [&](uint32_t from, uint32_t to) { return leastS[to] > leastS[from]; };
    std::erase_if(all, [&](const auto& entry) {
        const Nodes& way = entry.first;
        return way[0] != 0 || std::ranges::adjacent_find(way, strays) != way.end();
    });
    return all;
}

/// What the flow's learner is told, for each burst that it is told of.
void
WatchLearner(Ptr<OcoPathFlow> flow, std::map<size_t, double>& observed)
{
    const auto bursts = std::make_shared<std::map<oco_ticket, size_t>>();
    OnTrace<const OcoChoice&>(flow->GetAgent(), "Choice", [bursts](const OcoChoice& choice) {
        bursts->emplace(choice.ticket, bursts->size());
    });
    OnTrace<oco_ticket, double>(flow->GetAgent(),
                                "Reward",
                                [bursts, &observed](oco_ticket ticket, double reward) {
                                    observed[bursts->at(ticket)] = reward;
                                });
}

OCO_TEST(ThePathsAreThoseThatBruteForceFinds)
{
    size_t most = 0;
    for (int64_t stream = 0; stream < 10; stream++)
    {
        const std::vector<Wire> wires = DrawWires(7, stream);
        const std::map<Nodes, double> ways = ListWays(7, wires);
        const Network network(7, wires);
        const OcoPathSet& paths = *network.paths;
        most = std::max(most, ways.size());
        OCO_CHECK_EQ(paths.CountPaths(), static_cast<double>(ways.size()));

        std::set<double> propagationS;
        std::set<double> deliveryS;
        for (const auto& [way, delayS] : ways)
        {
            propagationS.insert(delayS);
            deliveryS.insert(delayS + static_cast<double>(way.size() - 1) * 800 / BITS_PER_S);
            // With a reward only on its own links, each way must come out as the best.
            std::vector<double> rewards;
            for (const OcoPathSet::Edge& edge : paths.GetEdges())
            {
                const Nodes hop{edge.forth.node, edge.back.node};
                rewards.push_back(std::ranges::search(way, hop).empty() ? -1 : 1);
            }
            OCO_CHECK(network.ToNodes(paths.FindBest(rewards)) == way);
        }
        OCO_CHECK_NEAR(paths.GetLeastDelay().GetSeconds(), *propagationS.begin(), 1e-8);
        OCO_CHECK_NEAR(paths.GetLongestDelay(100, 50).GetSeconds(),
                       *deliveryS.rbegin() + 400 / BITS_PER_S,
                       1e-8);
    }
    OCO_CHECK_LT(10U, most);
}

OCO_TEST(APacketFollowsItsPathAndItsAcknowledgementRetracesIt)
{
    const Network network(7, DrawWires(7, 1));
    const auto flow = network.AddFlow("random");
    flow->SetAttribute("Interval", TimeValue(MilliSeconds(50))); // longer than any round trip
    std::vector<Nodes> chosen;
    std::vector<Nodes> travelled;
    OnTrace<const Path&>(flow, "Path", [&](const Path& path) {
        Nodes& way = chosen.emplace_back(network.ToNodes(path));
        way.append_range(Nodes(way.rbegin() + 1, way.rend()));
        travelled.push_back({0});
    });
    for (const NetDeviceContainer& link : network.links)
    {
        for (const auto& device : {link.Get(0), link.Get(1)})
        {
            const uint32_t node = device->GetNode()->GetId();
            OnTrace<Ptr<const Packet>>(device, "MacRx", [&, node](Ptr<const Packet>) {
                travelled.back().push_back(node);
            });
        }
    }
    RunFor(Seconds(9.999));
    OCO_CHECK(travelled == chosen);
    const size_t distinct = std::set(chosen.begin(), chosen.end()).size();
    OCO_CHECK_EQ(static_cast<double>(distinct), network.paths->CountPaths());
    OCO_CHECK_LT(3U, distinct);
}

OCO_TEST(ARewardIsThatOfTheStoreAndForwardDelay)
{
    for (const uint32_t burst : {1, 4})
    {
        // Packet k of a burst waits for k others at the first hop, and for none after that.
        const double expected = 1 - (0.01 + (2 + (burst - 1) / 2.0) * FRAME_S) / TIMEOUT_S;
        const auto flow = Network(3, LINE).AddFlow("random", burst);
        std::map<size_t, double> observed;
        WatchLearner(flow, observed);
        uint64_t outcomes = 0;
        OnTrace<uint64_t, double>(flow, "Outcome", [&](uint64_t number, double reward) {
            OCO_CHECK_EQ(number, outcomes++);
            OCO_CHECK_NEAR(reward, expected, 1e-7);
        });
        RunFor(Seconds(0.2));
        OCO_CHECK_EQ(outcomes, 19U);
        OCO_CHECK_EQ(observed.size(), 18U);
        for (const auto& [number, reward] : observed)
        {
            OCO_CHECK_NEAR(reward, expected, 1e-6);
        }
    }
}

OCO_TEST(APacketThatIsLaterThanTheTimeoutEarnsNothing)
{
    const auto flow = Network(2, {{0, 1, 1.1 * TIMEOUT_S}}).AddFlow("random");
    std::map<size_t, double> observed;
    WatchLearner(flow, observed);
    size_t arrivals = 0;
    OnTrace<Ptr<const Packet>>(flow, "Rx", [&](Ptr<const Packet>) { arrivals++; });
    RunFor(Seconds(0.5));
    OCO_CHECK_EQ(arrivals, 39U);
    OCO_CHECK_LT(10U, observed.size());
    OCO_CHECK(std::ranges::all_of(observed, [](auto& entry) { return entry.second == 0; }));
}

OCO_TEST(ALostPacketEarnsNothingAndALostReportTeachesNothing)
{
    const Network network(3, LINE);
    const auto flow = network.AddFlow("random");
    // Each acknowledgement repeats the two before it, so only three lost in a row lose a report.
    network.Lose(0, 0, {5, 6, 20, 21, 22});
    network.Lose(1, 1, {60, 61});
    std::map<size_t, double> observed;
    WatchLearner(flow, observed);
    std::map<size_t, double> earned;
    OnTrace<uint64_t, double>(flow, "Outcome", [&](uint64_t number, double reward) {
        earned[number] = reward;
    });
    RunFor(Seconds(1));
    for (size_t burst = 0; burst < 80; burst++)
    {
        const double expected = burst == 60 || burst == 61 ? 0 : 0.9 - 2 * FRAME_S / TIMEOUT_S;
        OCO_CHECK_NEAR(earned.at(burst), expected, 1e-7);
        OCO_CHECK_EQ(observed.contains(burst), burst != 20);
        OCO_CHECK_NEAR(observed.emplace(burst, expected).first->second, expected, 1e-6);
    }
}

OCO_TEST(AfterALongSilenceTheLearnerHearsOfNoMoreLossesThanThereWere)
{
    // The source gives up on some reports before any count reaches it, and takes them for lost
    // packets. It makes up for that at the next real losses.
    const Network network(3, LINE);
    network.Lose(0, 0, {20, 21, 22, 23, 24, 25});
    network.Lose(1, 1, {50, 55, 60, 65, 70});
    std::map<size_t, double> observed;
    WatchLearner(network.AddFlow("random"), observed);
    RunFor(Seconds(1));
    OCO_CHECK_EQ(std::ranges::count(observed | std::views::values, 0.0), 5);
}

OCO_TEST(ALearnerLeavesAFailedPathThatARuleKeeps)
{
    const auto play = [this](const auto& policy) {
        const Network network(4, DIAMOND);
        const auto flow = network.AddFlow(policy);
        RunFor(Seconds(1));
        OCO_CHECK_LT(0.9, network.RunDiamond(flow, 1));
        network.nodes.Get(1)->GetObject<Ipv4>()->SetDown(2);
        RunFor(Seconds(2));
        return std::pair(network.RunDiamond(flow, 1), flow->GetAgent() != nullptr);
    };
    const auto [failed, hasAgent] = play("lints:discount=0.98");
    OCO_CHECK(hasAgent);
    OCO_CHECK_LT(failed, 0.2);

    const Path fast = Network(4, DIAMOND).paths->FindBest({1, 0, 0, 0});
    OCO_CHECK(play(std::function([&](Path& path) { path = fast; })) == std::pair(1.0, false));
}

OCO_TEST(AFlowStartsFromAnotherFlowsCheckpoint)
{
    const std::string file = CreateTempDirFilename("flow.oco");
    const auto getFirstShare = [&](bool isWarm) {
        const Network network(4, DIAMOND);
        const auto flow = network.AddFlow("exp2");
        if (isWarm)
        {
            flow->GetAgent()->WarmStart(file);
        }
        const double share = network.RunDiamond(flow, 0.2);
        RunFor(Seconds(5));
        flow->GetAgent()->Save(file);
        return share;
    };
    OCO_CHECK_LT(getFirstShare(false), 0.75);
    OCO_CHECK_LT(0.85, getFirstShare(true));

    const auto other = Network(4, DIAMOND).AddFlow("lints");
    OCO_CHECK(ErrorOf([&] { other->GetAgent()->WarmStart(file); }).contains("exp2"));
}

OCO_TEST(WhatCannotRouteIsRefused)
{
    for (const std::string policy : {"ucb", "rate-filter", "oxl"})
    {
        OCO_CHECK(ErrorOf([&] { Network(3, LINE).AddFlow(policy); }).contains(policy));
    }
    OCO_CHECK(ErrorOf([] { Network(4, LINE); }).contains("links connect"));
    OCO_CHECK(ErrorOf([] { OcoPathRouting::Install(CreateObject<Node>()); }).contains("Internet"));
}

} // namespace
