// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "ns3/lte-mi-error-model.h"
#include "ns3/waveform-generator.h"

#include <numeric>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-phy");

constexpr double BLOCK_WIDTH_HZ = 1.44e6;

double
Success(const OcoBlockFormat& format, size_t blocks, std::initializer_list<double> transmissionsDb)
{
    double information = 0;
    for (const double db : transmissionsDb)
    {
        const std::vector<double> sinr(blocks, OcoFromDb(db));
        information += Lte().GetInformation(format, sinr, OcoCarrier::DATA_RES_PER_RB);
    }
    return format.success(information);
}

/// The SINR, in dB, at which a rising function reaches a level.
double
Crossing(const std::function<double(double)>& success, double level)
{
    double low = -20;
    double high = 30;
    while (high - low > 1e-4)
    {
        (success((low + high) / 2) < level ? low : high) = (low + high) / 2;
    }
    return high;
}

double
Threshold(uint32_t mcs, size_t blocks, double level = 0.5)
{
    const auto& format =
        Lte().GetFillingFormat(mcs, OcoCarrier::DATA_RES_PER_RB * static_cast<double>(blocks));
    return Crossing([&](double db) { return Success(format, blocks, {db}); }, level);
}

/// A still cell on one resource block, whose first UE has this SNR at full power.
struct FlatCell : Cell
{
    static OcoHelper& Narrow(OcoHelper& radio)
    {
        radio.SetChannel("ResourceBlocks", UintegerValue(1));
        radio.SetFeedback("SymbolsPerBit", DoubleValue(0));
        return radio;
    }

    FlatCell(OcoHelper& radio, const NodeContainer& ues)
        : Cell(Narrow(radio), ues)
    {
        RunFor(Time(0));
    }

    void SetSnr(double db) const
    {
        const double noiseDbm = -174 + 10 + ToDb(BLOCK_WIDTH_HZ);
        Phy(0)->SetAttribute("TxPower", DoubleValue(db + noiseDbm - ToDb(Gains()[0])));
    }

    /// The fraction of each UE's transport blocks that it decodes in the next 2,000 slots.
    std::array<double, 2> CountAcks() const
    {
        const auto acks = std::make_shared<std::array<double, 2>>();
        RunFor(MilliSeconds(1));
        OnTrace<uint32_t, bool>(Mac(0), "Ack", [acks](uint32_t peer, bool ack) {
            (*acks)[peer] += ack / 2000.0;
        });
        RunFor(MilliSeconds(250));
        return *acks;
    }
};

OCO_TEST(TheWaterfallIsWhereStockPutsIt)
{
    for (const uint32_t blocks : {6, 25, 66})
    {
        Bands bands(blocks);
        SpectrumValue sinr(Create<SpectrumModel>(bands));
        std::vector<int> map(blocks);
        std::iota(map.begin(), map.end(), 0);
        for (uint32_t mcs = 0; mcs <= Lte().GetFastestMcs(); mcs++)
        {
            const uint32_t bytes =
                Lte().GetFillingFormat(mcs, OcoCarrier::DATA_RES_PER_RB * blocks).bytes;
            const auto stock = [&](double db) {
                sinr = OcoFromDb(db);
                return 1 -
                       LteMiErrorModel::GetTbDecodificationStats(sinr, map, bytes, mcs, {}).tbler;
            };
            // Stock rounds the SINR up to its table's next entry, by at most 0.2 dB here.
            OCO_CHECK_NEAR(Threshold(mcs, blocks, 0.9), Crossing(stock, 0.9), 0.35);
        }
    }
}

OCO_TEST(ErrorsFallWithSinr)
{
    for (uint32_t mcs = 0; mcs <= Lte().GetFastestMcs(); mcs++)
    {
        const auto& format = Lte().GetFillingFormat(mcs, OcoCarrier::DATA_RES_PER_RB * 66);
        bool rising = true;
        for (int step = -3000; step < 3000; step++)
        {
            rising = rising &&
                     Success(format, 66, {0.01 * step}) <= Success(format, 66, {0.01 * (step + 1)});
        }
        OCO_CHECK(rising);
        OCO_CHECK_EQ(Success(format, 66, {-30}), 0);
        OCO_CHECK_EQ(Success(format, 66, {30}), 1);
        // No code beats Shannon.
        OCO_CHECK_LT(Lte().GetEfficiency(mcs), std::log2(1 + OcoFromDb(Threshold(mcs, 66))));
    }
}

OCO_TEST(RetransmissionsAddOnlyWhatTheyBring)
{
    for (const size_t blocks : {6, 66, 275})
    {
        for (uint32_t mcs = 0; mcs <= Lte().GetFastestMcs(); mcs++)
        {
            const auto& format =
                Lte().GetFillingFormat(mcs,
                                       OcoCarrier::DATA_RES_PER_RB * static_cast<double>(blocks));
            const double weak = Threshold(mcs, blocks) - 2.5;
            OCO_CHECK_LT(Success(format, blocks, {-25, -25, -25, -25}), 1e-9);
            OCO_CHECK_LT(Success(format, blocks, {weak, -25}), 0.01);
            OCO_CHECK_LT(0.8, Success(format, blocks, {weak, weak}));
        }
    }
}

OCO_TEST(BlocksFailOnTheAirAsTheCurveSays)
{
    OcoHelper radio;
    radio.SetMac("MaxTransmissions", UintegerValue(1));
    const FlatCell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    Script::Install(cell.Mac(0), [](OcoDecision& decision) { decision.layers[0].mcs = 14; });
    for (const double level : {0.01, 0.3, 0.7, 0.99})
    {
        cell.SetSnr(Threshold(14, 1, level));
        OCO_CHECK_NEAR(cell.CountAcks()[0], level, 0.035);
    }
}

OCO_TEST(ARetransmissionAtMinus25DbGivesNoSecondChance)
{
    OcoHelper radio;
    radio.SetMac("MaxTransmissions", UintegerValue(2));
    radio.SetFeedback("Delay", UintegerValue(0));
    const FlatCell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    const double firstDb = Threshold(20, 1);
    cell.SetSnr(firstDb);
    bool retransmitting = false;
    std::array<int, 2> sent{};
    std::array<int, 2> acks{};
    Script::Install(
        cell.Mac(0),
        [&](OcoDecision& decision) {
            decision.layers[0].mcs = 20;
            decision.power = {retransmitting ? OcoFromDb(-25 - firstDb) : 1};
        },
        [&](const OcoDecision&, const OcoFeedback& feedback) {
            sent[retransmitting]++;
            acks[retransmitting] += feedback[0].ack;
            retransmitting = !retransmitting && !feedback[0].ack;
        });
    RunFor(Seconds(1));
    OCO_CHECK_NEAR(1.0 * acks[0] / sent[0], 0.5, 0.03);
    OCO_CHECK_LT(1.0 * acks[1] / sent[1], 0.04);
}

OCO_TEST(InterferenceIsWhatIsOnTheAir)
{
    OcoHelper radio;
    radio.SetChannel("ResourceBlocks", UintegerValue(4));
    const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    const Cell other(radio, OcoPlaceNode({70, 0, 1.5}), {100, 0, 10});
    Script::Install(cell.Mac(0), [](OcoDecision&) {});
    Script::Install(other.Mac(0), [](OcoDecision& decision) { decision.power = {0.5, 0}; });
    other.Mac(1)->Saturate(1500); // on the other carrier of the pair
    std::vector<double> heard;
    OnTrace<const SpectrumValue&>(cell.Phy(1), "Sinr", [&heard](const SpectrumValue& sinr) {
        heard.assign(sinr.ConstValuesBegin(), sinr.ConstValuesEnd());
    });
    for (const bool on : {true, false})
    {
        other.Mac(0)->SetOn(on);
        RunFor(MilliSeconds(1));
        const double* across = radio.GetChannel()->GetGains(*other.Phy(0), 0, *cell.Phy(1), 0);
        const double noiseMw = OcoFromDb(-174 + 10) * BLOCK_WIDTH_HZ;
        for (size_t block = 0; block < 4; block++)
        {
            const double interferenceMw = on && block < 2 ? 10 * 0.5 / 2 * across[block] : 0;
            OCO_CHECK_NEAR(heard[block] /
                               (10.0 / 4 * cell.Gains()[block] / (noiseMw + interferenceMw)),
                           1,
                           1e-9);
        }
    }
}

OCO_TEST(AStockJammerInterferesWhileItSends)
{
    OcoHelper radio;
    const FlatCell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    cell.SetSnr(30);
    Script::Install(cell.Mac(0), [](OcoDecision&) {});
    double heardDb = 0;
    OnTrace<const SpectrumValue&>(cell.Phy(1), "Sinr", [&heardDb](const SpectrumValue& sinr) {
        heardDb = ToDb(sinr[0]);
    });

    // 20 m away, on for half of each slot, and 18 times as strong as the noise while it is.
    const double pathLossDb = 32.4 + 21 * std::log10(std::hypot(20, 8.5)) + 20 * std::log10(28);
    const auto psd = Create<SpectrumValue>(Create<SpectrumModel>(Bands{{27e9, 28e9, 29e9}}));
    *psd = 18 * OcoFromDb(-204 + 10 + pathLossDb);
    const auto jammer = CreateObjectWithAttributes<WaveformGenerator>("Period",
                                                                      TimeValue(MicroSeconds(125)),
                                                                      "DutyCycle",
                                                                      DoubleValue(0.5));
    jammer->SetChannel(radio.GetChannel());
    jammer->SetMobility(OcoPlaceNode({50, 0, 10})->GetObject<MobilityModel>());
    jammer->SetTxPowerSpectralDensity(psd);
    jammer->Start();
    RunFor(MilliSeconds(1));
    OCO_CHECK_NEAR(heardDb, 20, 0.01);
    jammer->Stop();
    RunFor(MilliSeconds(1));
    OCO_CHECK_NEAR(heardDb, 30, 0.01);
}

OCO_TEST(CancellationNeedsTheFirstDecode)
{
    OcoHelper radio;
    radio.SetMac("MaxTransmissions", UintegerValue(1));
    const FlatCell cell(radio,
                        NodeContainer(OcoPlaceNode({30, 0, 1.5}), OcoPlaceNode({0, 30, 1.5})));
    cell.SetSnr(30);
    bool cancels = true;
    uint32_t otherMcs = 6;
    Script::Install(cell.Mac(0), [&](OcoDecision& decision) {
        decision.superposed = true;
        decision.layers = {{0, {}, 14, {}, 0.1, cancels}, {1, {}, otherMcs, {}, 0.9, false}};
    });
    double heard = 0;
    OnTrace<const SpectrumValue&>(cell.Phy(1), "Sinr", [&heard](const SpectrumValue& sinr) {
        heard = sinr[0];
    });
    OCO_CHECK_NEAR(cell.CountAcks()[0], 1, 1e-9);
    OCO_CHECK_NEAR(heard, 100, 1e-6);

    cell.Phy(1)->SetAttribute("Residue", DoubleValue(0.01));
    cell.CountAcks();
    OCO_CHECK_NEAR(heard, 100.0 / (1 + 9), 1e-6);

    // The other layer is at 9.5 dB, which is too little for this MCS.
    otherMcs = 28;
    OCO_CHECK_EQ(cell.CountAcks()[0], 0);
    OCO_CHECK_NEAR(heard, 100.0 / 901, 1e-9);

    otherMcs = 6;
    cancels = false;
    OCO_CHECK_EQ(cell.CountAcks()[0], 0);
}

OCO_TEST(LinkAdaptationHoldsItsTargetAndFollowsTheSnr)
{
    double lastBytes = 0;
    for (const double powerDbm : {30, 38, 46})
    {
        Restart();
        OcoHelper radio;
        radio.SetChannel("Condition", StringValue("nlos"), "Shadowing", BooleanValue(false));
        radio.SetPhy("TxPower", DoubleValue(powerDbm));
        radio.SetMac("MaxTransmissions", UintegerValue(1));
        const Cell cell(radio, MovingNode({40, 0, 1.5}, {0, 1.5, 0}));
        cell.Mac(0)->Saturate(100);
        RunFor(Seconds(1));
        const OcoCounters& counters = cell.Mac(0)->GetCounters();
        OCO_CHECK_NEAR(static_cast<double>(counters.acks) / static_cast<double>(counters.blocks),
                       0.9,
                       0.02);
        OCO_CHECK_LT(1.5 * lastBytes, static_cast<double>(counters.bytesReceived));
        lastBytes = static_cast<double>(counters.bytesReceived);
    }
}

} // namespace
