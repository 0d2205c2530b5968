// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_TOPOLOGY_H
#define OCO_TOPOLOGY_H

#include "ns3/oco-program.h"
#include "oco-network-file.h"

#include "ns3/oco-path-set.h"

namespace ns3
{

/// The network of oco-routing: layers of routers, or a file.
class OcoTopology
{
  public:
    void AddTo(OcoOptions& options);

    /// Makes the nodes, links, queues and addresses. Returns the paths from source to sink.
    std::shared_ptr<const OcoPathSet> Build(OcoProgram& program);

    /// For the formats "graphml" and "gml".
    std::function<OcoNetwork(const std::string& file, const std::string& format)> readGraph;

  private:
    OcoNetwork MakeLayers(Ptr<UniformRandomVariable> random) const;
    OcoNetwork Read();

    /// The node with this label, or else with this id.
    OcoNetwork::Site Find(const OcoNetwork& network, const std::string& name) const;

    void Wire(const OcoNetwork& network) const;
    std::shared_ptr<const OcoPathSet> FindPaths(const OcoNetwork& network,
                                                OcoProgram& program) const;

    std::string m_file;
    std::string m_format{"auto"};
    std::string m_source;
    std::string m_sink;
    uint32_t m_layers{5};
    uint32_t m_width{4};
    double m_rateMbps{10};
    uint32_t m_queuePackets{30};
};

} // namespace ns3

#endif // OCO_TOPOLOGY_H
