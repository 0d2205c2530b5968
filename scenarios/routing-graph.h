// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ROUTING_GRAPH_H
#define OCO_ROUTING_GRAPH_H

#include "ns3/oco-network-file.h"

/// A "graphml" or "gml" file, as Topology Zoo has them, with delays from its nodes' coordinates.
/// It is not in the module, so that only oco-routing loads igraph.
ns3::OcoNetwork ReadGraph(const std::string& file, const std::string& format);

#endif // OCO_ROUTING_GRAPH_H
