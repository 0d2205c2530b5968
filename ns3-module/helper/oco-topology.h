// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_TOPOLOGY_H
#define OCO_TOPOLOGY_H

#include "oco-options.h"

#include "ns3/node-container.h"
#include "ns3/random-variable-stream.h"

namespace ns3
{

/// The network of oco-routing: layers of routers, or a file for one of ns-3's topology readers.
class OcoTopology
{
  public:
    void AddTo(OcoOptions& options);

    /// Makes the nodes, links, queues and addresses. Returns the source and the sink.
    std::pair<Ptr<Node>, Ptr<Node>> Build(Ptr<UniformRandomVariable> random) const;

  private:
    struct Link
    {
        Ptr<Node> a;
        Ptr<Node> b;
        double delayMs;
    };

    struct Plan
    {
        std::vector<Link> links;
        Ptr<Node> source;
        Ptr<Node> sink;
    };

    Plan MakeLayers(Ptr<UniformRandomVariable> random) const;
    Plan Read() const;

    std::string m_file;
    std::string m_format{"inet"};
    std::string m_source;
    std::string m_sink;
    uint32_t m_layers{5};
    uint32_t m_width{4};
    double m_rateMbps{10};
    uint32_t m_queuePackets{30};
};

} // namespace ns3

#endif // OCO_TOPOLOGY_H
