// SPDX-License-Identifier: GPL-2.0-only

#include "oco-power-probe.h"

#include "oco-regret-meter.h"

namespace ns3
{

namespace
{

class Oracle : public OcoController
{
  public:
    Oracle(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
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

/// Dynamic regret is exact. Static regret is that, less what the best fixed powers lose to each
/// round's best, which is estimated on a bounded sample of rounds.
class Meter : public OcoRegretMeter
{
  public:
    Meter(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
        : m_problem(problem),
          m_probe(problem, device)
    {
    }

    void Measure(const OcoDecision& decision) override
    {
        m_probe.Sense();
        const double earned = m_problem->GetReward(m_probe.GetGains(), decision.power);
        // On a real receiver's rate, other powers can beat water-filling by a little.
        const double best =
            std::max(earned, m_problem->GetReward(m_probe.GetGains(), m_probe.GetBest()));
        m_dynamic += best - earned;

        if (m_rounds % m_stride == 0)
        {
            if (m_samples.size() == MAX_SAMPLES)
            {
                Thin();
            }
            m_picked = m_rounds +
                       static_cast<uint64_t>(m_random->GetValue(0, static_cast<double>(m_stride)));
        }
        if (m_rounds++ == m_picked)
        {
            m_samples.push_back({m_probe.GetGains(), best, m_marks.size()});
        }
    }

    void Mark() override
    {
        m_marks.push_back(m_dynamic);
    }

    /// Each point is against the powers that are best over the whole run.
    std::vector<oco_regret> GetCurve() const override
    {
        std::vector<double> gains;
        for (const Sample& sample : m_samples)
        {
            gains.insert(gains.end(), sample.gains.begin(), sample.gains.end());
        }
        std::vector<double> fixed(m_problem->GetObjective().bands);
        if (!m_samples.empty())
        {
            OcoCheck(oco_power_best_fixed(&m_problem->GetObjective(),
                                          gains.data(),
                                          m_samples.size(),
                                          fixed.data()));
        }
        std::vector<oco_regret> curve;
        double lost = 0;
        auto sample = m_samples.begin();
        for (const double dynamic : m_marks)
        {
            for (; sample != m_samples.end() && sample->mark == curve.size(); ++sample)
            {
                lost += static_cast<double>(m_stride) *
                        (sample->best - m_problem->GetReward(sample->gains, fixed));
            }
            curve.push_back({dynamic - lost, dynamic, 0});
        }
        return curve;
    }

  private:
    static constexpr size_t MAX_SAMPLES = 2048;

    struct Sample
    {
        std::vector<double> gains;
        double best;
        size_t mark; ///< The first that covers it.
    };

    /// Keeps one of each two, at random, so every round is in the sample with chance 1 / stride.
    void Thin()
    {
        for (size_t i = 0; i < MAX_SAMPLES / 2; i++)
        {
            std::swap(m_samples[i], m_samples[2 * i + m_random->GetInteger(0, 1)]);
        }
        m_samples.resize(MAX_SAMPLES / 2);
        m_stride *= 2;
    }

    Ptr<const OcoPowerProblem> m_problem;
    OcoPowerProbe m_probe;
    double m_dynamic{0};
    std::vector<double> m_marks;
    uint64_t m_rounds{0};
    uint64_t m_stride{1};
    uint64_t m_picked{0};
    std::vector<Sample> m_samples;
};

} // namespace

Ptr<OcoController>
OcoMakePowerOracle(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
{
    return CreateObject<Oracle>(problem, device);
}

Ptr<OcoRegretMeter>
OcoMakePowerMeter(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
{
    return CreateObject<Meter>(problem, device);
}

} // namespace ns3
