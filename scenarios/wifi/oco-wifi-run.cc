// SPDX-License-Identifier: GPL-2.0-only

#include "oco-wifi-run.h"

#include "ns3/double.h"
#include "ns3/oco-policy.h"
#include "ns3/simulator.h"
#include "ns3/sta-wifi-mac.h"
#include "ns3/string.h"
#include "ns3/txop.h"
#include "ns3/wifi-mac-queue.h"
#include "ns3/wifi-phy.h"
#include "ns3/wifi-psdu.h"

namespace ns3
{

static constexpr uint32_t FRAME_BYTES = 1500;
static constexpr uint32_t BACKLOG = 200; ///< Packets: several of the longest A-MPDUs.
static constexpr double NOT_GIVEN = -1;
static constexpr uint16_t EXPERIMENTAL_ETHERTYPE = 0x88b5;

static bool
IsAssociated(const WifiNetDevice& station)
{
    return DynamicCast<StaWifiMac>(station.GetMac())->IsAssociated();
}

/// One of ns-3's managers. Its spec's one option sets an attribute, which may be given instead.
template <typename Value>
static OcoBaseline
DescribeManager(WifiHelper& wifi,
                const std::string& name,
                OcoBaseline::Option option,
                const std::string& type,
                const std::string& attribute,
                Value (*toValue)(double))
{
    const double usual = std::exchange(option.initial, NOT_GIVEN);
    const auto install = [=, &wifi](const OcoBaseline::Values& given) {
        const Value value = toValue(given[0] == NOT_GIVEN ? usual : given[0]);
        OcoSuggestDefault(type + "::" + attribute, value);
        TypeId::AttributeInformation info;
        TypeId::LookupByName(type).LookupAttributeByName(attribute, &info);
        if (given[0] != NOT_GIVEN &&
            dynamic_cast<const Value&>(*info.initialValue).Get() != value.Get())
        {
            throw OcoError::From("--",
                                 type,
                                 "::",
                                 attribute,
                                 " disagrees with the policy's ",
                                 option.name,
                                 "; give only one of them");
        }
        wifi.SetRemoteStationManager(type);
    };
    return {name, {option}, install};
}

OcoWifiRun::OcoWifiRun(OcoProgram& program, const OcoRunSettings& settings, WifiHelper& wifi)
    : m_program(program),
      m_settings(settings)
{
    OcoResults::CheckFolder(settings.outDir);
    program.recorder.AddColumn("rate_mbps", [this] { return m_rateMbps; });
    program.recorder.AddMetric("rounds", [this] { return m_bursts; }); // the log counts ticks
    const std::vector<OcoBaseline> baselines{
        DescribeManager<TimeValue>(wifi,
                                   "minstrel-ht",
                                   {"period", 0.05, 0.001, 1000},
                                   "ns3::MinstrelHtWifiManager",
                                   "UpdateStatistics",
                                   [](double seconds) { return TimeValue(Seconds(seconds)); }),
        {"ns3-ideal",
         {},
         [&wifi](auto&) { wifi.SetRemoteStationManager("ns3::IdealWifiManager"); }},
        DescribeManager<DoubleValue>(wifi,
                                     "ns3-thompson",
                                     {"decay", 20, 0, 1e6},
                                     "ns3::ThompsonSamplingWifiManager",
                                     "Decay",
                                     [](double decay) { return DoubleValue(decay); }),
        {"oracle", {}, [&wifi](auto&) {
             wifi.SetRemoteStationManager("ns3::OcoWifiOracleManager");
         }}};
    OcoInstallPolicy(settings.policy, baselines, [&] {
        OcoWifiManager::CheckPolicy(settings.policy);
        m_learns = true;
        wifi.SetRemoteStationManager("ns3::OcoWifiManager", "Policy", StringValue(settings.policy));
    });
}

/// Policies send more or fewer bursts, so rewards are counted by the clock.
void
OcoWifiRun::Tick(Link* link)
{
    const auto queue = OcoGetBestEffortTxop(*link->station->GetMac())->GetWifiMacQueue();
    // A full queue would refuse packets without tracing them.
    const uint32_t backlog = std::min(BACKLOG, queue->GetMaxSize().GetValue());
    for (uint32_t queued = queue->GetNPackets(); queued < backlog && IsAssociated(*link->station);
         queued++)
    {
        const auto packet = Create<Packet>(FRAME_BYTES);
        m_log.Send(packet);
        link->station->Send(packet, link->accessPoint->GetAddress(), EXPERIMENTAL_ETHERTYPE);
    }
    m_log.Earn(link->earned);
    if (link->rewards)
    {
        OcoCheck(oco_meter_add(link->meter.get(),
                               link->rewards->data(),
                               link->rewards->size(),
                               link->earned));
    }
    Simulator::Schedule(MilliSeconds(1), &OcoWifiRun::Tick, this, link);
}

void
OcoWifiRun::Saturate(Ptr<WifiNetDevice> station,
                     Ptr<WifiNetDevice> accessPoint,
                     Ptr<PropagationLossModel> loss)
{
    Link& link =
        m_links.emplace_back(Link{station, accessPoint, {station, accessPoint, loss, FRAME_BYTES}});
    m_log.Follow(station, accessPoint);
    if (m_settings.regret)
    {
        link.meter = OcoMake<oco_meter>(
            oco_meter_new,
            OcoMake<oco_domain>(oco_domain_arms, link.probe.GetVectors().size()).get());
        m_program.recorder.AddMeter([&link] {
            oco_regret regret{};
            OcoCheck(oco_meter_read(link.meter.get(), &regret));
            return regret;
        });
    }
    const auto manager = station->GetRemoteStationManager();
    if (const auto oracle = DynamicCast<OcoWifiOracleManager>(manager))
    {
        oracle->SetProbe(&link.probe);
    }
    else if (m_learns)
    {
        // A checkpoint is of the agent for the whole channel. Any other has at most half its width.
        const auto add = [this, &link, number = m_links.size() - 1](Mac48Address,
                                                                    double widthMhz,
                                                                    Ptr<OcoAgent> agent) {
            if (2 * widthMhz > link.station->GetPhy()->GetChannelWidth())
            {
                m_program.AddLearner(m_settings, number, agent);
            }
        };
        manager->TraceConnectWithoutContext(
            "Agent",
            Callback<void, Mac48Address, double, Ptr<OcoAgent>>(add));
    }
    station->GetPhy()->TraceConnectWithoutContext(
        "PhyTxPsduBegin",
        Callback<void, WifiConstPsduMap, WifiTxVector, double>(
            [this,
             &link](const WifiConstPsduMap& psdus, const WifiTxVector& vector, double powerW) {
                link.probe.SetTxPower(powerW);
                if (psdus.begin()->second->GetHeader(0).IsData())
                {
                    Measure(link, vector);
                }
            }));
    Simulator::Schedule(GetStart(), [this, station] {
        if (!IsAssociated(*station))
        {
            m_program.Note("A station had not associated when the run began. It sends nothing, "
                           "and has no regret, until it does.");
        }
    });
    Simulator::ScheduleWithContext(station->GetNode()->GetId(),
                                   GetStart(),
                                   &OcoWifiRun::Tick,
                                   this,
                                   &link);
}

void
OcoWifiRun::Measure(Link& link, const WifiTxVector& vector)
{
    m_bursts++;
    m_rateMbps = 1e-6 * static_cast<double>(vector.GetMode().GetDataRate(vector));
    link.earned = link.probe.GetReward(vector);
    link.rewards = link.meter ? &link.probe.GetRewards() : nullptr;
}

/// A manager makes its agent for the first data frame, which a trial or a short run may not reach.
/// Asking for a rate makes it, so that every checkpoint is checked and saved.
void
OcoWifiRun::CompleteLearners()
{
    size_t learners = 0;
    for (const Link& link : m_links)
    {
        if (IsAssociated(*link.station))
        {
            WifiMacHeader header(WIFI_MAC_DATA);
            header.SetAddr1(link.accessPoint->GetMac()->GetAddress());
            link.station->GetRemoteStationManager()->GetDataTxVector(
                header,
                link.station->GetPhy()->GetChannelWidth());
            learners++;
        }
    }
    m_program.options.Unused({"saveLearners", "warmStart"},
                             "no station associated, so there is no learner",
                             learners == 0);
}

void
OcoWifiRun::AddNotes()
{
    const Link& first = m_links.front();
    if (DynamicCast<OcoWifiOracleManager>(first.station->GetRemoteStationManager()))
    {
        m_program.Note("The oracle knows each burst's received power, and searches every rate for "
                       "the greatest expected goodput. So it bounds each burst's reward. It does "
                       "not plan across bursts, so it is not a strict bound on goodput.");
    }
    if (m_links.size() > 1)
    {
        m_program.Note("Rewards, regret and the oracle leave out collisions, and the air time that "
                       "one station takes from another; goodput counts both.");
    }
    m_program.options.Unused(
        {"ns3::HtConfiguration::LdpcSupported"},
        "this version of ns-3 decodes every frame as if without LDPC",
        OcoLosesWifiLdpc(*first.station->GetPhy(), first.probe.GetVectors()[0]));
}

void
OcoWifiRun::Run()
{
    const OcoResults results = m_program.recorder.Record(
        m_log.MakeRun(GetStart(), Seconds(m_settings.GetSimulatedS()), [this] {
            return m_log.CountPending();
        }));
    if (m_learns)
    {
        CompleteLearners();
    }
    AddNotes();
    m_program.Finish(m_settings, results);
}

} // namespace ns3
