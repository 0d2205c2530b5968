// SPDX-License-Identifier: GPL-2.0-only

#include "oco-mac.h"

#include "ns3/oco-error.h"
#include "oco-flow.h"
#include "oco-link-adaptation.h"
#include "support/oco-part.h"

#include "ns3/ethernet-header.h"
#include "ns3/log.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <utility>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("OcoMac");
NS_OBJECT_ENSURE_REGISTERED(OcoMac);

static constexpr uint32_t ETHERNET_HEADER_BYTES = 14;
static constexpr uint16_t EXPERIMENTAL_ETHERTYPE = 0x88b5;

struct OcoMac::Peer
{
    Ptr<OcoPhy> phy;
    Delivery deliver;
    OcoFlow flow;
    OcoLinkAdaptation adaptation;
    Ptr<OcoController> controller;
};

TypeId
OcoMac::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoMac")
            .SetParent<OcoMacMonitor>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoMac>()
            .AddAttribute("QueueLimit",
                          "The capacity of each peer's queue, in packets",
                          UintegerValue(1000),
                          MakeUintegerAccessor(&OcoMac::m_queueLimit),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("HarqProcesses",
                          "The number of HARQ processes for each peer. Read at installation",
                          UintegerValue(16),
                          MakeUintegerAccessor(&OcoMac::m_harqProcesses),
                          MakeUintegerChecker<uint32_t>(1, 1024))
            .AddAttribute("MaxTransmissions",
                          "The most HARQ transmissions of one transport block, including the "
                          "first. Read at installation",
                          UintegerValue(4),
                          MakeUintegerAccessor(&OcoMac::m_maxTransmissions),
                          MakeUintegerChecker<uint32_t>(1, 64))
            .AddAttribute("Scheduler",
                          "The subclass of OcoScheduler that picks the peer to serve in each slot. "
                          "Read at installation",
                          TypeIdValue(OcoRoundRobinScheduler::GetTypeId()),
                          MakeTypeIdAccessor(&OcoMac::m_schedulerType),
                          MakeTypeIdChecker())
            .AddAttribute("FramePattern",
                          "The subclass of OcoFramePattern that assigns slots to the downlink and "
                          "the uplink. Read at installation",
                          TypeIdValue(OcoFddFramePattern::GetTypeId()),
                          MakeTypeIdAccessor(&OcoMac::m_frameType),
                          MakeTypeIdChecker());
    return tid;
}

OcoMac::OcoMac()
    : m_round(std::make_unique<OcoRound>())
{
}

OcoMac::~OcoMac() = default;

void
OcoMac::DoDispose()
{
    m_signal = nullptr;
    m_peers.clear();
    m_phy = nullptr;
    m_feedbackLink = nullptr;
    m_scheduler = nullptr;
    OcoMacMonitor::DoDispose();
}

void
OcoMac::Attach(Ptr<OcoPhy> phy, Ptr<OcoFeedbackLink> feedbackLink)
{
    m_phy = phy;
    m_feedbackLink = feedbackLink;
    m_scheduler = OcoCreatePart<OcoScheduler>(m_schedulerType);
    m_frame = OcoCreatePart<OcoFramePattern>(m_frameType);
}

void
OcoMac::AddPeer(Ptr<OcoPhy> phy, Delivery deliver)
{
    const size_t index = m_peers.size();
    OcoFlow::Hooks hooks;
    hooks.starved = [this, index] {
        if (m_filler)
        {
            NotifyOffered(m_filler, true);
            m_peers[index].flow.Enqueue({m_filler, m_now});
        }
    };
    hooks.finished = [this, index](const OcoQueuedPacket& queued, bool intact) {
        Finish(m_peers[index], queued, intact);
    };
    m_peers.push_back({phy,
                       std::move(deliver),
                       OcoFlow(m_harqProcesses, m_maxTransmissions, hooks),
                       {},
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

Ptr<OcoScheduler>
OcoMac::GetScheduler() const
{
    return m_scheduler;
}

void
OcoMac::CheckLayers(const OcoTransmission& transmission) const
{
    double shares = 0;
    for (size_t i = 0; i < transmission.layers.size(); i++)
    {
        const OcoTransmission::Layer& layer = transmission.layers[i];
        if (layer.peer >= m_peers.size() ||
            (i > 0 && layer.peer <= transmission.layers[i - 1].peer))
        {
            throw OcoError::From("a decision's layers must be for distinct peers below ",
                                 m_peers.size(),
                                 ", in order");
        }
        const uint32_t fastest = m_peers[layer.peer].phy->GetErrorModel().GetFastestMcs();
        if (layer.mcs && *layer.mcs > fastest)
        {
            throw OcoError::From("a layer's mcs is ", *layer.mcs, "; it must be at most ", fastest);
        }
        shares += layer.share;
        if (!(layer.share >= 0 && shares <= 1 + 1e-9))
        {
            throw OcoError("the layers' shares must not be negative, nor sum to more than 1");
        }
    }
    if (!(transmission.range.low < transmission.range.high))
    {
        throw OcoError("a measurement's range must have its low end below its high end");
    }
}

double
OcoMac::GetDataShare(const OcoTransmission& transmission) const
{
    return m_feedbackLink->GetDataShare(transmission, m_phy->GetOcoChannel().GetCarrier());
}

void
OcoMac::SetController(Ptr<OcoController> controller, Ptr<const OcoObjective> objective)
{
    if (GetCounters().rounds > 0 || m_signal)
    {
        throw OcoError("a device must get its controllers before it first sends");
    }
    for (uint32_t peer = 0; peer < m_peers.size(); peer++)
    {
        if (!objective || objective->Decides(peer))
        {
            m_peers[peer].controller = controller;
            SetObjective(peer, objective);
        }
    }
}

Ptr<OcoController>
OcoMac::GetController(size_t peer) const
{
    return m_peers.at(peer).controller;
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

bool
OcoMac::Enqueue(size_t peer, Ptr<const Packet> packet)
{
    OcoFlow& flow = m_peers.at(peer).flow;
    const bool admitted = flow.GetQueueLength() < m_queueLimit;
    NotifyOffered(packet, admitted);
    if (admitted)
    {
        flow.Enqueue({packet, Simulator::Now()});
    }
    return admitted;
}

void
OcoMac::Finish(Peer& peer, const OcoQueuedPacket& queued, bool intact)
{
    if (!intact)
    {
        NotifyDropped(queued.packet);
        return;
    }
    NotifyDelivered(queued.packet->GetSize() - ETHERNET_HEADER_BYTES, m_now - queued.enqueueTime);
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
        whole = whole && round.arrived[i];
        if (const Ptr<OcoBlock>& block = round.blocks[i])
        {
            const uint32_t index = round.decision.layers[i].peer;
            const OcoReport& report = round.feedback[i];
            NS_LOG_DEBUG(this << " hears " << (report.ack ? "an ACK" : "no ACK")
                              << " of transport block " << block->sequence << " from peer "
                              << index);
            if (report.cqi)
            {
                m_peers[index].adaptation.Update(*report.cqi,
                                                 block->transmissions == 1,
                                                 report.ack);
            }
            m_scheduler->NotifyFeedback(index, block->format->bytes, report);
            m_peers[index].flow.Acknowledge(block, report.ack);
        }
    }
    // Learning from some of the reports would bias it toward outcomes that those alone decide.
    if (const Ptr<OcoController>& controller = m_peers[round.decision.turn].controller)
    {
        whole ? controller->Learn(round.decision, round.feedback)
              : controller->Miss(round.decision);
    }
    round.blocks.clear();
}

std::optional<uint32_t>
OcoMac::Schedule()
{
    m_candidates.clear();
    for (uint32_t index = 0; index < m_peers.size(); index++)
    {
        const OcoFlow& flow = m_peers[index].flow;
        const bool wanted = m_peers[index].controller || m_filler || flow.GetQueueLength() > 0 ||
                            flow.HasRetransmission();
        if (wanted && flow.CanSend())
        {
            m_candidates.emplace_back(index, flow.GetQueueLength(), flow.HasRetransmission());
        }
    }
    if (m_candidates.empty())
    {
        return std::nullopt;
    }
    const uint32_t peer = m_scheduler->Pick(m_candidates);
    if (!std::ranges::contains(m_candidates, peer, &OcoScheduler::Candidate::peer))
    {
        throw OcoError::From(m_schedulerType.GetName(),
                             " picked peer ",
                             peer,
                             ", which is not a candidate");
    }
    return peer;
}

void
OcoMac::Plan(Time now, uint64_t slot)
{
    using enum OcoFramePattern::Direction;
    m_now = now;
    m_slot = slot;
    const bool isGnb = m_phy->IsGnb();
    if (slot > 0 && m_frame->Carries(slot - 1, isGnb ? UPLINK : DOWNLINK))
    {
        while (OcoRound* round = m_feedbackLink->Receive(slot - 1))
        {
            TakeFeedback(*round);
        }
    }
    const bool maySend = m_on && m_frame->Carries(slot, isGnb ? DOWNLINK : UPLINK);
    const std::optional<uint32_t> turn = maySend ? Schedule() : std::nullopt;
    if (!turn)
    {
        return;
    }
    OcoDecision& decision = m_round->decision;
    decision.Reset(*turn);
    decision.turn = *turn;
    if (const Ptr<OcoController>& controller = m_peers[*turn].controller)
    {
        controller->Decide(decision);
    }
    decision.turn = *turn; // a controller may have assigned the whole decision
    CheckLayers(decision);
    const auto canSend = [this](const auto& layer) { return m_peers[layer.peer].flow.CanSend(); };
    if (!decision.layers.empty() && std::ranges::all_of(decision.layers, canSend))
    {
        Prepare();
    }
}

void
OcoMac::Prepare()
{
    OcoTransmission& transmission = m_round->decision;
    transmission.dataShare = GetDataShare(transmission);
    if (transmission.beam)
    {
        m_phy->SetBeam(*transmission.beam);
    }
    for (const OcoTransmission::Layer& layer : transmission.layers)
    {
        if (layer.peerBeam)
        {
            m_peers[layer.peer].phy->SetBeam(*layer.peerBeam);
        }
    }
    m_signal = &m_phy->Prepare(transmission, *m_peers[transmission.layers[0].peer].phy);
}

const OcoDecision*
OcoMac::GetDecision() const
{
    return m_signal ? &m_round->decision : nullptr;
}

bool
OcoMac::Revise()
{
    OcoController* controller =
        m_signal ? PeekPointer(m_peers[m_round->decision.turn].controller) : nullptr;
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
    if (!m_signal)
    {
        return;
    }
    OcoTransmission& transmission = m_round->decision;
    m_round->feedback.resize(transmission.layers.size());
    for (OcoTransmission::Layer& layer : transmission.layers)
    {
        Peer& peer = m_peers[layer.peer];
        OcoReport* report = &m_round->feedback[m_round->blocks.size()];
        Ptr<OcoBlock>& block = m_round->blocks.emplace_back();
        if (layer.share > 0)
        {
            const OcoErrorModel& model = peer.phy->GetErrorModel();
            const uint32_t mcs = layer.mcs ? *layer.mcs : peer.adaptation.GetMcs(model);
            block =
                peer.flow.Send(transmission.GetFormat(model, layer, mcs, m_signal->layerBlocks));
            layer.repeats = block->transmissions > 1;
            layer.lastTry = block->transmissions == m_maxTransmissions;
            NS_LOG_DEBUG(this << " sends transport block " << block->sequence << " to peer "
                              << layer.peer << " in slot " << m_slot << ": MCS "
                              << block->format->mcs << ", " << block->format->bytes
                              << " bytes, transmission " << block->transmissions);
        }
        m_signal->layers.push_back({PeekPointer(peer.phy), PeekPointer(block), report, &layer});
        NotifyBeams(m_phy->GetBeam(), peer.phy->GetBeam());
    }
    m_phy->Transmit();
    NotifySent(m_round->decision, m_phy->GetPowerW());
    for (size_t i = 0; i < transmission.layers.size(); i++)
    {
        if (transmission.layers[i].repeats && transmission.layers[i].mcs)
        {
            transmission.layers[i].mcs = m_round->blocks[i]->format->mcs;
        }
    }
}

void
OcoMac::Conclude(Time now)
{
    if (!std::exchange(m_signal, nullptr))
    {
        return;
    }
    m_now = now;
    m_phy->EndTransmission();
    const OcoTransmission& transmission = m_round->decision;
    for (size_t i = 0; i < m_round->blocks.size(); i++)
    {
        if (const Ptr<OcoBlock>& block = m_round->blocks[i])
        {
            m_peers[transmission.layers[i].peer].flow.Receive(block, m_round->feedback[i].ack);
        }
    }
    NotifyOutcome(*m_round, m_phy->GetPowerW(), m_feedbackLink->CountBits(transmission));
    m_feedbackLink->Send(m_round, m_slot);
}

} // namespace ns3
