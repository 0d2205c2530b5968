// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_WIFI_RUN_H
#define OCO_WIFI_RUN_H

#include "adapters/wifi/oco-wifi-probe.h"
#include "ns3/oco-program.h"
#include "oco-wifi-packets.h"

#include "ns3/wifi-helper.h"

#include <deque>

namespace ns3
{

/// oco-wifi's stations under one policy: their traffic, their meter and their results.
class OcoWifiRun
{
  public:
    /// Sets the helper's rate manager to the policy.
    OcoWifiRun(OcoProgram& program, const OcoRunSettings& settings, WifiHelper& wifi);

    /// The station always has packets for the access point. The meter reads `loss`, which must draw
    /// no random number.
    void Saturate(Ptr<WifiNetDevice> station,
                  Ptr<WifiNetDevice> accessPoint,
                  Ptr<PropagationLossModel> loss);

    void Run();

    /// Stations associate until this time.
    static Time GetStart()
    {
        return Seconds(0.5);
    }

  private:
    struct Link
    {
        Ptr<WifiNetDevice> station;
        Ptr<WifiNetDevice> accessPoint;
        OcoWifiProbe probe;
        OcoOwned<oco_meter> meter{};
        double earned{0};                            ///< The latest burst's reward.
        const std::vector<double>* rewards{nullptr}; ///< What each rate would have earned then.
    };

    void Tick(Link* link);
    void Measure(Link& link, const WifiTxVector& vector);
    void CompleteLearners();
    void AddNotes();

    OcoProgram& m_program;
    const OcoRunSettings& m_settings;
    bool m_learns{false}; ///< The policy is a learner, not a baseline.
    OcoWifiPackets m_log;
    std::deque<Link> m_links;
    uint64_t m_bursts{0};
    double m_rateMbps{0}; ///< The latest burst's data rate.
};

} // namespace ns3

#endif // OCO_WIFI_RUN_H
