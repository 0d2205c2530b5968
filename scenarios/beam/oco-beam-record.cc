// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-record.h"

#include "ns3/oco-error.h"
#include "problems/beam/oco-beam-probe.h"

#include <bitset>
#include <numeric>
#include <utility>

namespace ns3
{

namespace
{

struct Outages
{
    struct Ue
    {
        std::bitset<32> losing; ///< In each of the last turns.
        bool down{false};
        std::unique_ptr<OcoAckProbe> probe;
        size_t bestArm{0};
        uint64_t turnsDown{0};
        bool reachable{false};
        bool counted{false}; ///< Whether a pair would have worked at any time in this spell.

        /// Looks now and then, and searches only if the last best arm fails.
        void Look()
        {
            if (down && turnsDown++ % 16 == 0)
            {
                const auto works = [this] { return probe->Assess(bestArm).delivered > 0.1; };
                bestArm = works() ? bestArm : probe->FindBest();
                reachable = works();
            }
        }
    };

    void Add(Ue& ue, const OcoDecision::Layer& layer, const OcoReport& report, double turnMs)
    {
        const bool losing = OcoIsInOutage(layer, report, ue.losing[0]);
        ue.losing <<= 1;
        ue.losing[0] = losing;
        const bool wasDown = std::exchange(ue.down, ue.losing.count() > (ue.down ? 3U : 15U));
        turns++;
        turnsDown += ue.down ? 1 : 0;
        if (ue.down && !wasDown)
        {
            ue.turnsDown = 0;
            ue.reachable = ue.counted = false;
        }
        if (ue.down && ue.reachable)
        {
            spells += std::exchange(ue.counted, true) ? 0 : 1;
            lostMs += turnMs;
        }
    }

    double turns{0};
    double turnsDown{0};
    double spells{0};
    double lostMs{0};
};

double
BestGainDb(const OcoPhy& gnb, const OcoPhy& ue, uint32_t column)
{
    const OcoChannel& channel = gnb.GetOcoChannel();
    const uint32_t blocks = channel.GetCarrier().resourceBlocks;
    const auto array = gnb.GetArray();
    double best = 1e-30;
    for (uint32_t beam = column; beam < array->GetNNarrowBeams(); beam += array->GetBeamColumns())
    {
        for (uint32_t ueBeam = 0; ueBeam < ue.GetArray()->GetNNarrowBeams(); ueBeam++)
        {
            const double* gains = channel.GetGains(gnb, beam, ue, ueBeam);
            best = std::max(best, std::reduce(gains, gains + blocks) / blocks);
        }
    }
    return 10 * std::log10(best);
}

} // namespace

void
OcoRecordOutages(OcoScenario& scenario, const std::vector<Ptr<OcoNetDevice>>& gnbs)
{
    const auto all = std::make_shared<Outages>();
    for (const auto& gnb : gnbs)
    {
        const auto ues = std::make_shared<std::vector<Outages::Ue>>(gnb->GetMac()->GetNPeers());
        for (size_t peer = 0; peer < ues->size(); peer++)
        {
            (*ues)[peer].probe = OcoMakeBeamProbe(
                *DynamicCast<const OcoBeamProblem>(gnb->GetMac()->GetObjective(peer)),
                *gnb);
        }
        const auto look = [ues](const OcoDecision& decision) {
            (*ues)[decision.layers[0].peer].Look();
        };
        gnb->GetMac()->TraceConnectWithoutContext("Decision",
                                                  Callback<void, const OcoDecision&>(look));
        const double slotMs =
            1e3 * gnb->GetPhy()->GetOcoChannel().GetCarrier().GetSlot().GetSeconds();
        const auto add = [all, ues, slotMs](const OcoDecision& decision,
                                            const OcoFeedback& feedback) {
            if (decision.soundings.empty())
            {
                all->Add((*ues)[decision.layers[0].peer],
                         decision.layers[0],
                         feedback[0],
                         slotMs * static_cast<double>(ues->size()));
            }
        };
        gnb->GetMac()->TraceConnectWithoutContext(
            "Outcome",
            Callback<void, const OcoDecision&, const OcoFeedback&>(add));
    }
    scenario.AddMetric("outage", [all] { return all->turnsDown / all->turns; });
    scenario.AddMetric("recovery_ms",
                       [all] { return all->turnsDown > 0 ? all->lostMs / all->spells : 0; });
}

void
OcoRecordBeams(OcoScenario& scenario, const OcoNetDevice& gnb, bool gainMap)
{
    const Ptr<OcoPhy> phy = gnb.GetPhy();
    const Ptr<OcoPhy> ue = gnb.GetPeer(0)->GetPhy();
    const auto beams = std::make_shared<OcoDecision::Sounding>();
    const auto note = [beams](const OcoDecision& decision) {
        if (decision.layers[0].peer == 0)
        {
            *beams = {decision.beam.value(), decision.layers[0].peerBeam.value()};
        }
    };
    gnb.GetMac()->TraceConnectWithoutContext("Decision", Callback<void, const OcoDecision&>(note));
    scenario.AddColumn("base_beam", [beams] { return beams->beam; });
    scenario.AddColumn("user_beam", [beams] { return beams->peerBeam; });
    if (phy->GetOcoChannel().GetHorizon() == Time::Max()) // a ray trace has no positions
    {
        scenario.AddColumn("user_x_m", [ue] { return ue->GetPosition().x; });
        scenario.AddColumn("user_y_m", [ue] { return ue->GetPosition().y; });
    }
    if (gainMap && scenario.settings.channel == "stock")
    {
        throw OcoError("--gainMap needs rays or a trace: reading the stock channel between slots "
                       "would change it");
    }
    for (uint32_t column = 0; gainMap && column < phy->GetArray()->GetBeamColumns(); column++)
    {
        scenario.AddColumn("gain_db_" + std::to_string(column),
                           [phy, ue, column] { return BestGainDb(*phy, *ue, column); });
    }
}

} // namespace ns3
