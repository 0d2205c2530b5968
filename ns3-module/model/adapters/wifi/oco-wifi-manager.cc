// SPDX-License-Identifier: GPL-2.0-only

#include "oco-wifi-manager.h"

#include "ns3/integer.h"
#include "ns3/log.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/wifi-phy.h"
#include "ns3/wifi-psdu.h"
#include "ns3/wifi-utils.h"

#include <array>
#include <utility>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("OcoWifiManager");
NS_OBJECT_ENSURE_REGISTERED(OcoWifiManager);

static constexpr size_t MOST_RATES = 256;   ///< More than any link has, so any arm exists.
static constexpr int64_t ACCESS_SLOTS = 10; ///< Best effort's AIFSN and mean backoff.

static Ptr<OcoAgent>
MakeAgent(const std::string& policy, size_t rates, Ptr<UniformRandomVariable> seeds)
{
    auto agent = CreateObject<OcoAgent>(seeds);
    agent->SetAttribute("Policy", StringValue(policy));
    agent->SetDomain(OcoMake<oco_domain>(oco_domain_grid, 1, rates).get(),
                     {.reports = {{OCO_REPORT_BURST_AIRTIME, 4}, {OCO_REPORT_BURST, 2}},
                      .facts = {{"airtime", 1}}});
    return agent;
}

/// The rate control for one remote station and channel width.
struct OcoWifiManager::Control
{
    std::vector<OcoWifiRate> rates;
    Ptr<OcoAgent> agent;
    OcoChoice choice; ///< Its ticket is 0 between a report and the next choice.
};

struct OcoWifiManager::Station : WifiRemoteStation
{
    std::pair<uint8_t, uint8_t> known; ///< How many rates and MCSs the station has announced.
    std::map<OcoMhz, Control> controls;
    Control* chooser{nullptr}; ///< Of the latest rate; null if no learner chose it.
    bool isRecovering{false};  ///< A BlockAckReq went unanswered.
};

TypeId
OcoWifiManager::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoWifiManager")
                            .SetParent<WifiRemoteStationManager>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoWifiManager>()
                            .AddAttribute("Policy",
                                          "The spec of the bandit learner that chooses the rates",
                                          StringValue("rate-filter"),
                                          MakeStringAccessor(&OcoWifiManager::m_policy),
                                          MakeStringChecker())
                            .AddTraceSource("Agent",
                                            "An agent was made for a remote station and a width",
                                            MakeTraceSourceAccessor(&OcoWifiManager::m_agentTrace),
                                            "ns3::OcoWifiManager::AgentTracedCallback");
    return tid;
}

OcoWifiManager::OcoWifiManager()
    : m_seeds(CreateObject<UniformRandomVariable>())
{
}

int64_t
OcoWifiManager::AssignStreams(int64_t stream)
{
    m_seeds->SetStream(stream);
    return 1;
}

WifiRemoteStation*
OcoWifiManager::DoCreateStation() const
{
    return new Station();
}

void
OcoWifiManager::CheckPolicy(const std::string& policy)
{
    // A fixed stream, so that the check does not move ns-3's automatic ones.
    const auto seeds = CreateObjectWithAttributes<UniformRandomVariable>("Stream", IntegerValue(0));
    MakeAgent(policy, MOST_RATES, seeds);
}

void
OcoWifiManager::SetupPhy(Ptr<WifiPhy> phy)
{
    CheckPolicy(m_policy);
    const auto notify = MakeCallback(&OcoWifiManager::NotifySent, this);
    if (GetPhy())
    {
        GetPhy()->TraceDisconnectWithoutContext("PhyTxPsduBegin", notify);
    }
    phy->TraceConnectWithoutContext("PhyTxPsduBegin", notify);
    WifiRemoteStationManager::SetupPhy(phy);
}

OcoWifiCapabilities
OcoWifiManager::GetCapabilities(const Station& station, OcoMhz widthMhz) const
{
    const WifiPhy& phy = *GetPhy();
    OcoWifiCapabilities capabilities{
        {},
        widthMhz,
        OcoGuard(GetShortGuardIntervalSupported() && GetShortGuardIntervalSupported(&station)
                     ? 400
                     : 800),
        std::min(GetMaxNumberOfTransmitStreams(), GetNumberOfSupportedStreams(&station)),
        UseLdpcForDestination(GetAddress(&station))};
    const std::array<std::pair<WifiModulationClass, bool>, 3> newestFirst{
        {{WIFI_MOD_CLASS_HE, GetHeSupported() && GetHeSupported(&station)},
         {WIFI_MOD_CLASS_VHT,
          GetVhtSupported() && GetVhtSupported(&station) &&
              phy.GetPhyBand() != WIFI_PHY_BAND_2_4GHZ},
         {WIFI_MOD_CLASS_HT, GetHtSupported() && GetHtSupported(&station)}}};
    for (const auto& [modulation, isShared] : newestFirst)
    {
        for (uint8_t i = 0; isShared && i < GetNMcsSupported(&station); i++)
        {
            if (GetMcsSupported(&station, i).GetModulationClass() == modulation)
            {
                capabilities.modes.push_back(GetMcsSupported(&station, i));
            }
        }
        if (!capabilities.modes.empty())
        {
            if (modulation == WIFI_MOD_CLASS_HE)
            {
                capabilities.guard = std::max(GetGuardInterval(), GetGuardInterval(&station));
            }
            return capabilities;
        }
    }
    for (uint8_t i = 0; i < GetNSupported(&station); i++) // at least the PHY's default mode
    {
        capabilities.modes.push_back(GetSupported(&station, i));
    }
    return capabilities;
}

/// A station's capabilities are known only once it has associated, so they are checked each time.
OcoWifiManager::Control&
OcoWifiManager::GetControl(Station& station, OcoMhz allowedWidth)
{
    const std::pair known{GetNSupported(&station), GetNMcsSupported(&station)};
    if (std::exchange(station.known, known) != known)
    {
        station.chooser = nullptr;
        station.controls.clear();
    }
    const OcoMhz widthMhz = std::min(allowedWidth, GetChannelWidth(&station));
    Control& control = station.controls[widthMhz];
    if (control.agent)
    {
        return control;
    }
    control.rates = OcoListWifiRates(*GetPhy(), GetCapabilities(station, widthMhz));
    try
    {
        control.agent = MakeAgent(m_policy, control.rates.size(), m_seeds);
    }
    catch (const OcoError& error)
    {
        throw OcoError::From("the link to ",
                             GetAddress(&station),
                             " has ",
                             control.rates.size(),
                             " rates: ",
                             error.what());
    }
    NS_LOG_INFO(this << " learns " << control.rates.size() << " rates for " << GetAddress(&station)
                     << " at " << widthMhz << " MHz");
    m_agentTrace(GetAddress(&station), widthMhz, control.agent);
    return control;
}

WifiTxVector
OcoWifiManager::Choose(WifiRemoteStation* station, OcoMhz allowedWidth)
{
    auto& own = static_cast<Station&>(*station);
    Control& control = GetControl(own, allowedWidth);
    // A BlockAckReq's rate follows the data's. One that is too fast would be sent again for ever,
    // with no data that could teach the learner better.
    if (own.isRecovering)
    {
        own.chooser = nullptr;
        return control.rates[0].vector;
    }
    if (control.choice.ticket == 0)
    {
        control.choice = control.agent->Choose();
    }
    own.chooser = &control;
    return control.rates[control.choice.arm].vector;
}

WifiTxVector
OcoWifiManager::DoGetDataTxVector(WifiRemoteStation* station, OcoMhz allowedWidth)
{
    WifiTxVector vector = Choose(station, std::min(allowedWidth, GetPhy()->GetChannelWidth()));
    const WifiModulationClass modulation = vector.GetModulationClass();
    if (modulation < WIFI_MOD_CLASS_HT)
    {
        vector.SetPreambleType(GetPreambleForTransmission(modulation, GetShortPreambleEnabled()));
    }
    vector.SetTxPowerLevel(GetDefaultTxPowerLevel());
    vector.SetAggregation(GetAggregation(station));
    return vector;
}

WifiTxVector
OcoWifiManager::DoGetRtsTxVector(WifiRemoteStation* station)
{
    const WifiMode mode =
        GetUseNonErpProtection() ? GetNonErpSupported(station, 0) : GetSupported(station, 0);
    const WifiPreamble preamble =
        GetPreambleForTransmission(mode.GetModulationClass(), GetShortPreambleEnabled());
    const bool isDsss = mode.GetModulationClass() < WIFI_MOD_CLASS_ERP_OFDM;
    const OcoMhz widthMhz = isDsss ? 22 : std::min<OcoMhz>(20, GetChannelWidth(station));
    return {mode, GetDefaultTxPowerLevel(), preamble, OcoGuard(800), 1, 1, 0, widthMhz, false};
}

void
// NOLINTNEXTLINE(performance-unnecessary-value-param): the trace source's own signature
OcoWifiManager::NotifySent(WifiConstPsduMap psdus, WifiTxVector vector, double)
{
    for (const auto& [staId, psdu] : psdus)
    {
        const WifiMacHeader& header = psdu->GetHeader(0);
        if (header.IsBlockAckReq())
        {
            m_sent[header.GetAddr1()].isBlockAckRequest = true;
        }
        else if (header.IsData() && !vector.IsUlMu()) // an access point picks a triggered rate
        {
            const auto rate = static_cast<double>(vector.GetMode(staId).GetDataRate(vector, staId));
            m_sent[header.GetAddr1()] = {
                Burst{Simulator::Now(), 8 * psdu->GetSize() / rate, psdu->GetNMpdus()}};
        }
        else if (!header.IsCtl())
        {
            m_sent[header.GetAddr1()] = {};
        }
    }
}

void
OcoWifiManager::Learn(WifiRemoteStation* station, double ackedFraction)
{
    auto& own = static_cast<Station&>(*station);
    const Sent sent = std::exchange(m_sent[GetAddress(station)], {});
    Control* control = std::exchange(own.chooser, nullptr);
    own.isRecovering = false;
    if (!sent.data || !control)
    {
        return;
    }
    const Time taken = Simulator::Now() - sent.data->start + GetPhy()->GetSifs() +
                       ACCESS_SLOTS * GetPhy()->GetSlot();
    const std::array<double, 4> report{ackedFraction,
                                       control->rates[control->choice.arm].normalisedRate,
                                       1 / static_cast<double>(sent.data->frames),
                                       std::max(0.0, 1 - sent.data->payloadS / taken.GetSeconds())};
    OcoAgent& agent = *control->agent;
    const oco_ticket ticket = std::exchange(control->choice.ticket, 0);
    agent.GetFeedback() == OCO_FEEDBACK_REPORT
        ? agent.ObserveReport(ticket, {report.data(), agent.GetReportType().length})
        : agent.Observe(ticket, report[0] * report[1]);
}

void
OcoWifiManager::DoReportDataFailed(WifiRemoteStation* station)
{
    const bool wasRequest = m_sent[GetAddress(station)].isBlockAckRequest;
    Learn(station, 0);
    static_cast<Station*>(station)->isRecovering = wasRequest;
}

void
OcoWifiManager::DoReportDataOk(WifiRemoteStation* station,
                               double,
                               WifiMode,
                               double,
                               OcoMhz,
                               uint8_t)
{
    Learn(station, 1);
}

void
OcoWifiManager::DoReportAmpduTxStatus(WifiRemoteStation* station,
                                      uint16_t acknowledged,
                                      uint16_t failed,
                                      double,
                                      double,
                                      OcoMhz,
                                      uint8_t)
{
    if (acknowledged + failed == 0)
    {
        m_sent.erase(GetAddress(station)); // every frame has expired, so the outcome is unknown
    }
    Learn(station, acknowledged / std::max(1.0, static_cast<double>(acknowledged + failed)));
}

} // namespace ns3
