// SPDX-License-Identifier: GPL-2.0-only

#include "oco-controller.h"

#include "oco-error.h"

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
OcoController::AssignStream(int64_t stream)
{
}

OcoLearnerController::OcoLearnerController(Ptr<const OcoProblem> problem, std::string spec)
    : m_problem(problem),
      m_spec(std::move(spec)),
      m_seeds(CreateObject<UniformRandomVariable>())
{
    MakeLearner();
}

void
OcoLearnerController::MakeLearner()
{
    const auto half = [this] { return static_cast<uint64_t>(m_seeds->GetValue(0, 0x1p32)); };
    const uint64_t high = half();
    const auto domain = m_problem->MakeDomain();
    oco_learner* learner = nullptr;
    OcoCheck(oco_learner_new(m_spec.c_str(), domain.get(), high << 32 | half(), &learner));
    m_learner.reset(learner);

    const bool onArms = oco_domain_kind_of(domain.get()) & OCO_DOMAINS_FINITE;
    m_pointLength = onArms ? 0 : oco_domain_length(domain.get());
    const unsigned usable = oco_learner_feedback(learner) & m_problem->GetFeedback();
    if (!usable)
    {
        throw OcoError::From("it needs a gradient, but the feedback here is one reward",
                             onArms ? "" : "; add estimator=callback or estimator=one-point");
    }
    m_takesGradient = usable == OCO_FEEDBACK_GRADIENT;
}

void
OcoLearnerController::AssignStream(int64_t stream)
{
    m_seeds->SetStream(stream);
    MakeLearner();
}

void
OcoLearnerController::Decide(OcoDecision& decision)
{
    if (m_pointLength == 0)
    {
        OcoCheck(oco_choose_arm(m_learner.get(), &decision.arm, &decision.ticket));
    }
    else
    {
        decision.power.resize(m_pointLength);
        OcoCheck(oco_choose_point(m_learner.get(),
                                  decision.power.data(),
                                  m_pointLength,
                                  &decision.ticket));
        for (double& share : decision.power)
        {
            share = std::max(share, 0.0); // rounding, on the domain's edge
        }
    }
    m_problem->Apply(decision);
}

void
OcoLearnerController::Learn(const OcoDecision& decision, const OcoFeedback& feedback)
{
    if (m_takesGradient)
    {
        m_problem->GetGradient(decision, feedback, m_gradient);
        OcoCheck(oco_observe_gradient(m_learner.get(),
                                      decision.ticket,
                                      m_gradient.data(),
                                      m_gradient.size()));
    }
    else
    {
        OcoCheck(oco_observe_reward(m_learner.get(),
                                    decision.ticket,
                                    m_problem->GetReward(decision, feedback)));
    }
}

} // namespace ns3
