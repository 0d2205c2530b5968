// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ROUTING_FLOWS_H
#define OCO_ROUTING_FLOWS_H

#include "oco-routing-run.h"

namespace ns3
{

/// The flows of oco-routing, and their options.
class OcoRoutingFlows
{
  public:
    void AddTo(OcoOptions& options);

    /// Adds them to the run, evenly staggered, and records the timeout that they chose.
    void Start(OcoOptions& options, OcoRoutingRun& run) const;

  private:
    uint32_t m_flows{1};
    double m_burstsPerS{1000};
    uint32_t m_burstPackets{1};
    uint32_t m_packetBytes{32};
    double m_timeoutS{0.2};
    double m_ackLoss{0};
};

} // namespace ns3

#endif // OCO_ROUTING_FLOWS_H
