// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "channel/oco-link.h"

#include "ns3/oco-activity.h"
#include "ns3/oco-mimo-problem.h"

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-mimo");

OcoHelper
MimoRadio(const std::string& model = "rays", uint32_t antennas = 2)
{
    OcoHelper radio;
    radio.SetChannel("Frequency",
                     DoubleValue(3.5e9),
                     "ResourceBlocks",
                     UintegerValue(10),
                     "Model",
                     StringValue(model));
    radio.SetChannel("Condition", StringValue("nlos"), "Shadowing", BooleanValue(false));
    radio.SetBaseArray("Columns", UintegerValue(antennas == 1 ? 1 : 4));
    radio.SetTerminalArray("Columns", UintegerValue(antennas));
    radio.SetFeedback("Delay", UintegerValue(0));
    return radio;
}

std::vector<OcoComplex>
GetMatrix(const Cell& cell, uint32_t block, uint32_t ue = 1)
{
    std::vector<OcoComplex> matrix(8);
    cell.Phy(0)
        ->GetOcoChannel()
        .GetLink(*cell.Phy(0), *cell.Phy(ue))
        .GetMatrix(block, matrix.data());
    return matrix;
}

OCO_TEST(AMatrixHoldsEachBeamPairsGainAsUesMove)
{
    for (const std::string model : {"rays", "stock"})
    {
        Restart();
        OcoHelper radio = MimoRadio(model);
        const Cell cell(radio, MovingNode({40, 5, 1.5}, {3, 4, 0}));
        RunFor(MilliSeconds(130));
        for (const uint32_t block : {0, 9})
        {
            const auto matrix = GetMatrix(cell, block);
            for (uint32_t pair = 0; pair < 8; pair++)
            {
                OCO_CHECK_NEAR(std::norm(matrix[pair]) / cell.Gains(pair % 4, pair / 4)[block],
                               1,
                               1e-6);
            }
        }
    }
}

OCO_TEST(AMatrixHasStocksPhasesWhenGenerated)
{
    const auto generate = [](const std::string& model) {
        Restart();
        OcoHelper radio = MimoRadio(model);
        const Cell cell(radio, OcoPlaceNode({40, 5, 1.5}));
        RunFor(Time(0));
        return GetMatrix(cell, 3);
    };
    const auto own = generate("rays");
    const auto stock = generate("stock");
    for (size_t pair = 0; pair < 8; pair++)
    {
        OCO_CHECK_NEAR(std::abs(own[pair] / stock[pair] - 1.0), 0, 1e-5);
    }
}

/// Installs a policy on a UE, and keeps its last report as it was made.
std::shared_ptr<OcoReport>
Control(const Cell& cell, uint32_t ue, const std::string& policy, uint32_t subBands = 1)
{
    OcoHelper::SetPolicy(
        cell.devices.Get(ue),
        CreateObjectWithAttributes<OcoMimoProblem>("SubBands", UintegerValue(subBands)),
        policy);
    auto last = std::make_shared<OcoReport>();
    OnTrace<const OcoDecision&, const OcoFeedback&>(
        cell.Mac(ue),
        "Outcome",
        [last](const OcoDecision&, const OcoFeedback& feedback) { *last = feedback[0]; });
    return last;
}

double
GetSnr(const Cell& cell, uint32_t ue, uint32_t block)
{
    const double* gains = cell.Phy(0)->GetOcoChannel().GetGains(*cell.Phy(0), 0, *cell.Phy(ue), 0);
    return gains[block] * cell.Phy(ue)->GetEvenDensity() / cell.Phy(0)->GetNoiseDensity();
}

OCO_TEST(TheOraclesRateIsTheCapacityOfTwoEigenmodes)
{
    OcoHelper radio = MimoRadio();
    radio.SetPhy("TxPower", DoubleValue(25));
    const Cell cell(radio, OcoPlaceNode({40, 5, 1.5}));
    const auto report = Control(cell, 1, "oracle");
    RunFor(MilliSeconds(1));
    const auto h = GetMatrix(cell, 5);
    const auto gram = [&](size_t i, size_t j) {
        OcoComplex sum;
        for (size_t n = 0; n < 4; n++)
        {
            sum += std::conj(h[4 * i + n]) * h[4 * j + n];
        }
        return sum * cell.Phy(1)->GetEvenDensity() / cell.Phy(0)->GetNoiseDensity();
    };
    const double trace = (gram(0, 0) + gram(1, 1)).real();
    const double determinant = (gram(0, 0) * gram(1, 1)).real() - std::norm(gram(0, 1));
    const double level = (1 + trace / determinant) / 2;
    OCO_CHECK_LT(trace / determinant, 1.0); // so both modes get power
    OCO_CHECK_NEAR(report->sumRate / std::log(level * level * determinant), 1, 2e-4);
}

OCO_TEST(APrimaryUserInterferesOnItsOwnBand)
{
    OcoHelper radio = MimoRadio("rays", 1);
    const Cell cell(radio, NodeContainer(OcoPlaceNode({40, 5, 1.5}), OcoPlaceNode({0, 20, 1.5})));
    const auto report = Control(cell, 1, "uniform", 2);
    OcoOccupy(cell.Mac(2), 1, 2);
    RunFor(MilliSeconds(1));
    const double hindered = GetSnr(cell, 1, 7) / (1 + 2 * GetSnr(cell, 2, 7));
    OCO_CHECK_NEAR(report->sumRate, std::log1p(GetSnr(cell, 1, 2)) + std::log1p(hindered), 1e-9);
}

OCO_TEST(AUeIsCancelledOnlyIfItsBlockDecodes)
{
    for (const uint32_t firstMcs : {0, 28})
    {
        Restart();
        OcoHelper radio = MimoRadio("rays", 1);
        radio.SetMac("MaxTransmissions", UintegerValue(1));
        const Cell cell(radio,
                        NodeContainer(OcoPlaceNode({40, 5, 1.5}), OcoPlaceNode({0, 40, 1.5})));
        cell.Phy(0)->EnableMimo(1);
        RunFor(Time(0));
        for (const uint32_t ue : {1, 2})
        {
            // Each arrives at 30 dB, so the first is at 0 dB, and the second at 30 or 0.
            cell.Phy(ue)->SetAttribute("TxPower", DoubleValue(10 + 30 - ToDb(GetSnr(cell, ue, 5))));
            Script::Install(cell.Mac(ue), [=](OcoDecision& decision) {
                decision.covariance = {1, 0};
                decision.layers[0].mcs = ue == 1 ? firstMcs : 20;
            });
        }
        RunFor(MilliSeconds(10));
        for (const uint32_t ue : {1, 2})
        {
            const OcoCounters& counters = cell.Mac(ue)->GetCounters();
            OCO_CHECK_LT(uint64_t{70}, counters.blocks);
            OCO_CHECK_EQ(counters.acks, firstMcs == 0 ? counters.blocks : 0);
        }
    }
}

OCO_TEST(AMatrixArrivesHermitianWithItsErrorAndItsBits)
{
    for (const double error : {0.0, 0.5})
    {
        Restart();
        OcoHelper radio = MimoRadio();
        radio.SetFeedback("Bits", UintegerValue(12), "MatrixError", DoubleValue(error));
        const Cell cell(radio, OcoPlaceNode({40, 5, 1.5}));
        const auto made = Control(cell, 1, "uniform");
        double wrong = 0;
        double size = 0;
        Script::Install(
            cell.Mac(1),
            [](OcoDecision& decision) {
                decision.covariance = {0.5, 0, 0, 0, 0, 0, 0.5, 0};
                decision.measurement = OcoMeasurement::GRADIENT;
            },
            [&](const OcoDecision&, const OcoFeedback& feedback) {
                const std::vector<double>& v = feedback[0].matrices;
                OCO_CHECK(v[1] == 0 && v[7] == 0 && v[2] == v[4] && v[3] == -v[5]);
                for (size_t i = 0; i < v.size(); i++)
                {
                    wrong += std::pow(v[i] - made->matrices[i], 2);
                    size += std::pow(made->matrices[i], 2);
                }
            });
        RunFor(MilliSeconds(200));
        OCO_CHECK_NEAR(std::sqrt(wrong / size), error, 0.004 + 0.04 * error);
        OCO_CHECK_EQ(cell.Mac(1)->GetCounters().feedbackBits,
                     (6 + 12 * 5) * cell.Mac(1)->GetCounters().rounds);
    }
}

OCO_TEST(EveryCovarianceOnTheAirIsWithinItsCapsForEveryFeedbackType)
{
    for (const auto& [report, policy] :
         std::vector<std::pair<std::string, std::string>>{{"matrix", "mxl"},
                                                          {"matrix", "ogd:step=10"},
                                                          {"matrix", "swf"},
                                                          {"matrix", "oracle"},
                                                          {"rate", "mxl:estimator=callback"},
                                                          {"ack", "ucb"}})
    {
        for (const double powerDbm : {-100, 20, 100})
        {
            Restart();
            OcoHelper radio = MimoRadio();
            radio.SetPhy("TxPower", DoubleValue(powerDbm));
            radio.SetFeedback("Bits", UintegerValue(2), "MatrixError", DoubleValue(3));
            const Cell cell(radio, OcoPlaceNode({40, 5, 1.5}));
            OcoHelper::SetPolicy(cell.devices.Get(1),
                                 CreateObjectWithAttributes<OcoMimoProblem>("Cap",
                                                                            DoubleValue(0.6),
                                                                            "Report",
                                                                            StringValue(report)),
                                 policy);
            OnTrace<const OcoDecision&>(
                cell.Mac(1),
                "Decision",
                [this](const OcoDecision& decision) {
                    for (const double* q : {decision.covariance.data(), &decision.covariance[8]})
                    {
                        OCO_CHECK(q[1] == 0 && q[7] == 0 && q[2] == q[4] && q[3] == -q[5]);
                        OCO_CHECK_LT(q[2] * q[2] + q[3] * q[3] - 1e-12, q[0] * q[6]);
                        OCO_CHECK_NEAR(q[0] + q[6], 0.3, 0.3 + 1e-12);
                    }
                });
            RunFor(MilliSeconds(20));
            OCO_CHECK_LT(uint64_t{150}, cell.Mac(1)->GetCounters().rounds);
        }
    }
}

} // namespace
