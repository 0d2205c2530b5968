// SPDX-License-Identifier: GPL-2.0-only

#include "oco-mac-monitor.h"

#include "ns3/oco-error.h"

#include <cmath>
#include <numeric>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoMacMonitor);

TypeId
OcoMacMonitor::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoMacMonitor")
            .SetParent<Object>()
            .SetGroupName("Ocolearn")
            .AddTraceSource("Beam",
                            "The transmit and receive beams of each layer sent",
                            MakeTraceSourceAccessor(&OcoMacMonitor::m_beamTrace),
                            "ns3::OcoMacMonitor::BeamTracedCallback")
            .AddTraceSource("Power",
                            "A slot's transmit power on each sub-band, in watts",
                            MakeTraceSourceAccessor(&OcoMacMonitor::m_powerTrace),
                            "ns3::OcoMacMonitor::PowerTracedCallback")
            .AddTraceSource(
                "Ack",
                "Whether a peer decoded a transport block, even if its report is then lost",
                MakeTraceSourceAccessor(&OcoMacMonitor::m_ackTrace),
                "ns3::OcoMacMonitor::AckTracedCallback")
            .AddTraceSource("Reward",
                            "A slot's reward, even if its report is then lost",
                            MakeTraceSourceAccessor(&OcoMacMonitor::m_rewardTrace),
                            "ns3::OcoMacMonitor::RewardTracedCallback")
            .AddTraceSource("Decision",
                            "A slot's decision, as it is transmitted",
                            MakeTraceSourceAccessor(&OcoMacMonitor::m_decisionTrace),
                            "ns3::OcoMacMonitor::DecisionTracedCallback")
            .AddTraceSource(
                "Outcome",
                "A slot's decision and the receivers' reports, before quantisation and loss",
                MakeTraceSourceAccessor(&OcoMacMonitor::m_outcomeTrace),
                "ns3::OcoMacMonitor::FeedbackTracedCallback")
            .AddTraceSource("MacTx",
                            "A packet entered the queue",
                            MakeTraceSourceAccessor(&OcoMacMonitor::m_txTrace),
                            "ns3::Packet::TracedCallback")
            .AddTraceSource("MacTxDrop",
                            "A packet was dropped because the queue was full or HARQ failed",
                            MakeTraceSourceAccessor(&OcoMacMonitor::m_dropTrace),
                            "ns3::Packet::TracedCallback");
    return tid;
}

void
OcoMacMonitor::DoDispose()
{
    m_objectives.clear();
    Object::DoDispose();
}

const OcoCounters&
OcoMacMonitor::GetCounters() const
{
    return m_counters;
}

const OcoDelays&
OcoMacMonitor::GetDelays() const
{
    return m_delays;
}

Ptr<const OcoObjective>
OcoMacMonitor::GetObjective(size_t peer) const
{
    return peer < m_objectives.size() ? m_objectives[peer] : nullptr;
}

void
OcoMacMonitor::SetObjective(size_t peer, Ptr<const OcoObjective> objective)
{
    m_objectives.resize(std::max(m_objectives.size(), peer + 1));
    m_objectives[peer] = objective;
}

void
OcoMacMonitor::NotifyOffered(const Ptr<const Packet>& packet, bool admitted)
{
    m_counters.packetsSent++;
    if (!admitted)
    {
        NotifyDropped(packet);
    }
    else if (!m_txTrace.IsEmpty())
    {
        m_txTrace(packet);
    }
}

void
OcoMacMonitor::NotifyDropped(const Ptr<const Packet>& packet)
{
    m_counters.packetsDropped++;
    m_dropTrace(packet);
}

void
OcoMacMonitor::NotifyDelivered(uint32_t payloadBytes, Time delay)
{
    m_counters.packetsReceived++;
    m_counters.bytesReceived += payloadBytes;
    m_delays.Add(delay);
}

void
OcoMacMonitor::NotifyBeams(uint32_t beam, uint32_t peerBeam)
{
    m_beamTrace(beam, peerBeam);
}

void
OcoMacMonitor::NotifySent(const OcoDecision& decision, double powerW)
{
    if (!m_powerTrace.IsEmpty())
    {
        std::vector<double> watts = decision.power;
        for (double& share : watts)
        {
            share *= powerW;
        }
        m_powerTrace(watts);
    }
    m_decisionTrace(decision);
}

void
OcoMacMonitor::NotifyOutcome(const OcoRound& round, double powerW, uint32_t feedbackBits)
{
    const OcoDecision& decision = round.decision;
    for (size_t i = 0; i < round.blocks.size(); i++)
    {
        if (round.blocks[i])
        {
            m_counters.blocks++;
            m_counters.acks += round.feedback[i].ack ? 1 : 0;
            m_ackTrace(decision.layers[i].peer, round.feedback[i].ack);
        }
    }
    m_counters.rounds++;
    m_counters.feedbackBits += feedbackBits;
    m_counters.powerW +=
        powerW * std::accumulate(decision.power.begin(), decision.power.end(), 0.0);
    if (const Ptr<const OcoObjective> objective = GetObjective(decision.turn))
    {
        const double reward = objective->GetReward(decision, round.feedback);
        if (!std::isfinite(reward))
        {
            throw OcoError::From("the problem's reward is ", reward, "; it must be finite");
        }
        m_counters.reward += reward;
        m_rewardTrace(reward);
    }
    m_outcomeTrace(decision, round.feedback);
}

} // namespace ns3
