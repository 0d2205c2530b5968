// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_WIFI_RATES_H
#define OCO_WIFI_RATES_H

#include "ns3/oco-compat.h"

#include "ns3/wifi-tx-vector.h"

namespace ns3
{

class WifiPhy;

/// A rate that a learner can pick.
struct OcoWifiRate
{
    WifiTxVector vector;
    double worth; ///< Its data rate, over the fastest one's.
};

/// What both ends of a link can do.
struct OcoWifiAbilities
{
    std::vector<WifiMode> modes;
    OcoMhz widthMhz;
    OcoGuardTime guard;
    uint8_t streams;
    bool ldpc;
};

/// Every valid combination of mode, spatial streams and width, from the slowest to the fastest.
std::vector<WifiTxVector> OcoListWifiVectors(const WifiPhy& phy, const OcoWifiAbilities& abilities);

/// The same, without those that a faster one beats in robustness too.
std::vector<OcoWifiRate> OcoListWifiRates(const WifiPhy& phy, const OcoWifiAbilities& abilities);

/// Whether the vector asks for LDPC codes that the receiver will not see, as in ns-3.37 and 3.48.
bool OcoLosesWifiLdpc(const WifiPhy& phy, const WifiTxVector& vector);

/// Whether the PHY detects a preamble that arrives with this power, and no interference.
bool OcoDetectsWifiPreamble(const WifiPhy& phy, OcoMhz widthMhz, double powerDbm);

/// The chance that the PHY then decodes a frame, by its own noise figure, antennas and error model.
double OcoGetWifiChance(const WifiPhy& phy, WifiTxVector vector, double powerDbm, uint32_t bytes);

} // namespace ns3

#endif // OCO_WIFI_RATES_H
