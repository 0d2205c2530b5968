// SPDX-License-Identifier: GPL-2.0-only

#include "oco-power-probe.h"

#include "oco-point-meter.h"

namespace ns3
{

namespace
{

class PowerOracle : public OcoController
{
  public:
    PowerOracle(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
        : m_problem(problem),
          m_probe(problem, device)
    {
    }

    void Decide(OcoDecision& decision) override
    {
        decision.power = m_probe.GetBest();
        m_problem->Complete(decision);
    }

    bool Revise(OcoDecision& decision) override
    {
        m_probe.Sense();
        const double best = m_problem->GetReward(m_probe.GetGains(), m_probe.GetBest());
        const bool gains =
            best - m_problem->GetReward(m_probe.GetGains(), decision.power) > -SETTLED * best;
        if (gains)
        {
            Decide(decision);
        }
        return gains;
    }

  private:
    static constexpr double SETTLED = 0.002; ///< Of the loss.

    Ptr<const OcoPowerProblem> m_problem;
    OcoPowerProbe m_probe;
};

class PowerMeter : public OcoPointMeter
{
  public:
    PowerMeter(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
        : OcoPointMeter(2048),
          m_problem(problem),
          m_probe(problem, device)
    {
    }

    void Measure(const OcoDecision& decision) override
    {
        if (const uint32_t rounds = Pick(m_problem->GetMeterStride()))
        {
            m_probe.Sense();
            Add(rounds, m_probe.GetGains(), decision.power, m_probe.GetBest());
        }
    }

  private:
    double GetReward(const Numbers& gains, const Numbers& power) const override
    {
        return m_problem->GetReward(gains, power);
    }

    Numbers FindBestFixed(const Numbers& gains, size_t count) const override
    {
        Numbers power(m_problem->GetObjective().bands);
        OcoCheck(
            oco_power_best_fixed(&m_problem->GetObjective(), gains.data(), count, power.data()));
        return power;
    }

    Ptr<const OcoPowerProblem> m_problem;
    OcoPowerProbe m_probe;
};

} // namespace

Ptr<OcoController>
OcoMakePowerOracle(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
{
    return CreateObject<PowerOracle>(problem, device);
}

Ptr<OcoRegretMeter>
OcoMakePowerMeter(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
{
    return CreateObject<PowerMeter>(problem, device);
}

} // namespace ns3
