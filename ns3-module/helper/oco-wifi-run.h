// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_WIFI_RUN_H
#define OCO_WIFI_RUN_H

#include "oco-ledger.h"
#include "oco-program.h"

#include "ns3/propagation-loss-model.h"
#include "ns3/wifi-helper.h"
#include "ns3/wifi-net-device.h"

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
    void Feed(Ptr<WifiNetDevice> station, const Address& to);
    void Watch(Ptr<WifiNetDevice> station,
               Ptr<WifiNetDevice> accessPoint,
               Ptr<PropagationLossModel> loss);

    OcoProgram& m_program;
    const OcoRunSettings& m_settings;
    OcoLedger m_ledger;
    double m_rateMbps{0}; ///< Of the latest burst.
};

} // namespace ns3

#endif // OCO_WIFI_RUN_H
