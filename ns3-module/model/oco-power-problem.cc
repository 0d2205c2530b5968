// SPDX-License-Identifier: GPL-2.0-only

#include "oco-power-problem.h"

#include "oco-error.h"
#include "oco-net-device.h"
#include "oco-regret-meter.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoPowerProblem);

namespace
{

/// Reads this slot's gains, with the interference now on the air.
class Probe
{
  public:
    Probe(const oco_power_problem& objective, const OcoNetDevice& device)
        : m_objective(objective),
          m_sender(*device.GetPhy()),
          m_receiver(device.GetMac()->GetPeerPhy(0)),
          m_gains(objective.bands),
          m_best(objective.bands)
    {
    }

    void Sense()
    {
        m_receiver.Sense(m_sender, m_sender.GetBeam(), m_receiver.GetBeam(), m_sinr);
        OcoPhy::GetSubBandGains(m_sender, m_sinr, m_gains.size(), m_gains.data());
        OcoCheck(oco_power_optimum(&m_objective, m_gains.data(), m_best.data()));
    }

    const std::vector<double>& GetGains() const
    {
        return m_gains;
    }

    const std::vector<double>& GetBest() const
    {
        return m_best;
    }

  private:
    oco_power_problem m_objective;
    const OcoPhy& m_sender;
    const OcoPhy& m_receiver;
    std::vector<double> m_sinr;
    std::vector<double> m_gains;
    std::vector<double> m_best;
};

/// Clairvoyant water-filling. Oracles answer each other until none wants to change, so each meets
/// the interference that it planned for.
class Oracle : public OcoController
{
  public:
    Oracle(Ptr<const OcoProblem> problem, Probe probe)
        : m_problem(problem),
          m_probe(std::move(probe))
    {
    }

    void Decide(OcoDecision& decision) override
    {
        decision.power = m_probe.GetBest();
        m_problem->Apply(decision);
    }

    bool Revise(OcoDecision& decision) override
    {
        m_probe.Sense();
        const std::vector<double>& best = m_probe.GetBest();
        double change = 0;
        double spent = 0;
        for (size_t band = 0; band < best.size(); band++)
        {
            change += std::abs(best[band] - decision.power[band]);
            spent += best[band];
        }
        if (change <= 1e-4 * spent)
        {
            return false;
        }
        decision.power = best;
        return true;
    }

  private:
    Ptr<const OcoProblem> m_problem;
    Probe m_probe;
};

/// Dynamic regret is exact. Static regret is that, less what the best fixed powers lose to each
/// round's best, which is estimated on a bounded sample of rounds.
class Meter : public OcoRegretMeter
{
  public:
    Meter(const oco_power_problem& objective, Probe probe)
        : m_objective(objective),
          m_probe(std::move(probe))
    {
    }

    void Measure(const OcoDecision& decision) override
    {
        m_probe.Sense();
        const double* gains = m_probe.GetGains().data();
        const double best = GetReward(gains, m_probe.GetBest().data());
        m_dynamic += best - GetReward(gains, decision.power.data());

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
        std::vector<double> fixed(m_objective.bands);
        if (!m_samples.empty())
        {
            OcoCheck(
                oco_power_best_fixed(&m_objective, gains.data(), m_samples.size(), fixed.data()));
        }
        std::vector<oco_regret> curve;
        double lost = 0;
        auto sample = m_samples.begin();
        for (const double dynamic : m_marks)
        {
            for (; sample != m_samples.end() && sample->mark == curve.size(); ++sample)
            {
                lost += static_cast<double>(m_stride) *
                        (sample->best - GetReward(sample->gains.data(), fixed.data()));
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

    double GetReward(const double* gains, const double* power) const
    {
        double rate = 0;
        double reward = 0;
        OcoCheck(oco_power_rate(gains, power, m_objective.bands, &rate));
        OcoCheck(oco_power_reward(&m_objective, power, rate, &reward));
        return reward;
    }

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

    oco_power_problem m_objective;
    Probe m_probe;
    double m_dynamic{0};
    std::vector<double> m_marks;
    uint64_t m_rounds{0};
    uint64_t m_stride{1};
    uint64_t m_picked{0};
    std::vector<Sample> m_samples;
};

} // namespace

TypeId
OcoPowerProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoPowerProblem")
            .SetParent<OcoProblem>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoPowerProblem>()
            .AddAttribute("SubBands",
                          "Equal parts of the carrier, each with its own power",
                          UintegerValue(8),
                          MakeUintegerAccessor(&OcoPowerProblem::m_subBands),
                          MakeUintegerChecker<uint32_t>(1, OCO_MAX_BLOCKS))
            .AddAttribute("MinRate",
                          "The least rate, in bit/s/Hz of the whole carrier",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&OcoPowerProblem::m_minRate),
                          MakeDoubleChecker<double>(0.001, 20))
            .AddAttribute("Penalty",
                          "What no rate at all costs, where full power costs 1",
                          DoubleValue(2),
                          MakeDoubleAccessor(&OcoPowerProblem::m_penalty),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute(
                "ReportGains",
                "The receiver reports each sub-band, which gives a gradient; else one rate",
                BooleanValue(true),
                MakeBooleanAccessor(&OcoPowerProblem::m_reportGains),
                MakeBooleanChecker());
    return tid;
}

void
OcoPowerProblem::Fit(const OcoNetDevice& device)
{
    if (device.GetMac()->GetNPeers() != 1)
    {
        throw OcoError("power control needs a device with exactly one peer");
    }
    const double nats = m_minRate * M_LN2 * m_subBands;
    m_objective = {m_subBands, 1, nats, m_penalty / nats};
}

OcoOwned<oco_domain>
OcoPowerProblem::MakeDomain() const
{
    oco_domain* domain = nullptr;
    OcoCheck(oco_domain_budget(m_objective.bands, m_objective.budget, &domain));
    return OcoOwned<oco_domain>(domain);
}

void
OcoPowerProblem::Apply(OcoDecision& decision) const
{
    decision.measurement = m_reportGains ? OcoMeasurement::GAINS : OcoMeasurement::RATE;
}

double
OcoPowerProblem::GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    double reward = 0;
    OcoCheck(oco_power_reward(&m_objective, decision.power.data(), feedback[0].rate, &reward));
    return reward;
}

bool
OcoPowerProblem::IsOutage(const OcoFeedback& feedback) const
{
    return feedback[0].rate < 0.999 * m_objective.min_rate;
}

unsigned
OcoPowerProblem::GetFeedback() const
{
    return OCO_FEEDBACK_REWARD | (m_reportGains ? OCO_FEEDBACK_GRADIENT : 0);
}

void
OcoPowerProblem::GetGradient(const OcoDecision& decision,
                             const OcoFeedback& feedback,
                             std::vector<double>& gradient) const
{
    m_gains.assign(feedback[0].gains.begin(), feedback[0].gains.end());
    gradient.resize(m_gains.size());
    OcoCheck(
        oco_power_gradient(&m_objective, m_gains.data(), decision.power.data(), gradient.data()));
}

Ptr<OcoController>
OcoPowerProblem::MakeBaseline(const OcoBaselineSpec& spec, const OcoNetDevice& device) const
{
    spec.RequireNoOptions();
    return CreateObject<Oracle>(this, Probe(m_objective, device));
}

Ptr<OcoRegretMeter>
OcoPowerProblem::MakeMeter(const OcoNetDevice& device) const
{
    return CreateObject<Meter>(m_objective, Probe(m_objective, device));
}

} // namespace ns3
