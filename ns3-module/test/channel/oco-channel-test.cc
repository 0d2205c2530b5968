// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "channel/oco-blockage.h"
#include "channel/oco-link.h"

#include "channel/oco-cluster-generator.h"
#include "channel/oco-path-loss.h"

#include <algorithm>
#include <numeric>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-channel");

using Gains = std::vector<double>;

/// By beam pair, then resource block.
Gains
AllGains(const Cell& cell)
{
    Gains all;
    for (uint32_t ue = 0; ue < cell.Phy(1)->GetArray()->GetNBeams(); ue++)
    {
        for (uint32_t gnb = 0; gnb < cell.Phy(0)->GetArray()->GetNBeams(); gnb++)
        {
            const Gains gains = cell.Gains(gnb, ue);
            all.insert(all.end(), gains.begin(), gains.end());
        }
    }
    return all;
}

size_t
BestPair(const Cell& cell)
{
    const Gains all = AllGains(cell);
    Gains sums(all.size() / 66);
    for (size_t i = 0; i < all.size(); i++)
    {
        sums[i / 66] += all[i];
    }
    return std::max_element(sums.begin(), sums.end()) - sums.begin();
}

/// The norm of the difference, over the norm of `reference`.
double
RelativeError(const Gains& gains, const Gains& reference)
{
    double error = 0;
    for (size_t i = 0; i < gains.size(); i++)
    {
        error += std::pow(gains[i] - reference[i], 2);
    }
    return std::sqrt(
        error / std::inner_product(reference.begin(), reference.end(), reference.begin(), 0.0));
}

OCO_TEST(EqualsStockWhenGenerated)
{
    uint64_t run = 0;
    for (const std::string scenario : {"UMi-StreetCanyon", "UMa", "RMa", "InH-OfficeOpen"})
    {
        for (const std::string condition : {"los", "nlos", "random"})
        {
            run++;
            const auto generate = [&](const std::string& model) {
                Restart(run);
                OcoHelper radio = BeamRadio();
                radio.SetChannel("Model",
                                 StringValue(model),
                                 "Scenario",
                                 StringValue(scenario),
                                 "Condition",
                                 StringValue(condition));
                radio.SetBaseArray("Bearing", DoubleValue(20), "Downtilt", DoubleValue(12));
                radio.SetTerminalArray("Columns",
                                       UintegerValue(3),
                                       "Directional",
                                       BooleanValue(true),
                                       "Downtilt",
                                       DoubleValue(-35));
                const Cell cell(radio, MovingNode({60, 25, 1.5}, {1, 2, 0}));
                RunFor(Time(0));
                return AllGains(cell);
            };
            const Gains rays = generate("rays");
            const Gains stock = generate("stock");
            double worst = 0;
            for (size_t i = 0; i < rays.size(); i++)
            {
                worst = std::max(worst, std::abs(rays[i] / stock[i] - 1));
            }
            OCO_CHECK_LT(worst, 1e-6);
        }
    }
}

OCO_TEST(TheOrderInWhichNodesWereMadeDoesNotMatter)
{
    for (const std::string model : {"rays", "stock"})
    {
        const auto gains = [&model](bool gnbFirst) {
            Restart();
            OcoHelper radio = BeamRadio();
            radio.SetChannel("Model", StringValue(model), "Condition", StringValue("nlos"));
            const Ptr<Node> early = OcoPlaceNode({0, 0, 10});
            const Ptr<Node> ue = MovingNode({60, 25, 1.5}, {1, 2, 0});
            const Cell cell(radio, ue, gnbFirst ? early : OcoPlaceNode({0, 0, 10}));
            RunFor(MilliSeconds(10));
            return AllGains(cell);
        };
        OCO_CHECK(gains(true) == gains(false));
    }
}

OCO_TEST(AFastUeHasThePathLossOfAStillOne)
{
    for (const std::string model : {"rays", "stock"})
    {
        const auto gains = [&model](double speed) {
            Restart();
            OcoHelper radio;
            radio.SetChannel("Model", StringValue(model));
            const Cell cell(radio, MovingNode({60, 25, 1.5}, {0, speed, 0}));
            RunFor(Time(0));
            return cell.Gains();
        };
        OCO_CHECK_LT(RelativeError(gains(14), gains(0)), 1e-9);
    }
}

OCO_TEST(FadesAsStockDoesAtFirst)
{
    const auto after = [](const std::string& model, Time time) {
        Restart();
        OcoHelper radio;
        radio.SetChannel("Model",
                         StringValue(model),
                         "Condition",
                         StringValue("nlos"),
                         "Shadowing",
                         BooleanValue(false));
        const Cell cell(radio, MovingNode({60, 25, 1.5}, {1, 2, 0}));
        RunFor(time);
        return cell.Gains();
    };
    const Time later = MicroSeconds(2001);
    OCO_CHECK_LT(RelativeError(after("rays", later), after("stock", later)), 0.02);
    OCO_CHECK_LT(0.3, RelativeError(after("rays", later), after("rays", Time(0))));
}

OCO_TEST(APathFollowsItsMirrorImage)
{
    // One bounce off the wall y = 20, and the direct path.
    const Vector gnb(0, 0, 10);
    const Vector ue(40, 5, 1.5);
    const OcoEnds moved{1, -2, 0.5, 7, 6, -0.3};
    const Vector newGnb = gnb + Vector(moved[0], moved[1], moved[2]);
    const Vector newUe = ue + Vector(moved[3], moved[4], moved[5]);
    for (const bool mirrored : {false, true})
    {
        const auto image = [mirrored](Vector v) {
            return mirrored ? Vector(v.x, 40 - v.y, v.z) : v;
        };
        const OcoPath path(Angles(image(ue), gnb),
                           Angles(image(gnb), ue),
                           CalculateDistance(image(gnb), ue),
                           mirrored);
        const auto [fromGnb, fromUe] = path.GetDirections(moved);
        const double length = CalculateDistance(image(newGnb), newUe);
        OCO_CHECK_NEAR(OcoDot(fromGnb, image(newUe) - newGnb), length, 1e-9);
        OCO_CHECK_NEAR(OcoDot(fromUe, image(newGnb) - newUe), length, 1e-9);
        OCO_CHECK_NEAR(fromGnb.GetLength(), 1, 1e-12);
    }
}

/// One ray through one end's beam, by ns-3's own array: the phi and theta fields.
std::array<OcoComplex, 2>
Response(const OcoArray& array, uint32_t beam, const Vector& direction)
{
    OcoComplex sum = 0;
    for (uint32_t element = 0; element < array.GetNElements(); element++)
    {
        const double phase =
            2 * M_PI * OcoDot(direction, array.GetStockArray()->GetElementLocation(element));
        sum += array.GetCodebook()[element * array.GetNBeams() + beam] * std::polar(1.0, phase);
    }
    const auto [phi, theta] = array.GetStockArray()->GetElementFieldPattern(Angles(direction));
    return {sum * theta, sum * phi};
}

/// Every ray at its exact angles, with no interpolation points.
Gains
DirectSum(const Cell& cell,
          const std::vector<OcoCluster>& clusters,
          const OcoEnds& moved,
          size_t pair)
{
    const OcoCarrier& carrier = cell.Phy(0)->GetOcoChannel().GetCarrier();
    std::vector<OcoComplex> sums(carrier.resourceBlocks);
    for (const OcoCluster& cluster : clusters)
    {
        OcoComplex gain = 0;
        for (const OcoRay& ray : cluster.rays)
        {
            const auto [fromGnb, fromUe] = ray.path.GetDirections(moved);
            const auto gnb = Response(*cell.Phy(0)->GetArray(), pair % 64, fromGnb);
            const auto ue = Response(*cell.Phy(1)->GetArray(), pair / 64, fromUe);
            for (size_t i = 0; i < 4; i++)
            {
                gain += ue[i / 2] * ray.gain[i / 2][i % 2] * gnb[i % 2];
            }
        }
        // The path grows by the integral of the Doppler shift.
        double growth = 0;
        constexpr int STEPS = 2000;
        for (int step = 0; step < STEPS; step++)
        {
            OcoEnds part = moved;
            std::for_each(part.begin(), part.end(), [step](double& x) {
                x *= (step + 0.5) / STEPS;
            });
            growth -=
                OcoDot(cluster.centre.GetDirections(part).second, {moved[3], moved[4], moved[5]}) /
                STEPS;
        }
        for (uint32_t block = 0; block < sums.size(); block++)
        {
            const double delay = cluster.delayS + growth / OcoCarrier::SPEED_OF_LIGHT;
            sums[block] +=
                gain * std::polar(1.0, -2 * M_PI * carrier.GetBlockCentreHz(block) * delay);
        }
    }
    Gains gains(sums.size());
    std::transform(sums.begin(), sums.end(), gains.begin(), [](OcoComplex sum) {
        return std::norm(sum);
    });
    return gains;
}

OCO_TEST(AMovingLinkEqualsADirectSumOverItsRays)
{
    for (const std::string condition : {"los", "nlos"})
    {
        Restart();
        OcoHelper radio = BeamRadio();
        radio.SetChannel("Condition", StringValue(condition));
        const Cell cell(radio, MovingNode({30, -10, 1.5}, {2, 14, 0}));
        const OcoEnvironment environment("UMi-StreetCanyon",
                                         condition,
                                         28e9,
                                         true,
                                         OcoEnvironment::STREAMS);
        const auto generator = CreateObject<OcoClusterGenerator>();
        environment.Configure(generator);
        const auto random = environment.MakeSpareVariable();
        const auto ue = MovingNode({30, -10, 1.5}, {2, 14, 0})->GetObject<MobilityModel>();
        const auto clusters = generator->Generate(cell.Phy(0)->GetMobility(), ue, random);
        const OcoPathLoss pathLoss(environment, cell.Phy(0)->GetMobility(), ue, random);

        RunFor(NanoSeconds(1));
        for (int step = 1; step <= 10; step++)
        {
            RunFor(MilliSeconds(97));
            const OcoEnds moved{0, 0, 0, 2 * 0.097 * step, 14 * 0.097 * step, 0};
            const size_t pair = BestPair(cell);
            const Gains gains = cell.Gains(pair % 64, pair / 64);
            Gains direct = DirectSum(cell, clusters, moved, pair);
            const double level =
                std::reduce(gains.begin(), gains.end()) / std::reduce(direct.begin(), direct.end());
            OCO_CHECK_NEAR(ToDb(level), pathLoss.GetGainDb(moved), 0.2);
            std::for_each(direct.begin(), direct.end(), [level](double& gain) { gain *= level; });
            OCO_CHECK_LT(RelativeError(gains, direct), 0.02);
        }
    }
}

OCO_TEST(AStillUesChannelStaysPut)
{
    OcoHelper radio = BeamRadio();
    radio.SetChannel("Condition", StringValue("nlos"));
    const Cell cell(radio, OcoPlaceNode({50, 10, 1.5}));
    RunFor(Time(0));
    const Gains first = AllGains(cell);
    RunFor(Seconds(1));
    OCO_CHECK(AllGains(cell) == first);
}

OCO_TEST(AMovingUesBestBeamFollowsTheGeometry)
{
    for (uint64_t run = 1; run <= 3; run++)
    {
        Restart(run);
        OcoHelper radio = BeamRadio();
        const Cell cell(radio, MovingNode({30, -28, 1.5}, {0, 14, 0}));
        int near = 0;
        for (int step = 0; step < 40; step++)
        {
            RunFor(MilliSeconds(100));
            const Vector way = cell.Phy(1)->GetPosition() - cell.Phy(0)->GetPosition();
            const auto beamToward = [&way](double part) {
                return 4 * part / way.GetLength() + 3.5;
            };
            const size_t beam = BestPair(cell) % 64;
            const size_t row = beam / 8;
            near += std::abs(static_cast<double>(beam % 8) - beamToward(way.y)) < 0.7 &&
                    std::abs(static_cast<double>(row) - beamToward(way.z)) < 0.7;
        }
        OCO_CHECK_LT(36, near);
    }
}

OCO_TEST(GainsDoNotJumpAtInterpolationPointsTurnsOrChangesOfSpeed)
{
    OcoHelper radio = BeamRadio();
    radio.SetChannel("Condition", StringValue("nlos"), "Numerology", UintegerValue(6));
    // 15 micrometres a slot at most, to and fro along more than the interpolation spacing.
    const Cell cell(radio, OcoShuttleNode({15, 0, 1.5}, {15, 0.4, 1.5}, 1, MakeRandom(1000)));
    RunFor(NanoSeconds(1));
    const size_t pair = BestPair(cell);
    Gains last = cell.Gains(pair % 64, pair / 64);
    double worst = 0;
    for (int slot = 0; slot < 64000; slot++)
    {
        RunFor(NanoSeconds(15625));
        const Gains gains = cell.Gains(pair % 64, pair / 64);
        worst = std::max(worst, RelativeError(gains, last));
        last = gains;
    }
    OCO_CHECK_LT(0.0, worst);
    OCO_CHECK_LT(worst, 0.05);
}

OCO_TEST(BothDirectionsMeetTheSameChannel)
{
    OcoHelper radio = BeamRadio();
    radio.SetChannel("Condition", StringValue("nlos"));
    radio.SetTerminalArray("Directional", BooleanValue(true));
    const Cell cell(radio, MovingNode({50, 10, 1.5}, {0, 3, 0}));
    std::array<Gains, 2> heard;
    for (const uint32_t end : {0, 1})
    {
        cell.Mac(end)->Saturate(1500);
        cell.Phy(end)->SetBeam(end == 0 ? 29 : 2);
        OnTrace<const SpectrumValue&>(
            cell.Phy(end),
            "Sinr",
            [&heard, end](const SpectrumValue& sinr) {
                heard[end].insert(heard[end].end(), sinr.ConstValuesBegin(), sinr.ConstValuesEnd());
            });
    }
    RunFor(MilliSeconds(10));
    OCO_CHECK_LT(size_t{5000}, heard[0].size());
    OCO_CHECK(heard[0] == heard[1]);
}

OCO_TEST(ReadingTheChannelChangesNothing)
{
    for (const std::string model : {"rays", "stock"})
    {
        const auto after = [&model](int reads) {
            Restart();
            OcoHelper radio;
            radio.SetChannel("Model", StringValue(model));
            radio.SetBaseArray("Columns", UintegerValue(4));
            const Cell cell(radio, MovingNode({30, 0, 1.5}, {0, 14, 0}));
            for (int read = 0; read < reads; read++)
            {
                RunFor(MilliSeconds(350) / reads);
                AllGains(cell);
            }
            RunFor(NanoSeconds(1));
            return AllGains(cell);
        };
        OCO_CHECK(after(1) == after(50));
    }
}

OCO_TEST(NoGainExceedsItsBound)
{
    OcoHelper radio = BeamRadio();
    const Cell cell(radio, MovingNode({30, 0, 1.5}, {0, 14, 0}));
    double worst = 0;
    for (int step = 0; step < 20; step++)
    {
        RunFor(MilliSeconds(13));
        Gains bounds;
        radio.GetChannel()->GetLink(*cell.Phy(0), *cell.Phy(1)).GetGainBounds(bounds);
        const Gains all = AllGains(cell);
        for (size_t i = 0; i < all.size(); i++)
        {
            worst = std::max(worst, all[i] / bounds[i / 66]);
        }
    }
    OCO_CHECK_LT(0.5, worst);
    OCO_CHECK_LT(worst, 1.0);
}

OCO_TEST(ASpinningArrayEqualsOneThatWasTurned)
{
    const auto after = [](double bearing, double spin) {
        Restart();
        OcoHelper radio = BeamRadio();
        radio.SetChannel("Condition", StringValue("nlos"));
        radio.SetTerminalArray("Columns",
                               UintegerValue(8),
                               "Directional",
                               BooleanValue(true),
                               "Downtilt",
                               DoubleValue(-20));
        radio.SetTerminalArray("Bearing", DoubleValue(bearing), "Spin", DoubleValue(spin));
        const Cell cell(radio, MovingNode({30, 0, 1.5}, {0, 3, 0}));
        RunFor(MicroSeconds(500001));
        return AllGains(cell);
    };
    OCO_CHECK_LT(RelativeError(after(100, 130), after(165, 0)), 0.03);
    OCO_CHECK_LT(0.5, RelativeError(after(100, 0), after(165, 0)));
}

OCO_TEST(ABlockerShadowsAsAKnifeEdgeDoes)
{
    const double wavelength = 0.01;
    const auto lossDb = [wavelength](const Vector& place, double width, double height) {
        OcoBlockers blockers;
        blockers.Add(OcoPlaceNode(place)->GetObject<MobilityModel>(), width, height);
        return -2 * ToDb(blockers.GetAmplitude({0, 0, 500}, {1, 0, 0}, 40, wavelength));
    };
    // A wall so wide and deep that only its top counts, against ITU-R P.526's approximation.
    for (const double above : {0.0, 0.1, 0.3, 1.0})
    {
        const double v = above * std::sqrt(2 / wavelength * (1 / 10.0 + 1 / 30.0));
        OCO_CHECK_NEAR(lossDb({10, 0, 0}, 1e5, 500 + above),
                       6.9 + 2 * ToDb(std::hypot(v - 0.1, 1) + v - 0.1),
                       1.5);
    }
    OCO_CHECK_NEAR(lossDb({10, 5, 0}, 0.4, 600), 0, 0.05);
    OCO_CHECK_EQ(lossDb({-1, 0, 0}, 10, 600), 0);
    OCO_CHECK_EQ(lossDb({41, 0, 0}, 10, 600), 0);
}

OCO_TEST(ABlockageLastsWhileItsBlockerIsInTheWay)
{
    OcoHelper radio = BeamRadio();
    const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    // 4 m wide, at 10 m/s: it covers the line of sight from 0.8 s to 1.2 s.
    radio.GetChannel()->AddBlocker(MovingNode({27, -10, 0}, {0, 10, 0})->GetObject<MobilityModel>(),
                                   4,
                                   4);
    RunFor(Time(0));
    const size_t pair = BestPair(cell);
    const auto levelDb = [&] {
        const Gains gains = cell.Gains(pair % 64, pair / 64);
        return ToDb(std::reduce(gains.begin(), gains.end()));
    };
    const double clearDb = levelDb();
    for (int step = 1; step <= 40; step++)
    {
        RunFor(MilliSeconds(50));
        if (step > 16 && step < 24)
        {
            OCO_CHECK_LT(levelDb(), clearDb - 10);
        }
        else if (step < 14 || step > 26)
        {
            OCO_CHECK_NEAR(levelDb(), clearDb, 2);
        }
    }
}

OCO_TEST(ShadowingHasTheStandardsDeviationAndCorrelation)
{
    const auto gnb = OcoPlaceNode({0, 0, 10})->GetObject<MobilityModel>();
    const auto ue = OcoPlaceNode({100, 0, 1.5})->GetObject<MobilityModel>();
    const auto make = [&](bool shadowing, int64_t stream) {
        const OcoEnvironment environment("UMi-StreetCanyon", "nlos", 28e9, shadowing, stream);
        return OcoPathLoss(environment, gnb, ue, environment.MakeSpareVariable());
    };
    const OcoEnds start{};
    const OcoEnds away{0, 0, 0, 0, 13, 0};
    const OcoPathLoss mean = make(false, 0);
    // TR 38.901, table 7.4.1-1.
    OCO_CHECK_NEAR(-mean.GetGainDb(start),
                   35.3 * std::log10(std::hypot(100, 8.5)) + 22.4 + 21.3 * std::log10(28),
                   1e-9);
    constexpr int REALISATIONS = 2000;
    double variance = 0;
    double covariance = 0;
    for (int64_t realisation = 0; realisation < REALISATIONS; realisation++)
    {
        const OcoPathLoss loss = make(true, realisation * OcoEnvironment::STREAMS);
        const double there = loss.GetGainDb(away) - mean.GetGainDb(away);
        variance += there * there / REALISATIONS;
        covariance += there * (loss.GetGainDb(start) - mean.GetGainDb(start)) / REALISATIONS;
    }
    OCO_CHECK_NEAR(std::sqrt(variance), 7.82, 0.4);
    OCO_CHECK_NEAR(covariance / variance, std::exp(-1), 0.07);
}

} // namespace
