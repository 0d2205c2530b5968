// SPDX-License-Identifier: GPL-2.0-only

// The oracle and the meter, on problems that a user might write.

#include "oco-test.h"

#include "ns3/oco-ack-probe.h"

#include <algorithm>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-oracle");

struct Own : OcoAckProblem
{
    using Applier = std::function<void(OcoDecision&)>;
    using Scorer = std::function<double(const OcoDecision&, const OcoFeedback&)>;

    Own(size_t count, Applier applier, Scorer scorer = {})
        : arms(count),
          apply(std::move(applier)),
          score(std::move(scorer))
    {
    }

    void Fit(const OcoNetDevice&) override
    {
    }

    OcoOwned<oco_domain> MakeDomain() const override
    {
        return arms > 0 ? OcoMake<oco_domain>(oco_domain_arms, arms)
                        : OcoMake<oco_domain>(oco_domain_budget, size_t{2}, 1.0);
    }

    void Apply(OcoDecision& decision) const override
    {
        apply(decision);
    }

    double GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const override
    {
        return score ? score(decision, feedback) : OcoAckProblem::GetReward(decision, feedback);
    }

    size_t arms;
    Applier apply;
    Scorer score;
};

OcoHelper
MakeRadio(double powerDbm, uint32_t transmissions)
{
    Restart();
    OcoHelper radio;
    radio.SetChannel("ResourceBlocks", UintegerValue(8), "Shadowing", BooleanValue(false));
    radio.SetPhy("TxPower", DoubleValue(powerDbm));
    radio.SetMac("MaxTransmissions", UintegerValue(transmissions));
    return radio;
}

void
TakeOneBand(OcoDecision& decision)
{
    decision.power.assign(4, 0);
    decision.power[decision.arm] = 1;
    decision.layers[0].mcs = 10;
}

/// Each arm is 3 dB weaker than the last.
void
TakePowerLevel(OcoDecision& decision)
{
    decision.power = {std::ldexp(1, -static_cast<int>(decision.arm))};
    decision.layers[0].mcs = 10;
}

struct Earnings
{
    double reward{0}; ///< For each round, as the regret is.
    double dynamicRegret{0};
};

/// One cell for each place, with a gNB a metre from the last and a UE that sends.
Earnings
RunUplinks(OcoHelper radio,
           const std::vector<Vector>& places,
           Ptr<Own> problem,
           const std::string& policy)
{
    std::vector<Ptr<OcoNetDevice>> senders;
    std::vector<Ptr<OcoRegretMeter>> meters;
    for (const Vector& place : places)
    {
        const auto gnb = OcoPlaceNode({0, static_cast<double>(senders.size()), 10});
        senders.push_back(
            DynamicCast<OcoNetDevice>(radio.Install(gnb, OcoPlaceNode(place)).Get(1)));
        OcoHelper::SetPolicy(senders.back(), problem, policy);
        meters.push_back(OcoHelper::EnableRegret(senders.back()));
    }
    radio.AssignStreams(0);
    RunFor(MicroSeconds(125 * 400 + 1));
    Earnings result;
    const auto rounds = static_cast<double>(400 * places.size());
    for (size_t i = 0; i < places.size(); i++)
    {
        meters[i]->Mark();
        result.reward += senders[i]->GetMac()->GetCounters().reward / rounds;
        result.dynamicRegret += meters[i]->GetCurve()[0].dynamic / rounds;
    }
    return result;
}

OCO_TEST(TheProbePredictsTheBlocksThatHarqDelivers)
{
    double least = 1;
    double partly = 0;
    for (const double loss : {0.0, 0.3})
    {
        for (int powerDbm = -6; powerDbm < 18; powerDbm += 2)
        {
            OcoHelper radio = MakeRadio(powerDbm, 4);
            radio.SetFeedback("Loss", DoubleValue(loss));
            const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
            const auto problem = CreateObject<Own>(1, [](OcoDecision& decision) {
                decision.power = {0.7, 0, 0.3, 0};
                decision.layers[0].mcs = 16;
            });
            OcoHelper::SetPolicy(cell.devices.Get(1), problem, "random");
            cell.Mac(1)->Saturate(1); // so that every block has the same number of packets
            OcoAckProbe probe(*problem, *DynamicCast<OcoNetDevice>(cell.devices.Get(1)));
            double predicted = 0;
            double perBlock = 0;
            OnTrace<const OcoDecision&>(cell.Mac(1), "Decision", [&](const OcoDecision& decision) {
                predicted = probe.Assess(decision).reward;
                perBlock = (decision.GetFormat(Lte(), decision.layers[0], 16, 4).bytes - 5.0) / 18;
            });
            RunFor(Seconds(0.5));
            // Packets cut in two pay a second header, so this counts up to 3 bytes a block short.
            const auto packets = static_cast<double>(cell.Mac(1)->GetCounters().packetsReceived);
            OCO_CHECK_NEAR(packets / perBlock / 4000, predicted, 0.04);
            least = std::min(least, predicted);
            partly += predicted > 0.2 && predicted < 0.6 ? 1 : 0;
        }
    }
    OCO_CHECK_EQ(least, 0);
    OCO_CHECK_LT(3, partly);
}

OCO_TEST(OraclesOnSubBandsKeepApart)
{
    const std::vector<Vector> places{{30, 0, 1.5}, {0, 32, 1.5}, {-30, 0, 1.5}, {0, -28, 1.5}};
    const auto run = [&](const std::string& policy) {
        OcoHelper radio = MakeRadio(20, 1);
        return RunUplinks(radio, places, CreateObject<Own>(4, TakeOneBand), policy);
    };
    const Earnings best = run("oracle");
    const Earnings probability = run("random");
    OCO_CHECK_NEAR(best.reward, 1, 0.01);
    OCO_CHECK_NEAR(best.dynamicRegret, 0, 1e-6);
    // Of four UEs on four sub-bands, one always has a free sub-band to move to.
    OCO_CHECK_NEAR(probability.dynamicRegret, 1 - probability.reward, 0.06);
    OCO_CHECK_LT(probability.reward, 0.7);
}

OCO_TEST(TheOracleFollowsAProblemsOwnReward)
{
    const auto thrifty = [](const OcoDecision& decision, const OcoFeedback& feedback) {
        return feedback[0].ack ? 1 - decision.power[0] / 2 : 0;
    };
    const auto byRate = [](const OcoDecision& decision, const OcoFeedback& feedback) {
        return std::max(0.0, feedback[0].rate / 4 - decision.power[0]);
    };
    const auto measured = [](OcoDecision& decision) {
        TakePowerLevel(decision);
        decision.measurement = OcoMeasurement::RATE;
    };
    for (const Own::Scorer& score : {Own::Scorer(thrifty), Own::Scorer(byRate)})
    {
        const auto run = [&](const std::string& policy) {
            OcoHelper radio = MakeRadio(22, 1);
            return RunUplinks(radio, {{30, 0, 1.5}}, CreateObject<Own>(8, measured, score), policy);
        };
        const double best = run("oracle").reward;
        std::vector<double> rewards;
        for (int arm = 0; arm < 8; arm++)
        {
            const Earnings fixed = run("fixed:arm=" + std::to_string(arm));
            rewards.push_back(fixed.reward);
            OCO_CHECK_NEAR(fixed.dynamicRegret, best - fixed.reward, 0.06);
        }
        OCO_CHECK_NEAR(best, *std::max_element(rewards.begin(), rewards.end()), 0.01);
        OCO_CHECK_LT(std::max(rewards.front(), rewards.back()), best - 0.05);
    }
}

OCO_TEST(AnOracleSparesARivalAtNoCostToItself)
{
    // Both gNBs hear the near UE far better, so both UEs succeed only if it backs off.
    const auto robust = [](OcoDecision& decision) {
        TakePowerLevel(decision);
        decision.layers[0].mcs = 0;
    };
    const auto run = [&](const std::string& policy) {
        OcoHelper radio = MakeRadio(40, 1);
        return RunUplinks(radio,
                          {{12, 0, 1.5}, {-150, 0, 1.5}},
                          CreateObject<Own>(12, robust),
                          policy)
            .reward;
    };
    OCO_CHECK_NEAR(run("fixed:arm=0"), 0.5, 0.01);
    OCO_CHECK_NEAR(run("oracle"), 1, 0.01);
}

OCO_TEST(OneProblemForAllPeersIsJudgedOnEachOnesTurn)
{
    OcoHelper radio = MakeRadio(25, 1);
    const Cell cell(radio, NodeContainer(OcoPlaceNode({15, 0, 1.5}), OcoPlaceNode({120, 0, 1.5})));
    const auto byMcs = [](const OcoDecision& decision, const OcoFeedback& feedback) {
        return feedback[0].ack ? Lte().GetEfficiency(decision.arm) / 6 : 0;
    };
    const auto takeMcs = [](OcoDecision& decision) { decision.layers[0].mcs = decision.arm; };
    OcoHelper::SetPolicy(cell.devices.Get(0), CreateObject<Own>(29, takeMcs, byMcs), "oracle");
    std::array<size_t, 2> chosen{};
    OnTrace<const OcoDecision&>(cell.Mac(0), "Decision", [&](const OcoDecision& decision) {
        chosen.at(decision.layers[0].peer) = decision.arm;
    });
    RunFor(MilliSeconds(20));
    const OcoCounters& counters = cell.Mac(0)->GetCounters();
    OCO_CHECK_LT(0.9 * static_cast<double>(counters.blocks), counters.acks);
    OCO_CHECK_LT(chosen[1] + 3, chosen[0]);
}

OCO_TEST(WhatCannotBePredictedIsRefusedByName)
{
    const auto layer = [](OcoDecision& decision, uint32_t peer) {
        decision.layers.push_back({peer, {}, 5, {}, 0.3, true});
    };
    const std::vector<std::tuple<size_t, Own::Applier, std::string>> cases{
        {2, [](OcoDecision&) {}, "no mcs"},
        {0, [](OcoDecision&) {}, "points, not arms"},
        {2, [](OcoDecision& decision) { decision.layers[0].mcs = 29; }, "mcs is 29"},
        {2,
         [](OcoDecision& decision) {
             decision.layers[0].mcs = 5;
             decision.covariance = {1, 0};
         },
         "a covariance"},
        {2,
         [&](OcoDecision& decision) {
             decision.superposed = true;
             decision.layers.clear();
             layer(decision, 0);
             layer(decision, 1);
         },
         "more than one layer is cancelled"},
    };
    for (const auto& [arms, apply, words] : cases)
    {
        OcoHelper radio = MakeRadio(20, 4);
        const Cell cell(radio,
                        NodeContainer(OcoPlaceNode({30, 0, 1.5}), OcoPlaceNode({60, 0, 1.5})));
        const auto device = cell.devices.Get(0);
        const auto problem = CreateObject<Own>(arms, apply);
        OcoHelper::SetPolicy(device, problem, "random");
        const std::string oracle =
            ErrorOf([&] { OcoHelper::SetPolicy(device, problem, "oracle"); });
        const std::string meter = ErrorOf([&] { OcoHelper::EnableRegret(device); });
        OCO_CHECK(oracle.contains(words));
        OCO_CHECK(meter.contains(words));
    }
}

} // namespace
