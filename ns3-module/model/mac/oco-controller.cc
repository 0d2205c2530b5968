// SPDX-License-Identifier: GPL-2.0-only

#include "oco-controller.h"

#include "ns3/oco-error.h"
#include "support/oco-file.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoController);

TypeId
OcoController::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoController").SetParent<Object>().SetGroupName("Ocolearn");
    return tid;
}

bool
OcoController::Revise(OcoDecision& decision)
{
    return false;
}

void
OcoController::Learn(const OcoDecision& decision, const OcoFeedback& feedback)
{
}

void
OcoController::Miss(const OcoDecision& decision)
{
}

std::string
OcoController::GetCaveat() const
{
    return "";
}

void
OcoController::AssignStream(int64_t stream)
{
}

OcoLearnerController::OcoLearnerController(Ptr<const OcoProblem> problem, const std::string& spec)
    : m_problem(problem),
      m_seeds(CreateObject<UniformRandomVariable>())
{
    for (OcoProblem::Part& part : m_problem->Split(spec))
    {
        auto learner = OcoMake<oco_learner>(oco_learner_new,
                                            part.spec.c_str(),
                                            part.domain.get(),
                                            OcoDrawSeed(*m_seeds));
        const bool onArms = oco_domain_kind_of(part.domain.get()) & OCO_DOMAINS_FINITE;
        const size_t pointLength = onArms ? 0 : oco_domain_length(part.domain.get());
        const unsigned taken = oco_learner_feedback(learner.get());
        const unsigned usable = taken & m_problem->GetFeedback();
        if (!usable && taken == OCO_FEEDBACK_REPORT)
        {
            throw OcoError("it needs a report that this problem does not give");
        }
        if (!usable)
        {
            if (!(m_problem->GetFeedback() & OCO_FEEDBACK_REWARD))
            {
                throw OcoError("it needs a reward, but the feedback here is a gradient");
            }
            throw OcoError(onArms
                               ? "it needs every arm's reward, but the feedback here is one reward"
                               : "it needs a gradient, but the feedback here is one reward; add "
                                 "estimator=callback or estimator=one-point");
        }
        const unsigned feedback = usable & OCO_FEEDBACK_REPORT   ? OCO_FEEDBACK_REPORT
                                  : usable & OCO_FEEDBACK_REWARD ? OCO_FEEDBACK_REWARD
                                                                 : OCO_FEEDBACK_GRADIENT;
        m_learns = m_learns || OcoLearns(part.spec);
        m_members.push_back({std::move(part), std::move(learner), pointLength, feedback});
    }
}

void
OcoLearnerController::AssignStream(int64_t stream)
{
    m_seeds->SetStream(stream);
    for (const Member& member : m_members)
    {
        oco_learner_reseed(member.learner.get(), OcoDrawSeed(*m_seeds));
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
    for (size_t i = 0; i < m_members.size(); i++)
    {
        void* bytes = nullptr;
        size_t size = 0;
        OcoCheck(oco_learner_save(m_members[i].learner.get(), &bytes, &size));
        const std::unique_ptr<void, decltype(&oco_free)> owner(bytes, oco_free);
        OcoDraft(PartPath(path, i), {static_cast<const char*>(bytes), size}).Commit();
    }
}

static OcoOwned<oco_learner>
LoadLike(const oco_learner* model, const std::string& path)
{
    const std::string bytes = OcoReadFile(path);
    oco_learner* loaded = nullptr;
    if (oco_learner_load(bytes.data(), bytes.size(), &loaded) != OCO_OK)
    {
        throw OcoError::From(path, ": ", oco_last_error());
    }
    OcoOwned<oco_learner> learner(loaded);
    const std::string spec = oco_learner_spec(loaded);
    if (spec != oco_learner_spec(model))
    {
        throw OcoError::From(path,
                             " was saved by the policy '",
                             spec,
                             "', not '",
                             oco_learner_spec(model),
                             "'");
    }
    const oco_domain* saved = oco_learner_domain(loaded);
    const oco_domain* own = oco_learner_domain(model);
    if (!oco_domain_equal(saved, own))
    {
        throw OcoError::From(path,
                             " was saved on another layout of choices (",
                             oco_domain_length(saved),
                             " there, ",
                             oco_domain_length(own),
                             " here)");
    }
    return learner;
}

void
OcoLearnerController::WarmStart(const std::string& path)
{
    for (size_t i = 0; i < m_members.size(); i++)
    {
        OcoOwned<oco_learner>& learner = m_members[i].learner;
        learner = LoadLike(learner.get(), PartPath(path, i));
        oco_learner_reseed(learner.get(), OcoDrawSeed(*m_seeds));
    }
}

void
OcoLearnerController::Decide(OcoDecision& decision)
{
    for (const Member& member : m_members)
    {
        oco_ticket ticket = 0;
        if (member.pointLength == 0)
        {
            OcoCheck(oco_choose_arm(member.learner.get(), &decision.arm, &ticket));
        }
        else
        {
            decision.power.resize(member.pointLength);
            OcoCheck(oco_choose_point(member.learner.get(),
                                      decision.power.data(),
                                      member.pointLength,
                                      &ticket));
        }
        if (&member != m_members.data() && ticket != decision.ticket)
        {
            throw OcoError("the parts of a warm start must all come from one run");
        }
        decision.ticket = ticket;
        member.part.apply(decision);
    }
    decision.sendsMeasurement = decision.sendsMeasurement && m_learns;
}

void
OcoLearnerController::Learn(const OcoDecision& decision, const OcoFeedback& feedback)
{
    if (!m_learns)
    {
        return;
    }
    for (const Member& member : m_members)
    {
        if (member.feedback == OCO_FEEDBACK_REPORT)
        {
            m_problem->GetReport(decision, feedback, m_numbers);
            OcoCheck(oco_observe_report(member.learner.get(),
                                        decision.ticket,
                                        m_numbers.data(),
                                        m_numbers.size()));
        }
        else if (member.feedback == OCO_FEEDBACK_GRADIENT)
        {
            m_problem->GetGradient(decision, feedback, m_numbers);
            OcoCheck(oco_observe_gradient(member.learner.get(),
                                          decision.ticket,
                                          m_numbers.data(),
                                          m_numbers.size()));
        }
        else if (const auto reward = member.part.reward(decision, feedback))
        {
            OcoCheck(oco_observe_reward(member.learner.get(), decision.ticket, *reward));
        }
    }
}

} // namespace ns3
