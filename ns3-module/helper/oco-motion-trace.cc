// SPDX-License-Identifier: GPL-2.0-only

#include "oco-motion-trace.h"

#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/simulator.h"
#include "support/oco-text.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace ns3
{

namespace
{

constexpr double MAX_COORDINATE_M = 1e8;
constexpr double MAX_PAUSE_S = 1;

/// `setdest x y speed`, or `set X_ x` and its like, which jump.
struct Order
{
    double seconds;        ///< Negative for the starting place.
    double Vector::* axis; ///< Null for setdest.
    Vector value;
    double speed;
};

using Leg = OcoMotionTrace::Leg;

/// For a line that is not ns-2's: what wrote it, and how to convert it.
const char*
NameOtherFormat(std::string_view line)
{
    const auto has = [line](const char* text) { return line.contains(text); };
    if (line.front() == '<')
    {
        return "this is XML; if it is SUMO's FCD output, convert it with traceExporter.py "
               "--ns2mobility-output";
    }
    if (line.front() == '{' || line.front() == '[')
    {
        return "this is JSON, not an ns-2 mobility trace";
    }
    if (has("$g(") || has("set opt("))
    {
        return "this is traceExporter.py's activity or configuration file; give its "
               "--ns2mobility-output";
    }
    if (line.find_first_not_of("0123456789.eE+- \t") == std::string_view::npos)
    {
        return "this is a row of numbers, as in BonnMotion's .movements or the ONE's traces; "
               "convert "
               "BonnMotion's to ns-2's format with bm NSFile";
    }
    if (!has("$") && (has(",") || has(";")))
    {
        return "this is a CSV table, not an ns-2 mobility trace";
    }
    return "a line of an ns-2 mobility trace starts with $node_(N) or $ns_ at TIME";
}

/// The words after `$node_(i)`.
Order
ReadOrder(const OcoLines& lines, const std::vector<std::string_view>& words, double seconds)
{
    const auto coordinate = [&lines](std::string_view text) {
        return lines.ReadNumber(text, "a coordinate", -MAX_COORDINATE_M, MAX_COORDINATE_M);
    };
    if (words.size() == 4 && OcoSameWord(words[0], "setdest") && seconds >= 0)
    {
        return {seconds,
                nullptr,
                {coordinate(words[1]), coordinate(words[2]), 0},
                lines.ReadNumber(words[3], "the speed", 0, 1e4)};
    }
    for (const auto& [name, axis] :
         {std::pair{"X_", &Vector::x}, {"Y_", &Vector::y}, {"Z_", &Vector::z}})
    {
        if (words.size() == 3 && OcoSameWord(words[0], "set") && OcoSameWord(words[1], name))
        {
            Order order{seconds, axis, {}, 0};
            order.value.*axis = coordinate(words[2]);
            return order;
        }
    }
    throw lines.Error("expected 'set X_ VALUE', or '$ns_ at TIME \"$node_(N) setdest X Y SPEED\"'");
}

std::vector<Order>
ReadOrders(const std::filesystem::path& path, uint32_t traceNode)
{
    if (path.extension() == ".gz")
    {
        throw OcoError::From(path.string(),
                             " is gzipped; unpack it or, if it is BonnMotion's .movements.gz, "
                             "convert it with bm NSFile");
    }
    OcoLines lines(path);
    std::vector<Order> orders;
    while (const auto line = lines.Next())
    {
        auto words = OcoSplit(line->substr(0, line->find('#')), " \t\"();");
        words.erase(std::remove(words.begin(), words.end(), ""), words.end());
        double seconds = -1;
        if (words.size() > 3 && OcoSameWord(words[0], "$ns_") && OcoSameWord(words[1], "at"))
        {
            seconds = lines.ReadNumber(words[2], "the time", 0, 1e9);
            words.erase(words.begin(), words.begin() + 3);
        }
        if (words.empty() || OcoSameWord(words[0], "$god_")) // ns-2's record of hop counts
        {
            continue;
        }
        if (words.size() < 2 || !OcoSameWord(words[0], "$node_"))
        {
            throw lines.Error(NameOtherFormat(*line));
        }
        const uint32_t node = lines.ReadCount(words[1], "the node", 0, UINT32_MAX);
        const Order order = ReadOrder(lines, {words.begin() + 2, words.end()}, seconds);
        if (node == traceNode)
        {
            orders.push_back(order);
        }
    }
    if (orders.empty())
    {
        throw OcoError::From(path.string(), " says nothing of node ", traceNode);
    }
    std::stable_sort(orders.begin(), orders.end(), [](const Order& a, const Order& b) {
        return a.seconds < b.seconds;
    });
    return orders;
}

std::vector<Leg>
PlanLegs(const std::vector<Order>& orders, double heightM)
{
    std::vector<Leg> legs{{0, {0, 0, heightM}, {}}};
    for (const Order& order : orders)
    {
        const double seconds = std::max(order.seconds, 0.0);
        if (legs.back().seconds > seconds)
        {
            legs.pop_back(); // a stop that it does not reach
        }
        Leg leg{seconds, legs.back().At(seconds), {}};
        if (legs.back().seconds == seconds)
        {
            legs.pop_back();
        }
        if (order.axis)
        {
            leg.position.*order.axis = order.value.*order.axis;
            leg.position.z = leg.position.z == 0 ? heightM : leg.position.z;
        }
        const Vector goal(order.value.x, order.value.y, leg.position.z);
        const double duration =
            order.speed > 0 ? CalculateDistance(goal, leg.position) / order.speed : 0;
        if (duration > 0)
        {
            leg.velocity = Vector((goal.x - leg.position.x) / duration,
                                  (goal.y - leg.position.y) / duration,
                                  0);
        }
        legs.push_back(leg);
        if (duration > 0 && duration < 1e9)
        {
            legs.push_back({seconds + duration, goal, {}});
        }
    }
    return legs;
}

/// The one that is under way at a time; before 0, the first.
std::vector<Leg>::const_iterator
FindLeg(const std::vector<Leg>& legs, double seconds)
{
    return std::prev(std::find_if(legs.begin() + 1, legs.end(), [seconds](const Leg& leg) {
        return leg.seconds > seconds;
    }));
}

void
Follow(Ptr<ConstantVelocityMobilityModel> mobility,
       const std::shared_ptr<std::vector<Leg>>& legs,
       size_t index)
{
    mobility->SetPosition((*legs)[index].position);
    mobility->SetVelocity((*legs)[index].velocity);
    if (index + 1 < legs->size())
    {
        const Time wait = Max(Seconds((*legs)[index + 1].seconds) - Simulator::Now(), Time(0));
        Simulator::Schedule(wait, &Follow, mobility, legs, index + 1);
    }
}

} // namespace

Vector
OcoMotionTrace::Leg::At(double time) const
{
    const double elapsed = time - seconds;
    return position + Vector(elapsed * velocity.x, elapsed * velocity.y, elapsed * velocity.z);
}

OcoMotionTrace::OcoMotionTrace(const std::filesystem::path& path,
                               uint32_t traceNode,
                               double heightM)
    : m_exitS(INFINITY)
{
    const std::vector<Order> orders = ReadOrders(path, traceNode);
    m_legs = PlanLegs(orders, heightM);
    const auto first = std::find_if(orders.begin(), orders.end(), [](const Order& order) {
        return order.seconds >= 0;
    });
    if (first == orders.end())
    {
        return;
    }
    // SUMO's first order for a vehicle sends it to where it already is.
    const bool setsOff = FindLeg(m_legs, first->seconds)->velocity.GetLength() > 0;
    m_entryS = setsOff && first->seconds < MAX_PAUSE_S ? 0 : first->seconds;
    if (m_legs.back().seconds > m_entryS)
    {
        m_exitS = m_legs.back().seconds;
    }
}

double
OcoMotionTrace::GetEntryS() const
{
    return m_entryS;
}

double
OcoMotionTrace::GetExitS() const
{
    return m_exitS;
}

Ptr<Node>
OcoMotionTrace::MakeNode(double startS) const
{
    const auto legs = std::make_shared<std::vector<Leg>>(FindLeg(m_legs, startS), m_legs.end());
    legs->front().position = legs->front().At(startS);
    for (Leg& leg : *legs)
    {
        leg.seconds -= startS;
    }
    const auto mobility = CreateObject<ConstantVelocityMobilityModel>();
    Follow(mobility, legs, 0);
    auto node = CreateObject<Node>();
    node->AggregateObject(mobility);
    return node;
}

Ptr<Node>
OcoTracedNode(const std::filesystem::path& path, uint32_t traceNode, double heightM)
{
    return OcoMotionTrace(path, traceNode, heightM).MakeNode(0);
}

} // namespace ns3
