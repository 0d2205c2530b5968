// SPDX-License-Identifier: GPL-2.0-only

#include "oco-noma-problem.h"

#include "ns3/oco-rehearsal.h"
#include "problems/ack/oco-ack-oracle.h"
#include "support/oco-text.h"

namespace ns3
{

namespace
{

using Candidates = std::vector<OcoRehearsal::Candidate>;

constexpr int OMA_STEPS = 40;
constexpr int OTHER_SPLITS = 20; ///< From a half down, each 1 dB below the last.

OcoDecision
MakeBlank(const OcoNomaProblem& problem)
{
    OcoDecision decision;
    decision.Reset(problem.GetPeers().first);
    return decision;
}

Candidates
ListDivisions(const OcoNomaProblem& problem)
{
    Candidates candidates;
    for (int step = 1; step < OMA_STEPS; step++)
    {
        if (const double share = static_cast<double>(step) / OMA_STEPS; problem.CanDivide(share))
        {
            candidates.push_back({"oma:share=" + OcoWriteNumber(share), MakeBlank(problem)});
            problem.Divide(share, candidates.back().decision);
        }
    }
    return candidates;
}

Candidates
ListArms(const OcoNomaProblem& problem)
{
    Candidates candidates(oco_domain_length(problem.MakeDomain().get()));
    for (size_t arm = 0; arm < candidates.size(); arm++)
    {
        candidates[arm] = {"fixed:arm=" + std::to_string(arm), MakeBlank(problem)};
        candidates[arm].decision.arm = arm;
        problem.Apply(candidates[arm].decision);
    }
    return candidates;
}

/// It also weighs what `oma` and `fixed-split` can send.
std::unique_ptr<OcoAckProbe>
MakeNomaProbe(const OcoNomaProblem& problem, const OcoNetDevice& device)
{
    std::vector<OcoDecision> others;
    for (const auto& division : ListDivisions(problem))
    {
        others.push_back(division.decision);
    }
    for (int split = 0; split < OTHER_SPLITS; split++)
    {
        problem.Superpose(0, OcoFromDb(-split) / 2, others.emplace_back(MakeBlank(problem)));
        problem.Superpose(1, OcoFromDb(-split) / 2, others.emplace_back(MakeBlank(problem)));
    }
    return std::make_unique<OcoAckProbe>(problem, device, std::move(others));
}

template <Candidates (*LIST)(const OcoNomaProblem&)>
Ptr<OcoController>
MakeRehearsal(Ptr<const OcoNomaProblem> problem,
              const OcoNetDevice& device,
              const OcoBaseline::Values&)
{
    Candidates candidates = LIST(*problem);
    for (OcoRehearsal::Candidate& candidate : candidates)
    {
        candidate.decision.dataShare = device.GetMac()->GetDataShare(candidate.decision);
    }
    return CreateObject<OcoRehearsal>(std::move(candidates), MakeNomaProbe(*problem, device));
}

Ptr<OcoController>
MakeOma(Ptr<const OcoNomaProblem> problem, const OcoNetDevice&, const OcoBaseline::Values& share)
{
    OcoDecision divided = MakeBlank(*problem);
    problem->Divide(share[0], divided);
    return CreateObject<OcoRule>([divided](OcoDecision& decision) { decision = divided; });
}

/// The nearer UE performs SIC.
Ptr<OcoController>
MakeFixedSplit(Ptr<const OcoNomaProblem> problem,
               const OcoNetDevice& device,
               const OcoBaseline::Values& share)
{
    const auto distance = [&device, first = problem->GetPeers().first](uint32_t ue) {
        return CalculateDistance(device.GetPhy()->GetPosition(),
                                 device.GetMac()->GetPeerPhy(first + ue).GetPosition());
    };
    return CreateObject<OcoRule>([problem, share, distance](OcoDecision& decision) {
        problem->Superpose(distance(0) <= distance(1) ? 0 : 1, share[0], decision);
    });
}

const bool g_addedNomaBaselines =
    OcoAddAckOracle(MakeNomaProbe) &&
    OcoBaselines::Add<OcoNomaProblem>("oma", {{"share", 0.5, 0.001, 0.999}}, MakeOma) &&
    OcoBaselines::Add<OcoNomaProblem>("fixed-split",
                                      {{"share", 0.05, 0.001, 0.5}},
                                      MakeFixedSplit) &&
    OcoBaselines::Add<OcoNomaProblem>("best-oma", {}, MakeRehearsal<ListDivisions>) &&
    OcoBaselines::Add<OcoNomaProblem>("best-fixed", {}, MakeRehearsal<ListArms>);

} // namespace

} // namespace ns3
