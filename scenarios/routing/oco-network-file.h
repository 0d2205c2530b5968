// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_NETWORK_FILE_H
#define OCO_NETWORK_FILE_H

#include "ns3/node.h"

namespace ns3
{

/// A network's nodes, and the links that are to be made between them.
struct OcoNetwork
{
    static constexpr size_t MAX_LINKS = 20000;
    static constexpr double KM_PER_MS = 200;      ///< In fibre.
    static constexpr double DEFAULT_DELAY_MS = 5; ///< Where a file gives no length.

    struct Site
    {
        Ptr<Node> node;
        std::string label; ///< Several may share one.
        std::string id;
    };

    struct Link
    {
        Ptr<Node> a;
        Ptr<Node> b;
        double delayMs;
    };

    std::vector<Site> sites; ///< The first and the last are the default source and sink.
    std::vector<Link> links;
    std::vector<std::string> notes; ///< On what the file left out, or what was not used.
};

/// "graphml" or "gml"; empty for what may be a list of links. Throws if it is of another known
/// format, and names that.
std::string OcoRecogniseNetwork(const std::string& file);

/// The format is "inet", "rocketfuel" or "orbis".
OcoNetwork OcoReadLinkList(const std::string& file, const std::string& format);

} // namespace ns3

#endif // OCO_NETWORK_FILE_H
