// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "mac/oco-flow.h"
#include "ns3/bulk-send-helper.h"
#include "ns3/config.h"
#include "ns3/flow-monitor-helper.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/neighbor-cache-helper.h"
#include "ns3/on-off-helper.h"
#include "ns3/packet-sink-helper.h"
#include "ns3/packet-sink.h"

#include <algorithm>
#include <set>

using namespace ns3;

namespace
{

OcoSuite g_suite("ocolearn-mac");

/// A flow whose transport blocks and ACKs are lost at random, beside a plain record of which bytes
/// went in which block.
struct LossyFlow
{
    LossyFlow(uint32_t maxTransmissions, int64_t stream)
        : random(MakeRandom(stream)),
          flow(4,
               maxTransmissions,
               {[] {},
                [this](const OcoQueuedPacket& queued, bool intact) {
                    finished.emplace_back(queued.enqueueTime.GetTimeStep(), intact);
                }})
    {
    }

    void Enqueue()
    {
        unsent.push_back(random->GetInteger(1, 900));
        flow.Enqueue({Create<Packet>(unsent.back()), TimeStep(carriers.size())});
        carriers.emplace_back();
    }

    void RecordNewBlock(const OcoBlock& block)
    {
        for (uint32_t room = block.format->bytes - 5; room > 3 && !unsent.empty();)
        {
            const uint32_t part = std::min(room - 3, unsent.front());
            carriers[carriers.size() - unsent.size()].push_back(block.sequence);
            room -= 3 + part;
            unsent.front() -= part;
            if (unsent.front() == 0)
            {
                unsent.pop_front();
            }
        }
    }

    void Step()
    {
        if (flow.CanSend())
        {
            const auto block = flow.Send(Lte().GetFormat(10, random->GetInteger(5, 700)));
            if (block->transmissions == 1)
            {
                RecordNewBlock(*block);
            }
            if (random->GetValue() < 0.5)
            {
                decoded.insert(block->sequence);
            }
            flow.Receive(block, decoded.contains(block->sequence));
            awaited.emplace_back(block,
                                 decoded.contains(block->sequence) && random->GetValue() < 0.8);
        }
        if (awaited.size() > 2 || !flow.CanSend())
        {
            flow.Acknowledge(awaited.front().first, awaited.front().second);
            awaited.pop_front();
        }
    }

    Ptr<UniformRandomVariable> random;
    OcoFlow flow;
    std::vector<std::pair<int64_t, bool>> finished;
    std::deque<uint32_t> unsent;
    std::vector<std::vector<uint64_t>> carriers; ///< Of each packet.
    std::set<uint64_t> decoded;
    std::deque<std::pair<Ptr<OcoBlock>, bool>> awaited;
};

OCO_TEST(APacketArrivesInOrderExactlyWhenAllItsBlocksDo)
{
    for (const uint32_t maxTransmissions : {1, 2, 4})
    {
        LossyFlow lossy(maxTransmissions, maxTransmissions);
        bool balanced = true;
        for (int step = 0; step < 20000; step++)
        {
            if (lossy.random->GetValue() < 0.3 && step < 15000)
            {
                lossy.Enqueue();
            }
            lossy.Step();
            balanced = balanced &&
                       lossy.carriers.size() == lossy.finished.size() + lossy.flow.CountPending();
        }
        OCO_CHECK(balanced);
        std::vector<std::pair<int64_t, bool>> expected;
        for (const auto& blocks : lossy.carriers)
        {
            const auto arrived = [&lossy](uint64_t block) { return lossy.decoded.contains(block); };
            expected.emplace_back(expected.size(),
                                  std::all_of(blocks.begin(), blocks.end(), arrived));
        }
        OCO_CHECK(lossy.finished == expected);
    }
}

OCO_TEST(AFullBufferDeliversTheMcsRateInTheResourcesThatFeedbackLeaves)
{
    OcoHelper radio;
    radio.SetPhy("TxPower", DoubleValue(70));
    radio.SetFeedback("SymbolsPerBit", DoubleValue(500));
    const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    Script::Install(cell.Mac(0), [](OcoDecision& decision) { decision.layers[0].mcs = 20; });
    cell.Mac(0)->Saturate(1500);
    RunFor(Seconds(1));
    const double blockBytes = std::floor((66 * 144 - 500) * 6 * 0.55 / 8);
    const double expected = 8000 * (blockBytes - 5 - 3) * 1500 / (1500 + 14 + 3);
    OCO_CHECK_NEAR(static_cast<double>(cell.Mac(0)->GetCounters().bytesReceived) / expected,
                   1,
                   0.001);
}

OCO_TEST(TheLinkIdlesWhileEveryHarqProcessWaits)
{
    OcoHelper radio;
    radio.SetMac("HarqProcesses", UintegerValue(4));
    radio.SetFeedback("Delay", UintegerValue(9));
    const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    cell.Mac(0)->Saturate(1500);
    RunFor(MilliSeconds(125));
    OCO_CHECK_EQ(cell.Mac(0)->GetCounters().rounds, 400);
}

OCO_TEST(AFullQueueDropsAndCounts)
{
    OcoHelper radio;
    radio.SetMac("QueueLimit", UintegerValue(10));
    radio.SetPhy("TxPower", DoubleValue(70));
    const Cell cell(radio, OcoPlaceNode({30, 0, 1.5}));
    std::string arrived;
    cell.devices.Get(1)->SetReceiveCallback(
        [&](Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t protocol, const Address&) {
            uint8_t letter = 0;
            packet->CopyData(&letter, 1);
            arrived += static_cast<char>(letter);
            OCO_CHECK_EQ(protocol, 0x0800);
            OCO_CHECK_EQ(packet->GetSize(), 1);
            return true;
        });
    for (uint8_t letter = 'a'; letter <= 'z'; letter++)
    {
        OCO_CHECK_EQ(cell.devices.Get(0)->Send(Create<Packet>(&letter, 1),
                                               cell.devices.Get(1)->GetAddress(),
                                               0x0800),
                     (letter <= 'j'));
    }
    RunFor(MilliSeconds(10));
    OCO_CHECK_EQ(arrived, "abcdefghij");
    OCO_CHECK_EQ(cell.Mac(0)->GetCounters().packetsDropped, 16);
}

/// A gNB and two moving UEs on a link that loses packets, with ns-3's stock IP stack.
struct InternetCell
{
    explicit InternetCell(uint32_t maxTransmissions, double speed = 1.5)
    {
        radio.SetChannel("Condition", StringValue("nlos"));
        radio.SetPhy("TxPower", DoubleValue(40));
        radio.SetMac("MaxTransmissions", UintegerValue(maxTransmissions));
        radio.SetFeedback("Loss", DoubleValue(0.05));
        const NodeContainer ues(
            OcoShuttleNode({40, 0, 1.5}, {40, 5, 1.5}, speed, MakeRandom(1000)),
            OcoShuttleNode({0, 40, 1.5}, {5, 40, 1.5}, speed, MakeRandom(1001)));
        devices = Cell(radio, ues).devices;
        nodes = NodeContainer(devices.Get(0)->GetNode(), ues);
        InternetStackHelper stack;
        stack.Install(nodes);
        stack.AssignStreams(nodes, 2000);
        addresses = Ipv4AddressHelper("10.0.0.0", "255.255.255.0").Assign(devices);
    }

    Ptr<PacketSink> Listen(const std::string& sockets, uint32_t node) const
    {
        const InetSocketAddress address(addresses.GetAddress(node), 9);
        return DynamicCast<PacketSink>(
            PacketSinkHelper(sockets, address).Install(nodes.Get(node)).Get(0));
    }

    OcoHelper radio;
    NetDeviceContainer devices;
    NodeContainer nodes;
    Ipv4InterfaceContainer addresses;
};

OCO_TEST(UdpReachesItsOwnUeAndFlowMonitorAgrees)
{
    const InternetCell cell(2);
    std::vector<Ptr<PacketSink>> sinks;
    for (const uint32_t node : {1, 2})
    {
        sinks.push_back(cell.Listen("ns3::UdpSocketFactory", node));
        OnOffHelper source("ns3::UdpSocketFactory",
                           InetSocketAddress(cell.addresses.GetAddress(node), 9));
        source.SetConstantRate(DataRate(node * 1000000UL), 1000);
        source.Install(cell.nodes.Get(0)).Stop(Seconds(2));
    }
    FlowMonitorHelper flows;
    const auto monitor = flows.InstallAll();
    RunFor(Seconds(2.1));
    OCO_CHECK_EQ(monitor->GetFlowStats().size(), 2);
    for (const auto& [id, flow] : monitor->GetFlowStats())
    {
        const size_t index = flow.txPackets > 300 ? 1 : 0;
        OCO_CHECK_EQ(flow.rxPackets * 1000UL, sinks[index]->GetTotalRx());
        OCO_CHECK_LT(0.9 * flow.txPackets, 1.0 * flow.rxPackets);
        OCO_CHECK_LT(MicroSeconds(125) * flow.rxPackets, flow.delaySum);
    }
}

OCO_TEST(TcpDeliversEveryByteOverALossyLink)
{
    // A lost block takes a whole window with it, so most losses end in a time-out.
    Config::SetDefault("ns3::TcpSocketBase::MinRto", TimeValue(MilliSeconds(20)));
    Config::SetDefault("ns3::TcpSocket::ConnTimeout", TimeValue(MilliSeconds(10)));
    uint64_t dropped = 0;
    for (const uint64_t run : {1, 2, 3, 4})
    {
        Restart(run);
        const InternetCell cell(1, 0); // on a moving link, each retry would have a stale CQI
        NeighborCacheHelper().PopulateNeighborCache(cell.addresses);
        const auto sink = cell.Listen("ns3::TcpSocketFactory", 0);
        BulkSendHelper source("ns3::TcpSocketFactory",
                              InetSocketAddress(cell.addresses.GetAddress(0), 9));
        source.SetAttribute("MaxBytes", UintegerValue(300000));
        source.Install(cell.nodes.Get(2));
        RunFor(Seconds(60));
        OCO_CHECK_EQ(sink->GetTotalRx(), 300000);
        dropped +=
            DynamicCast<OcoNetDevice>(cell.devices.Get(2))->GetMac()->GetCounters().packetsDropped;
    }
    OCO_CHECK_LT(uint64_t{20}, dropped);
}

} // namespace
