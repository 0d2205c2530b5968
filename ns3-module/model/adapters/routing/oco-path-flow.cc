// SPDX-License-Identifier: GPL-2.0-only

#include "oco-path-flow.h"

#include "ns3/double.h"
#include "ns3/inet-socket-address.h"
#include "ns3/log.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/udp-socket-factory.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("OcoPathFlow");
NS_OBJECT_ENSURE_REGISTERED(OcoPathFlow);

namespace
{

constexpr uint32_t FULL_PACKET_BYTES = 1500;

/// The start of each packet's payload.
struct Stamp
{
    uint64_t packet;
    int64_t sent;
};

template <typename Payload>
Ptr<Packet>
Write(const Payload& payload, uint32_t bytes, const OcoPathTag& path)
{
    auto packet = Create<Packet>(reinterpret_cast<const uint8_t*>(&payload), sizeof payload);
    packet->AddPaddingAtEnd(bytes - sizeof payload);
    packet->AddPacketTag(path);
    return packet;
}

template <typename Payload>
Payload
Read(const Packet& packet)
{
    Payload payload{};
    packet.CopyData(reinterpret_cast<uint8_t*>(&payload), sizeof payload);
    return payload;
}

/// How far a is ahead of b, on a counter that wraps.
int32_t
GetLead(uint32_t a, uint32_t b)
{
    return static_cast<int32_t>(a - b);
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
                          "The time from one burst to the next",
                          TimeValue(MilliSeconds(1)),
                          MakeTimeAccessor(&OcoPathFlow::m_interval),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute(
                "Timeout",
                "The one-way delay at which a packet earns nothing; 0 derives it from the paths",
                TimeValue(Time(0)),
                MakeTimeAccessor(&OcoPathFlow::m_timeout),
                MakeTimeChecker(Time(0)))
            .AddAttribute("PacketSize",
                          "Each packet's payload, in bytes",
                          UintegerValue(64),
                          MakeUintegerAccessor(&OcoPathFlow::m_packetBytes),
                          MakeUintegerChecker<uint32_t>(sizeof(Stamp), 1472))
            .AddAttribute("Burst",
                          "The number of packets that are sent together on one path",
                          UintegerValue(1),
                          MakeUintegerAccessor(&OcoPathFlow::m_burstPackets),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute(
                "AckLoss",
                "The probability that an acknowledgement is lost, besides losses in the network",
                DoubleValue(0),
                MakeDoubleAccessor(&OcoPathFlow::m_ackLoss),
                MakeDoubleChecker<double>(0, 1))
            .AddTraceSource("Path",
                            "A burst's path, just before it is sent",
                            MakeTraceSourceAccessor(&OcoPathFlow::m_pathTrace),
                            "ns3::OcoPathFlow::PathTracedCallback")
            .AddTraceSource("Reward",
                            "A burst's reward, whether or not it is reported to the source",
                            MakeTraceSourceAccessor(&OcoPathFlow::m_rewardTrace),
                            "ns3::OcoPathFlow::RewardTracedCallback")
            .AddTraceSource("Outcome",
                            "A burst's number, from 0, and its reward",
                            MakeTraceSourceAccessor(&OcoPathFlow::m_outcomeTrace),
                            "ns3::OcoPathFlow::OutcomeTracedCallback")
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
    : m_random(CreateObject<UniformRandomVariable>()),
      m_agent(CreateObject<OcoAgent>(m_random))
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
    Attach(std::move(paths));
    const auto pending = static_cast<double>(GetLongestReportWait() + 1);
    m_agent->SetAttribute("Policy", StringValue(spec));
    m_agent->SetDomain(m_paths->GetDomain(), {.facts = {{"pending", pending}}});
    m_paths->GetSource()->AddApplication(this);
}

void
OcoPathFlow::Install(std::shared_ptr<const OcoPathSet> paths, std::function<void(Path&)> rule)
{
    Attach(std::move(paths));
    m_rule = std::move(rule);
    m_paths->GetSource()->AddApplication(this);
}

void
OcoPathFlow::Attach(std::shared_ptr<const OcoPathSet> paths)
{
    m_paths = std::move(paths);
    // At each hop a packet may find another on the wire.
    const uint32_t bytes = m_packetBytes + HEADER_BYTES;
    m_longestDelay =
        m_paths->GetLongestDelay(FULL_PACKET_BYTES + bytes, m_burstPackets / 2 * bytes);
    if (m_timeout.IsZero())
    {
        const double tenthsS = std::ceil(3 * m_longestDelay.GetSeconds() * 10);
        m_timeout = MilliSeconds(100 * std::max<int64_t>(2, std::llround(tenthsS)));
    }
    m_path = m_paths->FindBest(Path(m_paths->GetEdges().size()));
}

Ptr<OcoAgent>
OcoPathFlow::GetAgent() const
{
    return m_rule ? nullptr : m_agent;
}

uint64_t
OcoPathFlow::GetLongestReportWait() const
{
    return (m_timeout + m_longestDelay).GetTimeStep() / m_interval.GetTimeStep() + 1 + REPORTS;
}

uint64_t
OcoPathFlow::GetReportWait() const
{
    // Each burst that it waits is one more sent down a failed path.
    const uint64_t most = GetLongestReportWait();
    const bool measured = m_longestRtt > 0 && m_sent > most;
    return measured ? std::min(most, m_longestRtt + m_longestRtt / 4 + REPORTS) : most;
}

int64_t
OcoPathFlow::AssignFlowStreams(int64_t stream)
{
    m_random->SetStream(stream);
    m_agent->Reseed();
    return 1;
}

void
OcoPathFlow::StartApplication()
{
    const auto open = [](const Ptr<Node>& node, Callback<void, Ptr<Socket>> receive) {
        auto socket = Socket::CreateSocket(node, UdpSocketFactory::GetTypeId());
        socket->Bind();
        socket->SetRecvCallback(std::move(receive));
        return socket;
    };
    m_source = open(m_paths->GetSource(), MakeCallback(&OcoPathFlow::ReceiveAck, this));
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
    while (!m_awaited.empty() && m_sent - m_awaited.begin()->first >= GetReportWait())
    {
        Learn(m_awaited.begin()->first);
    }
    const uint64_t number = m_sent++;
    if (m_rule)
    {
        m_rule(m_path);
    }
    else
    {
        const OcoChoice& choice = m_agent->Choose();
        m_path = choice.point;
        m_awaited[number] = {choice.ticket, std::vector<bool>(m_burstPackets), {}};
    }
    m_pathTrace(m_path);
    m_arriving[number].back = m_paths->MakeTag(m_path, true);
    const OcoPathTag tag = m_paths->MakeTag(m_path, false);
    for (uint32_t i = 0; i < m_burstPackets; i++)
    {
        const Stamp stamp{number * m_burstPackets + i, Simulator::Now().GetTimeStep()};
        const auto packet = Write(stamp, m_packetBytes, tag);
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
        const auto stamp = Read<Stamp>(*packet);
        const auto found = m_arriving.find(stamp.packet / m_burstPackets);
        if (found == m_arriving.end())
        {
            continue;
        }
        auto& [number, burst] = *found;
        const auto delay = static_cast<double>(Simulator::Now().GetTimeStep() - stamp.sent);
        const double reward = 1 - delay / m_timeout.GetDouble();
        std::copy_backward(m_ack.latest.begin(), m_ack.latest.end() - 1, m_ack.latest.end());
        m_ack.latest[0] = {static_cast<uint32_t>(stamp.packet), static_cast<float>(reward)};
        m_ack.arrivals++;
        if (!(m_ackLoss > 0 && m_random->GetValue() < m_ackLoss))
        {
            socket->SendTo(Write(m_ack, sizeof m_ack, burst.back), 0, source);
        }
        burst.arrived.reward += reward;
        if (++burst.arrived.packets == m_burstPackets)
        {
            Settle(number);
        }
    }
}

void
OcoPathFlow::ReceiveAck(Ptr<Socket> socket)
{
    const uint64_t next = m_sent * m_burstPackets;
    while (const auto packet = socket->Recv())
    {
        const auto ack = Read<Ack>(*packet);
        m_counted = GetLead(ack.arrivals, m_counted) > 0 ? ack.arrivals : m_counted;
        for (size_t i = 0; i < std::min<size_t>(REPORTS, ack.arrivals); i++)
        {
            const uint64_t reported = next - static_cast<uint32_t>(next - ack.latest[i].packet);
            if (i == 0)
            {
                m_longestRtt = std::max(m_longestRtt, m_sent - reported / m_burstPackets);
            }
            const auto found = m_awaited.find(reported / m_burstPackets);
            if (found == m_awaited.end() || found->second.reported[reported % m_burstPackets])
            {
                continue;
            }
            auto& [number, burst] = *found;
            burst.reported[reported % m_burstPackets] = true;
            burst.heard.reward += ack.latest[i].reward;
            m_accounted++;
            if (++burst.heard.packets == m_burstPackets)
            {
                Learn(number);
            }
        }
    }
}

void
OcoPathFlow::NotifyDropped(uint64_t burst)
{
    const auto found = m_arriving.find(burst);
    if (found != m_arriving.end() && ++found->second.arrived.packets == m_burstPackets)
    {
        Settle(burst);
    }
}

void
OcoPathFlow::Settle(uint64_t number)
{
    if (const auto burst = m_arriving.extract(number))
    {
        const double reward = burst.mapped().arrived.reward / m_burstPackets;
        m_rewardTrace(reward);
        m_outcomeTrace(number, reward);
    }
}

void
OcoPathFlow::Learn(uint64_t number)
{
    const auto burst = m_awaited.extract(number);
    // While the sink has counted more arrivals than it is known to have reported, silence means a
    // lost report. Any other silence means a lost packet.
    const Tally& heard = burst.mapped().heard;
    const uint32_t unreported = std::min<uint32_t>(m_burstPackets - heard.packets,
                                                   std::max(0, GetLead(m_counted, m_accounted)));
    m_accounted += unreported;
    NS_LOG_DEBUG(this << " has reports on " << heard.packets << " packets of burst " << number
                      << ", and takes " << unreported << " reports to be lost");
    if (unreported < m_burstPackets)
    {
        m_agent->Observe(burst.mapped().ticket, heard.reward / (m_burstPackets - unreported));
    }
}

} // namespace ns3
