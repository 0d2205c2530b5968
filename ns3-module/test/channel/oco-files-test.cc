// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "channel/oco-qd-trace.h"
#include "ns3/mobility-model.h"
#include "ns3/ns2-mobility-helper.h"
#include "ns3/oco-motion-trace.h"

#include <fstream>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-files");

namespace fs = std::filesystem;

fs::path
Write(const fs::path& path, const std::string& text)
{
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text;
    return path;
}

/// Steps of 11, 0 and 1 rays, each 10 ms long.
OcoQdTrace::Steps
DrawSteps()
{
    const auto random = MakeRandom(1000);
    const auto draw = [&random](double min, double max) { return random->GetValue(min, max); };
    OcoQdTrace::Steps steps{std::vector<OcoTracedRay>(11), {}, std::vector<OcoTracedRay>(1)};
    for (auto& rays : steps)
    {
        for (OcoTracedRay& ray : rays)
        {
            ray = {draw(1e-8, 2e-7),
                   draw(-100, -80),
                   draw(0, 6),
                   draw(0, 180),
                   draw(0, 360),
                   draw(0, 180),
                   draw(0, 360)};
        }
    }
    return steps;
}

std::string
Row(const std::vector<OcoTracedRay>& rays, size_t column)
{
    std::ostringstream row;
    row.precision(17);
    for (const OcoTracedRay& r : rays)
    {
        const std::array values{r.delayS,
                                r.gainDb,
                                r.phase,
                                r.departureZenith,
                                r.departureAzimuth,
                                r.arrivalZenith,
                                r.arrivalAzimuth};
        row << (&r == rays.data() ? "" : ",") << values[column];
    }
    return row.str();
}

/// The link from node 0 to node 1.
fs::path
WriteTrace(const fs::path& folder, const OcoQdTrace::Steps& steps, bool asJson)
{
    Write(folder / "Input/paraCfgCurrent.txt",
          "ParameterName\tParameterValue\nnumberOfTimeDivisions\t3\ntotalTimeDuration\t0."
          "03\ncarrierFrequency\t60e9\n");
    const std::array keys{"Delay", "Gain", "Phase", "AODEL", "AODAZ", "AOAEL", "AOAAZ"};
    std::string text;
    for (const auto& rays : steps)
    {
        text += std::to_string(rays.size()) + "\n";
        for (size_t column = 0; column < keys.size() && !rays.empty(); column++)
        {
            text += Row(rays, column) + "\n";
        }
    }
    std::string json = R"({"TX":0,"RX":1,"PAA_TX":0,"PAA_RX":0)";
    for (size_t column = 0; column < keys.size(); column++)
    {
        json += ",\"" + std::string(keys[column]) + "\":[[" + Row(steps[0], column) + "],[]," +
                Row(steps[2], column) + "]";
    }
    Write(folder / "Output/Ns3/QdFiles" / (asJson ? "qdOutput.json" : "Tx0Rx1.txt"),
          asJson ? json + "}\n" : text);
    return folder;
}

/// A DFT beam of an array that faces along x, toward a ray.
OcoComplex
DftResponse(uint32_t side, uint32_t beam, double zenithDeg, double azimuthDeg)
{
    const double across = std::sin(zenithDeg * M_PI / 180) * std::sin(azimuthDeg * M_PI / 180);
    const double up = std::cos(zenithDeg * M_PI / 180);
    const auto along = [side](double cosine, uint32_t index) {
        OcoComplex sum = 0;
        for (uint32_t k = 0; k < side; k++)
        {
            sum += std::polar(1 / std::sqrt(side),
                              M_PI * k * (cosine - (2.0 * index + 1 - side) / side));
        }
        return sum;
    };
    return along(across, beam % side) * along(up, beam / side);
}

OCO_TEST(ATracesGainsEqualADirectSumOverItsRays)
{
    const auto steps = DrawSteps();
    for (const int form : {0, 1, 2, 3})
    {
        Restart();
        const bool turned = form >= 2;
        const auto folder =
            WriteTrace(CreateTempDirFilename("trace" + std::to_string(form)), steps, form % 2 == 1);
        OcoHelper radio;
        radio.SetChannel("Model", StringValue("qd:" + folder.string()));
        radio.SetBaseArray("Rows", UintegerValue(4), "Columns", UintegerValue(4));
        radio.SetTerminalArray("Rows", UintegerValue(2), "Columns", UintegerValue(2));
        const Cell cell(radio, OcoPlaceNode({0, 0, 10}));
        cell.Phy(0)->SetTraceNode(turned ? 1 : 0);
        cell.Phy(1)->SetTraceNode(turned ? 0 : 1);
        RunFor(NanoSeconds(1));
        for (const auto& rays : steps)
        {
            for (uint32_t pair = 0; pair < 64; pair++)
            {
                const auto gains = cell.Gains(pair % 16, pair / 16);
                for (const uint32_t block : {0, 31, 65})
                {
                    OcoComplex sum = 0;
                    for (const OcoTracedRay& ray : rays)
                    {
                        const double frequency = 60e9 + (block - 32.5) * 1.44e6;
                        sum += std::polar(std::pow(10, ray.gainDb / 20),
                                          ray.phase - 2 * M_PI * frequency * ray.delayS) *
                               DftResponse(turned ? 2 : 4,
                                           turned ? pair / 16 : pair % 16,
                                           ray.departureZenith,
                                           ray.departureAzimuth) *
                               DftResponse(turned ? 4 : 2,
                                           turned ? pair % 16 : pair / 16,
                                           ray.arrivalZenith,
                                           ray.arrivalAzimuth);
                    }
                    OCO_CHECK_NEAR(1e9 * gains[block], 1e9 * std::norm(sum), 1e-7);
                }
            }
            RunFor(MilliSeconds(10));
        }
        OCO_CHECK(ErrorOf([] { RunFor(Seconds(1)); }).contains("the trace ends at 0.03 s"));
    }
}

/// A text trace of one ray, with these settings, and tracks of these numbers of rows.
fs::path
WriteOneRay(const fs::path& folder,
            const std::string& settings,
            int steps,
            const std::vector<int>& tracks = {})
{
    const auto repeat = [](const std::string& text, int count) {
        std::string all;
        while (count-- > 0)
        {
            all += text;
        }
        return all;
    };
    Write(folder / "Input/paraCfgCurrent.txt", "ParameterName\tParameterValue\n" + settings);
    for (size_t node = 0; node < tracks.size(); node++)
    {
        Write(folder / ("Input/NodePosition" + std::to_string(node) + ".dat"),
              repeat("1,2,3\n", tracks[node]));
    }
    Write(folder / "Output/Ns3/QdFiles/Tx0Rx1.txt",
          repeat("1\n1.00125e-8\n-80\n0.5\n90\n0\n90\n180\n", steps));
    return folder;
}

OCO_TEST(ATraceWithoutSettingsHasTheTracersDefaults)
{
    const OcoQdTrace trace(WriteOneRay(CreateTempDirFilename("defaults"), "", 10));
    OCO_CHECK_EQ(trace.GetFrequencyHz(), 60e9);
    OCO_CHECK_EQ(trace.GetDuration(), Seconds(1));
    OCO_CHECK_EQ(trace.GetStep(), MilliSeconds(100));
    OCO_CHECK_EQ(trace.ReadLink(0, 1).size(), 10);
}

OCO_TEST(ATraceHasFewerStepsOnlyWhereTheTracerWritesFewer)
{
    const OcoQdTrace shortTrack(WriteOneRay(CreateTempDirFilename("short"), "", 4, {1, 4}));
    OCO_CHECK_EQ(shortTrack.GetStep(), MilliSeconds(250));
    OCO_CHECK_EQ(shortTrack.ReadLink(0, 1).size(), 4);
    const OcoQdTrace still(WriteOneRay(CreateTempDirFilename("still"), "", 1, {1, 1}));
    OCO_CHECK_EQ(still.ReadLink(0, 1).size(), 1);
    const OcoQdTrace cut(WriteOneRay(CreateTempDirFilename("cut"), "", 1, {1, 10}));
    OCO_CHECK(ErrorOf([&cut] {
                  cut.ReadLink(0, 1);
              }).contains("the default numberOfTimeDivisions is 10"));
}

OCO_TEST(APhaseThatHoldsItsDelayDoesNotCountItTwice)
{
    // The ray is 600.75 wavelengths long.
    const OcoQdTrace trace(
        WriteOneRay(CreateTempDirFilename("phase"), "enablePhaseOutput\t1\n", 10));
    const OcoComplex turn = std::polar(1.0, trace.ReadLink(0, 1)[0][0].phase);
    OCO_CHECK_LT(std::abs(turn - std::polar(1.0, 0.5 - 1.5 * M_PI)), 1e-9);
}

OCO_TEST(ACodebookSteersWhereItDoesInStockNs3)
{
    // ns3-mmwave hands a codeword to ns-3's array as it is. These two lean to opposite sides.
    const auto file =
        Write(CreateTempDirFilename("codebook.txt"),
              "ns3::UniformPlanarArray\nAntennaElement,ns3::"
              "IsotropicAntennaModel\nAntennaVerticalSpacing,0.500\n"
              "AntennaHorizontalSpacing,0.500\nNumRows,1\nNumColumns,4\n2\n4\n"
              "(0.5,0);(0,-0.5);(-0.5,0);(0,0.5)\n(0.5,0);(0,0.5);(-0.5,0);(0,-0.5)\n");
    for (const bool atGnb : {true, false})
    {
        const auto gain = [&](const std::string& model, uint32_t beam) {
            Restart();
            OcoHelper radio;
            radio.SetChannel("Model", StringValue(model));
            const ObjectFactory plain("ns3::OcoArray");
            const ObjectFactory coded("ns3::OcoArray", "Codebook", StringValue(file));
            radio.SetArrays(atGnb ? coded : plain, atGnb ? plain : coded);
            // The other end is 30 degrees to the coded array's left.
            const Cell cell(radio, OcoPlaceNode({atGnb ? 86.6 : -86.6, atGnb ? 50.0 : -50.0, 9}));
            RunFor(Time(0));
            return cell.Gains(atGnb ? beam : 0, atGnb ? 0 : beam)[0];
        };
        OCO_CHECK_LT(10 * gain("rays", 1), gain("rays", 0));
        OCO_CHECK_NEAR(gain("rays", 0) / gain("stock", 0), 1, 1e-6);
    }
}

OCO_TEST(ATracedNodeMovesAsUnderStockNs3sReader)
{
    // It arrives and waits, is turned before it arrives, and is stopped on its way.
    const auto file = Write(CreateTempDirFilename("moves.tcl"), R"x($node_(0) set X_ 5
$node_(1) set X_ 10.0
$node_(1) set Y_ -4.0
$node_(1) set Z_ 2.0
$ns_ at 0.5 "$node_(1) setdest 13.0 0.0 5.0"
$ns_ at 1.0 "$node_(0) setdest 1.0 1.0 1.0"
$ns_ at 2.0 "$node_(1) setdest 113.0 0.0 10.0"
$ns_ at 3.0 "$node_(1) setdest 23.0 50.0 4.0"
$ns_ at 4.0 "$node_(1) setdest 0.0 0.0 0.0"
)x");
    const NodeContainer stock(CreateObject<Node>(), CreateObject<Node>());
    Ns2MobilityHelper(file).Install(stock.Begin(), stock.End());
    const auto own = OcoTracedNode(file, 1, 1.5)->GetObject<MobilityModel>();
    for (int step = 0; step < 50; step++)
    {
        RunFor(MilliSeconds(110));
        OCO_CHECK_LT(own->GetDistanceFrom(stock.Get(1)->GetObject<MobilityModel>()), 1e-6);
    }
    OCO_CHECK_LT(CalculateDistance(own->GetPosition(), {23, 4, 2}), 1e-6);
    OCO_CHECK_EQ(OcoTracedNode(file, 0, 1.5)->GetObject<MobilityModel>()->GetPosition().z, 1.5);
}

} // namespace
