// SPDX-License-Identifier: GPL-2.0-only

#include "oco-model-range.h"

#include "ns3/oco-error.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <algorithm>

namespace ns3
{

/// From TR 38.901: tables 7.4.1-1 and 7.5-6, and their notes.
struct OcoModelRange::Limits
{
    const char* environment;
    double gnbHeightM;
    double mostPathLossGhz;
    double mostFadingGhz;
    bool indoors; ///< Then distances are in three dimensions, and not along the ground.
    OcoRange distanceM;
    double mostLineOfSightM;
    OcoRange ueHeightM;
};

namespace
{

constexpr OcoRange FREQUENCY_GHZ{0.5, 100};
constexpr double MOST_BANDWIDTH_HZ = 2e9;
constexpr double MOST_BANDWIDTH_SHARE = 0.1;
constexpr double MOST_SPEED = 500 / 3.6;
constexpr double SLACK = 1.01; ///< A UE that walks tangentially is a little further off.

const OcoModelRange::Limits&
FindLimits(const std::string& environment)
{
    static const std::array<OcoModelRange::Limits, 5> table{{
        {"UMi-StreetCanyon", 10, 100, 100, false, {10, 5000}, 5000, {1.5, 22.5}},
        {"UMa", 25, 100, 100, false, {10, 5000}, 5000, {1.5, 22.5}},
        {"RMa", 35, 30, 7, false, {10, 5000}, 10000, {1, 10}},
        {"InH-OfficeOpen", 3, 100, 100, true, {1, 150}, 150, {0, INFINITY}},
        {"InH-OfficeMixed", 3, 100, 100, true, {1, 150}, 150, {0, INFINITY}},
    }};
    for (const auto& limits : table)
    {
        if (environment == limits.environment)
        {
            return limits;
        }
    }
    throw OcoError::From("TR 38.901 has no scenario '", environment, "'");
}

std::string
ReadText(const OcoChannel& channel, const std::string& attribute)
{
    StringValue text;
    channel.GetAttribute(attribute, text);
    return text.Get();
}

bool
IsWithin(double value, const OcoRange& range)
{
    return value * SLACK >= range.low && value <= range.high * SLACK;
}

} // namespace

double
OcoGetGnbHeightM(const std::string& environment)
{
    return FindLimits(environment).gnbHeightM;
}

void
OcoRequireFrequency(double frequencyHz)
{
    if (frequencyHz < 1e9 * FREQUENCY_GHZ.low || frequencyHz > 1e9 * FREQUENCY_GHZ.high)
    {
        throw OcoError::From("--frequency is ",
                             frequencyHz,
                             " Hz, but TR 38.901 covers ",
                             FREQUENCY_GHZ.low,
                             " to ",
                             FREQUENCY_GHZ.high,
                             " GHz; for 28 GHz, write 28e9");
    }
}

OcoModelRange::OcoModelRange(const OcoChannel& channel)
{
    if (channel.GetHorizon() != Time::Max())
    {
        return;
    }
    m_limits = &FindLimits(ReadText(channel, "Scenario"));
    m_lineOfSight = ReadText(channel, "Condition") == "los";
    const OcoCarrier& carrier = channel.GetCarrier();
    const bool fades = ReadText(channel, "Model") != "rayleigh";
    const double mostGhz = fades ? m_limits->mostFadingGhz : m_limits->mostPathLossGhz;
    if (carrier.frequencyHz > 1e9 * mostGhz)
    {
        throw OcoError::From("the frequency is ",
                             1e-9 * carrier.frequencyHz,
                             " GHz, but TR 38.901 states ",
                             m_limits->environment,
                             fades ? "'s fading" : "'s path loss",
                             " only up to ",
                             mostGhz,
                             " GHz");
    }
    const double widthHz = carrier.resourceBlocks * carrier.GetBlockWidthHz();
    const double mostHz = std::min(MOST_BANDWIDTH_HZ, MOST_BANDWIDTH_SHARE * carrier.frequencyHz);
    if (widthHz > mostHz)
    {
        throw OcoError::From("the carrier is ",
                             1e-6 * widthHz,
                             " MHz wide, but at ",
                             1e-9 * carrier.frequencyHz,
                             " GHz TR 38.901 covers at most ",
                             1e-6 * mostHz,
                             " MHz; lower --numerology or --resourceBlocks");
    }
}

std::string
OcoModelRange::Judge(const OcoPhy& a, const OcoPhy& b) const
{
    const OcoPhy& ue = a.IsGnb() ? b : a;
    const Vector apart = a.GetPosition() - b.GetPosition();
    const double distanceM = m_limits->indoors ? apart.GetLength() : std::hypot(apart.x, apart.y);
    const OcoRange reach{m_limits->distanceM.low,
                         m_lineOfSight ? m_limits->mostLineOfSightM : m_limits->distanceM.high};
    const auto say = [this](const char* is,
                            double value,
                            const char* unit,
                            const char* how,
                            const OcoRange& range) {
        std::ostringstream text;
        text << "a UE " << is << " " << value << " " << unit << how << ", but TR 38.901 specifies "
             << m_limits->environment << " for " << range.low << " to " << range.high << " "
             << unit;
        return text.str();
    };
    if (!IsWithin(distanceM, reach))
    {
        return say("is",
                   distanceM,
                   "m",
                   m_limits->indoors ? " from its gNB" : " from its gNB horizontally",
                   reach);
    }
    if (!IsWithin(ue.GetPosition().z, m_limits->ueHeightM))
    {
        return say("is", ue.GetPosition().z, "m", " high", m_limits->ueHeightM);
    }
    if (const double speed = ue.GetMobility()->GetVelocity().GetLength();
        !IsWithin(speed, {0, MOST_SPEED}))
    {
        return say("moves at", speed, "m/s", "", {0, std::round(MOST_SPEED)});
    }
    return "";
}

std::string
OcoModelRange::Check(const OcoNetDevice& source) const
{
    const OcoPhy& sender = *source.GetPhy();
    for (size_t peer = 0; m_limits && peer < source.GetMac()->GetNPeers(); peer++)
    {
        const OcoPhy& receiver = source.GetMac()->GetPeerPhy(peer);
        if (const std::string fault = Judge(sender, receiver); !fault.empty())
        {
            throw OcoError::From("at ", Simulator::Now().GetSeconds(), " s, ", fault);
        }
    }
    const auto& heard = sender.GetOcoChannel().GetCounterparts(sender);
    const auto isOutside = [&](const OcoPhy* other) { return !Judge(sender, *other).empty(); };
    if (m_limits && heard.size() > source.GetMac()->GetNPeers() &&
        std::any_of(heard.begin(), heard.end(), isOutside))
    {
        return "A link that carries only interference is outside the distances for which TR 38.901 "
               "specifies " +
               std::string(m_limits->environment) + ", so its path loss is extrapolated.";
    }
    return "";
}

} // namespace ns3
