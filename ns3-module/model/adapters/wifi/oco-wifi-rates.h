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
    WifiTxVector vector;   ///< Its MCS, spatial streams, channel width and guard interval.
    double normalisedRate; ///< Its data rate divided by the fastest one.
};

/// The capabilities that both ends of a link have.
struct OcoWifiCapabilities
{
    std::vector<WifiMode> modes; ///< The MCSs, or the rates of 802.11a, b, g or p.
    OcoMhz widthMhz;             ///< The widest channel.
    OcoGuardTime guard;          ///< The guard interval.
    uint8_t streams;             ///< The most spatial streams.
    bool ldpc;                   ///< Whether LDPC codes are used.
};

/// @return Every valid combination of MCS, spatial streams and channel width, slowest first.
std::vector<WifiTxVector> OcoListWifiVectors(const WifiPhy& phy,
                                             const OcoWifiCapabilities& capabilities);

/// @return Those of OcoListWifiVectors for which no faster one is also more robust.
std::vector<OcoWifiRate> OcoListWifiRates(const WifiPhy& phy,
                                          const OcoWifiCapabilities& capabilities);

/// @return Whether the TXVECTOR asks for LDPC, but ns-3 decodes without it, as 3.37 and 3.48 do.
bool OcoLosesWifiLdpc(const WifiPhy& phy, const WifiTxVector& vector);

/// @return Whether the PHY detects a preamble received with this power and no interference.
bool OcoDetectsWifiPreamble(const WifiPhy& phy, OcoMhz widthMhz, double powerDbm);

/// @return The probability that the PHY decodes a frame whose preamble it has detected, given its
/// noise figure, antennas and error model.
double OcoGetWifiSuccessProbability(const WifiPhy& phy,
                                    WifiTxVector vector,
                                    double powerDbm,
                                    uint32_t bytes);

} // namespace ns3

#endif // OCO_WIFI_RATES_H
