// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "ns3/oco-ack-probe.h"
#include "ns3/oco-beam-problem.h"
#include "ns3/oco-noma-problem.h"
#include "ns3/oco-power-problem.h"

#include <algorithm>
#include <numeric>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-control");

OCO_TEST(FeedbackComesAfterItsDelayOrIsLost)
{
    for (const uint32_t delay : {0, 1, 7})
    {
        Restart();
        OcoHelper radio;
        radio.SetFeedback("Delay", UintegerValue(delay), "Loss", DoubleValue(0.25));
        const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
        size_t decided = 0;
        double heard = 0;
        bool punctual = true;
        Script::Install(
            cell.Mac(0),
            [&decided](OcoDecision& decision) { decision.arm = decided++; },
            [&](const OcoDecision& decision, const OcoFeedback&) {
                heard++;
                punctual = punctual && decided == decision.arm + 1 + delay;
            });
        RunFor(Seconds(1));
        OCO_CHECK(punctual);
        OCO_CHECK_NEAR(heard / 8000, 0.75, 0.02);
        OCO_CHECK_EQ(cell.Mac(0)->GetCounters().feedbackBits,
                     (1 + 5) * cell.Mac(0)->GetCounters().rounds);
    }
}

OCO_TEST(EveryPolicyMeetsTheSameChannel)
{
    const auto run = [](const std::string& policy, uint64_t number) {
        Restart(number);
        OcoHelper radio = BeamRadio();
        const Cell cell(radio, MovingNode({30, 0, 1.5}, {0, 14, 0}));
        OcoHelper::SetPolicy(cell.devices.Get(0), CreateObject<OcoBeamProblem>(), policy);
        radio.AssignStreams(0);
        RunFor(MilliSeconds(200));
        return cell.Gains(28, 2);
    };
    OCO_CHECK(run("random", 1) == run("oracle", 1));
    OCO_CHECK(run("random", 1) == run("thompson", 1));
    OCO_CHECK(run("random", 1) != run("random", 2));
}

OCO_TEST(TraceSourcesAgreeWithTheCounters)
{
    OcoHelper radio = BeamRadio();
    const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    OcoHelper::SetPolicy(cell.devices.Get(0), CreateObject<OcoBeamProblem>(), "random");
    std::set<std::pair<uint32_t, uint32_t>> pairs;
    double acks = 0;
    double reward = 0;
    double watts = 0;
    OnTrace<uint32_t, uint32_t>(cell.Mac(0), "Beam", [&](uint32_t own, uint32_t peer) {
        pairs.emplace(own, peer);
    });
    OnTrace<uint32_t, bool>(cell.Mac(0), "Ack", [&](uint32_t, bool ack) { acks += ack; });
    OnTrace<double>(cell.Mac(0), "Reward", [&](double value) { reward += value; });
    OnTrace<const std::vector<double>&>(
        cell.Mac(0),
        "Power",
        [&](const std::vector<double>& power) { watts = power.at(0); });
    RunFor(Seconds(1));
    OCO_CHECK_EQ(pairs.size(), 256);
    OCO_CHECK_LT(0.0, acks);
    OCO_CHECK_EQ(acks, static_cast<double>(cell.Mac(0)->GetCounters().acks));
    OCO_CHECK_EQ(reward, acks);
    OCO_CHECK_NEAR(watts, 0.01, 1e-12);
}

OCO_TEST(TheBeamOracleAndMeterAgreeWithAFullSearch)
{
    // From a link on which every pair fails to one on which most succeed.
    for (const double powerDbm : {-15, 0, 10, 40})
    {
        Restart();
        OcoHelper radio = BeamRadio();
        radio.SetPhy("TxPower", DoubleValue(powerDbm));
        const Cell cell(radio, MovingNode({30, -5, 1.5}, {0, 14, 0}));
        const auto problem =
            CreateObjectWithAttributes<OcoBeamProblem>("MeterStride", UintegerValue(1));
        OcoHelper::SetPolicy(cell.devices.Get(0), problem, "oracle");
        const auto meter = OcoHelper::EnableRegret(cell.devices.Get(0));
        OcoAckProbe fullSearch(*problem, *DynamicCast<OcoNetDevice>(cell.devices.Get(0)));
        std::vector<double> leads(256);
        int wrong = 0;
        OnTrace<const OcoDecision&>(cell.Mac(0), "Decision", [&](const OcoDecision& decision) {
            wrong += decision.arm != fullSearch.FindBest();
            for (size_t arm = 0; arm < leads.size(); arm++)
            {
                leads[arm] += fullSearch.Assess(arm).reward - fullSearch.Assess(decision).reward;
            }
        });
        RunFor(MilliSeconds(100));
        meter->Mark();
        OCO_CHECK_EQ(wrong, 0);
        OCO_CHECK_NEAR(meter->GetCurve()[0].fixed,
                       *std::max_element(leads.begin(), leads.end()),
                       1e-9);
        OCO_CHECK_EQ(meter->GetCurve()[0].dynamic, 0);
    }
}

OCO_TEST(TheNomaProbePredictsTheRewardThatPacketsEarn)
{
    for (const std::string policy : {"random", "oma", "oracle"})
    {
        Restart();
        OcoHelper radio;
        radio.SetChannel("Condition",
                         StringValue("nlos"),
                         "ResourceBlocks",
                         UintegerValue(2),
                         "Shadowing",
                         BooleanValue(false));
        radio.SetPhy("TxPower", DoubleValue(32), "Residue", DoubleValue(0.03));
        radio.SetMac("MaxTransmissions", UintegerValue(1));
        const Cell cell(radio,
                        NodeContainer(MovingNode({30, 0, 1.5}, {0, 3, 0}),
                                      MovingNode({0, 80, 1.5}, {3, 0, 0})));
        const auto problem = CreateObject<OcoNomaProblem>();
        OcoHelper::SetPolicy(cell.devices.Get(0), problem, policy);
        OcoAckProbe probe(*problem, *DynamicCast<OcoNetDevice>(cell.devices.Get(0)));
        double predicted = 0;
        OnTrace<const OcoDecision&>(cell.Mac(0), "Decision", [&](const OcoDecision& decision) {
            predicted += probe.Assess(decision).reward;
        });
        RunFor(Seconds(1));
        OCO_CHECK_NEAR(predicted / 8000, 0.5, 0.45);
        OCO_CHECK_NEAR(cell.Mac(0)->GetCounters().reward / 8000, predicted / 8000, 0.01);
    }
}

OCO_TEST(ThePowerMeterAgreesWithAFullRecord)
{
    OcoHelper radio;
    radio.SetChannel("Condition",
                     StringValue("nlos"),
                     "ResourceBlocks",
                     UintegerValue(8),
                     "Shadowing",
                     BooleanValue(false));
    radio.SetPhy("TxPower", DoubleValue(30), "IdealDecoding", BooleanValue(true));
    radio.SetFeedback("SymbolsPerBit", DoubleValue(0));
    const Cell cell(radio, MovingNode({40, 0, 1.5}, {0, 1, 0}));
    OcoHelper::SetPolicy(
        cell.devices.Get(1),
        CreateObjectWithAttributes<OcoPowerProblem>("MeterStride", UintegerValue(1)),
        "random");
    const auto meter = OcoHelper::EnableRegret(cell.devices.Get(1));
    std::vector<double> gains;
    OnTrace<const OcoDecision&, const OcoFeedback&>(
        cell.Mac(1),
        "Outcome",
        [&](const OcoDecision&, const OcoFeedback& feedback) {
            gains.insert(gains.end(), feedback[0].gains.begin(), feedback[0].gains.end());
        });
    constexpr size_t ROUNDS = 20000; // the meter keeps one in 16
    RunFor(MicroSeconds(125 * ROUNDS - 1));
    meter->Mark();
    RunFor(MicroSeconds(2));

    const oco_power_problem objective{8, 1, 4 * M_LN2, 2 / (4 * M_LN2), nullptr, nullptr};
    const auto reward = [&objective](const double* round, const std::vector<double>& power) {
        double rate = 0;
        double value = 0;
        OcoCheck(oco_power_rate(&objective, round, power.data(), &rate));
        OcoCheck(oco_power_reward(&objective, power.data(), rate, &value));
        return value;
    };
    std::vector<double> fixed(8);
    std::vector<double> best(8);
    OcoCheck(oco_power_best_fixed(&objective, gains.data(), ROUNDS, fixed.data()));
    const double earned = cell.Mac(1)->GetCounters().reward;
    oco_regret exact{-earned, -earned, 0};
    for (size_t round = 0; round < ROUNDS; round++)
    {
        OcoCheck(oco_power_optimum(&objective, &gains[8 * round], best.data()));
        exact.fixed += reward(&gains[8 * round], fixed);
        exact.dynamic += reward(&gains[8 * round], best);
    }
    OCO_CHECK_NEAR(meter->GetCurve()[0].dynamic / exact.dynamic, 1, 1e-5);
    OCO_CHECK_NEAR(meter->GetCurve()[0].fixed / exact.fixed, 1, 0.01);
    OCO_CHECK_LT(exact.fixed, 0.97 * exact.dynamic);
}

OCO_TEST(MistakesNameTheirCause)
{
    OcoHelper radio;
    const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    const auto says = [](const std::string& words, const std::function<void()>& action) {
        return ErrorOf(action).contains(words);
    };
    const auto device = cell.devices.Get(0);
    OCO_CHECK(says("mobility model", [&] { radio.Install(CreateObject<Node>(), {}); }));
    OCO_CHECK(says("before the first Install",
                   [&] { radio.SetChannel("Numerology", UintegerValue(1)); }));
    OCO_CHECK(says("at least 2 UEs",
                   [&] { OcoHelper::SetPolicy(device, CreateObject<OcoNomaProblem>(), "ucb"); }));
    OCO_CHECK(says("after SetPolicy", [&] { OcoHelper::EnableRegret(device); }));
    OcoHelper::SetPolicy(device, CreateObject<OcoPowerProblem>(), "oxl");
    OCO_CHECK(says("8 sub-bands do not divide 66", [] { RunFor(Seconds(1)); }));
}

OCO_TEST(DelayQuantilesAreWithinHalfAPercent)
{
    OcoDelays delays;
    for (int microseconds = 1; microseconds <= 100000; microseconds++)
    {
        delays.Add(MicroSeconds(microseconds));
    }
    OCO_CHECK_NEAR(delays.GetMeanMs({}), 50.0005, 1e-9);
    for (const double share : {0.001, 0.5, 0.99})
    {
        OCO_CHECK_NEAR(delays.GetQuantileMs(share) / (100 * share), 1, 0.005);
    }
}

} // namespace
