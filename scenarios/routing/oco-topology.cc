// SPDX-License-Identifier: GPL-2.0-only

#include "oco-topology.h"

#include "ns3/data-rate.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4-list-routing-helper.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/string.h"
#include "support/oco-text.h"

#include <algorithm>

namespace ns3
{

static OcoOptions::Texts
TranslateRate(const std::string& text)
{
    DataRate rate;
    if ((std::istringstream(text) >> rate).fail())
    {
        throw OcoError::From("--ns3::PointToPointNetDevice::DataRate is '",
                             text,
                             "'; it must be a rate, such as 10Mbps");
    }
    return {{"linkRate", std::to_string(rate.GetBitRate()) + "e-6"}};
}

static OcoOptions::Texts
TranslateQueue(const std::string& text)
{
    if (text.empty() || text.back() != 'p')
    {
        throw OcoError::From("--ns3::DropTailQueue<Packet>::MaxSize is '",
                             text,
                             "'; it must be in packets, such as 30p");
    }
    return {{"queue", text.substr(0, text.size() - 1)}};
}

void
OcoTopology::AddTo(OcoOptions& options)
{
    options.Add("layers",
                "The number of layers of routers between the source and the sink",
                m_layers,
                1,
                100);
    options.Add("width",
                "The number of routers in a layer; each is linked to every router of the next",
                m_width,
                1,
                12);
    options.Add("topology", "A file that describes the network, in place of the layers", m_file);
    options.Add(
        "format",
        "The topology file's format; auto recognises GraphML and GML, and reads any other as inet",
        m_format,
        {"auto", "graphml", "gml", "inet", "rocketfuel", "orbis"});
    options.Add("source",
                "The source's label or id in the topology file; by default, the first node",
                m_source);
    options.Add("sink",
                "The sink's label or id in the topology file; by default, the last node",
                m_sink);
    options.Add("linkRate", "Every link's data rate, in Mb/s", m_rateMbps, 0.01, 1e4);
    options.Add("queue", "The length of every link's queue, in packets", m_queuePackets, 1, 100000);

    const std::string device = "ns3::PointToPointNetDevice::";
    options.Bind(device + "DataRate", TranslateRate);
    options.Bind("ns3::DropTailQueue<Packet>::MaxSize", TranslateQueue);
    options.Reserve("ns3::PointToPointChannel::Delay",
                    "each link has its own; give them in a file, with --topology");
    options.Reserve(device + "TxQueue", "every queue is drop-tail, of --queue packets");
    options.Reserve(device + "Address", "each device has its own");
    options.Reserve(device + "Mtu", "every link carries packets of 1,500 bytes whole");
    options.Reserve(device + "ReceiveErrorModel",
                    "the oracle and the regret meter cannot foresee its losses");
    options.Unused({"ns3::Ipv4L3Protocol::DefaultTtl", "ns3::UdpSocket::IpTtl"},
                   "a packet follows its path to the end, whatever its TTL");
}

OcoNetwork
OcoTopology::MakeLayers(Ptr<UniformRandomVariable> random) const
{
    NodeContainer last(1);
    OcoNetwork network;
    network.sites.push_back({last.Get(0), "", ""});
    for (uint32_t layer = 0; layer <= m_layers; layer++)
    {
        const NodeContainer next(layer < m_layers ? m_width : 1);
        for (auto a = last.Begin(); a != last.End(); ++a)
        {
            for (auto b = next.Begin(); b != next.End(); ++b)
            {
                // Within this range, every link leads toward the sink.
                network.links.push_back({*a, *b, random->GetValue(4, 8)});
            }
        }
        last = next;
    }
    network.sites.push_back({last.Get(0), "", ""});
    return network;
}

OcoNetwork
OcoTopology::Read()
{
    const std::string found = OcoRecogniseNetwork(m_file);
    if (m_format == "auto")
    {
        m_format = found.empty() ? "inet" : found;
    }
    if (!found.empty() && found != m_format)
    {
        throw OcoError::From(m_file, " is ", found, ", but --format is ", m_format);
    }
    if (m_format != "graphml" && m_format != "gml")
    {
        return OcoReadLinkList(m_file, m_format);
    }
    if (!readGraph)
    {
        throw OcoError::From(m_file,
                             " is ",
                             m_format,
                             ", which needs igraph 0.10 or later; run scripts/setup.sh, and "
                             "build again");
    }
    return readGraph(m_file, m_format);
}

OcoNetwork::Site
OcoTopology::Find(const OcoNetwork& network, const std::string& name) const
{
    for (const auto key : {&OcoNetwork::Site::label, &OcoNetwork::Site::id})
    {
        std::vector<OcoNetwork::Site> nodes;
        std::string ids;
        for (const OcoNetwork::Site& site : network.sites)
        {
            if (site.*key == name)
            {
                nodes.push_back(site);
                ids += (ids.empty() ? "" : ", ") + site.id;
            }
        }
        if (nodes.size() > 1)
        {
            throw OcoError::From(m_file,
                                 " has ",
                                 nodes.size(),
                                 " nodes named '",
                                 name,
                                 "'; give one of their ids: ",
                                 ids);
        }
        if (!nodes.empty())
        {
            return nodes[0];
        }
    }
    throw OcoError::From(m_file,
                         " has no node named '",
                         name,
                         "'; its first is '",
                         network.sites[0].label,
                         "'");
}

void
OcoTopology::Wire(const OcoNetwork& network) const
{
    InternetStackHelper stack;
    Ipv4ListRoutingHelper routing;
    routing.Add(Ipv4StaticRoutingHelper(), 0);
    stack.SetRoutingHelper(routing);
    stack.SetIpv6StackInstall(false);
    stack.InstallAll();
    PointToPointHelper links;
    links.DisableFlowControl();
    links.SetDeviceAttribute("DataRate", DataRateValue(static_cast<uint64_t>(m_rateMbps * 1e6)));
    links.SetQueue("ns3::DropTailQueue",
                   "MaxSize",
                   StringValue(std::to_string(m_queuePackets) + "p"));
    Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.252");
    for (const OcoNetwork::Link& link : network.links)
    {
        if (link.a != link.b)
        {
            links.SetChannelAttribute("Delay", TimeValue(Seconds(link.delayMs / 1e3)));
            addresses.Assign(links.Install(link.a, link.b));
            addresses.NewNetwork();
        }
    }
}

std::shared_ptr<const OcoPathSet>
OcoTopology::FindPaths(const OcoNetwork& network, OcoProgram& program) const
{
    const auto source = m_source.empty() ? network.sites.front() : Find(network, m_source);
    const auto sink = m_sink.empty() ? network.sites.back() : Find(network, m_sink);
    const std::string ends = "from '" + source.label + "' to '" + sink.label + "'";
    if (m_source.empty() || m_sink.empty())
    {
        program.Note("The flows go " + ends + "; --source and --sink choose other nodes.");
    }
    try
    {
        return std::make_shared<OcoPathSet>(source.node, sink.node);
    }
    catch (const OcoError& error)
    {
        throw OcoError::From(m_file, " has no path ", ends, ": ", error.what());
    }
}

std::shared_ptr<const OcoPathSet>
OcoTopology::Build(OcoProgram& program)
{
    const bool generated = m_file.empty();
    program.options.Unused({"layers", "width"}, "the network comes from --topology", !generated);
    program.options.Unused({"format", "source", "sink"}, "there is no --topology", generated);
    const auto random = program.MakeRandom();
    const OcoNetwork network = generated ? MakeLayers(random) : Read();
    for (const std::string& note : network.notes)
    {
        program.Note(note);
    }
    Wire(network);
    return generated
               ? std::make_shared<OcoPathSet>(network.sites.front().node, network.sites.back().node)
               : FindPaths(network, program);
}

} // namespace ns3
