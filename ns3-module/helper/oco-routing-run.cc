// SPDX-License-Identifier: GPL-2.0-only

#include "oco-routing-run.h"

#include "ns3/ipv4-l3-protocol.h"
#include "ns3/node-list.h"
#include "ns3/oco-text.h"

#include <numeric>
#include <utility>

namespace ns3
{

static constexpr uint32_t HEADER_BYTES = 30; ///< UDP, IP and PPP.
static constexpr size_t MAX_LINK_COLUMNS = 256;

OcoRoutingRun::OcoRoutingRun(OcoProgram& program,
                             const OcoRunSettings& settings,
                             std::shared_ptr<const OcoPathSet> paths,
                             OcoCrossTraffic& cross)
    : m_program(program),
      m_settings(settings),
      m_paths(std::move(paths)),
      m_cross(cross)
{
    OcoResults::CheckFolder(settings.outDir);
    if (Is("shortest") || Is("ecmp"))
    {
        m_global.emplace(m_paths, Is("ecmp"));
        program.AssignStreams([this](int64_t stream) { return m_global->AssignStreams(stream); });
        cross.onFailure = OcoGlobalPaths::Reconverge;
    }
    WatchDrops();
    WatchLinks();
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
                    m_ledger.Drop(packet);
                }));
        // IP does not trace what it discards on the way out of an interface that is down.
        const Callback<void, const Ipv4Header&, Ptr<const Packet>, uint32_t> leave(
            [this, ipv4](const Ipv4Header&, Ptr<const Packet> packet, uint32_t interface) {
                if (!ipv4->IsUp(interface))
                {
                    m_ledger.Drop(packet);
                }
            });
        ipv4->TraceConnectWithoutContext("SendOutgoing", leave);
        ipv4->TraceConnectWithoutContext("UnicastForward", leave);
    }
    for (const OcoPathSet::Edge& edge : m_paths->GetEdges())
    {
        edge.from->TraceConnectWithoutContext(
            "MacTxDrop",
            Callback<void, Ptr<const Packet>>(
                [this](Ptr<const Packet> packet) { m_ledger.Drop(packet); }));
    }
}

bool
OcoRoutingRun::Is(const char* baseline) const
{
    return OcoSameWord(m_settings.policy, baseline);
}

const std::vector<double>&
OcoRoutingRun::Sense(const OcoPathFlow& flow)
{
    const double timeoutS = flow.GetTimeout().GetSeconds();
    m_cross.GetDelays(flow.GetPacketSize() + HEADER_BYTES, timeoutS, m_rewards);
    for (double& reward : m_rewards)
    {
        reward /= -timeoutS;
    }
    return m_rewards;
}

void
OcoRoutingRun::Install(OcoPathFlow& flow)
{
    const auto takeBest = [this](const std::vector<double>& rewards, Path& path) {
        OcoCheck(
            oco_domain_best_path(m_paths->GetDomain(), rewards.data(), path.data(), path.size()));
    };
    if (m_global)
    {
        flow.Install(m_paths, [this](Path& path) { m_global->Follow(path); });
    }
    else if (Is("oracle"))
    {
        flow.Install(m_paths, [this, takeBest, &flow](Path& path) { takeBest(Sense(flow), path); });
    }
    else if (Is("best-fixed") && m_program.GetRehearsed().empty())
    {
        m_totals.resize(m_paths->GetEdges().size());
        flow.Install(m_paths, [this, takeBest, &flow](Path& path) {
            const std::vector<double>& rewards = Sense(flow);
            std::transform(rewards.begin(),
                           rewards.end(),
                           m_totals.begin(),
                           m_totals.begin(),
                           std::plus<>());
            takeBest(m_totals, path);
        });
    }
    else if (Is("best-fixed"))
    {
        flow.Install(m_paths, [edges = m_program.GetRehearsed()[0]](Path& path) {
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
    flow.TraceConnectWithoutContext("Tx", PacketTrace([this](Ptr<const Packet> packet) {
                                        m_ledger.Send(packet);
                                    }));
    flow.TraceConnectWithoutContext("Rx", PacketTrace([this](Ptr<const Packet> packet) {
                                        m_ledger.Receive(packet);
                                    }));
    flow.TraceConnectWithoutContext("Reward", MakeCallback(&OcoLedger::Earn, &m_ledger));
    oco_meter* meter = m_settings.regret ? m_ledger.AddMeter(m_paths->GetDomain()) : nullptr;
    flow.TraceConnectWithoutContext(
        "Path",
        Callback<void, const Path&>([this, meter, &flow](const Path& path) {
            m_cross.Notice(path);
            m_bursts++;
            std::transform(path.begin(), path.end(), m_uses.begin(), m_uses.begin(), std::plus<>());
            if (meter)
            {
                const std::vector<double>& rewards = Sense(flow);
                OcoCheck(oco_meter_add(
                    meter,
                    rewards.data(),
                    rewards.size(),
                    std::inner_product(path.begin(), path.end(), rewards.begin(), 0.0)));
            }
        }));
}

void
OcoRoutingRun::Add(Ptr<OcoPathFlow> flow)
{
    Install(*flow);
    Watch(*flow);
    m_program.AssignStreams([&flow](int64_t stream) { return flow->AssignFlowStreams(stream); });
}

void
OcoRoutingRun::Run()
{
    OcoResults results = m_ledger.Run(Time(0), Seconds(m_settings.GetSimulatedS()));
    if (m_totals.empty())
    {
        results.metrics.emplace_back("paths", m_paths->CountPaths());
        m_program.Finish(m_settings, results);
        return;
    }
    Path best(m_totals.size());
    OcoCheck(oco_domain_best_path(m_paths->GetDomain(), m_totals.data(), best.data(), best.size()));
    std::string edges;
    std::transform(best.begin(), best.end(), std::back_inserter(edges), [](double taken) {
        return taken > 0 ? '1' : '0';
    });
    m_program.RunAgain({edges});
}

} // namespace ns3
