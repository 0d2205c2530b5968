// SPDX-License-Identifier: GPL-2.0-only

#include "oco-wifi-manager.h"

#include "oco-error.h"

#include "ns3/string.h"
#include "ns3/wifi-phy.h"
#include "ns3/wifi-utils.h"

#include <array>
#include <utility>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoWifiManager);

std::vector<OcoWifiRate>
OcoListWifiRates(const WifiPhy& phy,
                 WifiModulationClass modulation,
                 OcoMhz widthMhz,
                 OcoGuardTime guard,
                 uint8_t streams)
{
    constexpr double BIT_ERROR_RATE = 1e-5;
    std::vector<OcoWifiRate> all;
    for (const WifiMode& mode :
         modulation >= WIFI_MOD_CLASS_HT ? phy.GetMcsList(modulation) : phy.GetModeList(modulation))
    {
        for (uint8_t nss = 1; nss <= streams; nss++)
        {
            const WifiTxVector vector(mode,
                                      0,
                                      GetPreambleForTransmission(modulation, false),
                                      guard,
                                      phy.GetNumberOfAntennas(),
                                      nss,
                                      0,
                                      widthMhz,
                                      false);
            if ((modulation != WIFI_MOD_CLASS_HT || mode.GetMcsValue() / 8 + 1 == nss) &&
                mode.IsAllowed(widthMhz, nss))
            {
                all.push_back({vector, static_cast<double>(mode.GetDataRate(vector))});
            }
        }
    }
    const auto needs = [&phy](const OcoWifiRate& rate) {
        return phy.CalculateSnr(rate.vector, BIT_ERROR_RATE) * rate.vector.GetNss();
    };
    std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
        return a.worth > b.worth;
    });
    std::vector<OcoWifiRate> rates;
    for (const OcoWifiRate& rate : all)
    {
        const double worth = rate.worth / all[0].worth;
        if (rates.empty() || needs(rate) < needs(rates[0]))
        {
            rates.erase(rates.begin(),
                        rates.begin() + (!rates.empty() && rates[0].worth == worth ? 1 : 0));
            rates.insert(rates.begin(), {rate.vector, worth});
        }
    }
    return rates;
}

struct OcoWifiManager::Station : WifiRemoteStation
{
    std::vector<OcoWifiRate> rates;
    WifiModulationClass modulation{WIFI_MOD_CLASS_UNKNOWN};
    OcoOwned<oco_learner> learner;
    size_t arm{0};
    oco_ticket ticket{0}; ///< 0 between a report and the next choice.
};

TypeId
OcoWifiManager::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoWifiManager")
                            .SetParent<WifiRemoteStationManager>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoWifiManager>()
                            .AddAttribute("Policy",
                                          "A bandit's spec",
                                          StringValue("rate-filter"),
                                          MakeStringAccessor(&OcoWifiManager::m_policy),
                                          MakeStringChecker());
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

/// A station's abilities are known only once it has associated, so this looks each time.
void
OcoWifiManager::Start(Station& station)
{
    const WifiPhy& phy = *GetPhy();
    const bool isVht =
        GetVhtSupported() && GetVhtSupported(&station) && phy.GetPhyBand() != WIFI_PHY_BAND_2_4GHZ;
    const WifiModulationClass modulation =
        GetHeSupported() && GetHeSupported(&station)   ? WIFI_MOD_CLASS_HE
        : isVht                                        ? WIFI_MOD_CLASS_VHT
        : GetHtSupported() && GetHtSupported(&station) ? WIFI_MOD_CLASS_HT
        : phy.GetPhyBand() == WIFI_PHY_BAND_2_4GHZ     ? WIFI_MOD_CLASS_ERP_OFDM
                                                       : WIFI_MOD_CLASS_OFDM;
    if (std::exchange(station.modulation, modulation) == modulation)
    {
        return;
    }
    const bool isLegacy = modulation < WIFI_MOD_CLASS_HT;
    const bool shortGuard =
        !isLegacy && GetShortGuardIntervalSupported() && GetShortGuardIntervalSupported(&station);
    const OcoGuardTime guard = modulation == WIFI_MOD_CLASS_HE
                                   ? std::max(GetGuardInterval(), GetGuardInterval(&station))
                                   : OcoGuard(shortGuard ? 400 : 800);
    const OcoMhz widthMhz = std::min({phy.GetChannelWidth(),
                                      GetChannelWidth(&station),
                                      OcoMhz(isLegacy                          ? 20
                                             : modulation == WIFI_MOD_CLASS_HT ? 40
                                                                               : 160)});
    station.rates = OcoListWifiRates(phy,
                                     modulation,
                                     widthMhz,
                                     guard,
                                     isLegacy ? 1
                                              : std::min(GetMaxNumberOfTransmitStreams(),
                                                         GetNumberOfSupportedStreams(&station)));
    if (station.rates.empty())
    {
        throw OcoError("OcoWifiManager needs a station with OFDM rates");
    }

    const auto domain = OcoMake<oco_domain>(oco_domain_grid, 1, station.rates.size());
    station.learner = OcoMake<oco_learner>(oco_learner_new,
                                           m_policy.c_str(),
                                           domain.get(),
                                           OcoDrawSeed(*m_seeds));
    station.ticket = 0;
}

WifiTxVector
OcoWifiManager::DoGetDataTxVector(WifiRemoteStation* station, OcoMhz allowedWidth)
{
    auto& own = static_cast<Station&>(*station);
    Start(own);
    if (own.ticket == 0)
    {
        OcoCheck(oco_choose_arm(own.learner.get(), &own.arm, &own.ticket));
    }
    WifiTxVector vector = own.rates[own.arm].vector;
    vector.SetChannelWidth(std::min(vector.GetChannelWidth(), allowedWidth));
    for (size_t arm = own.arm; !vector.IsValid() && arm-- > 0;) // not every rate has every width
    {
        vector.SetMode(own.rates[arm].vector.GetMode());
        vector.SetNss(own.rates[arm].vector.GetNss());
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
OcoWifiManager::Learn(WifiRemoteStation* station, double share)
{
    auto& own = static_cast<Station&>(*station);
    if (own.ticket == 0)
    {
        return; // one transmission can be reported more than once
    }
    const std::array<double, 2> report{share, own.rates[own.arm].worth};
    const oco_ticket ticket = std::exchange(own.ticket, 0);
    OcoCheck(oco_learner_feedback(own.learner.get()) & OCO_FEEDBACK_REPORT
                 ? oco_observe_report(own.learner.get(), ticket, report.data(), report.size())
                 : oco_observe_reward(own.learner.get(), ticket, report[0] * report[1]));
}

void
OcoWifiManager::DoReportDataFailed(WifiRemoteStation* station)
{
    Learn(station, 0);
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
    if (acknowledged + failed > 0)
    {
        Learn(station, static_cast<double>(acknowledged) / (acknowledged + failed));
    }
}

} // namespace ns3
