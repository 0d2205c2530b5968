// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_AGENT_H
#define OCO_AGENT_H

#include "ns3/oco-owned.h"

#include "ns3/nstime.h"
#include "ns3/random-variable-stream.h"
#include "ns3/traced-callback.h"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace ns3
{

/// What an agent will be asked and told. A policy that does not fit it is refused at the start.
struct OcoTask
{
    unsigned feedback{OCO_FEEDBACK_REWARD}; ///< OCO_FEEDBACK_REWARD, OCO_FEEDBACK_GRADIENT or both.
    std::vector<oco_report_type> reports{}; ///< The reports on offer; see ocolearn/report.h.
    /// What the node knows. Each sets the policy's option of that name, unless the spec sets it.
    std::vector<oco_fact> facts{};
    size_t contextLength{0};  ///< How many numbers each request's context has.
    bool availability{false}; ///< Whether a request may say that some arms are not available.
    size_t picks{1};          ///< The most arms that one request asks for.
};

/// What a node knows as it asks for a choice. The agent adds the simulated time.
struct OcoRequest
{
    std::vector<double> context{}; ///< As many numbers as the task says.
    std::vector<bool> available{}; ///< One for each arm; empty if all are available.
};

/// One choice of an agent.
struct OcoChoice
{
    size_t arm{0};             ///< On a domain of arms.
    std::vector<double> point; ///< On any other domain.
    oco_ticket ticket{0};      ///< Names the choice when its feedback comes.
};

/**
 * A learner as an ns-3 object. It needs only ns-3's core module.
 *
 * Set the Policy attribute, and then the arms or the domain. After that, either call Choose and
 * Observe yourself, or let Start do so periodically. Feedback may come late, out of order or never.
 * A mistake throws OcoError.
 */
class OcoAgent : public Object
{
  public:
    /// The signature of the Choice trace source.
    using ChoiceTracedCallback = void (*)(const OcoChoice& choice);
    /// The signature of the Reward trace source.
    using RewardTracedCallback = void (*)(oco_ticket ticket, double reward);
    /// The signature of the Gradient and Report trace sources.
    using NumbersTracedCallback = void (*)(oco_ticket ticket, std::span<const double> numbers);

    /// @return The type, with its attribute and trace sources.
    static TypeId GetTypeId();

    /// @param seeds The variable that seeds the learner, if several agents share one stream.
    explicit OcoAgent(Ptr<UniformRandomVariable> seeds = nullptr);

    /// Makes the learner, for a choice among `count` arms.
    void SetArms(size_t count, const OcoTask& task = {});

    /// Makes the learner, on any domain of ocolearn/domain.h. The domain is copied.
    void SetDomain(const oco_domain* domain, const OcoTask& task = {});

    /// @return The next choice, which is valid until another is made.
    const OcoChoice& Choose(const OcoRequest& request = {});

    /// @return `count` distinct arms, each with its own ticket and so its own feedback.
    std::span<const OcoChoice> ChooseSeveral(size_t count, const OcoRequest& request = {});

    /// Gives the reward of the choice with this ticket.
    void Observe(oco_ticket ticket, double reward);

    /// Gives the reward's gradient at the point chosen; on arms, every arm's reward.
    void ObserveGradient(oco_ticket ticket, std::span<const double> gradient);

    /// Gives a report, of the type that GetReportType names.
    void ObserveReport(oco_ticket ticket, std::span<const double> report);

    /**
     * Chooses now, and again after each period, until Stop. The simulator keeps the agent alive.
     * A second call replaces the first.
     *
     * @param period How long each choice holds.
     * @param apply Puts a choice into effect.
     * @param reward Gives the reward of the period that has just ended, or none to skip it.
     * @param request Gives each choice's context and available arms, if the task has them.
     */
    void Start(Time period,
               std::function<void(const OcoChoice&)> apply,
               std::function<std::optional<double>()> reward,
               std::function<OcoRequest()> request = {});

    /// Ends what Start began. The last choice gets no reward.
    void Stop();

    /// @return Which one of the task's kinds of feedback the policy takes.
    oco_feedback GetFeedback() const;

    /// @return Which of the task's reports the policy takes; a length of 0 if it takes none.
    oco_report_type GetReportType() const;

    /// @return False if the policy ignores its feedback, as `random` does.
    bool Listens() const;

    /// Fixes the stream that seeds the learner.
    /// @return The number of streams used, which is 1.
    int64_t AssignStreams(int64_t stream);

    /// Draws a new seed. The owner of a shared variable calls this once it has set the stream.
    void Reseed();

    /// Writes the learner's checkpoint, whole or not at all.
    void Save(const std::string& path) const;

    /// Takes over what a saved learner had learnt, but draws its own random numbers. That learner
    /// must have had the same spec and domain. Call it before the first choice.
    void WarmStart(const std::string& path);

  private:
    struct Loop;

    void DoDispose() override;
    void SetPolicy(std::string policy);
    std::string GetPolicy() const;
    oco_learner* GetLearner() const;
    void Check(oco_status status) const;
    uint64_t DrawSeed();
    oco_request Translate(const OcoRequest& request, size_t picks);
    static void Step(std::shared_ptr<Loop> loop);

    std::string m_policy;
    Ptr<UniformRandomVariable> m_seeds;
    OcoOwned<oco_learner> m_learner;
    bool m_usesTime{false};
    bool m_tracingChoice{false};
    size_t m_contextLength{0};
    size_t m_arms{0}; ///< 0 on a domain of points.
    std::unique_ptr<bool[]> m_available;
    std::vector<size_t> m_picked;
    std::vector<oco_ticket> m_tickets;
    std::vector<OcoChoice> m_choices;
    std::weak_ptr<Loop> m_loop;

    TracedCallback<const OcoChoice&> m_choiceTrace;
    TracedCallback<oco_ticket, double> m_rewardTrace;
    TracedCallback<oco_ticket, std::span<const double>> m_gradientTrace;
    TracedCallback<oco_ticket, std::span<const double>> m_reportTrace;
};

} // namespace ns3

#endif // OCO_AGENT_H
