// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_WIFI_MANAGER_H
#define OCO_WIFI_MANAGER_H

#include "oco-compat.h"
#include "oco-owned.h"

#include "ns3/wifi-remote-station-manager.h"
#include "ns3/wifi-tx-vector.h"

namespace ns3
{

/// A rate that a learner can pick.
struct OcoWifiRate
{
    WifiTxVector vector;
    double worth; ///< Its data rate, over the fastest one's.
};

/// The PHY's rates of one modulation class, from the most robust to the fastest, without those that
/// a faster one beats in robustness too.
std::vector<OcoWifiRate> OcoListWifiRates(const WifiPhy& phy,
                                          WifiModulationClass modulation,
                                          OcoMhz widthMhz,
                                          OcoGuardTime guard,
                                          uint8_t streams);

/**
 * Rate control by any bandit, for 802.11n, ac and ax, and for older OFDM stations.
 *
 * Each station has its own learner, whose arms are OcoListWifiRates. A round is one frame or one
 * A-MPDU, and its reward is the share that was acknowledged times the rate's worth.
 */
class OcoWifiManager : public WifiRemoteStationManager
{
  public:
    static TypeId GetTypeId();
    OcoWifiManager();
    int64_t AssignStreams(int64_t stream) override;

  private:
    struct Station;

    void Start(Station& station);
    void Learn(WifiRemoteStation* station, double share);

    WifiRemoteStation* DoCreateStation() const override;
    WifiTxVector DoGetDataTxVector(WifiRemoteStation* station, OcoMhz allowedWidth) override;
    WifiTxVector DoGetRtsTxVector(WifiRemoteStation* station) override;
    void DoReportDataFailed(WifiRemoteStation* station) override;
    void DoReportDataOk(WifiRemoteStation* station, double, WifiMode, double, OcoMhz, uint8_t)
        override;
    void DoReportAmpduTxStatus(WifiRemoteStation* station,
                               uint16_t acknowledged,
                               uint16_t failed,
                               double,
                               double,
                               OcoMhz,
                               uint8_t) override;

    void DoReportRxOk(WifiRemoteStation*, double, WifiMode) override
    {
    }
    void DoReportRtsFailed(WifiRemoteStation*) override
    {
    }
    void DoReportRtsOk(WifiRemoteStation*, double, WifiMode, double) override
    {
    }
    void DoReportFinalRtsFailed(WifiRemoteStation*) override
    {
    }
    void DoReportFinalDataFailed(WifiRemoteStation*) override
    {
    }

    std::string m_policy;
    Ptr<UniformRandomVariable> m_seeds;
};

} // namespace ns3

#endif // OCO_WIFI_MANAGER_H
