// SPDX-License-Identifier: GPL-2.0-only

#include "oco-graph-file.h"

#include "ns3/vector.h"
#include "support/oco-file.h"
#include "support/oco-text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <igraph.h>
#include <map>
#include <set>

using namespace ns3;

namespace
{

constexpr double EARTH_RADIUS_KM = 6371;

/// What igraph reads from a file.
class Graph
{
  public:
    Graph(const std::string& file, const std::string& format)
    {
        std::string text = OcoReadFile(file);
        text.erase(0, text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        // Some of the Zoo's files name a type that GraphML does not have.
        constexpr std::string_view INTEGER = "attr.type=\"integer\"";
        for (size_t at = 0; (at = text.find(INTEGER, at)) != std::string::npos;)
        {
            text.replace(at, INTEGER.size(), "attr.type=\"long\"");
        }
        static std::string cause;
        cause.clear();
        igraph_set_error_handler([](const char* reason, const char*, int, igraph_error_t) {
            cause = cause.empty() ? reason : cause;
            IGRAPH_FINALLY_FREE();
        });
        igraph_set_warning_handler(igraph_warning_handler_ignore);
        igraph_set_attribute_table(&igraph_cattribute_table);
        const std::unique_ptr<FILE, int (*)(FILE*)> stream(fmemopen(text.data(), text.size(), "r"),
                                                           std::fclose);
        if (!stream || (format == "gml" ? igraph_read_graph_gml(&m_graph, stream.get())
                                        : igraph_read_graph_graphml(&m_graph, stream.get(), 0)) !=
                           IGRAPH_SUCCESS)
        {
            throw OcoError::From(file, " cannot be read as ", format, ": ", cause);
        }
    }

    ~Graph()
    {
        igraph_destroy(&m_graph);
    }

    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    /// Without loops. In a directed graph, two edges that go opposite ways are one link.
    std::vector<std::pair<size_t, size_t>> GetLinks() const
    {
        std::vector<std::pair<size_t, size_t>> links;
        std::map<std::pair<size_t, size_t>, size_t> unanswered;
        for (igraph_integer_t e = 0; e < igraph_ecount(&m_graph); e++)
        {
            const size_t a = IGRAPH_FROM(&m_graph, e);
            const size_t b = IGRAPH_TO(&m_graph, e);
            if (igraph_is_directed(&m_graph) && unanswered[{b, a}] > 0)
            {
                unanswered[{b, a}]--;
            }
            else if (a != b)
            {
                unanswered[{a, b}]++;
                links.emplace_back(std::minmax(a, b));
            }
        }
        return links;
    }

    /// Each node's value of the first of these attributes that the file has; empty for none.
    std::vector<std::string> GetColumn(std::initializer_list<const char*> names) const
    {
        std::vector<std::string> column(igraph_vcount(&m_graph));
        const auto* name = std::find_if(names.begin(), names.end(), [this](const char* candidate) {
            return igraph_cattribute_has_attr(&m_graph, IGRAPH_ATTRIBUTE_VERTEX, candidate);
        });
        igraph_attribute_type_t type = IGRAPH_ATTRIBUTE_UNSPECIFIED;
        if (name != names.end())
        {
#if IGRAPH_VERSION_MAJOR >= 1
            igraph_cattribute_table.get_type(&m_graph, &type, IGRAPH_ATTRIBUTE_VERTEX, *name);
#else
            igraph_cattribute_table.gettype(&m_graph, &type, IGRAPH_ATTRIBUTE_VERTEX, *name);
#endif
        }
        for (igraph_integer_t v = 0; v < igraph_vcount(&m_graph); v++)
        {
            if (type == IGRAPH_ATTRIBUTE_STRING)
            {
                column[v] = VAS(&m_graph, *name, v);
            }
            else if (type == IGRAPH_ATTRIBUTE_NUMERIC && !std::isnan(VAN(&m_graph, *name, v)))
            {
                std::array<char, 32> digits{};
                igraph_real_snprintf_precise(digits.data(), digits.size(), VAN(&m_graph, *name, v));
                column[v] = digits.data();
            }
        }
        return column;
    }

    bool LinksHave(const char* attribute) const
    {
        return igraph_cattribute_has_attr(&m_graph, IGRAPH_ATTRIBUTE_EDGE, attribute);
    }

  private:
    igraph_t m_graph{};
};

using Neighbours = std::vector<std::vector<size_t>>;
using Places = std::vector<std::optional<Vector>>; ///< On a sphere of radius 1.

Places
ReadPlaces(const Graph& graph, const std::string& file, const std::vector<OcoNetwork::Site>& sites)
{
    const auto latitudes = graph.GetColumn({"Latitude", "latitude", "Lat", "lat"});
    const auto longitudes =
        graph.GetColumn({"Longitude", "longitude", "Lon", "lon", "Long", "long", "lng"});
    Places places(sites.size());
    for (size_t v = 0; v < sites.size(); v++)
    {
        const auto readAngle = [&](const char* what, const std::string& text, double most) {
            const double degrees = OcoReadNumber(text);
            if (!(std::abs(degrees) <= most))
            {
                throw OcoError::From(file,
                                     ": the ",
                                     what,
                                     " of node '",
                                     sites[v].label,
                                     "' is '",
                                     text,
                                     "'; it must be in degrees, from ",
                                     -most,
                                     " to ",
                                     most);
            }
            return degrees * M_PI / 180;
        };
        if (!latitudes[v].empty() || !longitudes[v].empty())
        {
            const double north = readAngle("latitude", latitudes[v], 90);
            const double east = readAngle("longitude", longitudes[v], 360);
            places[v] = Vector(std::cos(north) * std::cos(east),
                               std::cos(north) * std::sin(east),
                               std::sin(north));
        }
    }
    return places;
}

/// Moves each of these nodes to the middle of its neighbours, until they rest.
void
PlaceAmongNeighbours(const std::vector<size_t>& nodes, const Neighbours& neighbours, Places& places)
{
    for (int sweep = 0; sweep < 1000; sweep++)
    {
        for (const size_t v : nodes)
        {
            Vector sum;
            for (const size_t other : neighbours[v])
            {
                sum = sum + places[other].value_or(Vector());
            }
            if (const double length = sum.GetLength(); length > 0)
            {
                places[v] = Vector(sum.x / length, sum.y / length, sum.z / length);
            }
        }
    }
}

/// The nodes of the largest connected part, in the file's order.
std::set<size_t>
FindLargestPart(const Neighbours& neighbours)
{
    std::vector<bool> seen(neighbours.size());
    std::vector<size_t> largest;
    for (size_t first = 0; first < neighbours.size(); first++)
    {
        std::vector<size_t> part;
        for (std::vector<size_t> open{first}; !open.empty();)
        {
            const size_t v = open.back();
            open.pop_back();
            if (!seen[v])
            {
                seen[v] = true;
                part.push_back(v);
                open.insert(open.end(), neighbours[v].begin(), neighbours[v].end());
            }
        }
        if (part.size() > largest.size())
        {
            largest.swap(part);
        }
    }
    return {largest.begin(), largest.end()};
}

} // namespace

OcoNetwork
ReadGraph(const std::string& file, const std::string& format)
{
    const Graph graph(file, format);
    const auto links = graph.GetLinks();
    if (links.empty() || links.size() > OcoNetwork::MAX_LINKS)
    {
        throw OcoError::From(file,
                             " has ",
                             links.size(),
                             " links; there must be 1 to ",
                             OcoNetwork::MAX_LINKS);
    }
    OcoNetwork network;
    const auto labels = graph.GetColumn({"label", "Label", "name", "Name"});
    const auto ids = graph.GetColumn({"id"});
    for (size_t v = 0; v < ids.size(); v++)
    {
        const std::string id = ids[v].empty() ? std::to_string(v) : ids[v];
        network.sites.push_back({CreateObject<Node>(), labels[v].empty() ? id : labels[v], id});
    }
    Neighbours neighbours(ids.size());
    for (const auto& [a, b] : links)
    {
        neighbours[a].push_back(b);
        neighbours[b].push_back(a);
    }

    Places places = ReadPlaces(graph, file, network.sites);
    std::vector<size_t> unplaced;
    for (size_t v = 0; v < places.size(); v++)
    {
        if (!places[v] && !neighbours[v].empty())
        {
            unplaced.push_back(v);
        }
    }
    PlaceAmongNeighbours(unplaced, neighbours, places);
    size_t unmeasured = 0;
    for (const auto& [a, b] : links)
    {
        double delayMs = OcoNetwork::DEFAULT_DELAY_MS;
        if (const auto &from = places[a], &to = places[b]; from && to)
        {
            const double angle = 2 * std::asin(std::min(1.0, CalculateDistance(*from, *to) / 2));
            delayMs = angle * EARTH_RADIUS_KM / OcoNetwork::KM_PER_MS;
        }
        else
        {
            unmeasured++;
        }
        network.links.push_back({network.sites[a].node, network.sites[b].node, delayMs});
    }

    const auto isPlaced = [&places](size_t v) { return places[v].has_value(); };
    if (const auto moved = std::count_if(unplaced.begin(), unplaced.end(), isPlaced); moved > 0)
    {
        network.notes.push_back(file + " has no coordinates for " + std::to_string(moved) +
                                " of its nodes. Each was put in the middle of its neighbours.");
    }
    if (unmeasured > 0)
    {
        network.notes.push_back(file + " has no coordinates for the ends of " +
                                std::to_string(unmeasured) + " of its links. They take 5 ms.");
    }
    for (const char* name : {"LinkSpeedRaw", "bandwidth", "capacity", "delay", "latency", "weight"})
    {
        if (graph.LinksHave(name))
        {
            network.notes.push_back("The links' '" + std::string(name) + "' in " + file +
                                    " is not used.");
        }
    }

    const std::set<size_t> part = FindLargestPart(neighbours);
    std::swap(network.sites.front(), network.sites[*part.begin()]);
    std::swap(network.sites.back(), network.sites[*part.rbegin()]);
    return network;
}
