// SPDX-License-Identifier: GPL-2.0-only

#include "oco-noma-problem.h"

#include "mac/oco-flow.h"
#include "ns3/oco-net-device.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <ocolearn/noma.h>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoNomaProblem);

TypeId
OcoNomaProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoNomaProblem")
            .SetParent<OcoAckProblem>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoNomaProblem>()
            .AddAttribute("Pair",
                          "The index of the pair, from 0; pair p is the gNB's UEs 2p and 2p + 1",
                          UintegerValue(0),
                          MakeUintegerAccessor(&OcoNomaProblem::m_pair),
                          MakeUintegerChecker<uint32_t>(0, 1000000))
            .AddAttribute("Rate",
                          "Each UE's rate, in bits per data resource element",
                          DoubleValue(1),
                          MakeDoubleAccessor(&OcoNomaProblem::m_rate),
                          MakeDoubleChecker<double>(0.05, 2.75))
            .AddAttribute("Levels",
                          "The number of power splits for each SIC decoding order",
                          UintegerValue(8),
                          MakeUintegerAccessor(&OcoNomaProblem::m_levels),
                          MakeUintegerChecker<uint32_t>(1, 1024));
    return tid;
}

void
OcoNomaProblem::Fit(const OcoNetDevice& device)
{
    const Ptr<OcoMac> mac = device.GetMac();
    const uint32_t first = GetPeers().first;
    if (mac->GetNPeers() < first + 2)
    {
        throw OcoError::From("NOMA needs a gNB with at least ", first + 2, " UEs");
    }
    m_blank.Reset(first);
    m_errorModel = &mac->GetPeerPhy(first).GetErrorModel();
    const uint32_t mcs = m_errorModel->FindMcs(m_rate);
    m_blank.layers[0].mcs = mcs;
    m_blank.layers.push_back(m_blank.layers[0]);
    m_blank.layers[1].peer = first + 1;
    m_blank.dataShare = mac->GetDataShare(m_blank);

    const double resourceElements = m_blank.GetResourceElements(m_blank.layers[0]) *
                                    device.GetPhy()->GetOcoChannel().GetCarrier().resourceBlocks;
    const auto bytes = static_cast<uint32_t>(m_rate * resourceElements / 8);
    OcoFlow::RequireRoom(bytes);
    m_blank.layers[0].bytes = m_blank.layers[1].bytes = bytes;

    m_neededSinr =
        m_errorModel->GetNeededSinr(m_errorModel->GetFormat(mcs, bytes), resourceElements);
    m_residue = mac->GetPeerPhy(first).GetResidue();
}

OcoProblem::Peers
OcoNomaProblem::GetPeers() const
{
    return {2 * m_pair, 2};
}

OcoOwned<oco_domain>
OcoNomaProblem::MakeDomain() const
{
    return OcoMake<oco_domain>(oco_domain_grid, 2, m_levels);
}

void
OcoNomaProblem::Superpose(size_t canceller, double share, OcoDecision& decision) const
{
    decision.superposed = true;
    decision.layers = m_blank.layers;
    decision.layers[canceller].cancels = true;
    decision.layers[canceller].share = share;
    decision.layers[1 - canceller].share = 1 - share;
}

void
OcoNomaProblem::Divide(double share, OcoDecision& decision) const
{
    decision.layers = m_blank.layers;
    decision.layers[0].share = share;
    decision.layers[1].share = 1 - share;
    for (OcoDecision::Layer& layer : decision.layers)
    {
        layer.mcs = m_errorModel->FindMcs(m_rate / layer.share);
    }
}

bool
OcoNomaProblem::CanDivide(double share) const
{
    return m_rate / std::min(share, 1 - share) <
           m_errorModel->GetEfficiency(m_errorModel->GetFastestMcs());
}

void
OcoNomaProblem::Apply(OcoDecision& decision) const
{
    Superpose(decision.arm / m_levels, oco_noma_share(decision.arm % m_levels, m_levels), decision);
}

OcoTask
OcoNomaProblem::GetTask() const
{
    return {.reports = {{OCO_REPORT_ACK_PAIR, 2}},
            .facts = {{"sinr", m_neededSinr}, {"residue", m_residue}}};
}

void
OcoNomaProblem::GetReport(std::string_view type,
                          const OcoDecision& decision,
                          const OcoFeedback& feedback,
                          std::vector<double>& report) const
{
    report = {OcoAckEvidence(decision.layers[0], feedback[0]),
              OcoAckEvidence(decision.layers[1], feedback[1])};
}

} // namespace ns3
