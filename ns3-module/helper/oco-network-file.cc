// SPDX-License-Identifier: GPL-2.0-only

#include "oco-network-file.h"

#include "ns3/inet-topology-reader.h"
#include "ns3/names.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"
#include "ns3/oco-file.h"
#include "ns3/oco-text.h"
#include "ns3/orbis-topology-reader.h"
#include "ns3/rocketfuel-topology-reader.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <map>
#include <regex.h>
#include <set>

namespace ns3
{

static constexpr size_t MAX_LINKS = OcoNetwork::MAX_LINKS;
static constexpr const char* FORMATS =
    "The formats that can be read are GraphML, GML, Inet, and lists of links: two names a line "
    "with --format=orbis, or two names and a weight with --format=rocketfuel";

/// Not std::regex: a copy of it in this library would take the place of the one in ns-3's
/// Rocketfuel reader, and under a strict -std it aborts on that reader's patterns as the program
/// starts.
static bool
Matches(const std::string& text, const char* pattern)
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_ICASE | REG_NEWLINE | REG_NOSUB) != 0)
    {
        throw std::bad_alloc();
    }
    const bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
    regfree(&compiled);
    return found;
}

std::string
OcoRecogniseNetwork(const std::string& file)
{
    // The first that matches counts. \` is the start of the file, and ^ of a line.
    static constexpr std::pair<const char*, const char*> SIGNATURES[] = {
        {"\\`\x1f\x8b", "compressed with gzip; unpack it first"},
        {"\\`BZh[1-9]1AY", "compressed with bzip2; unpack it first"},
        {"\\`\xfd\x37zXZ", "compressed with xz; unpack it first"},
        {"\\`[(]\xb5/\xfd", "compressed with zstd; unpack it first"},
        {"\\`PK\x03\x04", "a zip archive or a spreadsheet; unpack or export it first"},
        {" {90}ustar ", "a tar archive; unpack it first"},
        {R"(<graphml(\s|>))", "graphml"},
        {R"(^\s*graph\s*\[\s*\w+\s+[^ =])", "gml"},
        {R"(^\s*(strict\s+)?(di)?graph\b[^{]*\s*\{)", "in Graphviz's DOT format"},
        {R"(^-?[0-9]+\s+@.*->)", "a Rocketfuel map (.cch)"},
        {R"(^Topology:\s*\()", "in BRITE's format"},
        {R"(\?SNDlib|<network\s.*sndlib|^NODES \()", "in SNDlib's format"},
        {R"(<gexf(\s|>))", "in the GEXF format"},
        {R"(\`\s*<(!doctype html|html))", "a web page"},
        {R"(\`\s*<\?xml)", "XML, but not GraphML"},
        {R"(\`\s*(\{\s*"|\[\s*[{"[]))", "JSON"},
        {R"(^\*Vertices\s+[0-9])", "in Pajek's format"},
        {R"(\`%%MatrixMarket)", "in the Matrix Market format"},
        {R"(\`NODES [0-9]+\s+label)", "in REPETITA's format"},
        {R"(^\s*\$ns\S* +(du|sim)plex-link )", "an ns-2 script"},
        {R"(^\s*submodules:)", "in OMNeT++'s NED language"},
        {R"(\`MATLAB [0-9.]+ MAT-file)", "a MATLAB file"},
        {R"(^[0-9]+\|[0-9]+\|-?[0-9])", "a CAIDA list of AS relationships"},
        {R"(\`([^[:space:]]+[,;] ?)+[^[:space:]]*$)", "CSV; put spaces between its columns"}};
    std::string start = OcoReadFile(file).substr(0, 4096);
    start.erase(0, start.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::replace(start.begin(), start.end(), '\r', '\n');
    std::replace(start.begin(), start.end(), '\0', ' ');
    for (const auto& [pattern, name] : SIGNATURES)
    {
        if (!Matches(start, pattern))
        {
            continue;
        }
        if (OcoSameWord(name, "graphml") || OcoSameWord(name, "gml"))
        {
            return name;
        }
        throw OcoError::From(file, " is ", name, ". ", FORMATS);
    }
    const std::string ending = std::filesystem::path(file).extension();
    return OcoSameWord(ending, ".graphml") ? "graphml" : OcoSameWord(ending, ".gml") ? "gml" : "";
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
    size_t declared = 0;
    for (size_t line = 0; const auto text = lines.Next(); line++)
    {
        auto words = OcoSplit(*text, " \t");
        words.erase(std::remove(words.begin(), words.end(), ""), words.end());
        if (format == "inet" && line == 0 &&
            !Matches(std::string(*text), R"(^[1-9][0-9]*\s+[0-9]+$)"))
        {
            throw lines.Error("an Inet file starts with its numbers of nodes and of links. ",
                              FORMATS);
        }
        const size_t expected = format == "orbis" || (format == "inet" && line == 0) ? 2 : 3;
        if (words.size() != expected)
        {
            throw lines.Error("it has ",
                              words.size(),
                              " words; with --format=",
                              format,
                              " it must have ",
                              expected,
                              ". ",
                              FORMATS);
        }
        if (format == "inet" && line == 0)
        {
            heading += lines.ReadCount(words[0], "the number of nodes", 2, MAX_LINKS);
            declared = lines.ReadCount(words[1], "the number of links", 1, MAX_LINKS);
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
    if (links < declared)
    {
        throw OcoError::From(file, " has ", links, " links, but its first line says ", declared);
    }
    if (!(std::ofstream(copy) << clean << std::flush))
    {
        throw OcoError::From("cannot write a temporary copy of ", file, ": ", std::strerror(errno));
    }
    return links;
}

OcoNetwork
OcoReadLinkList(const std::string& file, const std::string& format)
{
    const std::unique_ptr<FILE, int (*)(FILE*)> nameless(std::tmpfile(), std::fclose);
    if (!nameless)
    {
        throw OcoError::From("cannot make a temporary copy of ", file, ": ", std::strerror(errno));
    }
    const std::string copy = "/dev/fd/" + std::to_string(fileno(nameless.get()));
    const size_t lines = WriteCleanCopy(file, format, copy);
    const std::map<std::string, TypeId> types{{"inet", InetTopologyReader::GetTypeId()},
                                              {"rocketfuel", RocketfuelTopologyReader::GetTypeId()},
                                              {"orbis", OrbisTopologyReader::GetTypeId()}};
    const auto reader = ObjectFactory(types.at(format).GetName()).Create<TopologyReader>();
    reader->SetFileName(copy);
    reader->Read();

    Names::Clear();
    // A Rocketfuel file lists a link once each way, and its reader keeps one.
    const auto read = static_cast<size_t>(reader->LinksSize());
    if (read == 0 || (format == "rocketfuel" ? 2 * read : read) < lines)
    {
        throw OcoError::From(file,
                             " has ",
                             lines,
                             " links, but ns-3's ",
                             format,
                             " reader took ",
                             read);
    }

    OcoNetwork network;
    std::set<std::string> names;
    for (auto link = reader->LinksBegin(); link != reader->LinksEnd(); ++link)
    {
        std::string km;
        const double delayMs = format == "inet" && link->GetAttributeFailSafe("Weight", km)
                                   ? OcoReadNumber(km) / OcoNetwork::KM_PER_MS
                                   : OcoNetwork::DEFAULT_DELAY_MS;
        network.links.push_back({link->GetFromNode(), link->GetToNode(), delayMs});
        for (const auto& [name, node] : {std::pair{link->GetFromNodeName(), link->GetFromNode()},
                                         {link->GetToNodeName(), link->GetToNode()}})
        {
            if (names.insert(name).second)
            {
                network.sites.push_back({node, name, name});
            }
        }
    }
    if (format == "rocketfuel")
    {
        network.notes.push_back("The weights in " + file + " are not used: every link takes 5 ms.");
    }
    return network;
}

} // namespace ns3
