// SPDX-License-Identifier: GPL-2.0-only

#include "oco-wifi-run.h"

#include "ns3/double.h"

#include "ns3/mobility-model.h"
#include "ns3/oco-problem.h"
#include "ns3/oco-text.h"
#include "ns3/oco-wifi-manager.h"

#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/table-based-error-rate-model.h"
#include "ns3/wifi-mac-queue.h"
#include "ns3/wifi-mac.h"
#include "ns3/wifi-phy.h"
#include "ns3/wifi-psdu.h"
#include "ns3/wifi-utils.h"

namespace ns3
{

static constexpr uint32_t FRAME_BYTES = 1500;
static constexpr uint32_t BACKLOG = 200; ///< Packets: several of the longest A-MPDUs.
static constexpr size_t MOST_RATES = 48; ///< Twelve schemes on four streams.
static constexpr uint16_t EXPERIMENTAL_ETHERTYPE = 0x88b5;
static constexpr double NOISE_DBM_PER_MHZ = -114 + 7; ///< With ns-3's noise figure.

OcoWifiRun::OcoWifiRun(OcoProgram& program, const OcoRunSettings& settings, WifiHelper& wifi)
    : m_program(program),
      m_settings(settings)
{
    OcoResults::CheckFolder(settings.outDir);
    m_ledger.AddColumn("rate_mbps", [this] { return m_rateMbps; });
    const OcoBaselineSpec spec = OcoBaselineSpec::Read(settings.policy);
    if (OcoSameWord(spec.name, "ns3-thompson"))
    {
        wifi.SetRemoteStationManager("ns3::ThompsonSamplingWifiManager",
                                     "Decay",
                                     DoubleValue(spec.GetOnlyOption("decay", 20, 0, 1e6)));
    }
    else if (OcoSameWord(spec.name, "minstrel-ht"))
    {
        wifi.SetRemoteStationManager(
            "ns3::MinstrelHtWifiManager",
            "UpdateStatistics",
            TimeValue(Seconds(spec.GetOnlyOption("period", 0.05, 0.001, 1000))));
    }
    else if (OcoSameWord(spec.name, "oracle"))
    {
        spec.RequireNoOptions();
        wifi.SetRemoteStationManager("ns3::IdealWifiManager");
    }
    else
    {
        // The real learners are made only once their stations have associated.
        const auto rates = OcoMake<oco_domain>(oco_domain_grid, 1, MOST_RATES);
        OcoMake<oco_learner>(oco_learner_new, settings.policy.c_str(), rates.get(), 0);
        wifi.SetRemoteStationManager("ns3::OcoWifiManager", "Policy", StringValue(settings.policy));
    }
}

void
OcoWifiRun::Feed(Ptr<WifiNetDevice> station, const Address& to)
{
    const auto queue = station->GetMac()->GetTxopQueue(AC_BE);
    for (uint32_t queued = queue->GetNPackets(); queued < BACKLOG && station->IsLinkUp(); queued++)
    {
        const auto packet = Create<Packet>(FRAME_BYTES);
        m_ledger.Send(packet);
        station->Send(packet, to, EXPERIMENTAL_ETHERTYPE);
    }
    Simulator::Schedule(MilliSeconds(1), &OcoWifiRun::Feed, this, station, to);
}

void
OcoWifiRun::Saturate(Ptr<WifiNetDevice> station,
                     Ptr<WifiNetDevice> accessPoint,
                     Ptr<PropagationLossModel> loss)
{
    accessPoint->SetReceiveCallback(
        [this](Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&) {
            m_ledger.Receive(packet);
            return true;
        });
    const auto mac = station->GetMac();
    mac->TraceConnectWithoutContext(
        "MacTxDrop",
        Callback<void, Ptr<const Packet>>(
            [this](Ptr<const Packet> packet) { m_ledger.Drop(packet); }));
    // The packet may yet wait in the access point's reordering buffer, and so has a moment's grace.
    mac->TraceConnectWithoutContext(
        "DroppedMpdu",
        Callback<void, WifiMacDropReason, Ptr<const WifiMpdu>>(
            [this](WifiMacDropReason, Ptr<const WifiMpdu> mpdu) {
                Simulator::Schedule(MilliSeconds(100),
                                    [this, packet = mpdu->GetPacket()] { m_ledger.Drop(packet); });
            }));
    Simulator::ScheduleWithContext(station->GetNode()->GetId(),
                                   GetStart(),
                                   &OcoWifiRun::Feed,
                                   this,
                                   station,
                                   accessPoint->GetAddress());
    Watch(station, accessPoint, loss);
}

/// A rate's reward is its worth times a frame's chance at the SNR now, collisions aside.
void
OcoWifiRun::Watch(Ptr<WifiNetDevice> station,
                  Ptr<WifiNetDevice> accessPoint,
                  Ptr<PropagationLossModel> loss)
{
    const auto phy = station->GetPhy();
    const WifiStandard standard = phy->GetStandard();
    const auto modulation = standard == WIFI_STANDARD_80211n    ? WIFI_MOD_CLASS_HT
                            : standard == WIFI_STANDARD_80211ac ? WIFI_MOD_CLASS_VHT
                                                                : WIFI_MOD_CLASS_HE;
    const auto rates = OcoListWifiRates(*phy,
                                        modulation,
                                        phy->GetChannelWidth(),
                                        OcoGuard(800),
                                        phy->GetMaxSupportedTxSpatialStreams());
    const auto domain = OcoMake<oco_domain>(oco_domain_arms, rates.size());
    oco_meter* meter = m_settings.regret ? m_ledger.AddMeter(domain.get()) : nullptr;
    const auto errors = CreateObject<TableBasedErrorRateModel>();
    const auto ends = std::pair(station->GetNode()->GetObject<MobilityModel>(),
                                accessPoint->GetNode()->GetObject<MobilityModel>());
    const auto measure = [this, rates, meter, errors, ends, loss](const WifiConstPsduMap& psdus,
                                                                  const WifiTxVector& used,
                                                                  double powerW) {
        if (!psdus.begin()->second->GetHeader(0).IsQosData())
        {
            return;
        }
        const double snrPerMhz = DbToRatio(
            loss->CalcRxPower(WToDbm(powerW), ends.first, ends.second) - NOISE_DBM_PER_MHZ);
        const WifiTxVector& fastest = rates.back().vector;
        const auto reward = [&](const WifiTxVector& vector) {
            const double snr =
                snrPerMhz / vector.GetChannelWidth() * fastest.GetNss() / vector.GetNss();
            const auto rate =
                static_cast<double>(vector.GetMode().GetDataRate(vector.GetChannelWidth(),
                                                                 OcoGuard(800),
                                                                 vector.GetNss()));
            return rate / static_cast<double>(fastest.GetMode().GetDataRate(fastest)) *
                   errors->GetChunkSuccessRate(vector.GetMode(),
                                               vector,
                                               snr,
                                               uint64_t{8} * FRAME_BYTES);
        };
        m_rateMbps = 1e-6 * static_cast<double>(used.GetMode().GetDataRate(used));
        const double earned = reward(used);
        m_ledger.Earn(earned);
        if (meter)
        {
            std::vector<double> rewards;
            std::transform(rates.begin(),
                           rates.end(),
                           std::back_inserter(rewards),
                           [&](const OcoWifiRate& rate) { return reward(rate.vector); });
            OcoCheck(oco_meter_add(meter, rewards.data(), rewards.size(), earned));
        }
    };
    phy->TraceConnectWithoutContext(
        "PhyTxPsduBegin",
        Callback<void, WifiConstPsduMap, WifiTxVector, double>(measure));
}

void
OcoWifiRun::Run()
{
    m_program.Finish(m_settings, m_ledger.Run(GetStart(), Seconds(m_settings.GetSimulatedS())));
}

} // namespace ns3
