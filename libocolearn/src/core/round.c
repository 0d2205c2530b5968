/* Choosing and observing. Every check comes before any change, so a failed call changes nothing. */
#include "core/error.h"
#include "core/learner.h"
#include "core/vector.h"
#include "domain/domain.h"

#include <inttypes.h>

static const char *name_of(const oco_learner *learner)
{
    return learner->spec.algorithm->name;
}

static oco_slot *choose(oco_learner *learner, double *point)
{
    const oco_ticket ticket = ++learner->issued;
    oco_slot *slot = &learner->slots[ticket & learner->slot_mask];
    *slot = (oco_slot){.ticket = ticket};
    learner->spec.algorithm->choose(learner->self, &learner->rng, &slot->round, point);
    return slot;
}

static oco_status check_length(const oco_learner *learner, const char *what, size_t length)
{
    if (length == learner->domain->length)
        return OCO_OK;
    return oco_fail(OCO_ERROR_ARGUMENT, "%s: the %s has length %zu; the domain's is %zu",
                    name_of(learner), what, length, learner->domain->length);
}

static inline oco_status check_ticket(const oco_learner *learner, oco_ticket ticket)
{
    if (ticket == 0 || ticket > learner->issued)
        return oco_fail(OCO_ERROR_TICKET,
                        "%s: ticket %" PRIu64 " is unknown; %" PRIu64 " were issued",
                        name_of(learner), ticket, learner->issued);
    if (learner->issued - ticket >= learner->pending)
        return oco_fail(OCO_ERROR_TICKET,
                        "%s: ticket %" PRIu64 " has expired; only the last %" PRIu64
                        " are kept (option pending)",
                        name_of(learner), ticket, learner->pending);
    if (learner->slots[ticket & learner->slot_mask].ticket != ticket)
        return oco_fail(OCO_ERROR_TICKET, "%s: ticket %" PRIu64 " already had its feedback",
                        name_of(learner), ticket);
    return OCO_OK;
}

static oco_status refuse_feedback(const oco_learner *learner, const char *given)
{
    const char *taken = learner->feedback & OCO_FEEDBACK_REWARD     ? "reward"
                        : learner->feedback & OCO_FEEDBACK_GRADIENT ? "gradient"
                                                                    : "report";
    return oco_fail(OCO_ERROR_MISMATCH, "%s takes a %s, not a %s, with these options",
                    name_of(learner), taken, given);
}

static const oco_round *redeem(oco_learner *learner, oco_ticket ticket)
{
    oco_slot *slot = &learner->slots[ticket & learner->slot_mask];
    slot->ticket = 0;
    return &slot->round;
}

oco_status oco_choose_arm(oco_learner *learner, size_t *arm, oco_ticket *ticket)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(arm);
    OCO_REQUIRE(ticket);
    if (!(learner->domain->kind & OCO_DOMAINS_FINITE))
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no arms; call oco_choose_point",
                        learner->domain->name);
    oco_slot *slot = choose(learner, nullptr);
    if (slot->round.arm >= learner->domain->length) {
        slot->ticket = 0;
        return oco_fail(OCO_ERROR_PLUGIN, "%s chose arm %zu, but there are only %zu",
                        name_of(learner), slot->round.arm, learner->domain->length);
    }
    learner->played[slot->round.arm]++;
    *arm = slot->round.arm;
    *ticket = slot->ticket;
    return OCO_OK;
}

oco_status oco_choose_point(oco_learner *learner, double *point, size_t length, oco_ticket *ticket)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(point);
    OCO_REQUIRE(ticket);
    if (learner->domain->kind & OCO_DOMAINS_FINITE)
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no points; call oco_choose_arm",
                        learner->domain->name);
    OCO_TRY(check_length(learner, "point", length));
    *ticket = choose(learner, point)->ticket;
    oco_vector_mix(learner->played, 1, learner->played, 1, point, length);
    return OCO_OK;
}

oco_status oco_observe_reward(oco_learner *learner, oco_ticket ticket, double reward)
{
    OCO_REQUIRE(learner);
    if (!(learner->feedback & OCO_FEEDBACK_REWARD))
        return refuse_feedback(learner, "reward");
    OCO_TRY(check_ticket(learner, ticket));
    const oco_algorithm *algorithm = learner->spec.algorithm;
    if (!(reward >= learner->low && reward <= learner->high))
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: the reward is %g; it must be in [%g, %g]%s",
                        name_of(learner), reward, learner->low, learner->high,
                        algorithm->bounded ? " (options low and high)" : "");
    if (algorithm->bounded)
        reward = (reward - learner->low) / (learner->high - learner->low);
    const oco_round *round = redeem(learner, ticket);
    if (algorithm->observe_reward)
        algorithm->observe_reward(learner->self, &learner->rng, round, reward);
    return OCO_OK;
}

oco_status oco_observe_gradient(oco_learner *learner, oco_ticket ticket, const double *gradient,
                                size_t length)
{
    OCO_REQUIRE(learner);
    if (!(learner->feedback & OCO_FEEDBACK_GRADIENT))
        return refuse_feedback(learner, "gradient");
    OCO_TRY(check_ticket(learner, ticket));
    OCO_TRY(check_length(learner, "gradient", length));
    OCO_TRY(oco_check_values("gradient", gradient, length, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    const oco_round *round = redeem(learner, ticket);
    if (learner->spec.algorithm->observe_gradient)
        learner->spec.algorithm->observe_gradient(learner->self, round, gradient);
    return OCO_OK;
}

oco_status oco_observe_report(oco_learner *learner, oco_ticket ticket, const double *report,
                              size_t length)
{
    OCO_REQUIRE(learner);
    if (!(learner->feedback & OCO_FEEDBACK_REPORT))
        return refuse_feedback(learner, "report");
    OCO_TRY(check_ticket(learner, ticket));
    if (length != learner->report_length)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: the report has length %zu; it must be %zu",
                        name_of(learner), length, learner->report_length);
    OCO_TRY(oco_check_values("report", report, length, learner->report_min, learner->report_max));

    const oco_round *round = redeem(learner, ticket);
    if (learner->spec.algorithm->observe_report)
        learner->spec.algorithm->observe_report(learner->self, round, report);
    return OCO_OK;
}

oco_status oco_learner_average(const oco_learner *learner, double *point, size_t length)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(point);
    OCO_TRY(check_length(learner, "average", length));
    if (learner->issued == 0)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s has made no choice to average", name_of(learner));
    oco_vector_affine(point, 1 / (double)learner->issued, learner->played, 0, length);
    return OCO_OK;
}
