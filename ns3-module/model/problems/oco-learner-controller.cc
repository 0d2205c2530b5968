// SPDX-License-Identifier: GPL-2.0-only

#include "oco-learner-controller.h"

#include "ns3/string.h"

namespace ns3
{

OcoLearnerController::OcoLearnerController(Ptr<const OcoProblem> problem, const std::string& spec)
    : m_problem(problem),
      m_parts(problem->Split(spec)),
      m_seeds(CreateObject<UniformRandomVariable>())
{
    for (const OcoProblem::Part& part : m_parts)
    {
        Add(part.policy, part.domain.get(), {});
    }
    if (m_parts.empty())
    {
        Add(spec, problem->MakeDomain().get(), problem->GetTask());
    }
}

void
OcoLearnerController::Add(const std::string& spec, const oco_domain* domain, const OcoTask& task)
{
    const Ptr<OcoAgent> agent = m_agents.emplace_back(CreateObject<OcoAgent>(m_seeds));
    agent->SetAttribute("Policy", StringValue(spec));
    agent->SetDomain(domain, task);
    m_listens = m_listens || agent->Listens();
}

Ptr<OcoAgent>
OcoLearnerController::GetAgent(size_t part) const
{
    return m_agents.at(part);
}

bool
OcoLearnerController::Listens() const
{
    return m_listens;
}

void
OcoLearnerController::AssignStream(int64_t stream)
{
    m_seeds->SetStream(stream);
    for (const Ptr<OcoAgent>& agent : m_agents)
    {
        agent->Reseed();
    }
}

static std::string
PartPath(const std::string& path, size_t part)
{
    return part == 0 ? path : path + "." + std::to_string(part);
}

void
OcoLearnerController::Save(const std::string& path) const
{
    for (size_t i = 0; i < m_agents.size(); i++)
    {
        m_agents[i]->Save(PartPath(path, i));
    }
}

void
OcoLearnerController::WarmStart(const std::string& path)
{
    for (size_t i = 0; i < m_agents.size(); i++)
    {
        m_agents[i]->WarmStart(PartPath(path, i));
    }
}

void
OcoLearnerController::Decide(OcoDecision& decision)
{
    const OcoChoice& first = m_agents[0]->Choose(m_problem->GetRequest(decision.turn));
    decision.ticket = first.ticket;
    decision.arm = m_parts.empty() ? first.arm : m_parts[0].offsets.at(first.arm);
    for (size_t i = 1; i < m_parts.size(); i++)
    {
        const OcoChoice& choice = m_agents[i]->Choose();
        if (choice.ticket != first.ticket)
        {
            throw OcoError("the parts of a warm start must all come from one run");
        }
        decision.arm += m_parts[i].offsets.at(choice.arm);
    }
    first.point.empty() ? m_problem->Apply(decision) : m_problem->ApplyPoint(first.point, decision);
    decision.sendsMeasurement = decision.sendsMeasurement && m_listens;
}

void
OcoLearnerController::Learn(const OcoDecision& decision, const OcoFeedback& feedback)
{
    for (size_t i = 0; m_listens && i < m_agents.size(); i++)
    {
        OcoAgent& agent = *m_agents[i];
        m_numbers.clear();
        const oco_feedback kind = agent.GetFeedback();
        if (kind == OCO_FEEDBACK_REPORT)
        {
            m_problem->GetReport(agent.GetReportType().name, decision, feedback, m_numbers);
            agent.ObserveReport(decision.ticket, m_numbers);
        }
        else if (kind == OCO_FEEDBACK_GRADIENT)
        {
            m_problem->GetGradient(decision, feedback, m_numbers);
            agent.ObserveGradient(decision.ticket, m_numbers);
        }
        else if (const auto reward = m_parts.empty() ? m_problem->GetHeardReward(decision, feedback)
                                                     : m_parts[i].reward(decision, feedback))
        {
            agent.Observe(decision.ticket, *reward);
        }
    }
}

} // namespace ns3
