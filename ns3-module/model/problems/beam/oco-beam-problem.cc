// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-problem.h"

#include "ns3/oco-net-device.h"
#include "ns3/oco-policy.h"

#include "ns3/boolean.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoBeamProblem);

namespace
{

constexpr uint32_t MAX_PAIRS = 1 << 16;
const char* const RATE_LEARNER = "thompson:discount=0.998";

OcoOwned<oco_domain>
MakeGrid(size_t rows, size_t columns)
{
    return OcoMake<oco_domain>(oco_domain_grid, rows, columns);
}

} // namespace

TypeId
OcoBeamProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoBeamProblem")
            .SetParent<OcoAckProblem>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoBeamProblem>()
            .AddAttribute("Peer",
                          "The index of the UE among those of the gNB, from 0",
                          UintegerValue(0),
                          MakeUintegerAccessor(&OcoBeamProblem::m_peer),
                          MakeUintegerChecker<uint32_t>())
            .AddAttribute(
                "Mcs",
                "The MCS index of every transport block, or the highest one if Rates is above 1",
                UintegerValue(20),
                MakeUintegerAccessor(&OcoBeamProblem::m_mcs),
                MakeUintegerChecker<uint32_t>(0, (1U << OcoErrorModel::CQI_BITS) - 1))
            .AddAttribute(
                "Rates",
                "The number of MCSs, evenly spaced up to Mcs, among which a second learner chooses",
                UintegerValue(1),
                MakeUintegerAccessor(&OcoBeamProblem::m_rates),
                MakeUintegerChecker<uint32_t>(1, 8))
            .AddAttribute("Distributed",
                          "Whether the gNB and the UE each learn their own beam, from the same ACK",
                          BooleanValue(false),
                          MakeBooleanAccessor(&OcoBeamProblem::m_distributed),
                          MakeBooleanChecker());
    return tid;
}

void
OcoBeamProblem::Fit(const OcoNetDevice& device)
{
    if (!device.GetPhy()->IsGnb() || m_peer >= device.GetMac()->GetNPeers())
    {
        throw OcoError::From("beam alignment needs a gNB's device, with more than ",
                             m_peer,
                             " UEs");
    }
    m_errorModel = &device.GetMac()->GetPeerPhy(m_peer).GetErrorModel();
    m_topEfficiency = m_errorModel->GetEfficiency(m_mcs);
    const auto gridOf = [](const Ptr<const OcoArray>& array) {
        return Grid{array->GetNNarrowBeams() / array->GetBeamColumns(), array->GetBeamColumns()};
    };
    m_gnb = gridOf(device.GetPhy()->GetArray());
    m_ue = gridOf(device.GetPeer(m_peer)->GetPhy()->GetArray());
    if (m_gnb.rows == 1 && m_ue.rows == 1)
    {
        std::swap(m_ue.rows, m_ue.columns); // a row for each of the UE's beams
    }
    const size_t pairs = size_t{GetPairGrid().rows} * GetPairGrid().columns;
    if (pairs > MAX_PAIRS)
    {
        throw OcoError::From("the arrays have ", pairs, " beam pairs; the most is ", MAX_PAIRS);
    }
    m_pairs.clear();
    for (uint32_t row = 0; row < GetPairGrid().rows; row++)
    {
        for (uint32_t column = 0; column < GetPairGrid().columns; column++)
        {
            m_pairs.emplace_back(row / m_ue.rows * m_gnb.columns + column / m_ue.columns,
                                 row % m_ue.rows * m_ue.columns + column % m_ue.columns);
        }
    }
}

OcoProblem::Peers
OcoBeamProblem::GetPeers() const
{
    return {m_peer, 1};
}

OcoBeamProblem::Grid
OcoBeamProblem::GetPairGrid() const
{
    return {m_gnb.rows * m_ue.rows, m_gnb.columns * m_ue.columns};
}

OcoOwned<oco_domain>
OcoBeamProblem::MakeDomain() const
{
    return MakeGrid(size_t{m_rates} * GetPairGrid().rows, GetPairGrid().columns);
}

void
OcoBeamProblem::Apply(OcoDecision& decision) const
{
    const size_t rate = decision.arm < m_pairs.size() ? 0 : decision.arm / m_pairs.size();
    const auto [beam, peerBeam] = m_pairs[decision.arm - rate * m_pairs.size()];
    decision.beam = beam;
    decision.layers[0].peerBeam = peerBeam;
    decision.layers[0].mcs =
        rate == 0 ? m_mcs : m_mcs * (m_rates - static_cast<uint32_t>(rate)) / m_rates;
}

double
OcoBeamProblem::GetWorth(const OcoDecision& decision) const
{
    return m_rates == 1 ? 1
                        : m_errorModel->GetEfficiency(decision.layers[0].mcs.value_or(m_mcs)) /
                              m_topEfficiency;
}

std::vector<OcoProblem::Part>
OcoBeamProblem::Split(const std::string& policy) const
{
    std::vector<Part> parts;
    const auto add =
        [&parts](const std::string& spec, Grid grid, size_t rowStep, size_t columnStep) {
            const auto ack = [](const OcoDecision&, const OcoFeedback& feedback) {
                return feedback[0].ack ? 1.0 : 0.0;
            };
            parts.push_back({spec, MakeGrid(grid.rows, grid.columns), {}, ack});
            for (size_t arm = 0; arm < size_t{grid.rows} * grid.columns; arm++)
            {
                parts.back().offsets.push_back(arm / grid.columns * rowStep +
                                               arm % grid.columns * columnStep);
            }
        };
    const size_t width = GetPairGrid().columns;
    if (m_distributed)
    {
        add(policy, m_gnb, m_ue.rows * width, m_ue.columns);
        add(policy, m_ue, width, 1);
    }
    else if (m_rates > 1)
    {
        add(policy, GetPairGrid(), width, 1);
    }
    if (m_rates > 1)
    {
        add(OcoGetPolicyName(policy) == "random" ? policy : RATE_LEARNER,
            {1, m_rates},
            0,
            m_pairs.size());
        // A retransmission keeps its first MCS, and so says nothing about the one just chosen.
        parts.back().reward = [this](const OcoDecision& decision, const OcoFeedback& feedback) {
            return decision.layers[0].repeats ? std::nullopt
                                              : std::optional(GetReward(decision, feedback));
        };
    }
    return parts;
}

} // namespace ns3
