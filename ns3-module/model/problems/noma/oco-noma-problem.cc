// SPDX-License-Identifier: GPL-2.0-only

#include "oco-noma-problem.h"

#include "ns3/oco-error.h"
#include "ns3/oco-net-device.h"
#include "ns3/oco-rehearsal.h"
#include "support/oco-text.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <ocolearn/noma.h>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoNomaProblem);

static constexpr int OMA_STEPS = 40;
static constexpr int OTHER_SPLITS = 20; ///< From a half down, each 1 dB below the last.

TypeId
OcoNomaProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoNomaProblem")
            .SetParent<OcoAckProblem>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoNomaProblem>()
            .AddAttribute("Pair",
                          "Which two of the base's terminals, counted in twos from 0",
                          UintegerValue(0),
                          MakeUintegerAccessor(&OcoNomaProblem::m_pair),
                          MakeUintegerChecker<uint32_t>(0, 1000000))
            .AddAttribute("Rate",
                          "Each terminal's rate, in bits for each data symbol of the carrier",
                          DoubleValue(1),
                          MakeDoubleAccessor(&OcoNomaProblem::m_rate),
                          MakeDoubleChecker<double>(0.05, 2.75))
            .AddAttribute("Levels",
                          "Power splits for each decoding order",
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
        throw OcoError::From("NOMA needs a base with at least ", first + 2, " terminals");
    }
    m_blank.Reset(first);
    const uint32_t mcs = OcoMcs::ForEfficiency(m_rate);
    m_blank.layers[0].mcs = mcs;
    m_blank.layers.push_back(m_blank.layers[0]);
    m_blank.layers[1].peer = first + 1;
    m_blank.dataShare = mac->GetDataShare(m_blank);

    const double symbols = m_blank.GetSymbols(m_blank.layers[0]) *
                           device.GetPhy()->GetOcoChannel().GetCarrier().resourceBlocks;
    const auto bytes = static_cast<uint32_t>(m_rate * symbols / 8);
    OcoFlow::RequireRoom(bytes);
    m_blank.layers[0].bytes = m_blank.layers[1].bytes = bytes;

    const OcoDecoder& decoder = mac->GetPeerPhy(first).GetDecoder();
    m_neededSinr = decoder.GetNeededSinr(OcoBlockFormat::Get(mcs, bytes), symbols);
    m_residue = decoder.residue;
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
        layer.mcs = OcoMcs::ForEfficiency(m_rate / layer.share);
    }
}

void
OcoNomaProblem::Apply(OcoDecision& decision) const
{
    Superpose(decision.arm / m_levels, oco_noma_share(decision.arm % m_levels, m_levels), decision);
}

std::vector<OcoProblem::Part>
OcoNomaProblem::Split(const std::string& spec) const
{
    return OcoProblem::Split(OcoTell(spec, {{"sinr", m_neededSinr}, {"residue", m_residue}}));
}

unsigned
OcoNomaProblem::GetFeedback() const
{
    return OCO_FEEDBACK_REWARD | OCO_FEEDBACK_REPORT;
}

void
OcoNomaProblem::GetReport(const OcoDecision& decision,
                          const OcoFeedback& feedback,
                          std::vector<double>& report) const
{
    report = {OcoAckEvidence(decision.layers[0], feedback[0]),
              OcoAckEvidence(decision.layers[1], feedback[1])};
}

std::vector<double>
OcoNomaProblem::GetOmaShares() const
{
    std::vector<double> shares;
    for (int step = 1; step < OMA_STEPS; step++)
    {
        const double share = static_cast<double>(step) / OMA_STEPS;
        if (m_rate / std::min(share, 1 - share) < OcoMcs::GetEfficiency(OcoMcs::COUNT - 1))
        {
            shares.push_back(share);
        }
    }
    return shares;
}

std::vector<OcoDecision>
OcoNomaProblem::GetOtherDecisions() const
{
    std::vector<OcoDecision> decisions;
    for (const double share : GetOmaShares())
    {
        Divide(share, decisions.emplace_back(m_blank));
    }
    for (int split = 0; split < OTHER_SPLITS; split++)
    {
        Superpose(0, OcoFromDb(-split) / 2, decisions.emplace_back(m_blank));
        Superpose(1, OcoFromDb(-split) / 2, decisions.emplace_back(m_blank));
    }
    return decisions;
}

std::vector<std::string>
OcoNomaProblem::GetBaselines() const
{
    return {"oma", "best-oma", "fixed-split", "best-fixed", "oracle"};
}

Ptr<OcoController>
OcoNomaProblem::MakeRehearsal(bool superposed, const OcoNetDevice& device) const
{
    std::vector<OcoRehearsal::Candidate> candidates;
    for (size_t arm = 0; superposed && arm < 2 * size_t{m_levels}; arm++)
    {
        candidates.push_back({"fixed:arm=" + std::to_string(arm), m_blank});
        candidates.back().decision.arm = arm;
        Apply(candidates.back().decision);
    }
    for (const double share : superposed ? std::vector<double>() : GetOmaShares())
    {
        candidates.push_back({"oma:share=" + OcoWriteNumber(share), m_blank});
        Divide(share, candidates.back().decision);
    }
    return CreateObject<OcoRehearsal>(std::move(candidates), MakeProbe(device));
}

Ptr<OcoController>
OcoNomaProblem::MakeBaseline(const OcoBaselineSpec& spec, const OcoNetDevice& device) const
{
    if (spec.name == "oma")
    {
        OcoDecision divided = m_blank;
        Divide(spec.GetOnlyOption("share", 0.5, 0.001, 0.999), divided);
        return CreateObject<OcoRule>([divided](OcoDecision& decision) { decision = divided; });
    }
    if (spec.name == "fixed-split")
    {
        const double share = spec.GetOnlyOption("share", 0.05, 0.001, 0.5);
        const auto distance = [&device, first = GetPeers().first](uint32_t user) {
            return CalculateDistance(device.GetPhy()->GetPosition(),
                                     device.GetMac()->GetPeerPhy(first + user).GetPosition());
        };
        return CreateObject<OcoRule>([this, share, distance](OcoDecision& decision) {
            Superpose(distance(0) <= distance(1) ? 0 : 1, share, decision);
        });
    }
    spec.RequireNoOptions();
    return spec.name == "oracle" ? OcoAckProblem::MakeBaseline(spec, device)
                                 : MakeRehearsal(spec.name == "best-fixed", device);
}

} // namespace ns3
