// SPDX-License-Identifier: GPL-2.0-only

#include "oco-mimo-problem.h"

#include "ns3/oco-compat.h"
#include "ns3/oco-net-device.h"
#include "support/oco-kernels.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoMimoProblem);

static constexpr std::array<uint32_t, 5> MCS_CHOICES{3, 8, 14, 21, 28};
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
                          "The number of equal sub-bands, each with its own covariance matrix",
                          UintegerValue(2),
                          MakeUintegerAccessor(&OcoMimoProblem::m_subBands),
                          MakeUintegerChecker<uint32_t>(1, OCO_MAX_BLOCKS))
            .AddAttribute(
                "Cap",
                "The largest fraction of the UE's maximum power that it may put on one sub-band",
                DoubleValue(1),
                MakeDoubleAccessor(&OcoMimoProblem::m_cap),
                MakeDoubleChecker<double>(1e-6, 1))
            .AddAttribute(
                "CircuitPower",
                "The power that the UE consumes in addition to what it radiates, as a fraction of "
                "its maximum power; if positive, the reward is energy efficiency",
                DoubleValue(0),
                MakeDoubleAccessor(&OcoMimoProblem::m_circuitPower),
                MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("Report",
                          "The feedback type: a matrix for each sub-band, one measured rate, or "
                          "the ACK alone",
                          EnumValue(MATRIX),
                          OcoMakeEnumAccessor(&OcoMimoProblem::m_report),
                          MakeEnumChecker(MATRIX, "matrix", RATE, "rate", ACK, "ack"));
    return tid;
}

void
OcoMimoProblem::Fit(const OcoNetDevice& device)
{
    if (device.GetPhy()->IsGnb())
    {
        throw OcoError("MIMO needs a UE's device");
    }
    OcoPhy& gnb = device.GetMac()->GetPeerPhy(0);
    for (const auto& array : {gnb.GetArray(), device.GetPhy()->GetArray()})
    {
        if (array->GetNBeams() != array->GetNElements())
        {
            throw OcoError("MIMO needs arrays with one DFT beam for each element, and no others");
        }
    }
    gnb.EnableMimo(m_subBands);
    m_errorModel = &gnb.GetErrorModel();
    m_antennas = device.GetPhy()->GetArray()->GetNBeams();
    const uint32_t streams = m_circuitPower > 0 ? m_antennas : gnb.GetArray()->GetNBeams();
    m_rateRange = {0, MOST_NATS_PER_STREAM * streams * m_subBands};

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
    return m_report == ACK
               ? OcoMake<oco_domain>(oco_domain_grid, m_codebook.size(), MCS_CHOICES.size())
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

uint32_t
OcoMimoProblem::GetMcs(size_t column) const
{
    return std::min(MCS_CHOICES[column], m_errorModel->GetFastestMcs());
}

void
OcoMimoProblem::Apply(OcoDecision& decision) const
{
    Spread(m_codebook[decision.arm / MCS_CHOICES.size()], decision.covariance);
    decision.layers[0].mcs = GetMcs(decision.arm % MCS_CHOICES.size());
    Complete(decision, true);
}

void
OcoMimoProblem::ApplyPoint(const std::vector<double>& point, OcoDecision& decision) const
{
    decision.covariance.resize(point.size());
    OcoCheck(oco_mimo_covariance(m_objective.get(), point.data(), decision.covariance.data()));
    Complete(decision, true);
}

void
OcoMimoProblem::Complete(OcoDecision& decision, bool usesCsi) const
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
    const Report report = usesCsi ? m_report : ACK;
    decision.measurement = (m_circuitPower > 0 ? FOR_EFFICIENCY : FOR_SUM_RATE)[report];
    decision.sendsMeasurement = report != ACK;
    decision.range = m_rateRange;
}

double
OcoMimoProblem::GetReward(const double* covariance, double rate) const
{
    double reward = 0;
    OcoCheck(oco_mimo_reward(m_objective.get(), covariance, rate, &reward));
    return reward / (M_LN2 * m_subBands);
}

double
OcoMimoProblem::GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    return GetReward(decision.covariance.data(),
                     m_circuitPower > 0 ? feedback[0].rate : feedback[0].sumRate);
}

double
OcoMimoProblem::GetOwnReward(const double* channel, const double* covariance) const
{
    double rate = 0;
    OcoCheck(oco_mimo_rate(m_objective.get(), channel, covariance, &rate, nullptr));
    return GetReward(covariance, rate);
}

OcoTask
OcoMimoProblem::GetTask() const
{
    return {.feedback = m_report == MATRIX ? OCO_FEEDBACK_GRADIENT : OCO_FEEDBACK_REWARD};
}

/// One bit cannot carry the sum rate, so a bandit gets what its own new transport block delivered.
std::optional<double>
OcoMimoProblem::GetHeardReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    if (m_report != ACK)
    {
        return GetReward(decision, feedback);
    }
    const Codeword& codeword = m_codebook[decision.arm / MCS_CHOICES.size()];
    const double size =
        codeword.beams * m_errorModel->GetEfficiency(GetMcs(decision.arm % MCS_CHOICES.size()));
    const double most = m_antennas * m_errorModel->GetEfficiency(GetMcs(MCS_CHOICES.size() - 1));
    return decision.layers[0].repeats ? std::nullopt
                                      : std::optional(feedback[0].ack ? size / most : 0);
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

} // namespace ns3
