// SPDX-License-Identifier: GPL-2.0-only

#include "oco-routing-run.h"

#include "ns3/ipv4-l3-protocol.h"
#include "ns3/node-list.h"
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
      m_rehearsing(Is("best-fixed") && program.GetRehearsed().empty())
{
    OcoResults::CheckFolder(settings.outDir);
    if (Is("shortest") || Is("ecmp"))
    {
        m_linkState.emplace(m_paths, Is("ecmp") ? program.MakeRandom() : nullptr);
        cross.onFailure = [this](const std::vector<bool>& down) { m_linkState->Announce(down); };
    }
    if (settings.regret || m_rehearsing || Is("oracle"))
    {
        m_forecast.emplace(m_paths, cross);
    }
    WatchDrops();
    WatchLinks();
    Explain();
}

/// What a reader of the results must know of the policy.
void
OcoRoutingRun::Explain()
{
    m_program.options.Unused({"feedbackLoss"},
                             "the policy reads no acknowledgement",
                             m_linkState || Is("oracle") || Is("best-fixed") || Is("random"));
    if (Is("oracle"))
    {
        m_program.Note("The oracle is the best affordable search, not a bound. It gives each burst "
                       "its best path, and foresees queues and failures, but not what that choice "
                       "does to later bursts.");
    }
    if (Is("best-fixed") && m_cross.IsAdversarial())
    {
        m_program.Note("The fixed path was the best in a first run. The adversary reacts to it, so "
                       "it is not the best in this one.");
    }
    if (m_paths->CountPaths() == 1)
    {
        m_program.Note("There is only one path, so every policy takes it.");
    }
}

/// The share of an interval's bursts that took each link, unless there are too many for a series.
void
OcoRoutingRun::WatchLinks()
{
    m_uses.resize(m_paths->GetEdges().size());
    for (size_t e = 0; e < m_uses.size() && m_uses.size() <= MAX_LINK_COLUMNS; e++)
    {
        m_ledger.AddColumn("link_share_" + std::to_string(e), [this, e, before = 0.0]() mutable {
            return std::exchange(m_uses[e], 0) / (m_bursts - std::exchange(before, m_bursts));
        });
    }
}

/// If a loss were scored only at its timeout, the last ones would never be, and would flatter a
/// run.
void
OcoRoutingRun::Drop(const Ptr<const Packet>& packet)
{
    m_ledger.Drop(packet);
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

bool
OcoRoutingRun::Is(const char* baseline) const
{
    return OcoSameWord(m_settings.policy, baseline);
}

void
OcoRoutingRun::Install(OcoPathFlow& flow, const OcoPathMeter& meter)
{
    if (m_linkState)
    {
        flow.Install(m_paths, [this](Path& path) { m_linkState->Follow(path); });
    }
    else if (Is("oracle"))
    {
        flow.Install(m_paths, [this, &flow](Path& path) {
            path = m_paths->FindBest(m_forecast->Look(flow).edges);
        });
    }
    else if (m_rehearsing)
    {
        flow.Install(m_paths, [&meter](Path& path) { path = meter.GetLeader(); });
    }
    else if (Is("best-fixed"))
    {
        flow.Install(m_paths, [edges = m_program.GetRehearsed()[m_meters.size() - 1]](Path& path) {
            std::transform(edges.begin(), edges.end(), path.begin(), [](char digit) {
                return digit - '0';
            });
        });
    }
    else
    {
        try
        {
            flow.Install(m_paths, m_settings.policy);
        }
        catch (const OcoError& error)
        {
            throw OcoError::From("policy '",
                                 m_settings.policy,
                                 "': ",
                                 error.what(),
                                 " (the baselines here: shortest, ecmp, best-fixed, oracle)");
        }
    }
}

void
OcoRoutingRun::Watch(OcoPathFlow& flow)
{
    using PacketTrace = Callback<void, Ptr<const Packet>>;
    const auto send = [this, &flow, sent = uint64_t{0}](Ptr<const Packet> packet) mutable {
        m_ledger.Send(packet);
        m_inFlight[packet->GetUid()] = {&flow, sent++ / flow.GetBurstPackets()};
    };
    const auto receive = [this](Ptr<const Packet> packet) {
        m_ledger.Receive(packet);
        m_inFlight.erase(packet->GetUid());
    };
    flow.TraceConnectWithoutContext("Tx", PacketTrace(send));
    flow.TraceConnectWithoutContext("Rx", PacketTrace(receive));
    flow.TraceConnectWithoutContext("Reward", MakeCallback(&OcoLedger::Earn, &m_ledger));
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

OcoPathMeter::Regret
OcoRoutingRun::GetRegret() const
{
    OcoPathMeter::Regret sum{};
    for (const OcoPathMeter& meter : m_meters)
    {
        const OcoPathMeter::Regret regret = meter.Read();
        sum = {sum.fixed + regret.fixed, sum.dynamic + regret.dynamic};
    }
    return sum;
}

void
OcoRoutingRun::Add(Ptr<OcoPathFlow> flow)
{
    OcoPathMeter& meter = m_meters.emplace_back(m_paths);
    Install(*flow, meter);
    Watch(*flow);
    if (const Time least = m_paths->GetLeastDelay(); flow->GetTimeout() <= least)
    {
        m_program.Note("No packet can earn a reward: --timeout is within the " +
                       OcoWriteNumber(least.GetSeconds()) + " s that the shortest path takes.");
    }
    if (Is("best-fixed") && m_meters.size() > 1)
    {
        m_program.Note("Each flow's fixed path was its best in a first run, given the other flows "
                       "there. Together they may not be the best.");
    }
    if (m_forecast)
    {
        Measure(*flow, meter);
    }
    m_program.AssignStreams([&flow](int64_t stream) { return flow->AssignFlowStreams(stream); });
}

void
OcoRoutingRun::Run()
{
    if (m_settings.regret)
    {
        m_ledger.AddColumn("regret", [this] { return GetRegret().fixed; });
        m_ledger.AddColumn("dynamic_regret", [this] { return GetRegret().dynamic; });
    }
    OcoResults results = m_ledger.Run(Time(0), Seconds(m_settings.GetSimulatedS()));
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
    if (m_settings.regret)
    {
        const auto [fixed, dynamic] = GetRegret();
        results.metrics.insert(results.metrics.end(),
                               {{"regret", fixed}, {"dynamic_regret", dynamic}});
    }
    results.metrics.emplace_back("paths", m_paths->CountPaths());
    m_program.Finish(m_settings, results);
}

} // namespace ns3
