// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MOTION_TRACE_H
#define OCO_MOTION_TRACE_H

#include "ns3/node.h"
#include "ns3/vector.h"

#include <filesystem>

namespace ns3
{

/// A new node that moves as one node of an ns-2 mobility trace does, such as SUMO's
/// traceExporter.py and BonnMotion write. Where the trace has no height, or 0, it is `heightM`
/// high. A line that is not understood throws OcoError, where ns-3's own reader would skip it.
Ptr<Node> OcoTracedNode(const std::filesystem::path& path, uint32_t traceNode, double heightM);

} // namespace ns3

#endif // OCO_MOTION_TRACE_H
