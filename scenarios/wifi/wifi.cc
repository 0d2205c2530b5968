// SPDX-License-Identifier: GPL-2.0-only

// Rate control on ns-3's own Wi-Fi. Stations always have packets for an access point, and pick the
// rate of each frame or A-MPDU from its acknowledgements.

#include "ns3/config.h"
#include "ns3/double.h"
#include "ns3/jakes-propagation-loss-model.h"
#include "ns3/mobility-model.h"
#include "ns3/oco-error.h"
#include "ns3/oco-motion.h"
#include "ns3/propagation-delay-model.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "ns3/yans-wifi-helper.h"
#include "oco-wifi-run.h"

using namespace ns3;

static constexpr uint32_t LEAST_AMPDU_BYTES = 3086;
static constexpr std::array ANTENNA_ATTRIBUTES{"Antennas",
                                               "MaxSupportedTxSpatialStreams",
                                               "MaxSupportedRxSpatialStreams"};

static constexpr double LOSS_AT_2_4_GHZ_DB = 40.05; ///< In free space, at 1 m.

struct Standard
{
    WifiStandard id;
    std::string band;
    double widestMhz;
};

static const std::map<std::string, Standard> STANDARDS{{"a", {WIFI_STANDARD_80211a, "5", 20}},
                                                       {"b", {WIFI_STANDARD_80211b, "2_4", 20}},
                                                       {"g", {WIFI_STANDARD_80211g, "2_4", 20}},
                                                       {"n", {WIFI_STANDARD_80211n, "5", 40}},
                                                       {"ac", {WIFI_STANDARD_80211ac, "5", 80}},
                                                       {"ax", {WIFI_STANDARD_80211ax, "5", 80}}};

/// The station stays at each distance for 0.5 to 1.5 periods.
static void
Step(Ptr<MobilityModel> mobility,
     double toM,
     double thenM,
     double periodS,
     Ptr<UniformRandomVariable> random)
{
    mobility->SetPosition({toM, 0, 0});
    Simulator::Schedule(Seconds(periodS * random->GetValue(0.5, 1.5)),
                        &Step,
                        mobility,
                        thenM,
                        toM,
                        periodS,
                        random);
}

/// Refuses the attributes that installing a device overwrites, or that the results would misread.
static void
ReserveAttributes(OcoOptions& options)
{
    for (const std::string name : {"WifiPhy::Sifs",
                                   "WifiPhy::Slot",
                                   "WifiPhy::Pifs",
                                   "Txop::MinCws",
                                   "Txop::MaxCws",
                                   "Txop::Aifsns",
                                   "Txop::TxopLimits"})
    {
        options.Reserve("ns3::" + name, "--standard fixes it");
    }
    for (const std::string name :
         {"WifiMac::BE_BlockAckInactivityTimeout", "QosTxop::BlockAckInactivityTimeout"})
    {
        options.Reserve("ns3::" + name,
                        "ns-3 would lose the frames that await reordering, and not report them");
    }
    options.Reserve("ns3::WifiPhy::PostReceptionErrorModel",
                    "rewards and the oracle would not see its errors");
    options.Reserve("ns3::WifiPhy::ChannelSettings", "--standard and --width fix it");
    options.Reserve("ns3::WifiRemoteStationManager::FragmentationThreshold",
                    "oco-wifi follows whole frames only");
    options.Reserve("ns3::WifiRemoteStationManager::DefaultTxPowerLevel",
                    "set the power with --ns3::WifiPhy::TxPowerStart");
    for (const std::string name : {"WifiPhy::PreambleDetectionModel",
                                   "YansWifiChannel::PropagationLossModel",
                                   "YansWifiChannel::PropagationDelayModel"})
    {
        options.Reserve("ns3::" + name,
                        "oco-wifi makes this model; set the model's own attributes");
    }
}

static void
Describe(OcoProgram& program)
{
    OcoRunSettings settings;
    std::string world = "moving";
    std::string standard = "ac";
    std::string width = "20";
    uint32_t streams = 1;
    uint32_t ampduBytes = 65535;
    uint32_t contenders = 5;
    double nearM = 5;
    double farM = 45;
    double speed = 8;
    double periodS = 1;
    double dopplerHz = 5;
    settings.policy = "rate-filter";
    OcoOptions& options = program.options;
    options.Add("world",
                "The configuration: one station that moves, jumps between two distances or has "
                "Rayleigh fading, or several stationary ones that contend",
                world,
                {"moving", "stepping", "fading", "contending"});
    options.Add("standard",
                "The 802.11 standard; b and g run at 2.4 GHz, and the others at 5 GHz",
                standard,
                {"a", "b", "g", "n", "ac", "ax"});
    options.Add("width", "The channel width, in MHz", width, {"20", "40", "80"});
    options.Add("streams",
                "The number of antennas at each end, and so the most spatial streams",
                streams,
                1,
                4);
    options.Add("ampdu",
                "The maximum A-MPDU size, in bytes; 0 turns aggregation off",
                ampduBytes,
                0,
                6500631);
    options.Add("near", "The least distance from the access point, in metres", nearM, 1, 1000);
    options.Add("far", "The greatest distance from the access point, in metres", farM, 1, 1000);
    options.Add("speed", "The station's speed with --world=moving, in m/s", speed, 0, 150);
    options.Add("period",
                "The mean time at each distance with --world=stepping, in seconds",
                periodS,
                0.001,
                1e6);
    options.Add("doppler", "The Doppler frequency with --world=fading, in Hz", dopplerHz, 0, 1e4);
    options.Add("stations", "The number of stations with --world=contending", contenders, 1, 64);
    for (const std::string name : ANTENNA_ATTRIBUTES)
    {
        options.Bind("streams", "ns3::WifiPhy::" + name);
    }
    options.Bind("width", "ns3::WifiPhy::ChannelWidth");
    options.Bind("ampdu", "ns3::WifiMac::BE_MaxAmpduSize");
    options.Bind("doppler", "ns3::JakesProcess::DopplerFrequencyHz");
    options.Bind("policy", "ns3::OcoWifiManager::Policy");
    ReserveAttributes(options);
    program.Parse(settings);
    const Standard& chosen = STANDARDS.at(standard);
    const bool isLegacy = chosen.id < WIFI_STANDARD_80211n;
    if (std::stod(width) > chosen.widestMhz)
    {
        throw OcoError::From("802.11", standard, " has no ", width, " MHz channels");
    }
    if (isLegacy && streams > 1)
    {
        throw OcoError::From("802.11",
                             standard,
                             " has one spatial stream, but --streams is ",
                             streams);
    }
    if (ampduBytes > 0 && ampduBytes < LEAST_AMPDU_BYTES)
    {
        throw OcoError::From("--ampdu is in bytes, and two frames need ",
                             LEAST_AMPDU_BYTES,
                             "; 0 turns aggregation off");
    }
    options.Unused({"speed"}, "only --world=moving has a station that travels", world != "moving");
    options.Unused({"period"}, "only --world=stepping has jumps", world != "stepping");
    options.Unused({"doppler"}, "only --world=fading has fading", world != "fading");
    options.Unused({"stations"},
                   "only --world=contending has several stations",
                   world != "contending");
    for (const std::string name : {"VO_MaxAm", "VI_MaxAm", "BK_MaxAm"})
    {
        options.Unused({"ns3::WifiMac::" + name + "pduSize", "ns3::WifiMac::" + name + "sduSize"},
                       "all packets are best effort");
    }
    options.Unused({"ns3::WifiPhy::TxPowerEnd", "ns3::WifiPhy::TxPowerLevels"},
                   "every frame is sent at TxPowerStart");
    options.Unused({"ns3::WifiNetDevice::Mtu"}, "packets go straight to the MAC");
    options.Unused({"ns3::HtConfiguration::ShortGuardIntervalSupported"},
                   "802.11" + standard + " has no short guard interval",
                   isLegacy || standard == "ax");
    options.Unused({"ampdu"},
                   "802.11n's A-MPDUs end at 65,535 bytes",
                   standard == "n" && ampduBytes > 65535);
    // A value of 0 asks for what happens.
    options.Unused({"ampdu"}, "802.11" + standard + " has no A-MPDUs", isLegacy && ampduBytes > 0);
    options.Unused({"speed"}, "--near equals --far", nearM == farM && speed > 0);
    options.Unused({"period"}, "--near equals --far", nearM == farM);
    options.Unused({"period", "far"},
                   "the run ends before the first jump",
                   world == "stepping" &&
                       periodS / 2 > OcoWifiRun::GetStart().GetSeconds() + settings.durationS);

    const auto random = program.MakeRandom();
    const auto accessPoint = OcoPlaceNode({0, 0, 0});
    NodeContainer stations;
    for (uint32_t i = 0; i < (world == "contending" ? contenders : 1); i++)
    {
        stations.Add(world == "fading" ? OcoPlaceNode({nearM + (farM - nearM) / 3, 0, 0})
                                       : OcoShuttleNode({nearM, 0, 0},
                                                        {farM, 0, 0},
                                                        world == "moving" ? speed : 0,
                                                        random));
    }
    if (world == "stepping")
    {
        Step(stations.Get(0)->GetObject<MobilityModel>(), nearM, farM, periodS, random);
    }

    if (chosen.band == "2_4")
    {
        OcoSuggestDefault("ns3::LogDistancePropagationLossModel::ReferenceLoss",
                          DoubleValue(LOSS_AT_2_4_GHZ_DB));
    }
    const auto loss = CreateObject<LogDistancePropagationLossModel>();
    if (world == "fading")
    {
        Config::SetDefault("ns3::JakesProcess::DopplerFrequencyHz", DoubleValue(dopplerHz));
        const auto fading = CreateObject<JakesPropagationLossModel>();
        loss->SetNext(fading);
        Simulator::ScheduleDestroy([fading] { fading->Dispose(); }); // it holds itself
    }
    program.AssignStreams([&loss](int64_t stream) { return loss->AssignStreams(stream); });
    const auto channel = CreateObject<YansWifiChannel>();
    channel->SetPropagationLossModel(loss);
    channel->SetPropagationDelayModel(CreateObject<ConstantSpeedPropagationDelayModel>());

    YansWifiPhyHelper phy;
    phy.SetChannel(channel);
    phy.Set("ChannelSettings",
            StringValue("{0, " + (standard == "b" ? "22" : width) + ", BAND_" + chosen.band +
                        "GHZ, 0}"));
    for (const char* name : ANTENNA_ATTRIBUTES)
    {
        phy.Set(name, UintegerValue(streams));
    }
    WifiHelper wifi;
    wifi.SetStandard(chosen.id);
    OcoWifiRun run(program, settings, wifi);
    WifiMacHelper mac;
    mac.SetType("ns3::ApWifiMac", "BE_MaxAmpduSize", UintegerValue(ampduBytes));
    NetDeviceContainer devices = wifi.Install(phy, mac, accessPoint);
    OcoSuggestDefault("ns3::StaWifiMac::MaxMissedBeacons", UintegerValue(1000));
    mac.SetType("ns3::StaWifiMac", "BE_MaxAmpduSize", UintegerValue(ampduBytes));
    devices.Add(wifi.Install(phy, mac, stations));
    for (uint32_t i = 0; i < devices.GetN(); i++)
    {
        // Managers take more or fewer streams, which must not move another device's.
        program.AssignStreams([&](int64_t stream) {
            return std::max<int64_t>(100, wifi.AssignStreams(devices.Get(i), stream));
        });
    }
    for (uint32_t i = 1; i < devices.GetN(); i++)
    {
        run.Saturate(DynamicCast<WifiNetDevice>(devices.Get(i)),
                     DynamicCast<WifiNetDevice>(devices.Get(0)),
                     loss);
    }
    run.Run();
}

int
main(int argc, char** argv)
{
    return OcoProgram::Main(
        argc,
        argv,
        "wifi",
        "Simulates saturated stations on ns-3's own Wi-Fi. The policy picks the rate of each\n"
        "frame or A-MPDU from its acknowledgements. The default policy is the learner\n"
        "rate-filter; the baselines are minstrel-ht, ns3-thompson, ns3-ideal and oracle.",
        Describe);
}
