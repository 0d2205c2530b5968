// SPDX-License-Identifier: GPL-2.0-only

#include "oco-power-problem.h"

#include "ns3/oco-baselines.h"

namespace ns3
{

namespace
{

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

Ptr<OcoController>
MakeWaterFill(Ptr<const OcoPowerProblem> problem,
              const OcoNetDevice&,
              const OcoBaseline::Values& margin)
{
    if (problem->GetReportKind() != OcoPowerProblem::GAINS)
    {
        throw OcoError("it needs a report of each sub-band's SINR");
    }
    return CreateObject<Plain>(problem, 1, margin[0]);
}

const bool g_addedPowerBaselines =
    OcoBaselines::Add<OcoPowerProblem>("water-fill", {{"margin", 0.1, 0, 100}}, MakeWaterFill) &&
    OcoBaselines::Add<OcoPowerProblem>(
        "equal",
        {{"power", 0.1, 0, 1}},
        [](auto problem, auto&, auto& power) { return CreateObject<Plain>(problem, power[0]); }) &&
    OcoBaselines::Add<OcoPowerProblem>("full", {}, [](auto problem, auto&, auto&) {
        return CreateObject<Plain>(problem, 1);
    });

} // namespace

} // namespace ns3
