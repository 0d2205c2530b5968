// SPDX-License-Identifier: GPL-2.0-only

#include "oco-agent.h"

#include "support/oco-file.h"

#include "ns3/log.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <algorithm>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("OcoAgent");
NS_OBJECT_ENSURE_REGISTERED(OcoAgent);

/// What Start began. Only its pending event owns it, so callbacks that hold the agent leak nothing.
struct OcoAgent::Loop
{
    Ptr<OcoAgent> agent;
    Time period;
    std::function<void(const OcoChoice&)> apply;
    std::function<std::optional<double>()> reward;
    std::function<OcoRequest()> request;
    oco_ticket ticket{0}; ///< Of the choice in effect.
};

TypeId
OcoAgent::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoAgent")
            .SetParent<Object>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoAgent>()
            .AddAttribute("Policy",
                          "A learner's spec, such as klucb:discount=0.99",
                          StringValue("thompson"),
                          MakeStringAccessor(&OcoAgent::SetPolicy, &OcoAgent::GetPolicy),
                          MakeStringChecker())
            .AddTraceSource("Choice",
                            "The agent made a choice",
                            MakeTraceSourceAccessor(&OcoAgent::m_choiceTrace),
                            "ns3::OcoAgent::ChoiceTracedCallback")
            .AddTraceSource("Reward",
                            "The agent observed a choice's reward",
                            MakeTraceSourceAccessor(&OcoAgent::m_rewardTrace),
                            "ns3::OcoAgent::RewardTracedCallback")
            .AddTraceSource("Gradient",
                            "The agent observed the gradient at a choice",
                            MakeTraceSourceAccessor(&OcoAgent::m_gradientTrace),
                            "ns3::OcoAgent::NumbersTracedCallback")
            .AddTraceSource("Report",
                            "The agent observed a report on a choice",
                            MakeTraceSourceAccessor(&OcoAgent::m_reportTrace),
                            "ns3::OcoAgent::NumbersTracedCallback");
    return tid;
}

OcoAgent::OcoAgent(Ptr<UniformRandomVariable> seeds)
    : m_seeds(seeds ? seeds : CreateObject<UniformRandomVariable>())
{
}

void
OcoAgent::DoDispose()
{
    Stop();
    Object::DoDispose();
}

void
OcoAgent::SetPolicy(std::string policy)
{
    if (m_learner)
    {
        throw OcoError("an agent's Policy must be set before SetArms or SetDomain");
    }
    m_policy = std::move(policy);
}

std::string
OcoAgent::GetPolicy() const
{
    return m_policy;
}

oco_learner*
OcoAgent::GetLearner() const
{
    if (!m_learner)
    {
        throw OcoError("an agent needs SetArms or SetDomain first");
    }
    return m_learner.get();
}

void
OcoAgent::Check(oco_status status) const
{
    if (status != OCO_OK)
    {
        throw OcoError::From("policy '",
                             m_policy,
                             "' at ",
                             Simulator::Now().GetSeconds(),
                             " s: ",
                             oco_last_error());
    }
}

void
OcoAgent::SetArms(size_t count, const OcoTask& task)
{
    SetDomain(OcoMake<oco_domain>(oco_domain_arms, count).get(), task);
}

void
OcoAgent::SetDomain(const oco_domain* domain, const OcoTask& task)
{
    if (m_learner)
    {
        throw OcoError("an agent takes SetArms or SetDomain only once; make another agent");
    }
    const oco_task given{.requests = OCO_REQUEST_TIME |
                                     (task.contextLength > 0 ? unsigned{OCO_REQUEST_CONTEXT} : 0) |
                                     (task.availability ? unsigned{OCO_REQUEST_AVAILABLE} : 0) |
                                     (task.picks > 1 ? unsigned{OCO_REQUEST_PICKS} : 0),
                         .context_length = task.contextLength,
                         .picks = task.picks,
                         .feedback = task.feedback,
                         .reports = task.reports.data(),
                         .report_count = task.reports.size(),
                         .facts = task.facts.data(),
                         .fact_count = task.facts.size()};
    m_learner =
        OcoMake<oco_learner>(oco_learner_new_for, m_policy.c_str(), domain, &given, DrawSeed());
    const size_t length = oco_domain_length(domain);
    m_contextLength = task.contextLength;
    m_usesTime = oco_learner_requests(m_learner.get()) & OCO_REQUEST_TIME;
    m_arms = oco_domain_kind_of(domain) & OCO_DOMAINS_FINITE ? length : 0;
    m_available = task.availability ? std::make_unique<bool[]>(m_arms) : nullptr;
    m_choices.resize(std::max<size_t>(1, task.picks));
    m_picked.resize(m_choices.size());
    m_tickets.resize(m_choices.size());
    m_choices[0].point.resize(length - m_arms);
    NS_LOG_INFO(this << " runs " << oco_learner_spec(m_learner.get()) << " on " << length
                     << (m_arms > 0 ? " arms" : " numbers"));
}

oco_request
OcoAgent::Translate(const OcoRequest& request, size_t picks)
{
    if (picks == 0 || picks > m_choices.size())
    {
        throw OcoError::From("the request is for ",
                             picks,
                             " choices; the task allows 1 to ",
                             m_choices.size());
    }
    if (request.context.size() != m_contextLength)
    {
        throw OcoError::From("the context has ",
                             request.context.size(),
                             " numbers; the task's contextLength is ",
                             m_contextLength);
    }
    if (!request.available.empty())
    {
        if (!m_available)
        {
            throw OcoError(
                "the request says which arms are available, but the task's availability is false");
        }
        if (request.available.size() != m_arms)
        {
            throw OcoError::From("the request gives the availability of ",
                                 request.available.size(),
                                 " arms; there are ",
                                 m_arms);
        }
        std::ranges::copy(request.available, m_available.get());
    }
    return {m_usesTime ? 1e-9 * static_cast<double>(Simulator::Now().GetNanoSeconds()) : 0,
            request.context.empty() ? nullptr : request.context.data(),
            request.available.empty() ? nullptr : m_available.get(),
            picks};
}

const OcoChoice&
OcoAgent::Choose(const OcoRequest& request)
{
    return ChooseSeveral(1, request)[0];
}

std::span<const OcoChoice>
OcoAgent::ChooseSeveral(size_t count, const OcoRequest& request)
{
    oco_learner* learner = GetLearner();
    if (m_tracingChoice)
    {
        throw OcoError("an agent cannot choose from inside its own Choice trace");
    }
    const oco_request asked = Translate(request, count);
    std::vector<double>& point = m_choices[0].point;
    Check(
        m_arms > 0
            ? oco_choose_arms(learner, &asked, m_picked.data(), m_tickets.data())
            : oco_choose_point_for(learner, &asked, point.data(), point.size(), m_tickets.data()));
    for (size_t i = 0; i < count; i++)
    {
        m_choices[i].arm = m_picked[i];
        m_choices[i].ticket = m_tickets[i];
        NS_LOG_DEBUG(this << " ticket " << m_tickets[i] << " is "
                          << (m_arms > 0 ? "arm " + std::to_string(m_picked[i]) : "a point"));
        m_tracingChoice = true;
        m_choiceTrace(m_choices[i]);
        m_tracingChoice = false;
    }
    return {m_choices.data(), count};
}

void
OcoAgent::Observe(oco_ticket ticket, double reward)
{
    Check(oco_observe_reward(GetLearner(), ticket, reward));
    NS_LOG_DEBUG(this << " ticket " << ticket << " earned " << reward);
    m_rewardTrace(ticket, reward);
}

void
OcoAgent::ObserveGradient(oco_ticket ticket, std::span<const double> gradient)
{
    Check(oco_observe_gradient(GetLearner(), ticket, gradient.data(), gradient.size()));
    NS_LOG_DEBUG(this << " ticket " << ticket << " has a gradient");
    m_gradientTrace(ticket, gradient);
}

void
OcoAgent::ObserveReport(oco_ticket ticket, std::span<const double> report)
{
    Check(oco_observe_report(GetLearner(), ticket, report.data(), report.size()));
    NS_LOG_DEBUG(this << " ticket " << ticket << " has a report");
    m_reportTrace(ticket, report);
}

void
OcoAgent::Start(Time period,
                std::function<void(const OcoChoice&)> apply,
                std::function<std::optional<double>()> reward,
                std::function<OcoRequest()> request)
{
    if (!period.IsStrictlyPositive() || !apply || !reward)
    {
        throw OcoError("Start needs a positive period, an apply callback and a reward callback");
    }
    if (GetFeedback() != OCO_FEEDBACK_REWARD)
    {
        throw OcoError::From("Start gives rewards, but '",
                             m_policy,
                             "' takes other feedback in this task");
    }
    const auto loop = std::make_shared<Loop>(
        Loop{this, period, std::move(apply), std::move(reward), std::move(request)});
    m_loop = loop;
    Simulator::ScheduleNow(&OcoAgent::Step, loop);
}

void
OcoAgent::Step(std::shared_ptr<Loop> loop)
{
    OcoAgent& agent = *loop->agent;
    const auto runs = [&] { return agent.m_loop.lock() == loop; }; // a callback may stop it
    if (runs() && loop->ticket != 0)
    {
        if (const std::optional<double> reward = loop->reward())
        {
            agent.Observe(loop->ticket, *reward);
        }
    }
    if (runs())
    {
        const OcoChoice& choice = agent.Choose(loop->request ? loop->request() : OcoRequest());
        loop->ticket = choice.ticket;
        loop->apply(choice);
        Simulator::Schedule(loop->period, &OcoAgent::Step, loop);
    }
}

void
OcoAgent::Stop()
{
    m_loop.reset();
}

oco_feedback
OcoAgent::GetFeedback() const
{
    return static_cast<oco_feedback>(oco_learner_feedback(GetLearner()));
}

oco_report_type
OcoAgent::GetReportType() const
{
    return {oco_learner_report(GetLearner()), oco_learner_report_length(GetLearner())};
}

bool
OcoAgent::Listens() const
{
    return oco_learner_listens(GetLearner());
}

uint64_t
OcoAgent::DrawSeed()
{
    const auto high = static_cast<uint64_t>(m_seeds->GetValue(0, 0x1p32));
    return high << 32 | static_cast<uint64_t>(m_seeds->GetValue(0, 0x1p32));
}

int64_t
OcoAgent::AssignStreams(int64_t stream)
{
    m_seeds->SetStream(stream);
    if (m_learner)
    {
        Reseed();
    }
    return 1;
}

void
OcoAgent::Reseed()
{
    const uint64_t seed = DrawSeed();
    if (m_learner)
    {
        oco_learner_reseed(m_learner.get(), seed);
    }
}

void
OcoAgent::Save(const std::string& path) const
{
    void* bytes = nullptr;
    size_t size = 0;
    OcoCheck(oco_learner_save(GetLearner(), &bytes, &size));
    const std::unique_ptr<void, decltype(&oco_free)> owner(bytes, oco_free);
    OcoDraft(path, {static_cast<const char*>(bytes), size}).Commit();
    NS_LOG_INFO(this << " saved " << path);
}

void
OcoAgent::WarmStart(const std::string& path)
{
    const std::string bytes = OcoReadFile(path);
    if (oco_learner_warm_start(GetLearner(), bytes.data(), bytes.size()) != OCO_OK)
    {
        throw OcoError::From(path, ": ", oco_last_error());
    }
    Reseed();
    NS_LOG_INFO(this << " starts from " << path);
}

} // namespace ns3
