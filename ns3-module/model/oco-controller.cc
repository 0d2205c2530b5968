// SPDX-License-Identifier: GPL-2.0-only

#include "oco-controller.h"

#include "oco-error.h"
#include "oco-file.h"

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

OcoLearnerController::OcoLearnerController(Ptr<const OcoProblem> problem, const std::string& spec)
    : m_problem(problem),
      m_seeds(CreateObject<UniformRandomVariable>())
{
    const auto domain = m_problem->MakeDomain();
    oco_learner* learner = nullptr;
    OcoCheck(oco_learner_new(spec.c_str(), domain.get(), DrawSeed(), &learner));
    m_learner.reset(learner);

    const bool onArms = oco_domain_kind_of(domain.get()) & OCO_DOMAINS_FINITE;
    m_pointLength = onArms ? 0 : oco_domain_length(domain.get());
    const unsigned usable = oco_learner_feedback(learner) & m_problem->GetFeedback();
    if (!usable)
    {
        throw OcoError(onArms ? "it needs every arm's reward, but the feedback here is one reward"
                              : "it needs a gradient, but the feedback here is one reward; add "
                                "estimator=callback or estimator=one-point");
    }
    m_takesGradient = usable == OCO_FEEDBACK_GRADIENT;
}

void
OcoLearnerController::AssignStream(int64_t stream)
{
    m_seeds->SetStream(stream);
    oco_learner_reseed(m_learner.get(), DrawSeed());
}

uint64_t
OcoLearnerController::DrawSeed()
{
    const auto half = [this] { return static_cast<uint64_t>(m_seeds->GetValue(0, 0x1p32)); };
    const uint64_t high = half();
    return high << 32 | half();
}

void
OcoLearnerController::Save(const std::string& path) const
{
    void* bytes = nullptr;
    size_t size = 0;
    OcoCheck(oco_learner_save(m_learner.get(), &bytes, &size));
    const std::unique_ptr<void, decltype(&oco_free)> owner(bytes, oco_free);
    OcoDraft(path, {static_cast<const char*>(bytes), size}).Commit();
}

void
OcoLearnerController::WarmStart(const std::string& path)
{
    const std::string bytes = OcoReadFile(path);
    oco_learner* loaded = nullptr;
    if (oco_learner_load(bytes.data(), bytes.size(), &loaded) != OCO_OK)
    {
        throw OcoError::From(path, ": ", oco_last_error());
    }
    OcoOwned<oco_learner> learner(loaded);
    const std::string spec = oco_learner_spec(loaded);
    if (spec != oco_learner_spec(m_learner.get()))
    {
        throw OcoError::From(path,
                             " was saved by the policy '",
                             spec,
                             "', not '",
                             oco_learner_spec(m_learner.get()),
                             "'");
    }
    const oco_domain* saved = oco_learner_domain(loaded);
    const oco_domain* own = oco_learner_domain(m_learner.get());
    if (!oco_domain_equal(saved, own))
    {
        throw OcoError::From(path,
                             " was saved on another layout of choices (",
                             oco_domain_length(saved),
                             " there, ",
                             oco_domain_length(own),
                             " here)");
    }
    m_learner = std::move(learner);
    oco_learner_reseed(loaded, DrawSeed());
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
