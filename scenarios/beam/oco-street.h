// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_STREET_H
#define OCO_STREET_H

#include "ns3/oco-scenario.h"

#include "ns3/node-container.h"
#include "ns3/oco-channel.h"

namespace ns3
{

/**
 * The layout of oco-beam: a straight street along y, gNBs in a row beside it, UEs who pace the
 * stretch in front of their own, and people and buses that pass between the two.
 */
class OcoStreet
{
  public:
    struct Cell
    {
        Ptr<Node> gnb;
        NodeContainer ues;
    };

    void AddTo(OcoOptions& options);

    /// With a mobility trace, UEs follow it instead of the street.
    std::vector<Cell> MakeCells(OcoScenario& scenario, Ptr<UniformRandomVariable> random);

    /// Call after MakeCells.
    void AddBlockers(OcoChannel& channel, Ptr<UniformRandomVariable> random) const;

  private:
    /// Every cell's UEs, in order, from the time when all of them are in the trace.
    NodeContainer FollowTrace(OcoScenario& scenario);

    double m_distanceM{30};
    uint32_t m_cells{1};
    uint32_t m_ues{1};
    uint32_t m_people{0};
    uint32_t m_buses{0};
    std::string m_mobility;
    uint32_t m_mobilityNode{0};
    double m_mobilityStartS{0};
    Vector m_middle; ///< Of the first cell's stretch, on the ground.
};

} // namespace ns3

#endif // OCO_STREET_H
