// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_GRAPH_FILE_H
#define OCO_GRAPH_FILE_H

#include "oco-network-file.h"

/// A "graphml" or "gml" file, as Topology Zoo has them, with delays from its nodes' coordinates.
ns3::OcoNetwork ReadGraph(const std::string& file, const std::string& format);

#endif // OCO_GRAPH_FILE_H
