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
    struct User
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

    void Add(User& user, const OcoDecision::Layer& layer, const OcoReport& report, double turnMs)
    {
        const bool losing = OcoIsInOutage(layer, report, user.losing[0]);
        user.losing <<= 1;
        user.losing[0] = losing;
        const bool wasDown = std::exchange(user.down, user.losing.count() > (user.down ? 3U : 15U));
        turns++;
        turnsDown += user.down ? 1 : 0;
        if (user.down && !wasDown)
        {
            user.turnsDown = 0;
            user.reachable = user.counted = false;
        }
        if (user.down && user.reachable)
        {
            spells += std::exchange(user.counted, true) ? 0 : 1;
            lostMs += turnMs;
        }
    }

    double turns{0};
    double turnsDown{0};
    double spells{0};
    double lostMs{0};
};

double
BestGainDb(const OcoPhy& base, const OcoPhy& user, uint32_t column)
{
    const OcoChannel& channel = base.GetOcoChannel();
    const uint32_t blocks = channel.GetCarrier().resourceBlocks;
    const auto array = base.GetArray();
    double best = 1e-30;
    for (uint32_t beam = column; beam < array->GetNNarrowBeams(); beam += array->GetBeamColumns())
    {
        for (uint32_t userBeam = 0; userBeam < user.GetArray()->GetNNarrowBeams(); userBeam++)
        {
            const double* gains = channel.GetGains(base, beam, user, userBeam);
            best = std::max(best, std::reduce(gains, gains + blocks) / blocks);
        }
    }
    return 10 * std::log10(best);
}

} // namespace

void
OcoRecordOutages(OcoScenario& scenario, const std::vector<Ptr<OcoNetDevice>>& bases)
{
    const auto all = std::make_shared<Outages>();
    for (const auto& base : bases)
    {
        const auto users =
            std::make_shared<std::vector<Outages::User>>(base->GetMac()->GetNPeers());
        for (size_t peer = 0; peer < users->size(); peer++)
        {
            (*users)[peer].probe = OcoMakeBeamProbe(
                *DynamicCast<const OcoBeamProblem>(base->GetMac()->GetObjective(peer)),
                *base);
        }
        const auto look = [users](const OcoDecision& decision) {
            (*users)[decision.layers[0].peer].Look();
        };
        base->GetMac()->TraceConnectWithoutContext("Decision",
                                                   Callback<void, const OcoDecision&>(look));
        const double slotMs =
            1e3 * base->GetPhy()->GetOcoChannel().GetCarrier().GetSlot().GetSeconds();
        const auto add = [all, users, slotMs](const OcoDecision& decision,
                                              const OcoFeedback& feedback) {
            if (decision.soundings.empty())
            {
                all->Add((*users)[decision.layers[0].peer],
                         decision.layers[0],
                         feedback[0],
                         slotMs * static_cast<double>(users->size()));
            }
        };
        base->GetMac()->TraceConnectWithoutContext(
            "Outcome",
            Callback<void, const OcoDecision&, const OcoFeedback&>(add));
    }
    scenario.AddMetric("outage", [all] { return all->turnsDown / all->turns; });
    scenario.AddMetric("recovery_ms",
                       [all] { return all->turnsDown > 0 ? all->lostMs / all->spells : 0; });
}

void
OcoRecordBeams(OcoScenario& scenario, const OcoNetDevice& base, bool gainMap)
{
    const Ptr<OcoPhy> phy = base.GetPhy();
    const Ptr<OcoPhy> user = base.GetPeer(0)->GetPhy();
    const auto beams = std::make_shared<OcoDecision::Sounding>();
    const auto note = [beams](const OcoDecision& decision) {
        if (decision.layers[0].peer == 0)
        {
            *beams = {decision.beam.value(), decision.layers[0].peerBeam.value()};
        }
    };
    base.GetMac()->TraceConnectWithoutContext("Decision", Callback<void, const OcoDecision&>(note));
    scenario.AddColumn("base_beam", [beams] { return beams->beam; });
    scenario.AddColumn("user_beam", [beams] { return beams->peerBeam; });
    if (phy->GetOcoChannel().GetHorizon() == Time::Max()) // a ray trace has no positions
    {
        scenario.AddColumn("user_x_m", [user] { return user->GetPosition().x; });
        scenario.AddColumn("user_y_m", [user] { return user->GetPosition().y; });
    }
    if (gainMap && scenario.settings.channel == "stock")
    {
        throw OcoError("--gainMap needs rays or a trace: reading the stock channel between slots "
                       "would change it");
    }
    for (uint32_t column = 0; gainMap && column < phy->GetArray()->GetBeamColumns(); column++)
    {
        scenario.AddColumn("gain_db_" + std::to_string(column),
                           [phy, user, column] { return BestGainDb(*phy, *user, column); });
    }
}

} // namespace ns3
