// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MOTION_TRACE_H
#define OCO_MOTION_TRACE_H

#include "ns3/node.h"
#include "ns3/vector.h"

#include <filesystem>
#include <vector>

namespace ns3
{

/// One node of an ns-2 mobility trace, such as SUMO's traceExporter.py and BonnMotion write. Its
/// times are the trace's, in seconds.
class OcoMotionTrace
{
  public:
    /// From `seconds` on, the node moves from `position` at `velocity`.
    struct Leg
    {
        double seconds;
        Vector position;
        Vector velocity;

        Vector At(double time) const;
    };

    /// Where the trace has no height, or 0, the node is `heightM` high. A line that is not
    /// understood throws OcoError, where ns-3's own reader would skip it.
    OcoMotionTrace(const std::filesystem::path& path, uint32_t traceNode, double heightM);

    /// When the node gets its first timed order; 0 if it has none, or sets off within a second.
    double GetEntryS() const;

    /// When it has carried out its last order; infinite if it only stands where it entered.
    double GetExitS() const;

    /// A new node that moves so, with the trace's time `startS` as the simulation's time 0.
    Ptr<Node> MakeNode(double startS) const;

  private:
    std::vector<Leg> m_legs;
    double m_entryS{0};
    double m_exitS;
};

/// The node of an OcoMotionTrace, with the trace's times as the simulation's.
Ptr<Node> OcoTracedNode(const std::filesystem::path& path, uint32_t traceNode, double heightM);

} // namespace ns3

#endif // OCO_MOTION_TRACE_H
