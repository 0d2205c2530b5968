// SPDX-License-Identifier: GPL-2.0-only

// Every difference between the versions of ns-3 that this module meets. The functions are templates
// so that this header need not include what they work on.

#ifndef OCO_COMPAT_H
#define OCO_COMPAT_H

#include "ns3/enum.h"
#include "ns3/nstime.h"
#include "ns3/oco-ns3-version.h"

#include <algorithm>
#include <cmath>
#include <complex>

namespace ns3
{

/// Whether the TR 38.901 model takes the older of two nodes for the gNB, in whichever order it is
/// given them. If that is the UE, it swaps their angle spreads and their element patterns.
inline constexpr bool OCO_OLDER_NODE_IS_GNB = OCO_NS3_MINOR >= 47;

/// Whether TR 38.901's path loss puts a node of 30 to 120 km/h inside a car, unless its link is
/// something other than outdoor to outdoor. Each mobility model that it is given then needs a node.
inline constexpr bool OCO_PATH_LOSS_SEES_CARS = OCO_NS3_MINOR >= 47;

/// Whether the TR 38.901 model also regenerates the channel when it is asked after a metre's
/// travel.
inline constexpr bool OCO_TRAVEL_REGENERATES = OCO_NS3_MINOR >= 47;

/// A receiver's weight, as the TR 38.901 model must be given it to apply it unchanged.
inline std::complex<double>
OcoAsReceiveWeight(std::complex<double> weight)
{
    return OCO_NS3_MINOR >= 47 ? std::conj(weight) : weight;
}

/// One entry of a TR 38.901 channel matrix.
template <typename Matrix>
std::complex<double>
OcoGetEntry(const Matrix& matrix, size_t receiver, size_t sender, size_t cluster)
{
#if OCO_NS3_MINOR >= 38
    return matrix(receiver, sender, cluster);
#else
    return matrix[receiver][sender][cluster];
#endif
}

/// The spectrum in what CalcRxPowerSpectralDensity returns.
template <typename Received>
auto
OcoGetDensity(const Received& received)
{
#if OCO_NS3_MINOR >= 41
    return received->psd;
#else
    return received;
#endif
}

/// Calls `getTable` with the arguments of ThreeGppChannelModel::GetThreeGppTable.
template <typename Function, typename Mobility, typename Condition>
auto
OcoGetThreeGppTable(Function getTable, Mobility gnb, Mobility ue, Condition condition)
{
#if OCO_NS3_MINOR >= 42
    return getTable(gnb, ue, condition);
#else
    const auto g = gnb->GetPosition();
    const auto u = ue->GetPosition();
    return getTable(condition,
                    std::max(g.z, u.z),
                    std::min(g.z, u.z),
                    std::hypot(g.x - u.x, g.y - u.y));
#endif
}

/// The accessor of an attribute that is an enum.
template <typename Enum, typename Owner>
Ptr<const AttributeAccessor>
OcoMakeEnumAccessor(Enum Owner::* member)
{
#if OCO_NS3_MINOR >= 41
    return MakeEnumAccessor<Enum>(member);
#else
    return MakeEnumAccessor(member);
#endif
}

/// What a callback of CommandLine takes.
using OcoOptionText = std::conditional_t<(OCO_NS3_MINOR >= 38), const std::string&, std::string>;

/// How Ipv4RoutingProtocol::RouteInput takes a callback.
template <typename Callback>
using OcoRouteCallback = std::conditional_t<(OCO_NS3_MINOR >= 39), const Callback&, Callback>;

/// The width of a Wi-Fi channel.
using OcoMhz = std::conditional_t<(OCO_NS3_MINOR >= 43), double, uint16_t>;

/// A Wi-Fi guard interval.
inline auto
OcoGuard(uint16_t nanoseconds)
{
#if OCO_NS3_MINOR >= 43
    return NanoSeconds(nanoseconds);
#else
    return nanoseconds;
#endif
}

/// The type in which ns-3 takes a guard interval.
using OcoGuardTime = decltype(OcoGuard(0));

/// A power as a Wi-Fi PreambleDetectionModel takes it.
inline double
OcoAsRssi(double dbm)
{
    return OCO_NS3_MINOR >= 43 ? dbm : std::pow(10, dbm / 10 - 3);
}

/// The TXVECTOR that a receiver gets from a Wi-Fi PPDU's headers. Later PPDUs keep the sender's.
template <typename Ppdu>
auto
OcoGetReceivedVector(const Ppdu& ppdu)
{
    if constexpr (requires { ppdu.ResetTxVector(); })
    {
        ppdu.ResetTxVector();
    }
    return ppdu.GetTxVector();
}

/// How many MPDUs a Wi-Fi device's block ACK agreements span.
template <typename Device>
uint16_t
OcoGetBlockAckWindow(const Device& device)
{
#if OCO_NS3_MINOR >= 41
    return device.GetMac()->GetMpduBufferSize();
#else
    return device.GetHeConfiguration() ? device.GetHeConfiguration()->GetMpduBufferSize() : 64;
#endif
}

/// A Wi-Fi MAC's best-effort block ACK agreement with a sender, which holds the reordering buffer;
/// null if it has none. The MAC must support HT, and `Manager` is HtFrameExchangeManager.
template <typename Agreement, typename Manager, typename Mac, typename Address>
Agreement*
OcoFindRecipientAgreement(const Mac& mac, Address sender)
{
#if OCO_NS3_MINOR >= 38
    const auto found = mac.GetBaAgreementEstablishedAsRecipient(sender, 0);
    return found ? const_cast<Agreement*>(&found->get()) : nullptr;
#else
    struct Exposed : Manager
    {
        using Manager::m_agreements;
    };

    auto& all = dynamic_cast<Manager&>(*mac.GetFrameExchangeManager()).*&Exposed::m_agreements;
    const auto found = all.find({sender, 0});
    return found != all.end() ? &found->second : nullptr;
#endif
}

} // namespace ns3

#endif // OCO_COMPAT_H
