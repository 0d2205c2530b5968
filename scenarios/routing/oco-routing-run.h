// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ROUTING_RUN_H
#define OCO_ROUTING_RUN_H

#include "ns3/oco-packet-log.h"
#include "oco-cross-traffic.h"
#include "oco-link-state.h"
#include "oco-path-forecast.h"
#include "oco-path-meter.h"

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

    void Install(OcoPathFlow& flow, const OcoPathMeter& meter);
    void Watch(OcoPathFlow& flow);
    void Measure(OcoPathFlow& flow, OcoPathMeter& meter);
    void Explain();
    void Drop(const Ptr<const Packet>& packet);
    void WatchDrops();
    void WatchQueues();
    void WatchLinks();

    OcoProgram& m_program;
    const OcoRunSettings& m_settings;
    std::shared_ptr<const OcoPathSet> m_paths;
    OcoCrossTraffic& m_cross;
    OcoPacketLog m_log;
    bool m_rehearsing; ///< This is the preliminary run that finds the best fixed paths.
    std::optional<OcoLinkState> m_linkState;
    std::optional<OcoPathForecast> m_forecast;
    std::deque<OcoPathMeter> m_meters; ///< One for each flow.
    /// The flow and the burst of each packet in the network, by its uid.
    std::unordered_map<uint64_t, std::pair<OcoPathFlow*, uint64_t>> m_inFlight;
    uint64_t m_onLinks{0}; ///< The flows' packets in queues and on wires, as the devices report.
    double m_bursts{0};
    std::vector<double> m_uses; ///< How many bursts have taken each edge in this interval.
};

} // namespace ns3

#endif // OCO_ROUTING_RUN_H
