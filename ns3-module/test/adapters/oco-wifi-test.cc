// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "ns3/oco-wifi-manager.h"
#include "ns3/socket.h"
#include "ns3/wifi-net-device.h"
#include "ns3/wifi-psdu.h"
#include "ns3/yans-wifi-helper.h"

#include <ocolearn/algorithm.h>
#include <set>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-wifi");

constexpr uint32_t PACKET_BYTES = 1400;
constexpr uint8_t VOICE = 6; ///< Its frames are not aggregated.

struct End
{
    WifiStandard standard;
    std::string channel{"20, BAND_5GHZ"};
    uint32_t streams{1};
};

const End A{WIFI_STANDARD_80211a};
const End B{WIFI_STANDARD_80211b, "22, BAND_2_4GHZ"};
const End G{WIFI_STANDARD_80211g, "20, BAND_2_4GHZ"};
const End N{WIFI_STANDARD_80211n};
const End AC{WIFI_STANDARD_80211ac};
const End AX{WIFI_STANDARD_80211ax};

/// A policy of "ns3::..." is one of ns-3's managers.
Ptr<WifiNetDevice>
Install(const End& end,
        const std::string& role,
        const std::string& policy,
        Ptr<YansWifiChannel> channel,
        double metres)
{
    YansWifiPhyHelper phy;
    phy.SetChannel(channel);
    phy.Set("ChannelSettings", StringValue("{0, " + end.channel + ", 0}"));
    phy.Set("Antennas", UintegerValue(end.streams));
    phy.Set("MaxSupportedTxSpatialStreams", UintegerValue(end.streams));
    phy.Set("MaxSupportedRxSpatialStreams", UintegerValue(end.streams));
    WifiHelper wifi;
    wifi.SetStandard(end.standard);
    policy.starts_with("ns3::")
        ? wifi.SetRemoteStationManager(policy)
        : wifi.SetRemoteStationManager("ns3::OcoWifiManager", "Policy", StringValue(policy));
    WifiMacHelper mac;
    mac.SetType(role);
    const NetDeviceContainer devices = wifi.Install(phy, mac, OcoPlaceNode({metres, 0, 0}));
    wifi.AssignStreams(devices, metres > 0 ? 100 : 0);
    return DynamicCast<WifiNetDevice>(devices.Get(0));
}

/// An access point and its station, which has associated.
struct Link
{
    Link(const End& first,
         const End& second,
         double metres,
         const std::string& policy = "rate-filter")
    {
        Restart();
        const auto channel = YansWifiChannelHelper::Default().Create();
        accessPoint = Install(first, "ns3::ApWifiMac", policy, channel, 0);
        station = Install(second, "ns3::StaWifiMac", policy, channel, metres);
        station->SetReceiveCallback(
            [this](Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&) {
                bits += 8.0 * packet->GetSize();
                return true;
            });
        OnTrace<WifiConstPsduMap, WifiTxVector, double>(
            accessPoint->GetPhy(),
            "PhyTxPsduBegin",
            [this](const WifiConstPsduMap& psdus, const WifiTxVector& vector, double) {
                const WifiMacHeader& header = psdus.begin()->second->GetHeader(0);
                requests += header.IsBlockAckReq();
                if (header.IsData())
                {
                    sent.push_back(vector);
                }
            });
        RunFor(Seconds(0.5));
    }

    /// Calls `made` with the width of each agent that the access point makes for its station.
    void OnAgent(const std::function<void(double, Ptr<OcoAgent>)>& made) const
    {
        OnTrace<Mac48Address, double, Ptr<OcoAgent>>(
            accessPoint->GetRemoteStationManager(),
            "Agent",
            [this, made](Mac48Address remote, double widthMhz, Ptr<OcoAgent> agent) {
                if (remote == station->GetAddress())
                {
                    made(widthMhz, agent);
                }
            });
    }

    /// Offers 56 Mb/s. Returns the goodput, in Mb/s.
    double Send(uint32_t milliseconds, uint8_t priority = 0)
    {
        bits = 0;
        for (uint32_t i = 0; i < 5 * milliseconds; i++)
        {
            SocketPriorityTag tag;
            tag.SetPriority(priority);
            const auto packet = Create<Packet>(PACKET_BYTES);
            packet->AddPacketTag(tag);
            accessPoint->Send(packet, station->GetAddress(), 0x88b5);
            RunFor(MicroSeconds(200));
        }
        return 1e-3 * bits / milliseconds;
    }

    Ptr<WifiNetDevice> accessPoint;
    Ptr<WifiNetDevice> station;
    std::vector<WifiTxVector> sent; ///< Each data frame or A-MPDU.
    size_t requests{0};
    double bits{0};
};

double
GetMbps(const WifiTxVector& vector)
{
    return 1e-6 * static_cast<double>(vector.GetMode().GetDataRate(vector));
}

std::function<void(const double*)> g_hear;

/// A learner that takes the arms in turn, and hands each report to `hear`.
std::string
MakeSpy(std::function<void(const double*)> hear = [](const double*) {})
{
    struct State
    {
        size_t arms;
        size_t rounds;
    };

    static const oco_algorithm spy = [] {
        oco_algorithm algorithm{};
        algorithm.name = "spy";
        algorithm.summary = "";
        algorithm.domains = OCO_DOMAINS_FINITE;
        algorithm.feedback = OCO_FEEDBACK_REPORT;
        algorithm.size = sizeof(State);
        algorithm.create = [](void* self, oco_setup* setup) {
            static_cast<State*>(self)->arms = oco_domain_length(oco_setup_domain(setup));
            oco_setup_report(setup, 2, 0, 1);
            return OCO_OK;
        };
        algorithm.choose = [](void* self, oco_rng*, oco_round* round, double*) {
            auto& state = *static_cast<State*>(self);
            round->arm = state.rounds++ % state.arms;
        };
        algorithm.observe_report = [](void*, const oco_round*, const double* report) {
            g_hear(report);
        };
        return algorithm;
    }();
    OcoCheck(oco_algorithm_register(&spy));
    g_hear = std::move(hear);
    return spy.name;
}

OCO_TEST(TheDefaultKeepsUpWithThompsonSamplingWithoutAggregation)
{
    for (const auto& [end, metres, priority, leastMbps] :
         {std::tuple{A, 34, uint8_t{0}, 25}, std::tuple{AC, 30, VOICE, 35}})
    {
        std::vector<double> mbps;
        for (const char* policy : {"rate-filter", "ns3::ThompsonSamplingWifiManager"})
        {
            Link link(end, end, metres, policy);
            link.Send(200, priority);
            mbps.push_back(link.Send(250, priority));
        }
        OCO_CHECK_LT(leastMbps, mbps[0]);
        OCO_CHECK_LT(0.97 * mbps[1], mbps[0]);
    }
}

OCO_TEST(AnElevenGAccessPointServesAnElevenBStation)
{
    OCO_CHECK_NEAR(Link(G, B, 10).Send(400), 6.4, 0.4);
}

OCO_TEST(TheArmsAreRatesThatBothEndsHave)
{
    const End twoStreams{WIFI_STANDARD_80211ac, "20, BAND_5GHZ", 2};
    const std::set<double> b{1, 2, 5.5, 11};
    const std::set<double> a{6, 9, 12, 18, 24, 36, 48, 54};
    std::set<double> g = a;
    g.insert(b.begin(), b.end());
    const std::set<double> n{6.5, 13, 19.5, 26, 39, 52, 58.5, 65};
    std::set<double> ac = n;
    ac.insert(78);
    for (const auto& [first, second, rates] : {std::tuple{B, B, b},
                                               {G, B, b},
                                               {B, G, b},
                                               {G, G, g},
                                               {A, A, a},
                                               {A, AX, a},
                                               {AC, N, n},
                                               {N, AX, n},
                                               {AX, AC, ac},
                                               {twoStreams, AC, ac}})
    {
        Link link(first, second, 2, MakeSpy());
        OCO_CHECK_LT(0, link.Send(100));
        std::set<double> used;
        for (const WifiTxVector& vector : link.sent)
        {
            used.insert(GetMbps(vector));
        }
        OCO_CHECK(std::includes(rates.begin(), rates.end(), used.begin(), used.end()));
        OCO_CHECK_EQ(used.count(*rates.rbegin()), 1U);
        OCO_CHECK_LT(rates.size(), 2 * used.size()); // a faster rate can be more robust too
    }
}

OCO_TEST(ALearnerHearsOnceOfEachBurstAndOfNoOtherRate)
{
    // At 45 m the four fastest rates lose whole A-MPDUs, each of which a BlockAckReq follows.
    const Link* watched = nullptr;
    size_t reports = 0;
    size_t lastBurst = 0;
    Link link(AC, AC, 45, MakeSpy([&](const double* report) {
                  const double mbps = GetMbps(watched->sent.back());
                  OCO_CHECK_LT(std::exchange(lastBurst, watched->sent.size()),
                               watched->sent.size());
                  OCO_CHECK_NEAR(78 * report[1], mbps, 1e-6);
                  OCO_CHECK_NEAR(report[0], mbps < 50 ? 1 : 0, 0.25);
                  reports++;
              }));
    watched = &link;
    link.Send(500);
    OCO_CHECK_LT(20U, link.requests);
    OCO_CHECK_LT(0.95 * static_cast<double>(link.sent.size()), static_cast<double>(reports));
}

OCO_TEST(ABusySecondaryChannelIsLearntApart)
{
    const End wide{WIFI_STANDARD_80211ac, "80, BAND_5GHZ"};
    Link link(wide, wide, 2, "fixed:arm=3");
    std::vector<double> widthsMhz;
    link.OnAgent([&](double widthMhz, Ptr<OcoAgent>) { widthsMhz.push_back(widthMhz); });
    link.Send(20);
    WifiMacHeader header(WIFI_MAC_QOSDATA);
    header.SetAddr1(Mac48Address::ConvertFrom(link.station->GetAddress()));
    const auto manager = link.accessPoint->GetRemoteStationManager();
    OCO_CHECK_LT(20, manager->GetDataTxVector(header, 80).GetChannelWidth());
    // The fourth rate of 20 MHz, and not a wider one that was cut down.
    const WifiTxVector narrow = manager->GetDataTxVector(header, 20);
    OCO_CHECK_EQ(narrow.GetChannelWidth(), 20);
    OCO_CHECK_EQ(GetMbps(narrow), 26);
    OCO_CHECK(widthsMhz == std::vector<double>({80, 20}));
}

OCO_TEST(ABanditsRewardIsTheAckedFractionTimesTheNormalisedRate)
{
    // At 34 m, 802.11a loses some frames at its fastest rates.
    Link link(A, A, 34, "random");
    size_t rewards = 0;
    size_t losses = 0;
    double bitsBefore = 0;
    link.OnAgent([&](double, Ptr<OcoAgent> agent) {
        OnTrace<oco_ticket, double>(agent, "Reward", [&](oco_ticket, double reward) {
            const bool arrived = std::exchange(bitsBefore, link.bits) < link.bits;
            OCO_CHECK_NEAR(reward, arrived ? GetMbps(link.sent.back()) / 54 : 0, 1e-9);
            rewards++;
            losses += !arrived;
        });
    });
    link.Send(100);
    OCO_CHECK_LT(link.sent.size(), rewards + 2);
    OCO_CHECK_LT(5U, losses);
    OCO_CHECK_LT(2 * losses, rewards);
}

OCO_TEST(AnAirtimeReportGivesTheBurstsFramesAndOverhead)
{
    for (const auto& [end, isAggregated] : {std::pair{A, false}, {AC, true}})
    {
        Link link(end, end, 2);
        size_t frames = 0;
        OnTrace<WifiConstPsduMap, WifiTxVector, double>(
            link.accessPoint->GetPhy(),
            "PhyTxPsduBegin",
            [&](const WifiConstPsduMap& psdus, const WifiTxVector&, double) {
                frames = psdus.begin()->second->GetNMpdus();
            });
        std::vector<double> last;
        size_t mostFrames = 0;
        link.OnAgent([&](double, Ptr<OcoAgent> agent) {
            using Report = std::span<const double>;
            OnTrace<oco_ticket, Report>(agent, "Report", [&](oco_ticket, Report report) {
                last.assign(report.begin(), report.end());
                OCO_CHECK_NEAR(1 / last.at(2), static_cast<double>(frames), 1e-9);
                mostFrames = std::max(mostFrames, frames);
            });
        });
        link.Send(50);
        OCO_CHECK_EQ(mostFrames > 1, isAggregated);
        if (!isAggregated)
        {
            // At 54 Mb/s: 236 us of frame, a SIFS, a 28 us ACK, and a SIFS and ten slots of access.
            const double payloadUs = 8 * (PACKET_BYTES + 36) / 54.0;
            OCO_CHECK_NEAR(last.at(3), 1 - payloadUs / (236 + 16 + 28 + 16 + 90), 1e-3);
        }
    }
}

OCO_TEST(TheAgentTraceCanSaveAndWarmStartALink)
{
    const std::string file = CreateTempDirFilename("link.oco");
    const auto getFirstMbps = [&](bool isWarm) {
        Link link(A, A, 34, "thompson");
        Ptr<OcoAgent> made;
        link.OnAgent([&](double, Ptr<OcoAgent> agent) {
            made = agent;
            if (isWarm)
            {
                agent->WarmStart(file);
            }
        });
        const double mbps = link.Send(20);
        link.Send(200);
        made->Save(file);
        return mbps;
    };
    const double cold = getFirstMbps(false);
    OCO_CHECK_LT(1.15 * cold, getFirstMbps(true));
}

OCO_TEST(APolicyThatCannotPickRatesIsRefusedAtOnce)
{
    const auto channel = YansWifiChannelHelper::Default().Create();
    for (const auto& [policy, cause] : {std::pair{"level-filter", "report of type 'ack'"},
                                        {"split-filter", "2 decoding orders"},
                                        {"hedge", "every arm's reward"},
                                        {"lints", "domain"}})
    {
        const std::string error =
            ErrorOf([&] { Install(AC, "ns3::ApWifiMac", policy, channel, 0); });
        OCO_CHECK_THAT(error, cause, [&](auto& text, auto& part) {
            return text.contains(policy) && text.contains(part);
        });
    }
}

} // namespace
