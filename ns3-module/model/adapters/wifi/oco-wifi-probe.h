// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_WIFI_PROBE_H
#define OCO_WIFI_PROBE_H

#include "ns3/propagation-loss-model.h"
#include "ns3/wifi-net-device.h"
#include "oco-wifi-manager.h"

#include <tuple>

namespace ns3
{

class Txop;

/// What queues and sends the MAC's best-effort frames, with or without QoS.
Ptr<Txop> OcoGetBestEffortTxop(const WifiMac& mac);

/**
 * The oracle's and the meter's view of a saturated station's link, with no other station sending.
 *
 * A rate's reward is its expected goodput at the present received power, divided by the highest
 * goodput of an error-free link. It follows the devices' own settings, which must be alike at both
 * ends, and leaves out TXOP limits and fragmentation.
 */
class OcoWifiProbe
{
  public:
    /// `loss` must draw no random number.
    OcoWifiProbe(Ptr<WifiNetDevice> station,
                 Ptr<WifiNetDevice> accessPoint,
                 Ptr<PropagationLossModel> loss,
                 uint32_t packetBytes);

    /// Every rate that a manager could pick.
    const std::vector<WifiTxVector>& GetVectors() const;

    /// The station's power with its antenna's gain, as its PHY reports it for each frame.
    void SetTxPower(double powerW);

    /// Both are valid once the station has associated. GetRewards follows the order of GetVectors.
    double GetReward(const WifiTxVector& vector);
    const std::vector<double>& GetRewards();

  private:
    /// The longest burst at one rate.
    struct Burst
    {
        uint32_t frames;
        uint32_t frameBytes;
        uint32_t packetsPerFrame;
        double frameS;
        double fixedS;   ///< All but the frames and the backoff.
        double requestS; ///< A BlockAckReq and its answer.
    };

    struct Level
    {
        double powerDbm;
        std::vector<double> rewards; ///< Empty until they are needed.
    };

    Level& Look();
    const Burst& GetBurst(const WifiTxVector& vector);
    Burst Plan(const WifiTxVector& vector) const;
    double GetPacketRate(const Burst& burst, double successProbability) const;
    double GetReward(const WifiTxVector& vector, double powerDbm);

    Ptr<WifiNetDevice> m_station;
    Ptr<WifiNetDevice> m_accessPoint;
    Ptr<PropagationLossModel> m_loss;
    uint32_t m_packetBytes;
    std::vector<WifiTxVector> m_vectors;
    double m_txPowerDbm{0};
    double m_bestPacketRate{0};
    std::map<std::tuple<uint32_t, uint8_t, OcoMhz, OcoGuardTime>, Burst> m_bursts;
    std::map<long, Level> m_levels; ///< The first received power seen in each 0.05 dB step.
};

/// Sends each burst at the rate of the greatest reward. Without a probe, it learns as
/// OcoWifiManager does.
class OcoWifiOracleManager : public OcoWifiManager
{
  public:
    static TypeId GetTypeId();

    /// The probe must last as long as the simulation runs.
    void SetProbe(OcoWifiProbe* probe);

  private:
    WifiTxVector Choose(WifiRemoteStation* station, OcoMhz allowedWidth) override;

    OcoWifiProbe* m_probe{nullptr};
};

} // namespace ns3

#endif // OCO_WIFI_PROBE_H
