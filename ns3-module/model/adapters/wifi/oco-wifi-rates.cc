// SPDX-License-Identifier: GPL-2.0-only

#include "oco-wifi-rates.h"

#include "ns3/error-rate-model.h"
#include "ns3/interference-helper.h"
#include "ns3/phy-entity.h"
#include "ns3/pointer.h"
#include "ns3/preamble-detection-model.h"
#include "ns3/wifi-phy.h"
#include "ns3/wifi-psdu.h"
#include "ns3/wifi-utils.h"

namespace ns3
{

namespace
{

/// A PHY's noise figure and error model have no getters, so these reach its protected members.
struct Receiver : WifiPhy
{
    static const InterferenceHelper& Of(const WifiPhy& phy)
    {
        return *(phy.*&Receiver::m_interference);
    }
};

struct Noise : InterferenceHelper
{
    static double GetSnr(const WifiPhy& phy, double powerDbm, OcoMhz widthMhz, uint8_t streams)
    {
        double (InterferenceHelper::* const snr)(double, double, OcoMhz, uint8_t) const =
            &Noise::CalculateSnr;
        return (Receiver::Of(phy).*snr)(DbmToW(powerDbm), 0, widthMhz, streams);
    }
};

bool
Detects(const WifiPhy& phy, OcoMhz widthMhz, double rssiDbm, double snr)
{
    PointerValue value;
    phy.GetAttribute("PreambleDetectionModel", value);
    const auto model = value.Get<PreambleDetectionModel>();
    return !model || model->IsPreambleDetected(OcoAsRssi(rssiDbm), snr, widthMhz);
}

/// The received power for a frame error rate of 10% at 1,500 bytes. Preamble detection counts only
/// on channels wider than 20 MHz, since every rate needs at least the power that it takes there.
double
GetNeededDbm(const WifiPhy& phy, const WifiTxVector& vector)
{
    const OcoMhz widthMhz = vector.GetChannelWidth();
    double failsDbm = -140;
    double worksDbm = 0;
    while (worksDbm - failsDbm > 0.02)
    {
        const double dbm = (failsDbm + worksDbm) / 2;
        const bool works =
            OcoGetWifiSuccessProbability(phy, vector, dbm, 1500) > 0.9 &&
            (widthMhz < 40 || Detects(phy, widthMhz, 0, Noise::GetSnr(phy, dbm, widthMhz, 1)));
        (works ? worksDbm : failsDbm) = dbm;
    }
    return worksDbm;
}

double
GetRate(const WifiTxVector& vector)
{
    return static_cast<double>(vector.GetMode().GetDataRate(vector));
}

} // namespace

std::vector<WifiTxVector>
OcoListWifiVectors(const WifiPhy& phy, const OcoWifiCapabilities& capabilities)
{
    std::vector<WifiTxVector> vectors;
    for (const WifiMode& mode : capabilities.modes)
    {
        const WifiModulationClass modulation = mode.GetModulationClass();
        const bool isLegacy = modulation < WIFI_MOD_CLASS_HT;
        const uint8_t streams = isLegacy ? 1 : capabilities.streams;
        const OcoMhz narrowest =
            modulation < WIFI_MOD_CLASS_ERP_OFDM ? 22 : std::min<OcoMhz>(20, capabilities.widthMhz);
        const OcoMhz widest = isLegacy
                                  ? narrowest
                                  : std::min<OcoMhz>(capabilities.widthMhz,
                                                     modulation == WIFI_MOD_CLASS_HT ? 40 : 160);
        for (uint16_t times = 1; narrowest * times <= widest; times *= 2)
        {
            const OcoMhz widthMhz = narrowest * times;
            for (uint8_t nss = 1; nss <= streams; nss++)
            {
                if ((modulation != WIFI_MOD_CLASS_HT || mode.GetMcsValue() / 8 + 1 == nss) &&
                    mode.IsAllowed(widthMhz, nss))
                {
                    WifiTxVector& vector =
                        vectors.emplace_back(mode,
                                             0,
                                             GetPreambleForTransmission(modulation, false),
                                             isLegacy ? OcoGuard(800) : capabilities.guard,
                                             phy.GetNumberOfAntennas(),
                                             nss,
                                             0,
                                             widthMhz,
                                             false);
                    vector.SetLdpc(capabilities.ldpc && !isLegacy);
                }
            }
        }
    }
    std::stable_sort(vectors.begin(), vectors.end(), [](const auto& a, const auto& b) {
        return GetRate(a) < GetRate(b);
    });
    return vectors;
}

std::vector<OcoWifiRate>
OcoListWifiRates(const WifiPhy& phy, const OcoWifiCapabilities& capabilities)
{
    const std::vector<WifiTxVector> vectors = OcoListWifiVectors(phy, capabilities);
    std::vector<OcoWifiRate> rates;
    std::vector<double> neededDbm;
    for (const WifiTxVector& vector : vectors)
    {
        const double normalisedRate = GetRate(vector) / GetRate(vectors.back());
        const double dbm = GetNeededDbm(phy, vector);
        const auto isAsFast = [&] { return rates.back().normalisedRate > 0.999 * normalisedRate; };
        if (!rates.empty() && isAsFast() && neededDbm.back() <= dbm)
        {
            continue;
        }
        while (!rates.empty() && (isAsFast() || neededDbm.back() >= dbm))
        {
            rates.pop_back();
            neededDbm.pop_back();
        }
        rates.push_back({vector, normalisedRate});
        neededDbm.push_back(dbm);
    }
    return rates;
}

bool
OcoLosesWifiLdpc(const WifiPhy& phy, const WifiTxVector& vector)
{
    if (!vector.IsLdpc())
    {
        return false;
    }
    static const bool isLost = [&] {
        const auto psdu = Create<WifiPsdu>(Create<Packet>(), WifiMacHeader(WIFI_MAC_QOSDATA));
        const Time duration =
            WifiPhy::CalculateTxDuration(psdu->GetSize(), vector, phy.GetPhyBand());
        WifiTxVector sent = vector;
        sent.SetTxPowerLevel(1); // the least that every version of ns-3 takes
        const auto ppdu = phy.GetPhyEntity(vector.GetModulationClass())
                              ->BuildPpdu({{SU_STA_ID, psdu}}, sent, duration);
        return !OcoGetReceivedVector(*ppdu).IsLdpc();
    }();
    return isLost;
}

bool
OcoDetectsWifiPreamble(const WifiPhy& phy, OcoMhz widthMhz, double powerDbm)
{
    return powerDbm >= phy.GetRxSensitivity() + RatioToDb(widthMhz / 20.0) &&
           Detects(phy, widthMhz, powerDbm, Noise::GetSnr(phy, powerDbm, widthMhz, 1));
}

double
OcoGetWifiSuccessProbability(const WifiPhy& phy,
                             WifiTxVector vector,
                             double powerDbm,
                             uint32_t bytes)
{
    vector.SetLdpc(vector.IsLdpc() && !OcoLosesWifiLdpc(phy, vector));
    return Receiver::Of(phy).GetErrorRateModel()->GetChunkSuccessRate(
        vector.GetMode(),
        vector,
        Noise::GetSnr(phy, powerDbm, vector.GetChannelWidth(), vector.GetNss()),
        uint64_t{8} * bytes / vector.GetNss(), // as ns-3's receiver counts them
        phy.GetNumberOfAntennas());
}

} // namespace ns3
