// SPDX-License-Identifier: GPL-2.0-only

#include "oco-topology.h"

#include "ns3/data-rate.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/oco-error.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/string.h"

#include <algorithm>

namespace ns3
{

void
OcoTopology::AddTo(OcoOptions& options)
{
    options.Add("layers", "Layers of routers between the source and the sink", m_layers, 1, 100);
    options.Add("width", "Routers in a layer; each is linked to all of the next", m_width, 1, 12);
    options.Add("topology", "A network's file, in place of the layers", m_file);
    options.Add("format",
                "Of that file; auto tells GraphML and GML, and takes anything else for inet",
                m_format,
                {"auto", "graphml", "gml", "inet", "rocketfuel", "orbis"});
    options.Add("source", "Its name in that file; by default, the first", m_source);
    options.Add("sink", "Its name in that file; by default, the last to appear", m_sink);
    options.Add("linkRate", "Of every link, in Mb/s", m_rateMbps, 0.01, 1e4);
    options.Add("queue", "Packets that may wait for a link", m_queuePackets, 1, 100000);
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

Ptr<Node>
OcoTopology::Find(const OcoNetwork& network, const std::string& name) const
{
    for (const auto key : {&OcoNetwork::Site::label, &OcoNetwork::Site::id})
    {
        std::vector<Ptr<Node>> nodes;
        std::string ids;
        for (const OcoNetwork::Site& site : network.sites)
        {
            if (site.*key == name)
            {
                nodes.push_back(site.node);
                ids += (ids.empty() ? "" : ", ") + site.id;
            }
        }
        if (nodes.size() > 1)
        {
            throw OcoError::From(m_file, " has ", nodes.size(), " nodes named '", name,
                                 "'; give one of their ids: ", ids);
        }
        if (!nodes.empty())
        {
            return nodes[0];
        }
    }
    throw OcoError::From(m_file, " has no node named '", name, "'; its first is '",
                         network.sites[0].label, "'");
}

std::pair<Ptr<Node>, Ptr<Node>>
OcoTopology::Build(OcoProgram& program)
{
    const auto random = program.MakeRandom();
    const OcoNetwork network = m_file.empty() ? MakeLayers(random) : Read();
    const auto findEnd = [&](const std::string& name, const OcoNetwork::Site& otherwise) {
        return name.empty() || m_file.empty() ? otherwise.node : Find(network, name);
    };
    const Ptr<Node> source = findEnd(m_source, network.sites.front());
    const Ptr<Node> sink = findEnd(m_sink, network.sites.back());
    InternetStackHelper stack;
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
    return {source, sink};
}

} // namespace ns3
