// SPDX-License-Identifier: GPL-2.0-only

#include "oco-routing-run.h"

#include "ns3/ipv4-l3-protocol.h"
#include "ns3/node-list.h"
#include "ns3/oco-policy.h"
#include "ns3/queue.h"
#include "support/oco-text.h"

#include <utility>

namespace ns3
{

static constexpr size_t MAX_LINK_COLUMNS = 256;

OcoRoutingRun::OcoRoutingRun(OcoProgram& program,
                             const OcoRunSettings& settings,
                             std::shared_ptr<const OcoPathSet> paths,
                             OcoCrossTraffic& cross)
    : m_program(program),
      m_settings(settings),
      m_paths(std::move(paths)),
      m_cross(cross),
      m_rehearsing(settings.PolicyIs("best-fixed") && program.GetRehearsed().empty())
{
    OcoResults::CheckFolder(settings.outDir);
    if (settings.PolicyIs("shortest") || settings.PolicyIs("ecmp"))
    {
        m_linkState.emplace(m_paths, settings.PolicyIs("ecmp") ? program.MakeRandom() : nullptr);
        cross.onFailure = [this](const std::vector<bool>& down) { m_linkState->Announce(down); };
    }
    if (settings.regret || m_rehearsing || settings.PolicyIs("oracle"))
    {
        m_forecast.emplace(m_paths, cross);
    }
    WatchDrops();
    WatchQueues();
    WatchLinks();
    Explain();
}

/// What a reader of the results must know of the policy.
void
OcoRoutingRun::Explain()
{
    if (m_settings.PolicyIs("oracle"))
    {
        m_program.Note("The oracle is the best affordable search, not a bound. It gives each burst "
                       "its best path, and foresees queues and failures, but not what that choice "
                       "does to later bursts.");
    }
    if (m_settings.PolicyIs("best-fixed") && m_cross.IsAdversarial())
    {
        m_program.Note("The fixed path was the best in a first run. The adversary reacts to it, so "
                       "it is not the best in this one.");
    }
    if (m_paths->CountPaths() == 1)
    {
        m_program.Note("There is only one path, so every policy takes it.");
    }
}

/// The fraction of an interval's bursts that took each link, unless there are too many for a
/// series.
void
OcoRoutingRun::WatchLinks()
{
    m_uses.resize(m_paths->GetEdges().size());
    for (size_t e = 0; e < m_uses.size() && m_uses.size() <= MAX_LINK_COLUMNS; e++)
    {
        m_program.recorder.AddColumn("link_share_" + std::to_string(e),
                                     [this, e, before = 0.0]() mutable {
                                         return std::exchange(m_uses[e], 0) /
                                                (m_bursts - std::exchange(before, m_bursts));
                                     });
    }
}

/// A loss is scored at once. If it waited for its timeout, the last losses of a run would never be
/// scored, and the mean reward would be too high.
void
OcoRoutingRun::Drop(const Ptr<const Packet>& packet)
{
    m_log.Drop(packet);
    if (const auto entry = m_inFlight.extract(packet->GetUid()))
    {
        const auto [flow, burst] = entry.mapped();
        flow->NotifyDropped(burst);
    }
}

void
OcoRoutingRun::WatchDrops()
{
    using Reason = Ipv4L3Protocol::DropReason;
    for (auto node = NodeList::Begin(); node != NodeList::End(); ++node)
    {
        Ipv4* ipv4 = PeekPointer((*node)->GetObject<Ipv4>());
        ipv4->TraceConnectWithoutContext(
            "Drop",
            Callback<void, const Ipv4Header&, Ptr<const Packet>, Reason, Ptr<Ipv4>, uint32_t>(
                [this](const Ipv4Header&, Ptr<const Packet> packet, Reason, Ptr<Ipv4>, uint32_t) {
                    Drop(packet);
                }));
        // IP does not trace what it discards on the way out of an interface that is down.
        const Callback<void, const Ipv4Header&, Ptr<const Packet>, uint32_t> leave(
            [this, ipv4](const Ipv4Header&, Ptr<const Packet> packet, uint32_t interface) {
                if (!ipv4->IsUp(interface))
                {
                    Drop(packet);
                }
            });
        ipv4->TraceConnectWithoutContext("SendOutgoing", leave);
        ipv4->TraceConnectWithoutContext("UnicastForward", leave);
    }
    for (const OcoPathSet::Edge& edge : m_paths->GetEdges())
    {
        edge.from->TraceConnectWithoutContext(
            "MacTxDrop",
            Callback<void, Ptr<const Packet>>([this](Ptr<const Packet> packet) { Drop(packet); }));
    }
}

/// Nodes forward at once, so a packet waits only between a link's queue and its far end. Counting
/// them there uses none of the traces of sending, receiving and dropping, and so checks those.
void
OcoRoutingRun::WatchQueues()
{
    const auto count = [this](int change) {
        return Callback<void, Ptr<const Packet>>([this, change](Ptr<const Packet> packet) {
            // Cross traffic has no tag, and acknowledgements use the opposite direction.
            m_onLinks += packet->GetPacketTagIterator().HasNext() ? change : 0;
        });
    };
    for (const OcoPathSet::Edge& edge : m_paths->GetEdges())
    {
        edge.from->GetQueue()->TraceConnectWithoutContext("Enqueue", count(1));
        edge.to->TraceConnectWithoutContext("PhyRxEnd", count(-1));
    }
}

void
OcoRoutingRun::Install(OcoPathFlow& flow, const OcoPathMeter& meter)
{
    const auto byRule = [this, &flow](const char* name, std::function<void(Path&)> rule) {
        return OcoBaseline{name, {}, [this, &flow, rule = std::move(rule)](auto&) {
                               flow.Install(m_paths, rule);
                           }};
    };
    const auto followLinkState = [this](Path& path) { m_linkState->Follow(path); };
    const auto followBestFixed = [this, &meter, number = m_meters.size() - 1](Path& path) {
        if (m_rehearsing)
        {
            path = meter.GetLeader();
            return;
        }
        std::ranges::transform(m_program.GetRehearsed()[number], path.begin(), [](char digit) {
            return digit - '0';
        });
    };
    const auto foresee = [this, &flow](Path& path) {
        path = m_paths->FindBest(m_forecast->Look(flow).edges);
    };
    OcoInstallPolicy(m_settings.policy,
                     {byRule("best-fixed", followBestFixed),
                      byRule("ecmp", followLinkState),
                      byRule("oracle", foresee),
                      byRule("shortest", followLinkState)},
                     [&] { flow.Install(m_paths, m_settings.policy); });
    m_program.AddLearner(m_settings, m_meters.size() - 1, flow.GetAgent());
}

void
OcoRoutingRun::Watch(OcoPathFlow& flow)
{
    using PacketTrace = Callback<void, Ptr<const Packet>>;
    const auto send = [this, &flow, sent = uint64_t{0}](Ptr<const Packet> packet) mutable {
        m_log.Send(packet);
        m_inFlight[packet->GetUid()] = {&flow, sent++ / flow.GetBurstPackets()};
    };
    const auto receive = [this](Ptr<const Packet> packet) {
        m_log.Receive(packet);
        m_inFlight.erase(packet->GetUid());
    };
    flow.TraceConnectWithoutContext("Tx", PacketTrace(send));
    flow.TraceConnectWithoutContext("Rx", PacketTrace(receive));
    flow.TraceConnectWithoutContext("Reward", MakeCallback(&OcoPacketLog::Earn, &m_log));
    flow.TraceConnectWithoutContext(
        "Path",
        Callback<void, const Path&>([this](const Path& path) {
            m_cross.Notice(path);
            m_bursts++;
            std::transform(path.begin(), path.end(), m_uses.begin(), m_uses.begin(), std::plus<>());
        }));
}

void
OcoRoutingRun::Measure(OcoPathFlow& flow, OcoPathMeter& meter)
{
    flow.TraceConnectWithoutContext(
        "Path",
        Callback<void, const Path&>([this, &meter, &flow](const Path& path) {
            const OcoPathRewards& offered = m_forecast->Look(flow);
            meter.Add(offered, m_forecast->Book(flow, path), m_cross.GetFailureEpoch());
        }));
    flow.TraceConnectWithoutContext("Outcome", MakeCallback(&OcoPathMeter::Settle, &meter));
}

void
OcoRoutingRun::Add(Ptr<OcoPathFlow> flow)
{
    OcoPathMeter& meter = m_meters.emplace_back(*m_paths);
    Install(*flow, meter);
    Watch(*flow);
    m_program.options.Unused({"feedbackLoss"},
                             "the policy reads no acknowledgement",
                             !flow->GetAgent() || !flow->GetAgent()->Listens());
    if (const Time least = m_paths->GetLeastDelay(); flow->GetTimeout() <= least)
    {
        m_program.Note("No packet can earn a reward: --timeout is within the " +
                       OcoWriteNumber(least.GetSeconds()) + " s that the shortest path takes.");
    }
    if (m_settings.PolicyIs("best-fixed") && m_meters.size() > 1)
    {
        m_program.Note("Each flow's fixed path was its best in a first run, given the other flows "
                       "there. Together they may not be the best.");
    }
    if (m_forecast)
    {
        Measure(*flow, meter);
    }
    if (m_settings.regret)
    {
        m_program.recorder.AddMeter([&meter] { return meter.Read(); });
    }
    m_program.AssignStreams([&flow](int64_t stream) { return flow->AssignFlowStreams(stream); });
}

void
OcoRoutingRun::Run()
{
    m_program.recorder.AddMetric("paths", [this] { return m_paths->CountPaths(); });
    const OcoResults results = m_program.recorder.Record(
        m_log.MakeRun(Time(0), Seconds(m_settings.GetSimulatedS()), [this] { return m_onLinks; }));
    if (m_rehearsing)
    {
        OcoProgram::Policies leaders;
        for (const OcoPathMeter& meter : m_meters)
        {
            std::string& edges = leaders.emplace_back();
            for (const double taken : meter.GetLeader())
            {
                edges.push_back(taken > 0 ? '1' : '0');
            }
        }
        m_program.RunAgain(leaders);
        return;
    }
    m_program.Finish(m_settings, results);
}

} // namespace ns3
