/* Choosing and observing. The books are written last, so a failed call changes nothing. */
#include "core/error.h"
#include "core/learner.h"
#include "core/vector.h"
#include "domain/domain.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const oco_request NOTHING_ASKED = {.picks = 1};

static const char *name_of(const oco_learner *learner)
{
    return learner->spec.name;
}

static oco_status check_length(const oco_learner *learner, const char *what, size_t length)
{
    if (length == learner->domain->length)
        return OCO_OK;
    return oco_fail(OCO_ERROR_ARGUMENT, "%s: the %s has length %zu; the domain's is %zu",
                    name_of(learner), what, length, learner->domain->length);
}

[[gnu::cold]] static oco_status refuse_ticket(const oco_learner *learner, oco_ticket ticket)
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
    return oco_fail(OCO_ERROR_TICKET, "%s: ticket %" PRIu64 " already had its feedback",
                    name_of(learner), ticket);
}

/* NULL unless the ticket is open. */
static inline oco_slot *find_open(const oco_learner *learner, oco_ticket ticket)
{
    if (ticket - 1 >= learner->issued || learner->issued - ticket >= learner->pending)
        return nullptr;
    oco_slot *slot = oco_slot_of(learner, ticket);
    return slot->ticket == ticket ? slot : nullptr;
}

static oco_status refuse_feedback(const oco_learner *learner, const char *given)
{
    const char *taken = learner->terms.feedback & OCO_FEEDBACK_REWARD     ? "reward"
                        : learner->terms.feedback & OCO_FEEDBACK_GRADIENT ? "gradient"
                                                                          : "report";
    return oco_fail(OCO_ERROR_MISMATCH, "%s takes a %s, not a %s, %s", name_of(learner), taken,
                    given, learner->has_task ? "in this task" : "with these options");
}

static oco_status check_availability(const oco_learner *learner, const oco_request *request)
{
    if (!(learner->terms.requests & OCO_REQUEST_AVAILABLE))
        return oco_fail(OCO_ERROR_MISMATCH,
                        "%s: the request says which arms are available, but the learner was not "
                        "made for a task with OCO_REQUEST_AVAILABLE",
                        name_of(learner));
    size_t count = 0;
    for (size_t arm = 0; arm < learner->domain->length && count < request->picks; arm++)
        count += request->available[arm];
    if (count < request->picks)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: the request picks %zu, but %zu arms are available",
                        name_of(learner), request->picks, count);
    return OCO_OK;
}

/* Checks a request, and cuts it down to what the algorithm uses. */
static oco_status read_request(const oco_learner *learner, const oco_request *given,
                               oco_request *request)
{
    const oco_terms *terms = &learner->terms;
    *request =
        (oco_request){.available = given->available, .picks = given->picks ? given->picks : 1};
    if (request->picks > terms->picks)
        return oco_fail(OCO_ERROR_MISMATCH,
                        "%s: the request picks %zu arms; the learner's task allows at most %zu",
                        name_of(learner), request->picks, terms->picks);
    if (terms->requests & OCO_REQUEST_TIME) {
        request->time_s = given->time_s;
        OCO_TRY(oco_check_value("time_s", given->time_s));
    }
    if (terms->requests & OCO_REQUEST_CONTEXT) {
        request->context = given->context;
        OCO_TRY(oco_check_values("context", given->context, terms->context_length, -OCO_MAX_VALUE,
                                 OCO_MAX_VALUE));
    }
    return request->available ? check_availability(learner, request) : OCO_OK;
}

[[gnu::cold]] static oco_status refuse_arm(const oco_learner *learner, size_t arm)
{
    if (arm >= learner->domain->length)
        return oco_fail(OCO_ERROR_PLUGIN, "%s chose arm %zu, but there are only %zu",
                        name_of(learner), arm, learner->domain->length);
    return oco_fail(OCO_ERROR_PLUGIN, "%s chose arm %zu, which is not available", name_of(learner),
                    arm);
}

static inline bool may_play(const oco_learner *learner, const oco_request *request, size_t arm)
{
    return arm < learner->domain->length && (!request->available || request->available[arm]);
}

static oco_status check_picks(oco_learner *learner, const oco_request *request,
                              const oco_round *rounds)
{
    for (size_t i = 0; i < request->picks; i++)
        if (!may_play(learner, request, rounds[i].arm))
            return refuse_arm(learner, rounds[i].arm);
    size_t seen = 0;
    for (; seen < request->picks && !learner->picked[rounds[seen].arm]; seen++)
        learner->picked[rounds[seen].arm] = true;
    for (size_t i = 0; i < seen; i++)
        learner->picked[rounds[i].arm] = false;
    if (seen == request->picks)
        return OCO_OK;
    return oco_fail(OCO_ERROR_PLUGIN, "%s chose arm %zu twice", name_of(learner), rounds[seen].arm);
}

static double *clear_data(const oco_learner *learner, const oco_slot *slot)
{
    double *data = oco_slot_data(learner, slot);
    return data ? memset(data, 0, learner->data_length * sizeof *data) : nullptr;
}

static inline oco_status take_status(oco_slot *slot)
{
    const oco_status status = slot->status;
    slot->status = OCO_OK;
    return status;
}

/* Opens a ticket for the round in the next slot. */
static inline void issue(oco_learner *learner, oco_slot *slot, size_t *arm, oco_ticket *ticket)
{
    const size_t next = learner->next_slot + 1;
    learner->next_slot = next == learner->slot_count ? 0 : next;
    slot->round.request = nullptr;
    *ticket = slot->ticket = ++learner->issued;
    if (arm)
        learner->played[ *arm = slot->round.arm]++;
}

/* A round of the cheapest learners takes a few nanoseconds, so this is compiled into each caller.
 */
[[gnu::always_inline]] static inline oco_status choose_one(oco_learner *learner,
                                                           const oco_request *request,
                                                           bool has_data, size_t *arm,
                                                           double *point, oco_ticket *ticket)
{
    oco_slot *slot = learner->slots + learner->next_slot;
    slot->round = (oco_round){.request = request,
                              .data = has_data ? clear_data(learner, slot) : nullptr,
                              .status = &slot->status};
    learner->algorithm->choose(learner->self, &learner->rng, &slot->round, point);
    if (slot->status != OCO_OK)
        return take_status(slot);
    if (arm && !may_play(learner, request, slot->round.arm))
        return refuse_arm(learner, slot->round.arm);
    issue(learner, slot, arm, ticket);
    return OCO_OK;
}

static oco_status choose_several(oco_learner *learner, const oco_request *request, size_t *arms,
                                 oco_ticket *tickets)
{
    oco_status status = OCO_OK;
    oco_round *rounds = learner->rounds;
    for (size_t i = 0; i < request->picks; i++) {
        const oco_slot *slot = learner->slots + (learner->next_slot + i) % learner->slot_count;
        rounds[i] =
            (oco_round){.request = request, .data = clear_data(learner, slot), .status = &status};
    }
    learner->algorithm->choose(learner->self, &learner->rng, rounds, nullptr);
    OCO_TRY(status);
    OCO_TRY(check_picks(learner, request, rounds));
    for (size_t i = 0; i < request->picks; i++) {
        oco_slot *slot = learner->slots + learner->next_slot;
        slot->round = rounds[i];
        slot->round.status = &slot->status;
        issue(learner, slot, &arms[i], &tickets[i]);
    }
    return OCO_OK;
}

[[gnu::always_inline]] static inline oco_status choose(oco_learner *learner,
                                                       const oco_request *given, size_t *arms,
                                                       double *point, oco_ticket *tickets)
{
    oco_request used;
    const oco_request *request = &NOTHING_ASKED;
    if (given || learner->terms.context_length > 0) {
        OCO_TRY(read_request(learner, given ? given : &NOTHING_ASKED, &used));
        request = &used;
    }
    const oco_rng before = learner->is_built_in ? (oco_rng){} : learner->rng;
    const oco_status status =
        arms && request->picks > 1
            ? choose_several(learner, request, arms, tickets)
            : choose_one(learner, request, learner->data, arms, point, tickets);
    if (status != OCO_OK && !learner->is_built_in)
        learner->rng = before;
    return status;
}

oco_status oco_choose_arms(oco_learner *learner, const oco_request *request, size_t *arms,
                           oco_ticket *tickets)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(arms);
    OCO_REQUIRE(tickets);
    if (!(learner->domain->kind & OCO_DOMAINS_FINITE))
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no arms; call oco_choose_point",
                        learner->domain->name);
    return choose(learner, request, arms, nullptr, tickets);
}

oco_status oco_choose_arm(oco_learner *learner, size_t *arm, oco_ticket *ticket)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(arm);
    OCO_REQUIRE(ticket);
    return learner->is_simple ? choose_one(learner, &NOTHING_ASKED, false, arm, nullptr, ticket)
                              : oco_choose_arms(learner, nullptr, arm, ticket);
}

oco_status oco_choose_point_for(oco_learner *learner, const oco_request *request, double *point,
                                size_t length, oco_ticket *ticket)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(point);
    OCO_REQUIRE(ticket);
    if (learner->domain->kind & OCO_DOMAINS_FINITE)
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no points; call oco_choose_arm",
                        learner->domain->name);
    OCO_TRY(check_length(learner, "point", length));
    OCO_TRY(choose(learner, request, nullptr, point, ticket));
    oco_vector_mix(learner->played, 1, learner->played, 1, point, length);
    return OCO_OK;
}

oco_status oco_choose_point(oco_learner *learner, double *point, size_t length, oco_ticket *ticket)
{
    return oco_choose_point_for(learner, nullptr, point, length, ticket);
}

/* A ticket stays open if its observer failed. */
static inline oco_status redeem(oco_slot *slot)
{
    if (slot->status != OCO_OK)
        return take_status(slot);
    slot->ticket = 0;
    return OCO_OK;
}

[[gnu::noinline]] static oco_status observe_or_rewind(oco_learner *learner, oco_slot *slot,
                                                      double reward)
{
    const oco_rng before = learner->rng;
    learner->algorithm->observe_reward(learner->self, &learner->rng, &slot->round, reward);
    if (slot->status != OCO_OK)
        learner->rng = before;
    return redeem(slot);
}

oco_status oco_observe_reward(oco_learner *learner, oco_ticket ticket, double reward)
{
    OCO_REQUIRE(learner);
    if (!(learner->terms.feedback & OCO_FEEDBACK_REWARD))
        return refuse_feedback(learner, "reward");
    oco_slot *slot = find_open(learner, ticket);
    if (!slot)
        return refuse_ticket(learner, ticket);
    const oco_algorithm *algorithm = learner->algorithm;
    if (!(reward >= learner->low && reward <= learner->high))
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: the reward is %g; it must be in [%g, %g]%s",
                        name_of(learner), reward, learner->low, learner->high,
                        algorithm->bounded ? " (options low and high)" : "");
    if (learner->rescales)
        reward = (reward - learner->low) / (learner->high - learner->low);
    if (algorithm->observe_reward && !learner->is_built_in)
        return observe_or_rewind(learner, slot, reward);
    if (algorithm->observe_reward)
        algorithm->observe_reward(learner->self, &learner->rng, &slot->round, reward);
    return redeem(slot);
}

oco_status oco_observe_gradient(oco_learner *learner, oco_ticket ticket, const double *gradient,
                                size_t length)
{
    OCO_REQUIRE(learner);
    if (!(learner->terms.feedback & OCO_FEEDBACK_GRADIENT))
        return refuse_feedback(learner, "gradient");
    oco_slot *slot = find_open(learner, ticket);
    if (!slot)
        return refuse_ticket(learner, ticket);
    OCO_TRY(check_length(learner, "gradient", length));
    OCO_TRY(oco_check_values("gradient", gradient, length, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    if (learner->algorithm->observe_gradient)
        learner->algorithm->observe_gradient(learner->self, &slot->round, gradient);
    return redeem(slot);
}

oco_status oco_observe_report(oco_learner *learner, oco_ticket ticket, const double *report,
                              size_t length)
{
    OCO_REQUIRE(learner);
    if (!(learner->terms.feedback & OCO_FEEDBACK_REPORT))
        return refuse_feedback(learner, "report");
    oco_slot *slot = find_open(learner, ticket);
    if (!slot)
        return refuse_ticket(learner, ticket);
    if (length != learner->terms.report_length)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: the report has length %zu; it must be %zu",
                        name_of(learner), length, learner->terms.report_length);
    OCO_TRY(oco_check_values("report", report, length, learner->report_min, learner->report_max));

    if (learner->algorithm->observe_report)
        learner->algorithm->observe_report(learner->self, &slot->round, report);
    return redeem(slot);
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

oco_status oco_learner_regret_bound(const oco_learner *learner, const double *means, size_t length,
                                    uint64_t rounds, double *bound)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(bound);
    if (!(learner->domain->kind & OCO_DOMAINS_FINITE))
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no arms", learner->domain->name);
    OCO_TRY(check_length(learner, "list of means", length));
    OCO_TRY(oco_check_values("means", means, length, 0, 1));
    if (rounds == 0)
        return oco_fail(OCO_ERROR_ARGUMENT, "a regret bound needs at least one round");
    const oco_algorithm *algorithm = learner->algorithm;
    const bool covered = algorithm->regret_bound && !learner->rescales &&
                         !(learner->terms.requests & (OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS));
    *bound = covered ? algorithm->regret_bound(learner->self, means, (double)rounds) : INFINITY;
    return OCO_OK;
}
