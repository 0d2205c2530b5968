// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "ns3/oco-agent.h"
#include "ns3/oco-policy.h"

#include <algorithm>
#include <set>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-agent");

Ptr<OcoAgent>
MakeAgent(const std::string& policy, size_t arms, const OcoTask& task = {})
{
    auto agent = CreateObjectWithAttributes<OcoAgent>("Policy", StringValue(policy));
    agent->SetArms(arms, task);
    return agent;
}

/// Its next choices, where only arm 3 is rewarded.
std::vector<size_t>
Play(Ptr<OcoAgent> agent, int rounds)
{
    std::vector<size_t> arms;
    for (int round = 0; round < rounds; round++)
    {
        const OcoChoice& choice = agent->Choose();
        arms.push_back(choice.arm);
        agent->Observe(choice.ticket, choice.arm == 3 ? 1 : 0);
    }
    return arms;
}

/// A learner that shows what its requests hold: it plays the time in seconds plus its context.
const oco_algorithm g_echo{.name = "echo",
                           .summary = "Its request",
                           .options = nullptr,
                           .domains = OCO_DOMAINS_FINITE,
                           .feedback = OCO_FEEDBACK_REWARD,
                           .bounded = false,
                           .size = 1,
                           .create = nullptr,
                           .derive = nullptr,
                           .choose =
                               [](void*, oco_rng*, oco_round* round, double*) {
                                   round->arm = std::lround(round->request->time_s +
                                                            round->request->context[1]);
                               },
                           .observe_reward = nullptr,
                           .observe_gradient = nullptr,
                           .observe_report = nullptr,
                           .requests = OCO_REQUEST_TIME | OCO_REQUEST_CONTEXT,
                           .needs = OCO_REQUEST_CONTEXT,
                           .reports = nullptr,
                           .regret_bound = nullptr};

OCO_TEST(TheStreamAndTheRunFixItsChoices)
{
    const auto play = [](int64_t stream, uint64_t run, bool assignsFirst) {
        Restart(run);
        const auto agent = CreateObjectWithAttributes<OcoAgent>("Policy", StringValue("random"));
        agent->AssignStreams(assignsFirst ? stream : 99);
        agent->SetArms(100);
        if (!assignsFirst)
        {
            agent->AssignStreams(stream);
        }
        return Play(agent, 20);
    };
    OCO_CHECK(play(5, 1, true) == play(5, 1, false));
    OCO_CHECK(play(5, 1, true) != play(6, 1, true));
    OCO_CHECK(play(5, 1, true) != play(5, 2, true));
}

OCO_TEST(ARequestCarriesTheTimeAndTheContext)
{
    OcoCheck(oco_algorithm_register(&g_echo));
    const auto agent = MakeAgent("echo", 100, {.contextLength = 2});
    RunFor(Seconds(7));
    OCO_CHECK_EQ(agent->Choose({.context = {0, 30}}).arm, 37U);
    OCO_CHECK(ErrorOf([&] { agent->Choose(); }).contains("context has 0 numbers"));
    OCO_CHECK(ErrorOf([] { MakeAgent("echo", 100); }).contains("context"));
}

OCO_TEST(ItPicksTheBestOfTheAvailableArms)
{
    const auto agent = MakeAgent("thompson", 6, {.availability = true, .picks = 2});
    agent->AssignStreams(1);
    const auto random = MakeRandom(2);
    int best = 0;
    for (int round = 0; round < 2000; round++)
    {
        OcoRequest request{.available = std::vector<bool>(6, true)};
        const size_t away = 3 + round % 3;
        request.available[away] = false;
        std::set<size_t> arms;
        for (const OcoChoice& choice : agent->ChooseSeveral(2, request))
        {
            arms.insert(choice.arm);
            agent->Observe(choice.ticket,
                           random->GetValue() < (choice.arm >= 3 ? 0.8 : 0.2) ? 1 : 0);
        }
        OCO_CHECK(arms.size() == 2 && !arms.contains(away));
        best += *arms.begin() >= 3 ? 1 : 0;
    }
    OCO_CHECK_LT(1950, best);
}

OCO_TEST(ItClimbsAGradient)
{
    const auto agent = CreateObjectWithAttributes<OcoAgent>("Policy", StringValue("ogd"));
    agent->SetDomain(OcoMake<oco_domain>(oco_domain_ball, 2, 1).get(),
                     {.feedback = OCO_FEEDBACK_GRADIENT});
    int traced = 0;
    OnTrace<oco_ticket, std::span<const double>>(agent, "Gradient", [&](auto...) { traced++; });
    for (int round = 0; round < 500; round++)
    {
        const OcoChoice& choice = agent->Choose();
        agent->ObserveGradient(choice.ticket,
                               std::array{0.3 - choice.point[0], -0.4 - choice.point[1]});
    }
    OCO_CHECK_NEAR(agent->Choose().point[0], 0.3, 1e-3);
    OCO_CHECK_NEAR(agent->Choose().point[1], -0.4, 1e-3);
    OCO_CHECK_EQ(traced, 500);
}

OCO_TEST(ThePeriodicFormRewardsEachChoiceUntilItStops)
{
    std::vector<OcoChoice> applied;
    std::vector<oco_ticket> rewarded;
    {
        const auto agent = MakeAgent("random", 10);
        OnTrace<oco_ticket, double>(agent, "Reward", [&](oco_ticket ticket, double reward) {
            rewarded.push_back(ticket);
            OCO_CHECK_EQ(ticket, applied.back().ticket);
            OCO_CHECK_EQ(reward, static_cast<double>(applied.back().arm));
        });
        agent->Start(
            Seconds(1),
            [&, agent](const OcoChoice& choice) {
                OCO_CHECK_EQ(Simulator::Now(), Seconds(static_cast<double>(applied.size())));
                applied.push_back(choice);
                applied.size() == 5 ? agent->Stop() : void();
            },
            [&] {
                return applied.size() == 2 ? std::nullopt
                                           : std::optional<double>(applied.back().arm);
            });
    }
    RunFor(Seconds(20));
    OCO_CHECK_EQ(applied.size(), 5U);
    OCO_CHECK(rewarded == std::vector<oco_ticket>({1, 3, 4}));
}

OCO_TEST(AWarmStartKeepsWhatWasLearnt)
{
    const std::string path = CreateTempDirFilename("agent.oco");
    const auto trained = MakeAgent("klucb", 50);
    Play(trained, 500);
    trained->Save(path);
    const auto warm = MakeAgent("klucb", 50);
    warm->WarmStart(path);
    OCO_CHECK_LT(45, std::ranges::count(Play(warm, 50), 3));
    OCO_CHECK_EQ(std::ranges::count(Play(MakeAgent("klucb", 50), 50), 3), 1);
    OCO_CHECK(ErrorOf([&] { MakeAgent("ucb", 50)->WarmStart(path); }).contains("klucb"));
    OCO_CHECK(ErrorOf([&] { MakeAgent("klucb", 51)->WarmStart(path); }).contains("51"));
}

OCO_TEST(MistakesNameTheirCause)
{
    const auto agent = MakeAgent("ucb", 3);
    const std::vector<std::pair<std::string, std::function<void()>>> cases{
        {"SetArms or SetDomain first", [] { CreateObject<OcoAgent>()->Choose(); }},
        {"own Choice trace",
         [] {
             const auto nested = MakeAgent("ucb", 3);
             OnTrace<const OcoChoice&>(nested, "Choice", [raw = PeekPointer(nested)](auto&) {
                 raw->Choose();
             });
             nested->Choose();
         }},
        {"cannot read", [&] { agent->WarmStart("."); }},
        {"policy 'ucb' at 0 s",
         [] {
             MakeAgent("ucb", 2, {.availability = true})->Choose({.available = {false, false}});
         }},
        {"only once", [&] { agent->SetArms(4); }},
        {"must be set before", [&] { agent->SetAttribute("Policy", StringValue("exp3")); }},
        {"availability is false", [&] { agent->Choose({.available = {true, true, false}}); }},
        {"availability of 1 arms",
         [] { MakeAgent("ucb", 3, {.availability = true})->Choose({.available = {true}}); }},
        {"allows 1 to 1", [&] { agent->ChooseSeveral(2); }},
        {"ticket 9", [&] { agent->Observe(9, 1); }},
        {"positive period", [&] { agent->Start(Time(0), [](auto&) {}, [] { return 0; }); }},
        {"every arm's reward", [] { MakeAgent("hedge", 3); }},
        {"report", [] { MakeAgent("rate-filter", 3, {.reports = {{OCO_REPORT_ACK_PAIR, 2}}}); }}};
    for (const auto& [words, action] : cases)
    {
        const std::string message = ErrorOf(action);
        OCO_CHECK_THAT(message, words, [](auto& text, auto& part) { return text.contains(part); });
    }
}

OCO_TEST(APolicyIsABaselineOrElseALearner)
{
    OcoBaseline::Values given;
    const std::vector<OcoBaseline> baselines{
        {"mine", {{"a", 1, 0, 5}, {"b", 2, 0, 5}}, [&](auto& values) { given = values; }}};
    const auto install = [&](const std::string& policy) {
        return ErrorOf([&] { OcoInstallPolicy(policy, baselines, [&] { MakeAgent(policy, 2); }); });
    };
    OCO_CHECK_EQ(install(" Mine : B = 4 "), "");
    OCO_CHECK(given == OcoBaseline::Values({1, 4}));
    OCO_CHECK_EQ(install("ucb"), "");
    OCO_CHECK(install("mine:a=6").contains("[0, 5]"));
    OCO_CHECK(install("min").ends_with("(the baselines here: mine)"));
}

} // namespace
