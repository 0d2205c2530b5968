// SPDX-License-Identifier: GPL-2.0-only

#include "oco-path-flow.h"

#include "oco-error.h"
#include "oco-problem.h"

#include "ns3/double.h"
#include "ns3/inet-socket-address.h"
#include "ns3/simulator.h"
#include "ns3/udp-socket-factory.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoPathFlow);

namespace
{

/// How each packet starts.
struct Note
{
    uint64_t burst;
    int64_t time; ///< When it was sent; in an acknowledgement, how long it took.
};

Ptr<Packet>
Write(const Note& note, uint32_t bytes, const OcoPathTag& path)
{
    auto packet = Create<Packet>(reinterpret_cast<const uint8_t*>(&note), sizeof note);
    packet->AddPaddingAtEnd(bytes - sizeof note);
    packet->AddPacketTag(path);
    return packet;
}

Note
Read(const Packet& packet)
{
    Note note{};
    packet.CopyData(reinterpret_cast<uint8_t*>(&note), sizeof note);
    return note;
}

} // namespace

TypeId
OcoPathFlow::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoPathFlow")
            .SetParent<Application>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoPathFlow>()
            .AddAttribute("Interval",
                          "From one burst to the next",
                          TimeValue(MilliSeconds(1)),
                          MakeTimeAccessor(&OcoPathFlow::m_interval),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute("Timeout",
                          "How long it waits for an acknowledgement",
                          TimeValue(MilliSeconds(200)),
                          MakeTimeAccessor(&OcoPathFlow::m_timeout),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute("PacketSize",
                          "Each packet's payload, in bytes",
                          UintegerValue(64),
                          MakeUintegerAccessor(&OcoPathFlow::m_packetBytes),
                          MakeUintegerChecker<uint32_t>(sizeof(Note), 1472))
            .AddAttribute("Burst",
                          "Packets that go together, on one path",
                          UintegerValue(1),
                          MakeUintegerAccessor(&OcoPathFlow::m_burstPackets),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute(
                "AckLoss",
                "The chance that an acknowledgement is lost, beside what the network loses",
                DoubleValue(0),
                MakeDoubleAccessor(&OcoPathFlow::m_ackLoss),
                MakeDoubleChecker<double>(0, 1))
            .AddTraceSource("Path",
                            "A burst's path, just before it is sent",
                            MakeTraceSourceAccessor(&OcoPathFlow::m_pathTrace),
                            "ns3::OcoPathFlow::PathTracedCallback")
            .AddTraceSource("Reward",
                            "A burst's reward",
                            MakeTraceSourceAccessor(&OcoPathFlow::m_rewardTrace),
                            "ns3::OcoPathFlow::RewardTracedCallback")
            .AddTraceSource("Tx",
                            "A packet left the source",
                            MakeTraceSourceAccessor(&OcoPathFlow::m_txTrace),
                            "ns3::Packet::TracedCallback")
            .AddTraceSource("Rx",
                            "A packet reached the sink",
                            MakeTraceSourceAccessor(&OcoPathFlow::m_rxTrace),
                            "ns3::Packet::TracedCallback");
    return tid;
}

OcoPathFlow::OcoPathFlow()
    : m_random(CreateObject<UniformRandomVariable>())
{
}

void
OcoPathFlow::DoDispose()
{
    m_paths = nullptr;
    m_rule = nullptr;
    m_source = nullptr;
    m_sink = nullptr;
    Application::DoDispose();
}

void
OcoPathFlow::Install(std::shared_ptr<const OcoPathSet> paths, const std::string& spec)
{
    const double pending = std::ceil(m_timeout.GetDouble() / m_interval.GetDouble()) + 2;
    m_learner = OcoMake<oco_learner>(oco_learner_new,
                                     OcoTell(spec, {{"pending", pending}}).c_str(),
                                     paths->GetDomain(),
                                     OcoDrawSeed(*m_random));
    Install(std::move(paths), std::function<void(Path&)>());
}

void
OcoPathFlow::Install(std::shared_ptr<const OcoPathSet> paths, std::function<void(Path&)> rule)
{
    m_paths = std::move(paths);
    m_rule = std::move(rule);
    m_path.resize(m_paths->GetEdges().size());
    OcoCheck(oco_domain_best_path(m_paths->GetDomain(),
                                  Path(m_path).data(),
                                  m_path.data(),
                                  m_path.size()));
    m_paths->GetSource()->AddApplication(this);
}

int64_t
OcoPathFlow::AssignFlowStreams(int64_t stream)
{
    m_random->SetStream(stream);
    const uint64_t seed = OcoDrawSeed(*m_random);
    if (m_learner)
    {
        oco_learner_reseed(m_learner.get(), seed);
    }
    return 1;
}

void
OcoPathFlow::StartApplication()
{
    const auto open = [](const Ptr<Node>& node, Callback<void, Ptr<Socket>> receive) {
        auto socket = Socket::CreateSocket(node, UdpSocketFactory::GetTypeId());
        socket->Bind();
        socket->SetIpTtl(255);
        socket->SetRecvCallback(std::move(receive));
        return socket;
    };
    m_source = open(m_paths->GetSource(), MakeCallback(&OcoPathFlow::Hear, this));
    m_sink = open(m_paths->GetSink(), MakeCallback(&OcoPathFlow::Acknowledge, this));
    m_sink->GetSockName(m_sinkAddress);
    m_sinkAddress = InetSocketAddress(m_paths->GetSinkAddress(),
                                      InetSocketAddress::ConvertFrom(m_sinkAddress).GetPort());
    Send();
}

void
OcoPathFlow::StopApplication()
{
    m_next.Cancel();
}

void
OcoPathFlow::Send()
{
    const uint64_t number = m_sent++;
    Burst& burst = m_bursts[number];
    if (m_learner)
    {
        OcoCheck(oco_choose_point(m_learner.get(), m_path.data(), m_path.size(), &burst.ticket));
    }
    else
    {
        m_rule(m_path);
    }
    m_pathTrace(m_path);
    burst.back = m_paths->MakeTag(m_path, true);
    const OcoPathTag tag = m_paths->MakeTag(m_path, false);
    for (uint32_t i = 0; i < m_burstPackets; i++)
    {
        const auto packet = Write({number, Simulator::Now().GetTimeStep()}, m_packetBytes, tag);
        m_txTrace(packet);
        m_source->SendTo(packet, 0, m_sinkAddress);
    }
    Simulator::Schedule(m_timeout, &OcoPathFlow::Settle, this, number);
    m_next = Simulator::Schedule(m_interval, &OcoPathFlow::Send, this);
}

void
OcoPathFlow::Acknowledge(Ptr<Socket> socket)
{
    Address source;
    while (const auto packet = socket->RecvFrom(source))
    {
        m_rxTrace(packet);
        const Note note = Read(*packet);
        const auto burst = m_bursts.find(note.burst);
        if (burst != m_bursts.end() && !(m_ackLoss > 0 && m_random->GetValue() < m_ackLoss))
        {
            const Note ack{note.burst, Simulator::Now().GetTimeStep() - note.time};
            socket->SendTo(Write(ack, sizeof ack, burst->second.back), 0, source);
        }
    }
}

void
OcoPathFlow::Hear(Ptr<Socket> socket)
{
    while (const auto packet = socket->Recv())
    {
        const Note note = Read(*packet);
        if (const auto burst = m_bursts.find(note.burst); burst != m_bursts.end())
        {
            burst->second.reward += 1 - static_cast<double>(note.time) / m_timeout.GetDouble();
            if (++burst->second.heard == m_burstPackets)
            {
                Settle(note.burst);
            }
        }
    }
}

void
OcoPathFlow::Settle(uint64_t number)
{
    if (const auto burst = m_bursts.extract(number))
    {
        const double reward = burst.mapped().reward / m_burstPackets;
        m_rewardTrace(reward);
        if (m_learner)
        {
            OcoCheck(oco_observe_reward(m_learner.get(), burst.mapped().ticket, reward));
        }
    }
}

} // namespace ns3
