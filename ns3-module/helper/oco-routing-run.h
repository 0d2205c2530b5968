// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ROUTING_RUN_H
#define OCO_ROUTING_RUN_H

#include "oco-cross-traffic.h"
#include "oco-global-paths.h"
#include "oco-ledger.h"

#include "ns3/oco-path-flow.h"

namespace ns3
{

/// oco-routing's flows under one policy, with their baselines, their meter and their results.
class OcoRoutingRun
{
  public:
    OcoRoutingRun(OcoProgram& program,
                  const OcoRunSettings& settings,
                  std::shared_ptr<const OcoPathSet> paths,
                  OcoCrossTraffic& cross);

    void Add(Ptr<OcoPathFlow> flow);
    void Run();

  private:
    using Path = OcoPathSet::Path;

    bool Is(const char* baseline) const;

    /// Each edge's part of the reward that a packet sent now would get.
    const std::vector<double>& Sense(const OcoPathFlow& flow);
    void Install(OcoPathFlow& flow);
    void Watch(OcoPathFlow& flow);
    void WatchDrops();
    void WatchLinks();

    OcoProgram& m_program;
    const OcoRunSettings& m_settings;
    std::shared_ptr<const OcoPathSet> m_paths;
    OcoCrossTraffic& m_cross;
    OcoLedger m_ledger;
    std::optional<OcoGlobalPaths> m_global;
    std::vector<double> m_rewards;
    double m_bursts{0};
    std::vector<double> m_uses;   ///< Of each edge, by those bursts.
    std::vector<double> m_totals; ///< Of the rewards, in a rehearsal.
};

} // namespace ns3

#endif // OCO_ROUTING_RUN_H
