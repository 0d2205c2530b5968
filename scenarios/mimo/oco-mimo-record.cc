// SPDX-License-Identifier: GPL-2.0-only

#include "oco-mimo-record.h"

#include "ns3/simulator.h"

#include <utility>

namespace ns3
{

void
OcoRecordMimo(OcoScenario& scenario,
              const std::vector<Ptr<OcoNetDevice>>& ues,
              double circuitPowerW)
{
    struct Bits
    {
        Time lastSlot;
        double total{0};
        double inSlot{0}; ///< The last slot's part of the total.
        double senders{0};
        double shown{0};
        Time shownAt;
    };

    const auto bits = std::make_shared<Bits>();
    const OcoCarrier& carrier = scenario.radio.GetChannel()->GetCarrier();
    const double resourceElements = OcoCarrier::DATA_RES_PER_RB * carrier.resourceBlocks;
    const auto add = [bits, resourceElements](const OcoDecision& decision,
                                              const OcoFeedback& feedback) {
        if (std::exchange(bits->lastSlot, Simulator::Now()) != Simulator::Now())
        {
            bits->inSlot = bits->senders = 0;
        }
        // UEs' reports differ in size, so the slot counts with their mean fraction of data resource
        // elements.
        const double own = feedback[0].sumRate / M_LN2 * decision.dataShare * resourceElements /
                           static_cast<double>(decision.power.size());
        const double change = (own - bits->inSlot) / ++bits->senders;
        bits->inSlot += change;
        bits->total += change;
    };
    for (const auto& ue : ues)
    {
        ue->GetMac()->TraceConnectWithoutContext(
            "Outcome",
            Callback<void, const OcoDecision&, const OcoFeedback&>(add));
    }
    scenario.AddColumn("shannon_mbps", [bits] {
        const Time passed = bits->lastSlot - std::exchange(bits->shownAt, bits->lastSlot);
        const double before = std::exchange(bits->shown, bits->total);
        return 1e-6 * (bits->total - before) / passed.GetSeconds();
    });
    scenario.AddMetric("shannon_mbps",
                       [bits] { return 1e-6 * bits->total / Simulator::Now().GetSeconds(); });
    scenario.AddMetric("efficiency_mbit_per_j",
                       [ues, circuitPowerW, slotS = carrier.GetSlot().GetSeconds()] {
                           OcoCounters sum;
                           for (const auto& ue : ues)
                           {
                               sum += ue->GetMac()->GetCounters();
                           }
                           return 8e-6 * static_cast<double>(sum.bytesReceived) /
                                  (slotS *
                                   (sum.powerW + circuitPowerW * static_cast<double>(sum.rounds)));
                       });
}

} // namespace ns3
