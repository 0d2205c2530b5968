// SPDX-License-Identifier: GPL-2.0-only

#include "oco-network-file.h"

#include "support/oco-file.h"
#include "support/oco-text.h"

#include <algorithm>
#include <map>
#include <regex.h>
#include <set>

namespace ns3
{

static constexpr size_t MAX_LINKS = OcoNetwork::MAX_LINKS;
static constexpr const char* FORMATS =
    "The formats that can be read are GraphML, GML, Inet, and lists of links: two names a line "
    "with --format=orbis, or two names and a weight with --format=rocketfuel";

/// Not std::regex, which can run out of stack on a long line.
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

/// The words of the next line that is not a comment; none at the end of the file.
static std::vector<std::string_view>
ReadWords(OcoLines& lines)
{
    while (const auto text = lines.Next())
    {
        auto words = OcoSplit(*text, " \t");
        std::erase(words, "");
        if (!text->starts_with('#'))
        {
            return words;
        }
    }
    return {};
}

static void
RequireWords(const OcoLines& lines, size_t count, size_t expected, const std::string& format)
{
    if (count != expected)
    {
        throw lines.Error("it has ",
                          count,
                          " words; with --format=",
                          format,
                          " it must have ",
                          expected,
                          ". ",
                          FORMATS);
    }
}

/// Returns the number of links that the file declares.
static size_t
ReadInetNodes(OcoLines& lines, std::set<std::string_view>& names)
{
    const auto counts = ReadWords(lines);
    if (counts.size() != 2 || !(OcoReadNumber(counts[0]) >= 1 && OcoReadNumber(counts[1]) >= 0))
    {
        throw lines.Error("an Inet file starts with its numbers of nodes and of links. ", FORMATS);
    }
    const size_t links = lines.ReadCount(counts[1], "the number of links", 1, MAX_LINKS);
    for (size_t left = lines.ReadCount(counts[0], "the number of nodes", 2, MAX_LINKS); left > 0;
         left--)
    {
        const auto words = ReadWords(lines);
        RequireWords(lines, words.size(), 3, "inet");
        names.insert(words[0]);
    }
    return links;
}

/// ns-3's own readers of these formats skip in silence what they do not understand.
OcoNetwork
OcoReadLinkList(const std::string& file, const std::string& format)
{
    OcoLines lines(file);
    std::set<std::string_view> declaredNodes;
    const size_t declaredLinks = format == "inet" ? ReadInetNodes(lines, declaredNodes) : 0;
    OcoNetwork network;
    std::map<std::string_view, Ptr<Node>> nodes;
    const auto findNode = [&](std::string_view name) {
        if (format == "inet" && !declaredNodes.contains(name))
        {
            throw lines.Error("the file declares no node '", name, "'");
        }
        Ptr<Node>& node = nodes[name];
        if (!node)
        {
            node = CreateObject<Node>();
            network.sites.push_back({node, std::string(name), std::string(name)});
        }
        return node;
    };
    std::set<std::pair<std::string_view, std::string_view>> listed;
    for (auto words = ReadWords(lines); !words.empty(); words = ReadWords(lines))
    {
        RequireWords(lines, words.size(), format == "orbis" ? 2 : 3, format);
        const double weight =
            format == "orbis" ? 0 : lines.ReadNumber(words[2], "a link's weight", 0, 1e6);
        // A Rocketfuel file lists a link once each way.
        if (format == "rocketfuel" && !listed.insert(std::minmax(words[0], words[1])).second)
        {
            continue;
        }
        if (network.links.size() == MAX_LINKS)
        {
            throw lines.Error("there must be 1 to ", MAX_LINKS, " links");
        }
        network.links.push_back(
            {findNode(words[0]),
             findNode(words[1]),
             format == "inet" ? weight / OcoNetwork::KM_PER_MS : OcoNetwork::DEFAULT_DELAY_MS});
    }
    if (network.links.empty())
    {
        throw OcoError::From(file, " has 0 links; there must be 1 to ", MAX_LINKS);
    }
    if (format == "inet" && network.links.size() != declaredLinks)
    {
        throw OcoError::From(file,
                             " has ",
                             network.links.size(),
                             " links, but its first line says ",
                             declaredLinks);
    }
    if (format == "rocketfuel")
    {
        network.notes.push_back("The weights in " + file + " are not used: every link takes 5 ms.");
    }
    return network;
}

} // namespace ns3
