// SPDX-License-Identifier: GPL-2.0-only

#include "oco-mimo-problem.h"

#include "ns3/oco-compat.h"
#include "ns3/oco-error.h"
#include "ns3/oco-regret-meter.h"
#include "oco-mimo-baselines.h"
#include "support/oco-kernels.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoMimoProblem);

static constexpr std::array<uint32_t, 5> SCHEMES{3, 8, 14, 21, 28};
static constexpr double MOST_NATS_PER_STREAM = 12;

TypeId
OcoMimoProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoMimoProblem")
            .SetParent<OcoProblem>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoMimoProblem>()
            .AddAttribute("SubBands",
                          "Equal parts of the carrier, each with its own covariance",
                          UintegerValue(2),
                          MakeUintegerAccessor(&OcoMimoProblem::m_subBands),
                          MakeUintegerChecker<uint32_t>(1, OCO_MAX_BLOCKS))
            .AddAttribute("Cap",
                          "The most of its power that may go on any one sub-band",
                          DoubleValue(1),
                          MakeDoubleAccessor(&OcoMimoProblem::m_cap),
                          MakeDoubleChecker<double>(1e-6, 1))
            .AddAttribute("CircuitPower",
                          "What it spends beside what it radiates, as a share of its most power; "
                          "if positive, the reward is energy efficiency",
                          DoubleValue(0),
                          MakeDoubleAccessor(&OcoMimoProblem::m_circuitPower),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute(
                "Report",
                "What the receiver sends: a matrix for each sub-band, one rate, or only the ACK",
                EnumValue(MATRIX),
                OcoMakeEnumAccessor(&OcoMimoProblem::m_report),
                MakeEnumChecker(MATRIX, "matrix", RATE, "rate", ACK, "ack"));
    return tid;
}

void
OcoMimoProblem::Fit(const OcoNetDevice& device)
{
    if (device.GetPhy()->IsBase())
    {
        throw OcoError("MIMO needs a terminal's device");
    }
    OcoPhy& base = device.GetMac()->GetPeerPhy(0);
    for (const auto& array : {base.GetArray(), device.GetPhy()->GetArray()})
    {
        if (array->GetNBeams() != array->GetNElements())
        {
            throw OcoError("MIMO needs arrays with one DFT beam for each element, and no others");
        }
    }
    base.EnableMimo(m_subBands);
    m_antennas = device.GetPhy()->GetArray()->GetNBeams();
    const uint32_t streams = m_circuitPower > 0 ? m_antennas : base.GetArray()->GetNBeams();
    m_rates = {0, MOST_NATS_PER_STREAM * streams * m_subBands};

    m_codebook.clear();
    for (uint32_t beams = 1; beams < m_antennas; beams *= 2)
    {
        for (uint32_t first = 0; first < m_antennas; first += std::max(1U, beams / 2))
        {
            m_codebook.push_back({first, beams});
        }
    }
    m_codebook.push_back({0, m_antennas});

    const std::vector<double> caps(m_subBands, m_cap);
    const oco_mimo_problem problem{m_subBands,
                                   m_antennas,
                                   1,
                                   m_cap < 1 ? caps.data() : nullptr,
                                   m_circuitPower};
    m_objective = OcoMake<oco_mimo>(oco_mimo_new, &problem);
}

OcoOwned<oco_domain>
OcoMimoProblem::MakeDomain() const
{
    return m_report == ACK ? OcoMake<oco_domain>(oco_domain_grid, m_codebook.size(), SCHEMES.size())
                           : OcoMake<oco_domain>(oco_mimo_domain, m_objective.get());
}

void
OcoMimoProblem::Spread(const Codeword& codeword, std::vector<double>& covariance) const
{
    const size_t block = size_t{2} * m_antennas * m_antennas;
    covariance.assign(m_subBands * block, 0);
    for (size_t band = 0; band < m_subBands; band++)
    {
        for (size_t i = 0; i < codeword.beams; i++)
        {
            covariance[band * block +
                       2 * ((codeword.firstBeam + i) % m_antennas) * (m_antennas + 1)] =
                std::min(m_cap, 1.0 / m_subBands) / codeword.beams;
        }
    }
}

std::vector<double>
OcoMimoProblem::GetUniform() const
{
    std::vector<double> covariance;
    Spread(m_codebook.back(), covariance);
    return covariance;
}

void
OcoMimoProblem::Apply(OcoDecision& decision) const
{
    if (m_report == ACK)
    {
        Spread(m_codebook[decision.arm / SCHEMES.size()], decision.covariance);
        decision.layers[0].mcs = SCHEMES[decision.arm % SCHEMES.size()];
    }
    else
    {
        decision.covariance.resize(decision.power.size());
        OcoCheck(oco_mimo_covariance(m_objective.get(),
                                     decision.power.data(),
                                     decision.covariance.data()));
    }
    Complete(decision, true);
}

void
OcoMimoProblem::Complete(OcoDecision& decision, bool hears) const
{
    decision.power.assign(m_subBands, 0);
    for (size_t k = 0; k < size_t{m_subBands} * m_antennas; k++)
    {
        decision.power[k / m_antennas] +=
            decision.covariance[2 * (k * m_antennas + k % m_antennas)];
    }
    using M = OcoMeasurement;
    static constexpr std::array FOR_SUM_RATE{M::GRADIENT, M::SUM_RATE, M::NONE};
    static constexpr std::array FOR_EFFICIENCY{M::GRADIENT_AND_RATE, M::RATE, M::RATE};
    const Report report = hears ? m_report : ACK;
    decision.measurement = (m_circuitPower > 0 ? FOR_EFFICIENCY : FOR_SUM_RATE)[report];
    decision.sendsMeasurement = report != ACK;
    decision.range = m_rates;
}

double
OcoMimoProblem::GetReward(const std::vector<double>& covariance, double rate) const
{
    double reward = 0;
    OcoCheck(oco_mimo_reward(m_objective.get(), covariance.data(), rate, &reward));
    return reward / (M_LN2 * m_subBands);
}

double
OcoMimoProblem::GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    return GetReward(decision.covariance,
                     m_circuitPower > 0 ? feedback[0].rate : feedback[0].sumRate);
}

double
OcoMimoProblem::GetOwnReward(const std::vector<double>& channel,
                             const std::vector<double>& covariance) const
{
    double rate = 0;
    OcoCheck(oco_mimo_rate(m_objective.get(), channel.data(), covariance.data(), &rate, nullptr));
    return GetReward(covariance, rate);
}

void
OcoMimoProblem::WaterFill(const std::vector<double>& channel, std::vector<double>& covariance) const
{
    covariance.resize(channel.size());
    OcoCheck(oco_mimo_optimum(m_objective.get(), channel.data(), covariance.data()));
}

std::vector<double>
OcoMimoProblem::FindBestFixed(const std::vector<double>& channels, size_t count) const
{
    std::vector<double> covariance(channels.size() / count);
    OcoCheck(oco_mimo_best_fixed(m_objective.get(), channels.data(), count, covariance.data()));
    return covariance;
}

std::vector<OcoProblem::Part>
OcoMimoProblem::Split(const std::string& spec) const
{
    std::vector<Part> parts = OcoProblem::Split(spec);
    if (m_report == ACK)
    {
        // One bit cannot carry the sum rate, so a bandit hears what its own new block delivered.
        parts[0].reward = [this](const OcoDecision& decision, const OcoFeedback& feedback) {
            const OcoDecision::Layer& layer = decision.layers[0];
            const Codeword& codeword = m_codebook[decision.arm / SCHEMES.size()];
            const double size = codeword.beams * OcoMcs::GetEfficiency(*layer.mcs);
            const double most = m_antennas * OcoMcs::GetEfficiency(SCHEMES.back());
            return layer.repeats ? std::nullopt : std::optional(feedback[0].ack ? size / most : 0);
        };
    }
    return parts;
}

unsigned
OcoMimoProblem::GetFeedback() const
{
    return m_report == MATRIX ? OCO_FEEDBACK_GRADIENT : OCO_FEEDBACK_REWARD;
}

void
OcoMimoProblem::GetGradient(const OcoDecision& decision,
                            const OcoFeedback& feedback,
                            std::vector<double>& gradient) const
{
    gradient = feedback[0].matrices;
    OcoCheck(oco_mimo_gradient(m_objective.get(),
                               decision.covariance.data(),
                               feedback[0].rate,
                               gradient.data()));
    for (double& entry : gradient)
    {
        entry /= M_LN2 * m_subBands;
    }
}

std::vector<std::string>
OcoMimoProblem::GetBaselines() const
{
    return {"uniform", "iwf", "swf", "oracle"};
}

Ptr<OcoController>
OcoMimoProblem::MakeBaseline(const OcoBaselineSpec& spec, const OcoNetDevice& device) const
{
    if (spec.name == "iwf" || spec.name == "swf")
    {
        if (m_report != MATRIX)
        {
            throw OcoError("it needs a report of a matrix");
        }
        const auto period = static_cast<uint32_t>(spec.GetOnlyOption("period", 1, 1, 1e6));
        return OcoMakeWaterFilling(this, device, spec.name == "iwf", period);
    }
    spec.RequireNoOptions();
    return spec.name == "uniform" ? OcoMakeUniform(this) : OcoMakeMimoOracle(this, device);
}

Ptr<OcoRegretMeter>
OcoMimoProblem::MakeMeter(const OcoNetDevice& device) const
{
    return OcoMakeMimoMeter(this, device);
}

} // namespace ns3
