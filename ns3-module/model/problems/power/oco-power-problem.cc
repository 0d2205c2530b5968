// SPDX-License-Identifier: GPL-2.0-only

#include "oco-power-problem.h"

#include "mac/oco-flow.h"
#include "ns3/oco-compat.h"
#include "ns3/oco-net-device.h"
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
/// The rate of ns-3's error curves, as a fraction of Shannon's, is about this at any SINR to 20 dB.
constexpr double TYPICAL_EFFICIENCY = 0.7;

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
                          "The number of equal sub-bands, each with its own transmit power",
                          UintegerValue(8),
                          MakeUintegerAccessor(&OcoPowerProblem::m_subBands),
                          MakeUintegerChecker<uint32_t>(1, OCO_MAX_BLOCKS))
            .AddAttribute(
                "MinRate",
                "The minimum rate, in bits per resource element, averaged over the whole carrier",
                DoubleValue(0.5),
                MakeDoubleAccessor(&OcoPowerProblem::m_minRate),
                MakeDoubleChecker<double>(0.001, 20))
            .AddAttribute("Penalty",
                          "The cost of missing the whole minimum rate, on a scale where "
                          "transmitting at full power costs 1",
                          DoubleValue(2),
                          MakeDoubleAccessor(&OcoPowerProblem::m_penalty),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("Report",
                          "The feedback type: each sub-band's SINR at full power, one measured "
                          "rate, or the ACK alone",
                          EnumValue(GAINS),
                          OcoMakeEnumAccessor(&OcoPowerProblem::m_report),
                          MakeEnumChecker(GAINS, "gains", RATE, "rate", ACK, "ack"))
            .AddAttribute("Levels",
                          "With the ACK alone as feedback, the number of power levels, 3 dB apart",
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
    m_errorModel = &device.GetMac()->GetPeerPhy(0).GetErrorModel();
    m_resourceElements =
        OcoCarrier::DATA_RES_PER_RB * device.GetPhy()->GetOcoChannel().GetCarrier().resourceBlocks;
    const uint32_t transmissions = device.GetMac()->GetHarq().maxTransmissions;
    m_leastNats =
        m_errorModel->IsShannon() ? 0 : M_LN2 * m_errorModel->GetEfficiency(0) / transmissions;
    const auto rate = [](const void* self, const double* gains, const double* power) {
        return static_cast<const OcoPowerProblem*>(self)->GetRate(gains, power);
    };
    OcoDecision any;
    any.Reset(0);
    any.power.resize(m_subBands);
    for (const bool usesCsi : {false, true})
    {
        Complete(any, usesCsi);
        m_dataShare = device.GetMac()->GetDataShare(any);
        const double nats = m_minRate * M_LN2 * m_subBands / m_dataShare;
        m_objectives[usesCsi ? 1 : 0] = {m_subBands,
                                         1,
                                         nats,
                                         m_penalty / nats,
                                         m_errorModel->IsShannon() ? nullptr : +rate,
                                         this};
    }
    if (m_report == ACK)
    {
        m_errorModel->FindMcs(m_minRate / m_dataShare);
    }
    if (m_report == ACK || !m_errorModel->IsShannon())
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
OcoPowerProblem::Complete(OcoDecision& decision, bool usesCsi) const
{
    decision.measurement = m_report == GAINS ? OcoMeasurement::GAINS : OcoMeasurement::RATE;
    decision.sendsMeasurement = usesCsi && m_report != ACK;
    if (m_report != ACK)
    {
        decision.range =
            m_report == GAINS ? GAINS_DB : OcoRange{0, 2 * GetObjective(true).min_rate};
        return;
    }
    const double efficiency =
        m_minRate / m_dataShare * m_subBands / CountUsed(decision.power.data());
    decision.layers[0].mcs = m_errorModel->FindMcs(
        std::min(efficiency, m_errorModel->GetEfficiency(m_errorModel->GetFastestMcs())));
    decision.layers[0].bytes = GetMinBytes();
}

uint32_t
OcoPowerProblem::GetMinBytes() const
{
    return static_cast<uint32_t>(m_minRate * m_resourceElements / 8);
}

double
OcoPowerProblem::CountUsed(const double* power) const
{
    const double strongest = *std::max_element(power, power + m_subBands);
    return static_cast<double>(std::count_if(power, power + m_subBands, [strongest](double share) {
        return OcoCarriesData(share, strongest);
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
    return GetDelivered(power, m_errorModel->GetRate(gains, power, m_subBands));
}

double
OcoPowerProblem::GetReward(const double* power, double rate, bool usesCsi) const
{
    double reward = 0;
    OcoCheck(oco_power_reward(&GetObjective(usesCsi), power, rate, &reward));
    return reward;
}

double
OcoPowerProblem::GetRewardOn(const double* gains, const double* power, bool usesCsi) const
{
    return GetReward(power, GetRate(gains, power), usesCsi);
}

double
OcoPowerProblem::GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    return GetReward(decision.power.data(),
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
               ? m_errorModel->GetRate(report.gains.data(), decision.power.data(), m_subBands)
               : report.rate;
}

OcoTask
OcoPowerProblem::GetTask() const
{
    const std::array<oco_report_type, 3> reports{
        {{OCO_REPORT_GAINS, m_subBands + 1}, {OCO_REPORT_RATE, 1}, {OCO_REPORT_ACK, 1}}};
    return {.feedback =
                OCO_FEEDBACK_REWARD | (m_report == GAINS ? unsigned{OCO_FEEDBACK_GRADIENT} : 0),
            .reports = {reports[m_report]},
            .facts = {{"min_rate", GetObjective(true).min_rate},
                      {"penalty", GetObjective(true).penalty},
                      {"outage_cost", m_penalty},
                      {"efficiency", m_errorModel->IsShannon() ? 1 : TYPICAL_EFFICIENCY}}};
}

/// From an ACK it is in [0, 1], as bandits need it, and a NACK counts as no rate. A retransmission
/// counts for nothing, since its ACK owes something to earlier slots' powers.
std::optional<double>
OcoPowerProblem::GetHeardReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    const double* power = decision.power.data();
    if (m_report != ACK)
    {
        return GetReward(power, GetHeardRate(decision, feedback[0]), true);
    }
    if (decision.layers[0].repeats)
    {
        return std::nullopt;
    }
    const double rate = feedback[0].ack ? GetObjective(true).min_rate : 0;
    return std::clamp(1 + GetReward(power, rate, true) / (1 + m_penalty), 0.0, 1.0);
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
        return problem.m_errorModel->GetRate(gains, power, problem.m_subBands);
    };
    measured.rate = m_errorModel->IsShannon() ? nullptr : +rate;
    OcoCheck(oco_power_gradient(&measured,
                                feedback[0].gains.data(),
                                decision.power.data(),
                                gradient.data()));
}

void
OcoPowerProblem::GetReport(std::string_view type,
                           const OcoDecision& decision,
                           const OcoFeedback& feedback,
                           std::vector<double>& report) const
{
    report = feedback[0].gains;
    report.push_back(m_report == ACK ? OcoAckEvidence(decision.layers[0], feedback[0])
                                     : GetHeardRate(decision, feedback[0]));
}

} // namespace ns3
