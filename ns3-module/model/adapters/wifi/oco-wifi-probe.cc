// SPDX-License-Identifier: GPL-2.0-only

#include "oco-wifi-probe.h"

#include "ns3/he-configuration.h"
#include "ns3/mobility-model.h"
#include "ns3/mpdu-aggregator.h"
#include "ns3/msdu-aggregator.h"
#include "ns3/node.h"
#include "ns3/qos-txop.h"
#include "ns3/wifi-mac.h"
#include "ns3/wifi-phy.h"
#include "ns3/wifi-utils.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoWifiOracleManager);

static constexpr uint32_t LLC_BYTES = 8;
static constexpr int TRIES = 7; ///< The attempts at a frame that is not aggregated.

/// A data frame's header and checksum.
static uint32_t
GetMacBytes(const WifiMac& mac)
{
    return mac.GetQosSupported() ? 30 : 28;
}

Ptr<Txop>
OcoGetBestEffortTxop(const WifiMac& mac)
{
    return mac.GetQosSupported() ? Ptr<Txop>(mac.GetQosTxop(AC_BE)) : mac.GetTxop();
}

static OcoWifiCapabilities
GetCapabilities(const WifiNetDevice& device)
{
    const WifiPhy& phy = *device.GetPhy();
    const WifiRemoteStationManager& manager = *device.GetRemoteStationManager();
    const auto modes = manager.GetHeSupported()    ? phy.GetMcsList(WIFI_MOD_CLASS_HE)
                       : manager.GetVhtSupported() ? phy.GetMcsList(WIFI_MOD_CLASS_VHT)
                       : manager.GetHtSupported()  ? phy.GetMcsList(WIFI_MOD_CLASS_HT)
                                                   : phy.GetModeList();
    // An HE station announces 800 ns or nothing, and ns-3 then takes the longest guard interval.
    const uint16_t guardNs = manager.GetHeSupported()
                                 ? (manager.GetGuardInterval() == OcoGuard(800) ? 800 : 3200)
                                 : (manager.GetShortGuardIntervalSupported() ? 400 : 800);
    return {{modes.begin(), modes.end()},
            phy.GetChannelWidth(),
            OcoGuard(guardNs),
            std::min(phy.GetMaxSupportedTxSpatialStreams(), phy.GetMaxSupportedRxSpatialStreams()),
            manager.GetLdpcSupported()};
}

/// The attribute has no getter.
static uint32_t
GetRtsThreshold()
{
    TypeId::AttributeInformation attribute;
    WifiRemoteStationManager::GetTypeId().LookupAttributeByName("RtsCtsThreshold", &attribute);
    return std::stoul(attribute.initialValue->SerializeToString(attribute.checker));
}

/// The expected greatest number of attempts that any of these frames needs.
static double
GetMostTries(double frames, double successProbability)
{
    double tries = 0;
    double missing = 1;
    while (missing > 1e-5 && tries < 50)
    {
        tries += 1 - std::pow(1 - missing, frames);
        missing *= 1 - successProbability;
    }
    return tries;
}

OcoWifiProbe::OcoWifiProbe(Ptr<WifiNetDevice> station,
                           Ptr<WifiNetDevice> accessPoint,
                           Ptr<PropagationLossModel> loss,
                           uint32_t packetBytes)
    : m_station(station),
      m_accessPoint(accessPoint),
      m_loss(loss),
      m_packetBytes(packetBytes),
      m_vectors(OcoListWifiVectors(*station->GetPhy(), GetCapabilities(*station)))
{
}

const std::vector<WifiTxVector>&
OcoWifiProbe::GetVectors() const
{
    return m_vectors;
}

void
OcoWifiProbe::SetTxPower(double powerW)
{
    m_txPowerDbm = WToDbm(powerW);
}

OcoWifiProbe::Burst
OcoWifiProbe::Plan(const WifiTxVector& vector) const
{
    const WifiPhy& phy = *m_station->GetPhy();
    const WifiMac& mac = *m_station->GetMac();
    const auto seconds = [&phy](uint32_t bytes, const WifiTxVector& sent) {
        return WifiPhy::CalculateTxDuration(bytes, sent, phy.GetPhyBand()).GetSeconds();
    };
    const double longestS = GetPpduMaxTime(vector.GetPreambleType()).GetSeconds(); // 0 before HT
    const bool isHt = vector.GetModulationClass() == WIFI_MOD_CLASS_HT;
    const uint32_t mostAmpdu = std::min(mac.GetMaxAmpduSize(AC_BE), isHt ? 65535 : UINT32_MAX);
    const uint32_t mostAmsdu = std::min<uint32_t>(mac.GetMaxAmsduSize(AC_BE), isHt ? 7935 : 11398);

    Burst burst{1, m_packetBytes + LLC_BYTES + GetMacBytes(mac), 1, 0, 0, 0};
    const auto addPacket = [this](uint32_t amsdu) -> uint32_t {
        return MsduAggregator::GetSizeIfAggregated(m_packetBytes + LLC_BYTES, amsdu);
    };
    for (uint32_t amsdu = addPacket(addPacket(0));
         amsdu <= mostAmsdu && seconds(amsdu + GetMacBytes(mac), vector) <= longestS;
         amsdu = addPacket(amsdu))
    {
        burst.packetsPerFrame++;
        burst.frameBytes = amsdu + GetMacBytes(mac);
    }
    const auto addFrame = [&burst](uint32_t ampdu) {
        return MpduAggregator::GetSizeIfAggregated(burst.frameBytes, ampdu);
    };
    uint32_t bytes =
        vector.GetModulationClass() > WIFI_MOD_CLASS_HT ? addFrame(0) : burst.frameBytes;
    for (uint32_t ampdu = addFrame(addFrame(0));
         burst.frames < OcoGetBlockAckWindow(*m_station) && ampdu <= mostAmpdu &&
         seconds(ampdu, vector) <= longestS;
         ampdu = addFrame(ampdu))
    {
        burst.frames++;
        bytes = ampdu;
    }

    const WifiTxVector answer = m_station->GetRemoteStationManager()->GetAckTxVector(
        Mac48Address::ConvertFrom(m_accessPoint->GetAddress()),
        vector);
    const double sifsS = phy.GetSifs().GetSeconds();
    const double aifsS =
        sifsS + OcoGetBestEffortTxop(mac)->GetAifsn(0) * phy.GetSlot().GetSeconds();
    const double answerS =
        sifsS + seconds(burst.frames > 1 ? GetBlockAckSize(BlockAckType::COMPRESSED) : GetAckSize(),
                        answer);
    WifiTxVector basic = answer;
    basic.SetMode(phy.GetDefaultMode());
    const double protectionS =
        bytes > GetRtsThreshold()
            ? seconds(GetRtsSize(), basic) + seconds(GetCtsSize(), basic) + 2 * sifsS
            : 0;
    const double preambleS = WifiPhy::CalculatePhyPreambleAndHeaderDuration(vector).GetSeconds();
    burst.frameS = (seconds(bytes, vector) - preambleS) / burst.frames;
    burst.fixedS = aifsS + protectionS + preambleS + answerS;
    burst.requestS = burst.frames > 1 ? aifsS + 2 * answerS - sifsS : 0;
    return burst;
}

const OcoWifiProbe::Burst&
OcoWifiProbe::GetBurst(const WifiTxVector& vector)
{
    const auto [entry, isNew] = m_bursts.try_emplace({vector.GetMode().GetUid(),
                                                      vector.GetNss(),
                                                      vector.GetChannelWidth(),
                                                      vector.GetGuardInterval()});
    return isNew ? entry->second = Plan(vector) : entry->second;
}

double
OcoWifiProbe::GetPacketRate(const Burst& burst, double successProbability) const
{
    // The block ACK window moves on only when its oldest frames have all arrived.
    const double window = OcoGetBlockAckWindow(*m_station);
    const double frames = burst.frames == 1
                              ? 1
                              : std::min<double>(burst.frames,
                                                 window / successProbability /
                                                     GetMostTries(burst.frames * successProbability,
                                                                  successProbability));
    const double allLost = std::pow(1 - successProbability, frames);

    // Each loss doubles the backoff. After a lost A-MPDU, the BlockAckReq waits and resets it.
    const Txop& txop = *OcoGetBestEffortTxop(*m_station->GetMac());
    double slots = 0;
    double tries = 0;
    for (int i = 0; i < (burst.frames > 1 ? 2 : TRIES); i++)
    {
        const double reached = std::pow(allLost, i);
        slots += reached * std::min(((txop.GetMinCw(0) + 1) << i) - 1, txop.GetMaxCw(0)) / 2;
        tries += burst.frames > 1 && i > 0 ? 0 : reached;
    }
    return frames * successProbability * burst.packetsPerFrame /
           (frames * burst.frameS + burst.fixedS + allLost * burst.requestS +
            slots / tries * m_station->GetPhy()->GetSlot().GetSeconds());
}

double
OcoWifiProbe::GetReward(const WifiTxVector& vector, double powerDbm)
{
    if (m_bestPacketRate == 0)
    {
        for (const WifiTxVector& any : m_vectors)
        {
            m_bestPacketRate = std::max(m_bestPacketRate, GetPacketRate(GetBurst(any), 1));
        }
    }
    const WifiPhy& receiver = *m_accessPoint->GetPhy();
    const Burst& burst = GetBurst(vector);
    const double successProbability =
        OcoGetWifiSuccessProbability(receiver, vector, powerDbm, burst.frameBytes);
    return successProbability > 1e-6 &&
                   OcoDetectsWifiPreamble(receiver, vector.GetChannelWidth(), powerDbm)
               ? GetPacketRate(burst, successProbability) / m_bestPacketRate
               : 0;
}

OcoWifiProbe::Level&
OcoWifiProbe::Look()
{
    const double powerDbm =
        m_loss->CalcRxPower(m_txPowerDbm,
                            m_station->GetNode()->GetObject<MobilityModel>(),
                            m_accessPoint->GetNode()->GetObject<MobilityModel>()) +
        m_accessPoint->GetPhy()->GetRxGain();
    return m_levels.try_emplace(std::lround(std::floor(20 * powerDbm)), Level{powerDbm, {}})
        .first->second;
}

double
OcoWifiProbe::GetReward(const WifiTxVector& vector)
{
    return GetReward(vector, Look().powerDbm);
}

const std::vector<double>&
OcoWifiProbe::GetRewards()
{
    Level& level = Look();
    for (size_t i = level.rewards.size(); i < m_vectors.size(); i++)
    {
        level.rewards.push_back(GetReward(m_vectors[i], level.powerDbm));
    }
    return level.rewards;
}

TypeId
OcoWifiOracleManager::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoWifiOracleManager")
                            .SetParent<OcoWifiManager>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoWifiOracleManager>();
    return tid;
}

void
OcoWifiOracleManager::SetProbe(OcoWifiProbe* probe)
{
    m_probe = probe;
}

WifiTxVector
OcoWifiOracleManager::Choose(WifiRemoteStation* station, OcoMhz allowedWidth)
{
    if (!m_probe)
    {
        return OcoWifiManager::Choose(station, allowedWidth);
    }
    const std::vector<double>& rewards = m_probe->GetRewards();
    const std::vector<WifiTxVector>& vectors = m_probe->GetVectors();
    size_t best = 0; // the slowest rate has the least width
    for (size_t i = 1; i < vectors.size(); i++)
    {
        // 802.11b's rates count as 22 MHz wide on any channel.
        const bool fits = vectors[i].GetChannelWidth() <= std::max<OcoMhz>(allowedWidth, 22);
        best = fits && rewards[i] > rewards[best] ? i : best;
    }
    return vectors[best];
}

} // namespace ns3
