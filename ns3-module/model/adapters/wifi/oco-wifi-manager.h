// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_WIFI_MANAGER_H
#define OCO_WIFI_MANAGER_H

#include "ns3/oco-agent.h"
#include "oco-wifi-rates.h"

#include "ns3/wifi-ppdu.h"
#include "ns3/wifi-remote-station-manager.h"

#include <map>
#include <optional>

namespace ns3
{

/**
 * Rate control by any bandit, with the rates of 802.11a, b, g, p, n, ac and ax.
 *
 * Each remote station has its own agent, whose arms are the rates that both ends support (see
 * OcoListWifiRates). When a busy secondary channel forces a narrower transmission, a separate agent
 * chooses for that width. A round is one transmitted burst: a data frame or an A-MPDU. Its reward
 * is the fraction of its frames that were acknowledged, times the normalised rate.
 */
class OcoWifiManager : public WifiRemoteStationManager
{
  public:
    /// The signature of the Agent trace source.
    using AgentTracedCallback = void (*)(Mac48Address remote, double widthMhz, Ptr<OcoAgent> agent);

    /// @return The type, with its attribute and trace source.
    static TypeId GetTypeId();

    /// Throws OcoError unless this policy can pick rates.
    static void CheckPolicy(const std::string& policy);

    OcoWifiManager();

    /// Fixes the stream that seeds the agents.
    /// @return The number of streams used, which is 1.
    int64_t AssignStreams(int64_t stream) override;

    /// Throws OcoError if the policy cannot pick rates, so that installing a device refuses it.
    void SetupPhy(Ptr<WifiPhy> phy) override;

  protected:
    /// @return The rate of the next burst to this station, no wider than `allowedWidth`.
    virtual WifiTxVector Choose(WifiRemoteStation* station, OcoMhz allowedWidth);

  private:
    struct Control;
    struct Station;

    struct Burst
    {
        Time start;
        double payloadS;
        size_t frames;
    };

    /// ns-3 reports on data, management and control frames alike, and on some twice, so the manager
    /// watches what its PHY sends to each station.
    struct Sent
    {
        std::optional<Burst> data; ///< Until its outcome is reported.
        bool isBlockAckRequest{false};
    };

    OcoWifiCapabilities GetCapabilities(const Station& station, OcoMhz widthMhz) const;
    Control& GetControl(Station& station, OcoMhz allowedWidth);
    void NotifySent(WifiConstPsduMap psdus, WifiTxVector vector, double powerW);
    void Learn(WifiRemoteStation* station, double ackedFraction);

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
    std::map<Mac48Address, Sent> m_sent;
    TracedCallback<Mac48Address, double, Ptr<OcoAgent>> m_agentTrace;
};

} // namespace ns3

#endif // OCO_WIFI_MANAGER_H
