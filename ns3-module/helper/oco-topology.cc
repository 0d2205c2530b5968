// SPDX-License-Identifier: GPL-2.0-only

#include "oco-topology.h"

#include "ns3/data-rate.h"
#include "ns3/inet-topology-reader.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/names.h"
#include "ns3/oco-text.h"
#include "ns3/orbis-topology-reader.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/rocketfuel-topology-reader.h"
#include "ns3/string.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <map>

namespace ns3
{

static constexpr size_t MAX_LINKS = 20000;
static constexpr double KM_PER_MS = 200; ///< In fibre. An Inet weight is a length.
static constexpr double DEFAULT_DELAY_MS = 5;

void
OcoTopology::AddTo(OcoOptions& options)
{
    options.Add("layers", "Layers of routers between the source and the sink", m_layers, 1, 100);
    options.Add("width", "Routers in a layer; each is linked to all of the next", m_width, 1, 12);
    options.Add("topology", "A file of links, in place of the layers", m_file);
    options.Add("format", "Of that file", m_format, {"inet", "rocketfuel", "orbis"});
    options.Add("source", "Its name in that file; by default, the first", m_source);
    options.Add("sink", "Its name in that file; by default, the last to appear", m_sink);
    options.Add("linkRate", "Of every link, in Mb/s", m_rateMbps, 0.01, 1e4);
    options.Add("queue", "Packets that may wait for a link", m_queuePackets, 1, 100000);
}

OcoTopology::Plan
OcoTopology::MakeLayers(Ptr<UniformRandomVariable> random) const
{
    NodeContainer last(1);
    Plan plan{{}, last.Get(0), nullptr};
    for (uint32_t layer = 0; layer <= m_layers; layer++)
    {
        const NodeContainer next(layer < m_layers ? m_width : 1);
        for (auto a = last.Begin(); a != last.End(); ++a)
        {
            for (auto b = next.Begin(); b != next.End(); ++b)
            {
                // Within this range, every link leads toward the sink.
                plan.links.push_back({*a, *b, random->GetValue(4, 8)});
            }
        }
        last = next;
    }
    plan.sink = last.Get(0);
    return plan;
}

/// ns-3's readers misread other line ends and blank lines, skip what they do not understand, and
/// abort on some of it. So they get a clean copy, whose lines have been checked.
static size_t
WriteCleanCopy(const std::string& file, const std::string& format, const std::string& copy)
{
    OcoLines lines(file);
    std::string clean;
    size_t heading = format == "inet" ? 1 : 0;
    size_t links = 0;
    for (size_t line = 0; const auto text = lines.Next(); line++)
    {
        auto words = OcoSplit(*text, " \t");
        words.erase(std::remove(words.begin(), words.end(), ""), words.end());
        const size_t expected = format == "orbis" || (format == "inet" && line == 0) ? 2 : 3;
        if (words.size() != expected)
        {
            throw lines.Error("it has ",
                              words.size(),
                              " words; with --format=",
                              format,
                              " it must have ",
                              expected);
        }
        if (format == "inet" && line == 0)
        {
            heading += lines.ReadCount(words[0], "the number of nodes", 2, MAX_LINKS);
            lines.ReadCount(words[1], "the number of links", 1, MAX_LINKS);
        }
        else if (line >= heading && expected == 3)
        {
            lines.ReadNumber(words[2], "a link's weight", 0, 1e6);
        }
        links += line >= heading ? 1 : 0;
        for (const std::string_view word : words)
        {
            clean.append(word).push_back(word.data() == words.back().data() ? '\n' : ' ');
        }
    }
    if (links == 0 || links > MAX_LINKS)
    {
        throw OcoError::From(file, " has ", links, " links; there must be 1 to ", MAX_LINKS);
    }
    if (!(std::ofstream(copy) << clean << std::flush))
    {
        throw OcoError::From("cannot write a temporary copy of ", file, ": ", std::strerror(errno));
    }
    return links;
}

OcoTopology::Plan
OcoTopology::Read() const
{
    const std::unique_ptr<FILE, int (*)(FILE*)> nameless(std::tmpfile(), std::fclose);
    if (!nameless)
    {
        throw OcoError::From("cannot make a temporary copy of ",
                             m_file,
                             ": ",
                             std::strerror(errno));
    }
    const std::string copy = "/dev/fd/" + std::to_string(fileno(nameless.get()));
    const size_t lines = WriteCleanCopy(m_file, m_format, copy);
    const std::map<std::string, TypeId> types{{"inet", InetTopologyReader::GetTypeId()},
                                              {"rocketfuel", RocketfuelTopologyReader::GetTypeId()},
                                              {"orbis", OrbisTopologyReader::GetTypeId()}};
    const auto reader = ObjectFactory(types.at(m_format).GetName()).Create<TopologyReader>();
    reader->SetFileName(copy);
    reader->Read();

    Names::Clear();
    // A Rocketfuel file lists a link once each way, and its reader keeps one.
    const auto read = static_cast<size_t>(reader->LinksSize());
    if (read == 0 || (m_format == "rocketfuel" ? 2 * read : read) < lines)
    {
        throw OcoError::From(m_file,
                             " has ",
                             lines,
                             " links, but ns-3's ",
                             m_format,
                             " reader took ",
                             read);
    }

    Plan plan;
    std::map<std::string, Ptr<Node>> nodes;
    for (auto link = reader->LinksBegin(); link != reader->LinksEnd(); ++link)
    {
        std::string weight;
        const double delayMs = link->GetAttributeFailSafe("Weight", weight)
                                   ? OcoReadNumber(weight) / KM_PER_MS
                                   : DEFAULT_DELAY_MS;
        plan.links.push_back({link->GetFromNode(), link->GetToNode(), delayMs});
        for (const auto& [name, node] : {std::pair{link->GetFromNodeName(), link->GetFromNode()},
                                         {link->GetToNodeName(), link->GetToNode()}})
        {
            plan.sink = nodes.emplace(name, node).second ? node : plan.sink;
        }
    }
    const auto find = [&](const std::string& name, const Ptr<Node>& otherwise) {
        if (!name.empty() && nodes.count(name) == 0)
        {
            throw OcoError::From(m_file, " has no linked node named '", name, "'");
        }
        return name.empty() ? otherwise : nodes[name];
    };
    plan.source = find(m_source, plan.links[0].a);
    plan.sink = find(m_sink, plan.sink);
    return plan;
}

std::pair<Ptr<Node>, Ptr<Node>>
OcoTopology::Build(Ptr<UniformRandomVariable> random) const
{
    const Plan plan = m_file.empty() ? MakeLayers(random) : Read();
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
    for (const Link& link : plan.links)
    {
        if (link.a != link.b)
        {
            links.SetChannelAttribute("Delay", TimeValue(Seconds(link.delayMs / 1e3)));
            addresses.Assign(links.Install(link.a, link.b));
            addresses.NewNetwork();
        }
    }
    return {plan.source, plan.sink};
}

} // namespace ns3
