// SPDX-License-Identifier: GPL-2.0-only

#include "oco-power-record.h"

#include "ns3/uinteger.h"

#include <cmath>
#include <utility>

namespace ns3
{

void
OcoRecordPower(OcoScenario& scenario,
               Ptr<const OcoPowerProblem> problem,
               const std::vector<Ptr<OcoMac>>& macs)
{
    scenario.AddShare("outage", [problem](const OcoDecision& decision, const OcoFeedback& reports) {
        return problem->IsOutage(decision, reports);
    });
    const auto power = std::make_shared<std::vector<double>>();
    macs[0]->TraceConnectWithoutContext(
        "Decision",
        Callback<void, const OcoDecision&>(
            [power](const OcoDecision& decision) { *power = decision.power; }));
    UintegerValue bands;
    problem->GetAttribute("SubBands", bands);
    for (size_t band = 0; band < bands.Get(); band++)
    {
        scenario.AddColumn("band_share_" + std::to_string(band), [power, band] {
            return band < power->size() ? std::exchange((*power)[band], 0) : 0;
        });
    }
    const double slotS = scenario.radio.GetChannel()->GetCarrier().GetSlot().GetSeconds();
    scenario.AddMetric("energy_nj_per_bit", [macs, slotS] {
        OcoCounters sum;
        for (const auto& mac : macs)
        {
            sum += mac->GetCounters();
        }
        const double bits = 8 * static_cast<double>(sum.bytesReceived);
        return bits > 0 ? 1e9 * sum.powerW * slotS / bits : NAN;
    });
    scenario.AddMetric("fairness", [macs] {
        double sum = 0;
        double squares = 0;
        for (const auto& mac : macs)
        {
            const OcoCounters& counters = mac->GetCounters();
            const double goodput = static_cast<double>(counters.bytesReceived) /
                                   static_cast<double>(std::max<uint64_t>(1, counters.rounds));
            sum += goodput;
            squares += goodput * goodput;
        }
        return sum * sum / (static_cast<double>(macs.size()) * squares);
    });
}

} // namespace ns3
