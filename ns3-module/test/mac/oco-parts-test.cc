// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "ns3/oco-ack-problem.h"
#include "ns3/oco-baselines.h"
#include "ns3/oco-scenario.h"

#include <algorithm>
#include <set>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-parts");

/// Gives one of a user's parts a TypeId.
template <typename Part, typename Parent>
TypeId
Register(const char* name)
{
    static const TypeId tid = TypeId(name).SetParent<Parent>().template AddConstructor<Part>();
    return tid;
}

/// Serves the UE whose last CQI is best, once each has reported one.
struct MaxCqi : OcoScheduler
{
    static TypeId GetTypeId()
    {
        return Register<MaxCqi, OcoScheduler>("ns3::TestMaxCqi");
    }

    uint32_t Pick(std::span<const Candidate> candidates) override
    {
        return std::ranges::max(
                   candidates,
                   {},
                   [this](const Candidate& candidate) { return cqi.at(candidate.peer); })
            .peer;
    }

    void NotifyFeedback(uint32_t peer, uint32_t bytes, const OcoReport& report) override
    {
        cqi.at(peer) = report.cqi.value_or(0);
        acknowledged += report.ack ? bytes : 0;
    }

    std::array<uint32_t, 2> cqi{99, 99};
    double acknowledged{0};
};

struct Stray : OcoScheduler
{
    static TypeId GetTypeId()
    {
        return Register<Stray, OcoScheduler>("ns3::TestStray");
    }

    uint32_t Pick(std::span<const Candidate>) override
    {
        return 7;
    }
};

struct Ddddu : OcoFramePattern
{
    static TypeId GetTypeId()
    {
        return Register<Ddddu, OcoFramePattern>("ns3::TestDdddu");
    }

    bool Carries(uint64_t slot, Direction direction) const override
    {
        return (slot % 5 == 4) == (direction == UPLINK);
    }
};

/// Four MCSs up to 256-QAM, 3 dB from Shannon's limit.
struct Gap : OcoErrorModel
{
    static TypeId GetTypeId()
    {
        return Register<Gap, OcoErrorModel>("ns3::TestGap");
    }

    Gap()
        : OcoErrorModel({{2, 0.5}, {4, 0.75}, {8, 0.625}, {8, 0.875}})
    {
    }

    double SumInformation(uint32_t, std::span<const double> sinr) const override
    {
        return std::ranges::fold_left(sinr, 0.0, [](double sum, double ratio) {
            return sum + std::log2(1 + ratio / 2);
        });
    }

    OcoBlockFormat::Curve MakeCurve(uint32_t mcs, uint32_t) const override
    {
        return [needed = GetEfficiency(mcs)](double bits) { return bits >= needed ? 1 : 0; };
    }
};

/// Its arms are the MCSs.
struct McsProblem : OcoAckProblem
{
    void Fit(const OcoNetDevice&) override
    {
    }

    OcoOwned<oco_domain> MakeDomain() const override
    {
        return OcoMake<oco_domain>(oco_domain_arms, 4);
    }

    void Apply(OcoDecision& decision) const override
    {
        decision.layers[0].mcs = decision.arm;
    }

    double GetWorth(const OcoDecision& decision) const override
    {
        return (1.0 + 2 * decision.layers[0].mcs.value_or(0)) / 7;
    }
};

NodeContainer
MakeFarAndNear()
{
    return {OcoPlaceNode({90, 0, 1.5}), OcoPlaceNode({15, 0, 1.5})};
}

OcoHelper
MakeRadio()
{
    Restart();
    OcoHelper radio;
    radio.SetChannel("ResourceBlocks", UintegerValue(1), "Shadowing", BooleanValue(false));
    return radio;
}

OCO_TEST(ASchedulerOfOnesOwnPicksThePeers)
{
    for (const TypeId& type : {OcoRoundRobinScheduler::GetTypeId(), MaxCqi::GetTypeId()})
    {
        OcoHelper radio = MakeRadio();
        radio.SetMac("Scheduler", TypeIdValue(type));
        const Cell cell(radio, MakeFarAndNear());
        cell.Mac(0)->Saturate(1500);
        std::array<double, 2> turns{};
        OnTrace<uint32_t, bool>(cell.Mac(0), "Ack", [&](uint32_t peer, bool) { turns.at(peer)++; });
        RunFor(Seconds(0.5));
        const auto own = DynamicCast<MaxCqi>(cell.Mac(0)->GetScheduler());
        OCO_CHECK_NEAR(turns[1] / 4000, own ? 1 : 0.5, 0.005);
        const auto delivered = static_cast<double>(cell.Mac(0)->GetCounters().bytesReceived);
        OCO_CHECK(!own || (delivered < own->acknowledged && own->acknowledged < 1.3 * delivered));
    }
}

OCO_TEST(AFramePatternHoldsBlocksAndReportsToTheirSlots)
{
    for (const uint64_t delay : {0, 2})
    {
        for (const bool uplink : {false, true})
        {
            OcoHelper radio = MakeRadio();
            radio.SetMac("FramePattern", TypeIdValue(Ddddu::GetTypeId()));
            radio.SetFeedback("Delay", UintegerValue(delay));
            const Cell cell(radio, OcoPlaceNode({15, 0, 1.5}));
            const auto now = [] {
                return static_cast<uint64_t>(Simulator::Now().GetMicroSeconds() / 125);
            };
            Script::Install(
                cell.Mac(uplink ? 1 : 0),
                [&](OcoDecision& decision) { decision.ticket = now(); },
                [&](const OcoDecision& decision, const OcoFeedback&) {
                    uint64_t crossing = decision.ticket + delay;
                    while ((crossing % 5 == 4) == uplink)
                    {
                        crossing++;
                    }
                    OCO_CHECK_EQ(decision.ticket % 5 == 4, uplink);
                    OCO_CHECK_EQ(now(), crossing + 1);
                });
            RunFor(MicroSeconds(125 * 500 + 1));
            OCO_CHECK_EQ(cell.Mac(uplink ? 1 : 0)->GetCounters().rounds, uplink ? 100U : 400U);
        }
    }
}

OCO_TEST(AnErrorModelOfOnesOwnServesLinkAdaptationAndTheOracle)
{
    std::set<uint32_t> reached;
    for (int powerDbm = 0; powerDbm < 30; powerDbm += 3)
    {
        OcoHelper radio = MakeRadio();
        radio.SetPhy("ErrorModel", TypeIdValue(Gap::GetTypeId()), "TxPower", DoubleValue(powerDbm));
        radio.SetMac("MaxTransmissions", UintegerValue(1));
        const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
        OcoHelper::SetPolicy(cell.devices.Get(0), CreateObject<McsProblem>(), "oracle");
        OcoReport report;
        Script::Install(cell.Mac(1), [](OcoDecision& decision) {
            decision.measurement = OcoMeasurement::GAINS;
        });
        OnTrace<const OcoDecision&, const OcoFeedback&>(
            cell.Mac(1),
            "Outcome",
            [&](auto&, auto& feedback) { report = feedback[0]; });
        size_t arm = 0;
        OnTrace<const OcoDecision&>(cell.Mac(0), "Decision", [&](auto& decision) {
            arm = decision.arm;
        });
        RunFor(MilliSeconds(5));
        const double bits = std::log2(1 + report.gains.at(0) / 2);
        const auto expected = static_cast<uint32_t>(std::clamp((bits - 1) / 2, 0.0, 3.0));
        OCO_CHECK_EQ(report.cqi.value_or(99), expected);
        OCO_CHECK_EQ(arm, expected);
        OCO_CHECK_NEAR(report.rate / M_LN2, std::min(bits, 7.0), 0.2);
        reached.insert(expected);
    }
    OCO_CHECK_EQ(reached.size(), 4U);
}

OCO_TEST(ABaselineCanBeAddedBesideAProblem)
{
    struct Other : McsProblem
    {
    };

    const auto makeRule = [](uint32_t offset) {
        return [offset](auto, auto&, const OcoBaseline::Values& mcs) {
            return CreateObject<OcoRule>([=](OcoDecision& decision) {
                decision.layers[0].mcs = static_cast<uint32_t>(mcs[0]) + offset;
            });
        };
    };
    OcoBaselines::Add<McsProblem>("steady", {{"mcs", 0, 0, 3}}, makeRule(0));
    OcoBaselines::Add<Other>("oracle", {{"mcs", 0, 0, 3}}, makeRule(10));
    const auto sent = [](Ptr<OcoProblem> problem, const std::string& policy) {
        OcoHelper radio = MakeRadio();
        const Cell cell(radio, OcoPlaceNode({15, 0, 1.5}));
        OcoHelper::SetPolicy(cell.devices.Get(0), problem, policy);
        RunFor(MicroSeconds(1));
        return cell.Mac(0)->GetDecision()->layers[0].mcs.value_or(99);
    };
    OCO_CHECK_EQ(sent(CreateObject<McsProblem>(), "steady:mcs=2"), 2U);
    OCO_CHECK_EQ(sent(CreateObject<Other>(), "steady:mcs=1"), 1U);
    OCO_CHECK_EQ(sent(CreateObject<McsProblem>(), "oracle"), 3U);
    OCO_CHECK_EQ(sent(CreateObject<Other>(), "oracle"), 10U);
}

OCO_TEST(AProblemSaysWhichArmsAreAvailable)
{
    struct Odd : McsProblem
    {
        OcoTask GetTask() const override
        {
            return {.availability = true};
        }

        OcoRequest GetRequest(uint32_t peer) const override
        {
            return {.available = {peer == 0, peer == 1, peer == 0, peer == 1}};
        }
    };

    OcoHelper radio = MakeRadio();
    const Cell cell(radio, MakeFarAndNear());
    OcoHelper::SetPolicy(cell.devices.Get(0), CreateObject<Odd>(), "random");
    std::set<std::pair<uint32_t, size_t>> seen;
    OnTrace<const OcoDecision&>(cell.Mac(0), "Decision", [&](auto& decision) {
        seen.emplace(decision.turn, decision.arm);
    });
    RunFor(MilliSeconds(10));
    OCO_CHECK(seen == decltype(seen)({{0, 0}, {0, 2}, {1, 1}, {1, 3}}));
}

OCO_TEST(AnErrorModelThatBreaksItsRulesIsRefused)
{
    struct Broken : OcoErrorModel
    {
        Broken(std::vector<OcoMcs> table, OcoBlockFormat::Curve given)
            : OcoErrorModel(std::move(table)),
              curve(std::move(given))
        {
        }

        double SumInformation(uint32_t, std::span<const double>) const override
        {
            return 1;
        }

        OcoBlockFormat::Curve MakeCurve(uint32_t, uint32_t) const override
        {
            return curve;
        }

        OcoBlockFormat::Curve curve;
    };

    const auto errorOf = [](const std::vector<OcoMcs>& table, const OcoBlockFormat::Curve& curve) {
        return ErrorOf([&] { Broken(table, curve).GetFormat(0, 100); });
    };
    const auto rising = [](double information) { return information; };
    OCO_CHECK_EQ(errorOf({{4, 0.643}, {6, 0.428}}, rising), "");
    OCO_CHECK(errorOf({{4, 0.5}, {2, 0.5}}, rising).contains("MCS 1 is slower"));
    OCO_CHECK(errorOf({{2, 120}}, rising).contains("code rate of 120"));
    OCO_CHECK(errorOf({{2, 0.5}}, [](double x) { return 1 - x; }).contains("from 1 to 0"));
    OCO_CHECK(errorOf({{2, 0.5}}, [](double x) { return 100 * x; }).contains("from 0 to 100"));
    OCO_CHECK(errorOf({{2, 0.5}}, {}).contains("probability of decoding"));
}

OCO_TEST(LayersCannotShareMoreThanASlot)
{
    for (const bool superposed : {false, true})
    {
        OcoHelper radio = MakeRadio();
        const Cell cell(radio, MakeFarAndNear());
        Script::Install(cell.Mac(0), [superposed](OcoDecision& decision) {
            decision.layers = {{}, {}};
            decision.layers[1].peer = 1;
            decision.superposed = superposed;
        });
        OCO_CHECK(ErrorOf([] { RunFor(MilliSeconds(1)); }).contains("sum to more than 1"));
    }
}

OCO_TEST(AScenarioRefusesTwoProblemsForOnePeer)
{
    OcoScenario scenario({"test"}, "test", "");
    scenario.settings.policy = "ucb";
    const auto gnb = Cell(scenario.radio, MakeFarAndNear()).devices.Get(0);
    scenario.Control(gnb, CreateObject<McsProblem>());
    OCO_CHECK(
        ErrorOf([&] { scenario.Control(gnb, CreateObject<McsProblem>()); }).contains("GetPeers"));
}

OCO_TEST(WrongPartsAreRefusedByName)
{
    const auto run = [](const TypeId& scheduler) {
        OcoHelper radio = MakeRadio();
        radio.SetMac("Scheduler", TypeIdValue(scheduler));
        return ErrorOf([&] {
            Cell(radio, MakeFarAndNear()).Mac(0)->Saturate(100);
            RunFor(MilliSeconds(1));
        });
    };
    OCO_CHECK(run(Gap::GetTypeId()).contains("derives from ns3::OcoScheduler"));
    OCO_CHECK(run(Stray::GetTypeId()).contains("ns3::TestStray picked peer 7"));
}

} // namespace
