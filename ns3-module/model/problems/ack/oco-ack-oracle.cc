// SPDX-License-Identifier: GPL-2.0-only

#include "oco-ack-oracle.h"

#include "problems/oco-rivals.h"

#include <algorithm>

namespace ns3
{

namespace
{

class AckOracle : public OcoController
{
  public:
    AckOracle(std::unique_ptr<OcoAckProbe> probe, const OcoNetDevice& device)
        : m_mac(*device.GetMac()),
          m_probe(std::move(probe))
    {
    }

    void Decide(OcoDecision& decision) override
    {
        m_probe->SetTurn(decision.turn);
        decision = FindBest();
    }

    bool Revise(OcoDecision& decision) override
    {
        if (!OcoFindRivals(m_mac, m_team))
        {
            return false;
        }
        m_interfered = m_interfered || !m_team.empty();
        const uint32_t turn = decision.turn;
        m_kept = decision;
        const Total start = Sum(decision);
        double most = start.reward + SETTLED;
        bool changed = false;
        const auto tryOut = [&](const OcoDecision& candidate) {
            if (!HaveSamePeers(candidate, m_kept))
            {
                return;
            }
            decision = candidate;
            decision.turn = turn;
            m_mac.Prepare();
            if (const double reward = Sum(decision).reward; reward > most)
            {
                most = reward;
                m_kept = decision;
                changed = true;
            }
        };
        tryOut(FindBest());
        // A worse arm of its own can raise the sum only by interfering less with another.
        const size_t arms = m_probe->GetNArms();
        const bool affordable = arms * m_team.size() * m_team.size() <= MAX_WORK;
        for (size_t arm = 0; start.othersSuffer && affordable && arm < arms; arm++)
        {
            tryOut(m_probe->GetArm(arm));
        }
        decision = m_kept;
        m_mac.Prepare();
        return changed;
    }

    std::string GetCaveat() const override
    {
        return m_interfered
                   ? "With several transmitters, oracle is a search and not a bound: each changes "
                     "its decision in turn, for as long as the sum of their rewards rises."
                   : "";
    }

  private:
    static constexpr double SETTLED = 1e-6;
    static constexpr size_t MAX_WORK = 1024; ///< Links sensed to assess every arm once.

    struct Total
    {
        double reward;
        bool othersSuffer;
    };

    static bool HaveSamePeers(const OcoDecision& a, const OcoDecision& b)
    {
        return std::equal(a.layers.begin(),
                          a.layers.end(),
                          b.layers.begin(),
                          b.layers.end(),
                          [](const auto& x, const auto& y) { return x.peer == y.peer; });
    }

    const OcoDecision& FindBest()
    {
        const size_t arm = m_probe->FindBest();
        const OcoDecision* better = m_probe->FindBetter(arm);
        return better ? *better : m_probe->GetArm(arm);
    }

    Total Sum(const OcoDecision& decision)
    {
        Total total{m_probe->Assess(decision).reward, false};
        for (AckOracle* other : m_team)
        {
            const auto prospect = other->m_probe->Assess(*other->m_mac.GetDecision());
            total.reward += prospect.reward;
            total.othersSuffer = total.othersSuffer || prospect.firstSuccess < OcoAckProbe::SURE;
        }
        return total;
    }

    OcoMac& m_mac;
    std::unique_ptr<OcoAckProbe> m_probe;
    std::vector<AckOracle*> m_team; ///< The other oracles that send in this slot.
    bool m_interfered{false};
    OcoDecision m_kept;
};

class AckMeter : public OcoRegretMeter
{
  public:
    AckMeter(std::unique_ptr<OcoAckProbe> probe, const OcoAckProblem& problem)
        : m_probe(std::move(probe)),
          m_meter(OcoMake<oco_meter>(oco_meter_new, problem.MakeDomain().get())),
          m_stride(problem.GetMeterStride())
    {
    }

    void Measure(const OcoDecision& decision) override
    {
        const uint32_t rounds = Pick(m_stride);
        if (rounds == 0)
        {
            return;
        }
        const double earned = m_probe->Assess(decision).reward;
        m_probe->SetTurn(decision.turn);
        m_probe->AssessAll(m_rewards);
        const auto bestArm = std::max_element(m_rewards.begin(), m_rewards.end());
        const OcoDecision* better = m_probe->FindBetter(bestArm - m_rewards.begin());
        const double most = better ? m_probe->Assess(*better).reward : *bestArm;
        m_dynamic += rounds * std::max(0.0, most - earned);
        for (double& reward : m_rewards)
        {
            reward *= rounds;
        }
        OcoCheck(oco_meter_add(m_meter.get(), m_rewards.data(), m_rewards.size(), rounds * earned));
    }

    void Mark() override
    {
        OcoCheck(oco_meter_read(m_meter.get(), &m_curve.emplace_back()));
        m_curve.back().dynamic = m_dynamic;
    }

    std::vector<oco_regret> GetCurve() const override
    {
        return m_curve;
    }

  private:
    std::unique_ptr<OcoAckProbe> m_probe;
    OcoOwned<oco_meter> m_meter; ///< It knows only the arms.
    double m_dynamic{0};
    uint32_t m_stride;
    std::vector<double> m_rewards;
    std::vector<oco_regret> m_curve;
};

const bool g_addedAckOracle =
    OcoAddAckOracle<OcoAckProblem>([](const auto& problem, const auto& device) {
        return std::make_unique<OcoAckProbe>(problem, device);
    });

} // namespace

Ptr<OcoController>
OcoMakeAckOracle(std::unique_ptr<OcoAckProbe> probe, const OcoNetDevice& device)
{
    return CreateObject<AckOracle>(std::move(probe), device);
}

Ptr<OcoRegretMeter>
OcoMakeAckMeter(std::unique_ptr<OcoAckProbe> probe, const OcoAckProblem& problem)
{
    return CreateObject<AckMeter>(std::move(probe), problem);
}

} // namespace ns3
