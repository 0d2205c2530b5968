// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PATH_FORECAST_H
#define OCO_PATH_FORECAST_H

#include "oco-cross-traffic.h"

#include "ns3/oco-path-flow.h"

namespace ns3
{

/// What a burst could earn: `best` on its best path, and on another, that plus its edges' rewards.
struct OcoPathRewards
{
    double best{0};
    std::vector<double> edges; ///< From -best to 0.
};

/**
 * The oracle's and the meter's view: what would become of a burst that left now.
 *
 * It plays each link's queue forward from its real state, through the cross traffic and failures
 * to come and the flows' packets under way. It cannot know the bursts that leave later. It changes
 * nothing. All flows must have the same packet size.
 */
class OcoPathForecast
{
  public:
    OcoPathForecast(std::shared_ptr<const OcoPathSet> paths, OcoCrossTraffic& cross);

    const OcoPathRewards& Look(const OcoPathFlow& flow);

    /// Call for every burst, as it leaves. Returns the reward that it will earn.
    double Book(const OcoPathFlow& flow, const OcoPathSet::Path& path);

  private:
    using Times = std::vector<int64_t>; ///< In ns-3's time steps, in order.

    struct Link
    {
        int64_t delay;
        int64_t gap; ///< After each frame.
        int64_t crossFrame;
        size_t capacity;
        int64_t frame{0}; ///< The transmission time of a flow's packet.
        int64_t free{0};  ///< When the last packet in the queue will have been sent.
        Times starts{};   ///< When each of those will go on the wire.
        Times booked{};   ///< When the flows' packets will join the queue.
    };

    /// A node, and the burst's arrival there by the best path.
    struct Stop
    {
        double reward{0};
        Times packets;
    };

    void Enqueue(size_t edge, uint32_t bytes);
    void Prepare(const OcoPathFlow& flow);

    /// From when a burst's packets join a queue, to when those that survive reach the next node.
    void Cross(size_t edge, const Times& packets, Times& survivors);

    /// If the packets were at the sink.
    double GetReward(const Times& packets) const;

    std::shared_ptr<const OcoPathSet> m_paths;
    OcoCrossTraffic& m_cross;
    std::vector<Link> m_links;
    std::vector<Stop> m_stops; ///< For each node.
    uint32_t m_frameBytes{0};
    int64_t m_now{0};
    int64_t m_timeout{0};
    Times m_burst;
    Times m_survivors;
    OcoPathRewards m_rewards;
    bool m_looked{false}; ///< For the burst that is about to leave.
};

} // namespace ns3

#endif // OCO_PATH_FORECAST_H
