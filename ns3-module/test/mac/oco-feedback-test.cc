// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "ns3/oco-power-problem.h"
#include "phy/oco-shannon-error-model.h"

#include <numeric>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-feedback");

/// A still uplink of 8 sub-bands at even powers. Keeps the reports as made, and as heard.
struct Uplink : Cell
{
    static OcoHelper& Narrow(OcoHelper& radio)
    {
        radio.SetChannel("Frequency", DoubleValue(3.5e9), "ResourceBlocks", UintegerValue(8));
        radio.SetChannel("Condition", StringValue("nlos"), "Shadowing", BooleanValue(false));
        radio.SetFeedback("Delay", UintegerValue(0));
        return radio;
    }

    Uplink(OcoHelper& radio, OcoMeasurement measurement, OcoRange range, bool sent = true)
        : Cell(Narrow(radio), OcoPlaceNode({30, 0, 1.5}))
    {
        Script::Install(
            Mac(1),
            [=](OcoDecision& decision) {
                decision.power.assign(8, 0.125);
                decision.measurement = measurement;
                decision.sendsMeasurement = sent;
                decision.range = range;
            },
            [this](const OcoDecision&, const OcoFeedback& feedback) {
                heard.push_back(feedback[0]);
            });
        OnTrace<const OcoDecision&, const OcoFeedback&>(
            Mac(1),
            "Outcome",
            [this](const OcoDecision&, const OcoFeedback& feedback) { made = feedback[0]; });
        RunFor(MilliSeconds(250));
    }

    OcoReport made;
    std::vector<OcoReport> heard;
};

OCO_TEST(NumbersArriveAsTheMiddleOfTheirCell)
{
    for (const uint32_t bits : {1, 4, 12})
    {
        Restart();
        OcoHelper radio;
        radio.SetFeedback("Bits", UintegerValue(bits));
        const Uplink gains(radio, OcoMeasurement::GAINS, {-30, 50});
        const double cellDb = 80.0 / (1 << bits);
        for (size_t band = 0; band < 8; band++)
        {
            const double db = ToDb(gains.heard.back().gains.at(band));
            OCO_CHECK_NEAR(db, ToDb(gains.made.gains[band]), cellDb / 2);
            OCO_CHECK_NEAR(std::fmod(db + 30, cellDb), cellDb / 2, 1e-9);
        }
        const OcoCounters& counters = gains.Mac(1)->GetCounters();
        OCO_CHECK_EQ(counters.feedbackBits, (1 + 5 + 8 * bits) * counters.rounds);
    }
}

OCO_TEST(TheSenderHearsOnlyWhatItPaysFor)
{
    for (const auto measurement : {OcoMeasurement::RATE, OcoMeasurement::GAINS})
    {
        for (const bool sent : {false, true})
        {
            Restart();
            OcoHelper radio;
            const Uplink link(radio, measurement, {0, 0.001}, sent);
            OCO_CHECK_LT(0.001, link.made.rate);
            const bool rate = sent && measurement == OcoMeasurement::RATE;
            const size_t gains = sent && !rate ? 8 : 0;
            OCO_CHECK_NEAR(link.heard.back().rate, rate ? 0.001 * 255.5 / 256 : 0, 1e-15);
            OCO_CHECK_EQ(link.heard.back().gains.size(), gains);
            const OcoCounters& counters = link.Mac(1)->GetCounters();
            OCO_CHECK_EQ(counters.feedbackBits, (1 + 5 + 8 * (gains + rate)) * counters.rounds);
        }
    }
}

OCO_TEST(EstimatesHaveTheirDeviationAndNoBias)
{
    OcoHelper radio;
    radio.SetFeedback("EstimateError", DoubleValue(3));
    const Uplink link(radio, OcoMeasurement::GAINS, {-30, 60});
    double sum = 0;
    double squares = 0;
    for (const OcoReport& report : link.heard)
    {
        const double error = ToDb(report.gains[0] / link.made.gains[0]);
        sum += error;
        squares += error * error;
    }
    OCO_CHECK_NEAR(sum / 2000, 0, 0.2);
    OCO_CHECK_NEAR(std::sqrt(squares / 2000), 3, 0.15);
}

OCO_TEST(ReportsThatOutgrowTheSlotAreRefused)
{
    OcoHelper radio;
    radio.SetFeedback("SymbolsPerBit", DoubleValue(20));
    const std::string message =
        ErrorOf([&] { const Uplink link(radio, OcoMeasurement::GAINS, {}); });
    OCO_CHECK(message.contains("70 bits of feedback take 1400 resource elements"));
}

OCO_TEST(TheReportedRateIsOneThatBlocksCarry)
{
    const auto shannon = CreateObject<OcoShannonErrorModel>(Lte().GetTable());
    const auto random = MakeRandom(1);
    const std::vector<double> power(8, 1);
    for (int trial = 0; trial < 300; trial++)
    {
        std::vector<double> sinr(8);
        const double mean = OcoFromDb(random->GetValue(-3, 25));
        std::generate(sinr.begin(), sinr.end(), [&] {
            return -mean * std::log(random->GetValue());
        });
        // It lies between the fastest MCS that decodes, by brute force, and the next.
        uint32_t fastest = 0;
        for (uint32_t mcs = 0; mcs <= Lte().GetFastestMcs(); mcs++)
        {
            const auto& format = Lte().GetFillingFormat(mcs, 8 * 144);
            fastest =
                format.success(Lte().GetInformation(format, sinr, 144)) >= 0.9 ? mcs : fastest;
        }
        const double efficiency = Lte().GetRate(sinr.data(), power.data(), 8) / (8 * M_LN2);
        OCO_CHECK_LT(fastest > 0 ? 0.98 * Lte().GetEfficiency(fastest) : 0, efficiency);
        OCO_CHECK_LT(efficiency,
                     1.01 * Lte().GetEfficiency(std::min(fastest + 1, Lte().GetFastestMcs())));
        OCO_CHECK_LT(efficiency * 8 * M_LN2, shannon->GetRate(sinr.data(), power.data(), 8));
    }
}

OCO_TEST(ALocalSearchGainsLittleOnWaterFillingForTheRealReceiver)
{
    OcoHelper radio;
    const Cell cell(Uplink::Narrow(radio), OcoPlaceNode({30, 0, 1.5}));
    const auto problem = CreateObject<OcoPowerProblem>();
    OcoHelper::SetPolicy(cell.devices.Get(1), problem, "full");
    const auto random = MakeRandom(1000);
    double poured = 0;
    double searched = 0;
    for (int trial = 0; trial < 100; trial++)
    {
        std::vector<double> gains(8);
        std::vector<double> power(8);
        std::generate(gains.begin(), gains.end(), [&] {
            return -40 * std::log(random->GetValue());
        });
        OcoCheck(oco_power_optimum(&problem->GetObjective(true), gains.data(), power.data()));
        double best = problem->GetRewardOn(gains.data(), power.data(), true);
        poured += best;
        for (int step = 0; step < 3000; step++)
        {
            std::vector<double> other = power;
            const double size = -best * std::pow(10, random->GetValue(-3, -0.5));
            for (int moved = 0; moved < 2; moved++)
            {
                double& share = other[random->GetInteger(0, 7)];
                share = std::max(0.0, share + size * random->GetValue(-1, 1));
            }
            if (const double reward = problem->GetRewardOn(gains.data(), other.data(), true);
                reward > best)
            {
                best = reward;
                power = other;
            }
        }
        searched += best;
    }
    OCO_CHECK_NEAR(poured / searched, 1, 0.08);
}

OCO_TEST(OneBitArmsAreDistinctPartsOfTheCarrierAtHalvingPowers)
{
    for (const uint32_t subBands : {1, 2, 3, 6, 8})
    {
        Restart();
        OcoHelper radio;
        const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
        const auto problem = CreateObjectWithAttributes<OcoPowerProblem>("SubBands",
                                                                         UintegerValue(subBands),
                                                                         "Report",
                                                                         StringValue("ack"));
        OcoHelper::SetPolicy(cell.devices.Get(1), problem, "random");
        const size_t arms = oco_domain_length(problem->MakeDomain().get());
        std::set<std::vector<double>> profiles;
        OcoDecision decision;
        for (decision.arm = 0; decision.arm < arms; decision.arm++)
        {
            decision.Reset(0);
            problem->Apply(decision);
            profiles.insert(decision.power);
            OCO_CHECK_NEAR(std::reduce(decision.power.begin(), decision.power.end()),
                           std::pow(0.5, decision.arm % 8),
                           1e-12);
            OCO_CHECK_EQ(cell.Mac(1)->GetFeedbackLink()->CountBits(decision), 1U);
        }
        OCO_CHECK_EQ(profiles.size(), arms);
    }
}

} // namespace
