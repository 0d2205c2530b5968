// SPDX-License-Identifier: GPL-2.0-only

#include "oco-power-problem.h"

#include "ns3/oco-compat.h"
#include "ns3/oco-error.h"
#include "ns3/oco-regret-meter.h"
#include "oco-power-oracle.h"
#include "support/oco-kernels.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoPowerProblem);

namespace
{

constexpr OcoRange GAINS_DB{-5, 45};
/// The rate of ns-3's error curves, as a share of Shannon's, is about this at any SINR to 20 dB.
constexpr double TYPICAL_EFFICIENCY = 0.7;

/// Keeps its powers, or with a margin, water-fills for that much more than the minimum rate on the
/// gains last reported.
class Plain : public OcoController
{
  public:
    Plain(Ptr<const OcoPowerProblem> problem,
          double total,
          std::optional<double> margin = std::nullopt)
        : m_problem(problem),
          m_power(problem->GetObjective(false).bands,
                  total / static_cast<double>(problem->GetObjective(false).bands)),
          m_margin(margin)
    {
    }

    void Decide(OcoDecision& decision) override
    {
        decision.power = m_power;
        m_problem->Complete(decision, m_margin.has_value());
    }

    void Learn(const OcoDecision& decision, const OcoFeedback& feedback) override
    {
        if (m_margin)
        {
            oco_power_problem aim = m_problem->GetObjective(true);
            aim.min_rate *= 1 + *m_margin;
            OcoCheck(oco_power_optimum(&aim, feedback[0].gains.data(), m_power.data()));
        }
    }

  private:
    Ptr<const OcoPowerProblem> m_problem;
    std::vector<double> m_power;
    std::optional<double> m_margin;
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
                          "The least rate, in bits for each symbol of the carrier",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&OcoPowerProblem::m_minRate),
                          MakeDoubleChecker<double>(0.001, 20))
            .AddAttribute("Penalty",
                          "What no rate at all costs, where full power costs 1",
                          DoubleValue(2),
                          MakeDoubleAccessor(&OcoPowerProblem::m_penalty),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute(
                "Report",
                "What the receiver sends: each sub-band's gain, the rate, or only the ACK",
                EnumValue(GAINS),
                OcoMakeEnumAccessor(&OcoPowerProblem::m_report),
                MakeEnumChecker(GAINS, "gains", RATE, "rate", ACK, "ack"))
            .AddAttribute("Levels",
                          "With only the ACK: how many powers, each half of the last",
                          UintegerValue(8),
                          MakeUintegerAccessor(&OcoPowerProblem::m_levels),
                          MakeUintegerChecker<uint32_t>(1, 32));
    return tid;
}

void
OcoPowerProblem::Fit(const OcoNetDevice& device)
{
    if (device.GetMac()->GetNPeers() != 1)
    {
        throw OcoError("power control needs a device with exactly one peer");
    }
    m_decoder = device.GetMac()->GetPeerPhy(0).GetDecoder();
    m_symbols =
        OcoCarrier::BLOCK_SYMBOLS * device.GetPhy()->GetOcoChannel().GetCarrier().resourceBlocks;
    const uint32_t tries = device.GetMac()->GetHarq().maxTransmissions;
    m_leastNats = m_decoder.ideal ? 0 : M_LN2 * OcoMcs::GetEfficiency(0) / tries;
    const auto rate = [](const void* self, const double* gains, const double* power) {
        return static_cast<const OcoPowerProblem*>(self)->GetRate(gains, power);
    };
    OcoDecision any;
    any.Reset(0);
    any.power.resize(m_subBands);
    for (const bool hears : {false, true})
    {
        Complete(any, hears);
        m_dataShare = device.GetMac()->GetDataShare(any);
        const double nats = m_minRate * M_LN2 * m_subBands / m_dataShare;
        m_objectives[hears ? 1 : 0] =
            {m_subBands, 1, nats, m_penalty / nats, m_decoder.ideal ? nullptr : +rate, this};
    }
    if (m_report == ACK)
    {
        OcoMcs::ForEfficiency(m_minRate / m_dataShare);
    }
    if (m_report == ACK || !m_decoder.ideal)
    {
        OcoFlow::RequireRoom(GetMinBytes());
    }
}

OcoOwned<oco_domain>
OcoPowerProblem::MakeDomain() const
{
    const size_t shapes = m_subBands >= 4 ? 7 : m_subBands >= 2 ? 3 : 1;
    return m_report == ACK ? OcoMake<oco_domain>(oco_domain_grid, shapes, m_levels)
                           : OcoMake<oco_domain>(oco_domain_budget, m_subBands, 1);
}

void
OcoPowerProblem::Apply(OcoDecision& decision) const
{
    if (m_report == ACK)
    {
        const size_t shape = decision.arm / m_levels;
        const size_t parts = shape >= 3 ? 4 : shape + (shape < 2 ? 1 : 0);
        const size_t first = (shape + 1 - parts) * m_subBands / parts;
        const size_t width = (shape + 2 - parts) * m_subBands / parts - first;
        const double total = std::ldexp(1, -static_cast<int>(decision.arm % m_levels));
        decision.power.assign(m_subBands, 0);
        std::fill_n(&decision.power[first], width, total / static_cast<double>(width));
    }
    Complete(decision, true);
}

void
OcoPowerProblem::Complete(OcoDecision& decision, bool hears) const
{
    decision.measurement = m_report == GAINS ? OcoMeasurement::GAINS : OcoMeasurement::RATE;
    decision.sendsMeasurement = hears && m_report != ACK;
    if (m_report != ACK)
    {
        decision.range =
            m_report == GAINS ? GAINS_DB : OcoRange{0, 2 * GetObjective(true).min_rate};
        return;
    }
    const double efficiency =
        m_minRate / m_dataShare * m_subBands / CountUsed(decision.power.data());
    decision.layers[0].mcs =
        OcoMcs::ForEfficiency(std::min(efficiency, OcoMcs::GetEfficiency(OcoMcs::COUNT - 1)));
    decision.layers[0].bytes = GetMinBytes();
}

uint32_t
OcoPowerProblem::GetMinBytes() const
{
    return static_cast<uint32_t>(m_minRate * m_symbols / 8);
}

double
OcoPowerProblem::CountUsed(const double* power) const
{
    const double strongest = *std::max_element(power, power + m_subBands);
    return static_cast<double>(std::count_if(power, power + m_subBands, [strongest](double share) {
        return OcoDecoder::CarriesData(share, strongest);
    }));
}

double
OcoPowerProblem::GetDelivered(const double* power, double rate) const
{
    return rate >= m_leastNats * m_subBands || rate >= m_leastNats * CountUsed(power) ? rate : 0;
}

double
OcoPowerProblem::GetRate(const double* gains, const double* power) const
{
    return GetDelivered(power, m_decoder.GetRate(gains, power, m_subBands));
}

double
OcoPowerProblem::GetReward(const std::vector<double>& power, double rate, bool hears) const
{
    double reward = 0;
    OcoCheck(oco_power_reward(&GetObjective(hears), power.data(), rate, &reward));
    return reward;
}

double
OcoPowerProblem::GetReward(const std::vector<double>& gains,
                           const std::vector<double>& power,
                           bool hears) const
{
    return GetReward(power, GetRate(gains.data(), power.data()), hears);
}

double
OcoPowerProblem::GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    return GetReward(decision.power,
                     GetDelivered(decision.power.data(), feedback[0].rate),
                     decision.sendsMeasurement);
}

bool
OcoPowerProblem::IsOutage(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    return GetDelivered(decision.power.data(), feedback[0].rate) <
           0.99 * GetObjective(decision.sendsMeasurement).min_rate;
}

double
OcoPowerProblem::GetHeardRate(const OcoDecision& decision, const OcoReport& report) const
{
    return m_report == GAINS
               ? m_decoder.GetRate(report.gains.data(), decision.power.data(), m_subBands)
               : report.rate;
}

/// In [0, 1], as bandits need it. A NACK counts as no rate. A retransmission counts for nothing,
/// since its ACK owes something to earlier slots' powers.
std::optional<double>
OcoPowerProblem::GetAckReward(const OcoDecision& decision, const OcoReport& report) const
{
    if (decision.layers[0].repeats)
    {
        return std::nullopt;
    }
    const double rate = report.ack ? GetObjective(true).min_rate : 0;
    return std::clamp(1 + GetReward(decision.power, rate, true) / (1 + m_penalty), 0.0, 1.0);
}

std::vector<OcoProblem::Part>
OcoPowerProblem::Split(const std::string& spec) const
{
    std::vector<Part> parts =
        OcoProblem::Split(OcoTell(spec,
                                  {{"min_rate", GetObjective(true).min_rate},
                                   {"penalty", GetObjective(true).penalty},
                                   {"outage_cost", m_penalty},
                                   {"efficiency", m_decoder.ideal ? 1 : TYPICAL_EFFICIENCY}}));
    // A learner that is told the objective hears the rate itself.
    parts[0].reward = [this, told = OcoTakesOption(spec, "min_rate")](
                          const OcoDecision& decision,
                          const OcoFeedback& feedback) -> std::optional<double> {
        if (m_report == ACK)
        {
            return GetAckReward(decision, feedback[0]);
        }
        const double rate = GetHeardRate(decision, feedback[0]);
        return told ? rate : GetReward(decision.power, rate, true);
    };
    return parts;
}

unsigned
OcoPowerProblem::GetFeedback() const
{
    return OCO_FEEDBACK_REWARD | (m_report == GAINS ? OCO_FEEDBACK_GRADIENT : 0) |
           (m_report != RATE ? OCO_FEEDBACK_REPORT : 0);
}

void
OcoPowerProblem::GetGradient(const OcoDecision& decision,
                             const OcoFeedback& feedback,
                             std::vector<double>& gradient) const
{
    gradient.resize(m_subBands);
    oco_power_problem measured = GetObjective(true);
    const auto rate = [](const void* self, const double* gains, const double* power) {
        const auto& problem = *static_cast<const OcoPowerProblem*>(self);
        return problem.m_decoder.GetRate(gains, power, problem.m_subBands);
    };
    measured.rate = m_decoder.ideal ? nullptr : +rate;
    OcoCheck(oco_power_gradient(&measured,
                                feedback[0].gains.data(),
                                decision.power.data(),
                                gradient.data()));
}

void
OcoPowerProblem::GetReport(const OcoDecision& decision,
                           const OcoFeedback& feedback,
                           std::vector<double>& report) const
{
    report = feedback[0].gains;
    report.push_back(m_report == ACK ? OcoAckEvidence(decision.layers[0], feedback[0])
                                     : GetHeardRate(decision, feedback[0]));
}

std::vector<std::string>
OcoPowerProblem::GetBaselines() const
{
    return {"equal", "full", "water-fill", "oracle"};
}

Ptr<OcoController>
OcoPowerProblem::MakeBaseline(const OcoBaselineSpec& spec, const OcoNetDevice& device) const
{
    if (spec.name == "equal")
    {
        return CreateObject<Plain>(this, spec.GetOnlyOption("power", 0.1, 0, 1));
    }
    if (spec.name == "water-fill")
    {
        if (m_report != GAINS)
        {
            throw OcoError("it needs a report of each sub-band's gain");
        }
        return CreateObject<Plain>(this, 1, spec.GetOnlyOption("margin", 0.1, 0, 100));
    }
    spec.RequireNoOptions();
    return spec.name == "full" ? Ptr<OcoController>(CreateObject<Plain>(this, 1))
                               : OcoMakePowerOracle(this, device);
}

Ptr<OcoRegretMeter>
OcoPowerProblem::MakeMeter(const OcoNetDevice& device) const
{
    return OcoMakePowerMeter(this, device);
}

} // namespace ns3
