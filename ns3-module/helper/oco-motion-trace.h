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
    /// A stretch of motion at constant velocity, which lasts until the next one starts.
    struct Leg
    {
        double seconds;  ///< When it starts.
        Vector position; ///< At its start, in metres.
        Vector velocity; ///< In m/s.

        /// @return The position at this time of the trace.
        Vector At(double time) const;
    };

    /// Reads the file. Where it gives no height, or 0, the node is `heightM` high. Throws OcoError
    /// if the node is missing, or for a malformed line, which ns-3's own reader would skip.
    OcoMotionTrace(const std::filesystem::path& path, uint32_t traceNode, double heightM);

    /// @return When the node gets its first timed command; 0 if it has none, or if it starts to
    /// move within the first second.
    double GetEntryS() const;

    /// @return When it has carried out its last command; infinite if it stays where it entered.
    double GetExitS() const;

    /// @return A new node that follows the trace, whose time `startS` is the simulation's time 0.
    Ptr<Node> MakeNode(double startS) const;

  private:
    std::vector<Leg> m_legs;
    double m_entryS{0};
    double m_exitS;
};

/// @return A new node that follows an OcoMotionTrace, with the trace's times as the simulation's.
Ptr<Node> OcoTracedNode(const std::filesystem::path& path, uint32_t traceNode, double heightM);

} // namespace ns3

#endif // OCO_MOTION_TRACE_H
