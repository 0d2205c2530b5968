// SPDX-License-Identifier: GPL-2.0-only

#include "oco-mimo-record.h"

#include "ns3/simulator.h"

#include <utility>

namespace ns3
{

void
OcoRecordMimo(OcoScenario& scenario,
              const std::vector<Ptr<OcoNetDevice>>& users,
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
    const double symbols = OcoCarrier::BLOCK_SYMBOLS * carrier.resourceBlocks;
    const auto add = [bits, symbols](const OcoDecision& decision, const OcoFeedback& feedback) {
        if (std::exchange(bits->lastSlot, Simulator::Now()) != Simulator::Now())
        {
            bits->inSlot = bits->senders = 0;
        }
        // Users' reports differ in size, so the slot counts with their mean share of data symbols.
        const double own = feedback[0].sumRate / M_LN2 * decision.dataShare * symbols /
                           static_cast<double>(decision.power.size());
        const double change = (own - bits->inSlot) / ++bits->senders;
        bits->inSlot += change;
        bits->total += change;
    };
    for (const auto& user : users)
    {
        user->GetMac()->TraceConnectWithoutContext(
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
                       [users, circuitPowerW, slotS = carrier.GetSlot().GetSeconds()] {
                           OcoCounters sum;
                           for (const auto& user : users)
                           {
                               sum += user->GetMac()->GetCounters();
                           }
                           return 8e-6 * static_cast<double>(sum.bytesReceived) /
                                  (slotS *
                                   (sum.powerW + circuitPowerW * static_cast<double>(sum.rounds)));
                       });
}

} // namespace ns3
