// SPDX-License-Identifier: GPL-2.0-only

#include "oco-mac.h"

#include "ns3/oco-error.h"
#include "oco-net-device.h"

#include "ns3/ethernet-header.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <numeric>
#include <utility>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoMac);

static constexpr uint32_t ETHERNET_HEADER_BYTES = 14;
static constexpr uint16_t EXPERIMENTAL_ETHERTYPE = 0x88b5;

TypeId
OcoMac::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoMac")
            .SetParent<Object>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoMac>()
            .AddAttribute("QueueLimit",
                          "Packets that may wait for each peer",
                          UintegerValue(1000),
                          MakeUintegerAccessor(&OcoMac::m_queueLimit),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("HarqProcesses",
                          "Blocks that may await feedback from each peer. Read at installation",
                          UintegerValue(16),
                          MakeUintegerAccessor(&OcoMac::m_harqProcesses),
                          MakeUintegerChecker<uint32_t>(1, 1024))
            .AddAttribute("MaxTransmissions",
                          "Tries at a block before it is lost. Read at installation",
                          UintegerValue(4),
                          MakeUintegerAccessor(&OcoMac::m_maxTransmissions),
                          MakeUintegerChecker<uint32_t>(1, 64))
            .AddTraceSource("Beam",
                            "The beams of a block: this device's and the peer's",
                            MakeTraceSourceAccessor(&OcoMac::m_beamTrace),
                            "ns3::OcoMac::BeamTracedCallback")
            .AddTraceSource("Power",
                            "A slot's power on each sub-band, in watts",
                            MakeTraceSourceAccessor(&OcoMac::m_powerTrace),
                            "ns3::OcoMac::PowerTracedCallback")
            .AddTraceSource("Ack",
                            "Whether a peer decoded a block, even if its report is then lost",
                            MakeTraceSourceAccessor(&OcoMac::m_ackTrace),
                            "ns3::OcoMac::AckTracedCallback")
            .AddTraceSource("Reward",
                            "A slot's reward, even if its report is then lost",
                            MakeTraceSourceAccessor(&OcoMac::m_rewardTrace),
                            "ns3::OcoMac::RewardTracedCallback")
            .AddTraceSource("Decision",
                            "A slot's decision, as it goes on the air",
                            MakeTraceSourceAccessor(&OcoMac::m_decisionTrace),
                            "ns3::OcoMac::DecisionTracedCallback")
            .AddTraceSource("Outcome",
                            "A slot's decision, and its reports as they leave the peers",
                            MakeTraceSourceAccessor(&OcoMac::m_outcomeTrace),
                            "ns3::OcoMac::FeedbackTracedCallback")
            .AddTraceSource("MacTx",
                            "A packet entered the queue",
                            MakeTraceSourceAccessor(&OcoMac::m_txTrace),
                            "ns3::Packet::TracedCallback")
            .AddTraceSource("MacTxDrop",
                            "A packet found the queue full, or was lost on the air",
                            MakeTraceSourceAccessor(&OcoMac::m_dropTrace),
                            "ns3::Packet::TracedCallback");
    return tid;
}

void
OcoMac::DoDispose()
{
    m_round = nullptr;
    m_peers.clear();
    m_phy = nullptr;

    m_feedbackLink = nullptr;
    Object::DoDispose();
}

void
OcoMac::Attach(Ptr<OcoPhy> phy, Ptr<OcoFeedbackLink> feedbackLink)
{
    m_phy = phy;
    m_feedbackLink = feedbackLink;
}

void
OcoMac::AddPeer(Ptr<OcoPhy> phy, Delivery deliver)
{
    const size_t index = m_peers.size();
    OcoFlow::Hooks hooks;
    hooks.starved = [this, index] {
        if (m_filler)
        {
            m_counters.packetsSent++;
            Admit(m_peers[index], m_filler, m_now);
        }
    };
    hooks.finished = [this, index](const OcoQueuedPacket& queued, bool intact) {
        Finish(m_peers[index], queued, intact);
    };
    m_peers.push_back({phy,
                       std::move(deliver),
                       OcoFlow(m_harqProcesses, m_maxTransmissions, hooks),
                       {},
                       nullptr,
                       nullptr});
}

size_t
OcoMac::GetNPeers() const
{
    return m_peers.size();
}

OcoPhy&
OcoMac::GetPeerPhy(size_t peer) const
{
    return *m_peers.at(peer).phy;
}

Ptr<OcoFeedbackLink>
OcoMac::GetFeedbackLink() const
{
    return m_feedbackLink;
}

void
OcoMac::CheckLayers(const OcoDecision& decision) const
{
    for (size_t i = 0; i < decision.layers.size(); i++)
    {
        const uint32_t peer = decision.layers[i].peer;
        if (peer >= m_peers.size() || (i > 0 && peer <= decision.layers[i - 1].peer))
        {
            throw OcoError::From("a decision's layers must be for distinct peers below ",
                                 m_peers.size(),
                                 ", in order");
        }
        if (const auto& mcs = decision.layers[i].mcs; mcs && *mcs >= OcoMcs::COUNT)
        {
            throw OcoError::From("a layer's mcs is ", *mcs, "; it must be below ", OcoMcs::COUNT);
        }
    }
}

double
OcoMac::GetDataShare(const OcoDecision& decision) const
{
    return m_feedbackLink->GetDataShare(decision, m_phy->GetOcoChannel().GetCarrier());
}

void
OcoMac::SetController(Ptr<OcoController> controller, Ptr<const OcoProblem> problem)
{
    if (m_counters.rounds > 0 || m_round)
    {
        throw OcoError("a device must get its controllers before it first sends");
    }

    for (size_t index = 0; index < m_peers.size(); index++)
    {
        if (!problem || problem->Decides(static_cast<uint32_t>(index)))
        {
            m_peers[index].controller = controller;
            m_peers[index].problem = problem;
        }
    }
}

Ptr<OcoController>
OcoMac::GetController(size_t peer) const
{
    return m_peers.at(peer).controller;
}

Ptr<const OcoProblem>
OcoMac::GetProblem(size_t peer) const
{
    return m_peers.at(peer).problem;
}

int64_t
OcoMac::AssignStreams(int64_t stream)
{
    // The count is the same under every policy, so that later streams are too.
    int64_t next = stream;
    for (const Peer& peer : m_peers)
    {
        if (peer.controller)
        {
            peer.controller->AssignStream(next);
        }
        next++;
    }
    return next - stream + m_feedbackLink->AssignStreams(next);
}

void
OcoMac::Saturate(uint32_t payloadBytes)
{
    EthernetHeader header;
    header.SetLengthType(EXPERIMENTAL_ETHERTYPE);
    const auto packet = Create<Packet>(payloadBytes);
    packet->AddHeader(header);
    m_filler = packet;
}

void
OcoMac::SetOn(bool on)
{
    m_on = on;
}

const OcoCounters&
OcoMac::GetCounters() const
{
    return m_counters;
}

const OcoDelays&
OcoMac::GetDelays() const
{
    return m_delays;
}

uint64_t
OcoMac::CountPending() const
{
    uint64_t pending = 0;
    for (const Peer& peer : m_peers)
    {
        pending += peer.flow.CountPending();
    }
    return pending;
}

void
OcoMac::Admit(Peer& peer, const Ptr<const Packet>& packet, Time now)
{
    if (!m_txTrace.IsEmpty())
    {
        m_txTrace(packet);
    }
    peer.flow.Enqueue({packet, now});
}

bool
OcoMac::Enqueue(size_t peer, Ptr<const Packet> packet)
{
    m_counters.packetsSent++;
    if (m_peers.at(peer).flow.GetQueueLength() >= m_queueLimit)
    {
        m_counters.packetsDropped++;
        m_dropTrace(packet);
        return false;
    }
    Admit(m_peers[peer], packet, Simulator::Now());
    return true;
}

void
OcoMac::Finish(Peer& peer, const OcoQueuedPacket& queued, bool intact)
{
    if (!intact)
    {
        m_counters.packetsDropped++;
        m_dropTrace(queued.packet);
        return;
    }
    m_counters.packetsReceived++;
    m_counters.bytesReceived += queued.packet->GetSize() - ETHERNET_HEADER_BYTES;
    m_delays.Add(m_now - queued.queued);
    if (queued.packet != m_filler)
    {
        peer.deliver(queued.packet);
    }
}

void
OcoMac::TakeFeedback(OcoRound& round)
{
    bool whole = true;
    for (size_t i = 0; i < round.blocks.size(); i++)
    {
        Peer& peer = m_peers[round.decision.layers[i].peer];
        const OcoReport& report = round.feedback[i];
        whole = whole && round.arrived[i];
        if (!round.blocks[i])
        {
            continue;
        }
        if (report.quality)
        {
            peer.adaptation.Update(*report.quality,
                                   round.blocks[i]->transmissions == 1,
                                   report.ack);
        }
        peer.flow.Acknowledge(round.blocks[i], report.ack);
    }
    // Learning from a part of the reports would favour the outcomes that a part can settle.
    const Ptr<OcoController>& controller = m_peers[round.decision.turn].controller;
    if (whole && controller)
    {
        controller->Learn(round.decision, round.feedback);
    }
    else if (controller)
    {
        controller->Miss(round.decision);
    }
    round.blocks.clear();
}

std::optional<uint32_t>
OcoMac::NextPeer()
{
    for (size_t tried = 0; tried < m_peers.size(); tried++)
    {
        const size_t index = m_turn;
        m_turn = index + 1 < m_peers.size() ? index + 1 : 0;
        const OcoFlow& flow = m_peers[index].flow;
        const bool wanted = m_peers[index].controller || m_filler || flow.GetQueueLength() > 0 ||
                            flow.HasRetransmission();
        if (wanted && flow.CanSend())
        {
            return index;
        }
    }
    return std::nullopt;
}

void
OcoMac::Plan(Time now)
{
    m_now = now;
    OcoRound& round = m_feedbackLink->Advance();
    if (!round.blocks.empty())
    {
        TakeFeedback(round);
    }
    const std::optional<uint32_t> next = m_on ? NextPeer() : std::nullopt;
    if (!next)
    {
        return;
    }
    OcoDecision& decision = round.decision;
    decision.Reset(*next);
    if (const Ptr<OcoController>& controller = m_peers[*next].controller)
    {
        controller->Decide(decision);
    }
    decision.turn = *next; // a controller may have assigned the whole decision
    CheckLayers(decision);
    for (const OcoDecision::Layer& layer : decision.layers)
    {
        if (!m_peers[layer.peer].flow.CanSend())
        {
            return;
        }
    }
    if (!decision.layers.empty())
    {
        m_round = &round;
        Prepare();
    }
}

void
OcoMac::Prepare()
{
    OcoDecision& decision = m_round->decision;
    decision.dataShare = GetDataShare(decision);
    if (decision.beam)
    {
        m_phy->SetBeam(*decision.beam);
    }
    for (const OcoDecision::Layer& layer : decision.layers)
    {
        if (layer.peerBeam)
        {
            m_peers[layer.peer].phy->SetBeam(*layer.peerBeam);
        }
    }
    m_signal = &m_phy->Prepare(decision, *m_peers[decision.layers[0].peer].phy);
}

const OcoDecision*
OcoMac::GetDecision() const
{
    return m_round ? &m_round->decision : nullptr;
}

bool
OcoMac::VisitRivals(const std::function<void(OcoController*)>& visit) const
{
    bool any = false;
    for (const OcoPhy* phy : m_phy->GetOcoChannel().GetCounterparts(*m_peers[0].phy))
    {
        if (phy == PeekPointer(m_phy))
        {
            continue;
        }
        const OcoMac& mac = *StaticCast<OcoNetDevice>(phy->GetDevice())->GetMac();
        if (mac.m_round)
        {
            any = true;
            visit(PeekPointer(mac.m_peers[mac.m_round->decision.turn].controller));
        }
    }
    return any;
}

bool
OcoMac::Revise()
{
    OcoController* controller =
        m_round ? PeekPointer(m_peers[m_round->decision.turn].controller) : nullptr;
    const bool changed = controller && controller->Revise(m_round->decision);
    if (changed)
    {
        Prepare();
    }
    return changed;
}

void
OcoMac::Transmit()
{
    if (!m_round)
    {
        return;
    }
    OcoDecision& decision = m_round->decision;
    m_round->feedback.resize(decision.layers.size());
    for (OcoDecision::Layer& layer : decision.layers)
    {
        Peer& peer = m_peers[layer.peer];
        const uint32_t mcs = layer.mcs ? *layer.mcs : peer.adaptation.GetMcs();
        OcoReport* report = &m_round->feedback[m_round->blocks.size()];
        Ptr<OcoBlock>& block = m_round->blocks.emplace_back();
        if (layer.share > 0)
        {
            block = peer.flow.Send(decision.GetFormat(layer, mcs, m_signal->width));
            layer.repeats = block->transmissions > 1;
            layer.lastTry = block->transmissions == m_maxTransmissions;
        }
        m_signal->layers.push_back({PeekPointer(peer.phy), PeekPointer(block), report, &layer});
    }
    m_phy->Transmit();
    Trace(decision);
    for (size_t i = 0; i < decision.layers.size(); i++)
    {
        if (decision.layers[i].repeats && decision.layers[i].mcs)
        {
            decision.layers[i].mcs = m_round->blocks[i]->format->GetMcs();
        }
    }
}

void
OcoMac::Trace(const OcoDecision& decision)
{
    for (const OcoDecision::Layer& layer : decision.layers)
    {
        m_beamTrace(m_phy->GetBeam(), m_peers[layer.peer].phy->GetBeam());
    }
    if (!m_powerTrace.IsEmpty())
    {
        std::vector<double> watts = decision.power;
        for (double& share : watts)
        {
            share *= m_phy->GetPowerW();
        }
        m_powerTrace(watts);
    }
    m_decisionTrace(decision);
}

void
OcoMac::Conclude(Time now)
{
    if (!m_round)
    {
        return;
    }
    m_now = now;
    OcoRound& round = *std::exchange(m_round, nullptr);
    const OcoDecision& decision = round.decision;
    m_phy->EndTransmission();
    for (size_t i = 0; i < round.blocks.size(); i++)
    {
        if (!round.blocks[i])
        {
            continue;
        }
        const bool ack = round.feedback[i].ack;
        m_peers[decision.layers[i].peer].flow.Receive(round.blocks[i], ack);
        m_counters.blocks++;
        m_counters.acks += ack ? 1 : 0;
        m_ackTrace(decision.layers[i].peer, ack);
    }
    m_counters.rounds++;
    m_counters.powerW +=
        m_phy->GetPowerW() * std::accumulate(decision.power.begin(), decision.power.end(), 0.0);
    if (const Ptr<const OcoProblem>& problem = m_peers[round.decision.turn].problem)
    {
        const double reward = problem->GetReward(decision, round.feedback);
        m_counters.reward += reward;
        m_rewardTrace(reward);
    }
    m_outcomeTrace(decision, round.feedback);
    m_counters.feedbackBits += m_feedbackLink->CountBits(decision);
    m_feedbackLink->Send(round);
}

} // namespace ns3
