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

static oco_status refuse_arm(const oco_learner *learner, size_t arm)
{
    if (arm >= learner->domain->length)
        return oco_fail(OCO_ERROR_PLUGIN, "%s chose arm %zu, but there are only %zu",
                        name_of(learner), arm, learner->domain->length);
    return oco_fail(OCO_ERROR_PLUGIN, "%s chose arm %zu, which is not available", name_of(learner),
                    arm);
}

static oco_status check_distinct(oco_learner *learner, const oco_round *rounds, size_t picks)
{
    size_t seen = 0;
    for (; seen < picks && !learner->picked[rounds[seen].arm]; seen++)
        learner->picked[rounds[seen].arm] = true;
    for (size_t i = 0; i < seen; i++)
        learner->picked[rounds[i].arm] = false;
    if (seen == picks)
        return OCO_OK;
    return oco_fail(OCO_ERROR_PLUGIN, "%s chose arm %zu twice", name_of(learner), rounds[seen].arm);
}

static inline oco_status check_arms(oco_learner *learner, const bool *available,
                                    const oco_round *rounds, size_t picks)
{
    for (size_t i = 0; i < picks; i++)
        if (rounds[i].arm >= learner->domain->length || (available && !available[rounds[i].arm]))
            return refuse_arm(learner, rounds[i].arm);
    return picks > 1 ? check_distinct(learner, rounds, picks) : OCO_OK;
}

/* Inlined, so that the loops vanish where there is one pick. */
[[gnu::always_inline]] static inline oco_status choose(oco_learner *learner,
                                                       const oco_request *request, size_t picks,
                                                       size_t *arms, double *point,
                                                       oco_ticket *tickets)
{
    oco_status status = OCO_OK;
    oco_round *rounds = learner->rounds;
    for (size_t i = 0; i < picks; i++) {
        double *data = oco_ticket_data(learner, learner->issued + 1 + i);
        if (data)
            memset(data, 0, learner->data_length * sizeof *data);
        rounds[i] = (oco_round){.request = request, .data = data, .status = &status};
    }
    const oco_rng before = learner->rng;
    learner->algorithm->choose(learner->self, &learner->rng, rounds, point);
    if (status == OCO_OK && arms)
        status = check_arms(learner, request->available, rounds, picks);
    if (status != OCO_OK) {
        learner->rng = before;
        return status;
    }
    for (size_t i = 0; i < picks; i++) {
        const oco_round *round = &rounds[i];
        const oco_ticket ticket = tickets[i] = ++learner->issued;
        learner->slots[ticket & learner->slot_mask] =
            (oco_slot){ticket, round->arm, {round->memo[0], round->memo[1]}};
        if (arms)
            learner->played[arms[i] = round->arm]++;
    }
    return OCO_OK;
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
    oco_request used;
    OCO_TRY(read_request(learner, request ? request : &NOTHING_ASKED, &used));
    return used.picks == 1 ? choose(learner, &used, 1, arms, nullptr, tickets)
                           : choose(learner, &used, used.picks, arms, nullptr, tickets);
}

oco_status oco_choose_arm(oco_learner *learner, size_t *arm, oco_ticket *ticket)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(arm);
    OCO_REQUIRE(ticket);
    if (!(learner->domain->kind & OCO_DOMAINS_FINITE) || learner->terms.context_length > 0)
        return oco_choose_arms(learner, nullptr, arm, ticket); /* which says what is wrong */
    return choose(learner, &NOTHING_ASKED, 1, arm, nullptr, ticket);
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
    oco_request used;
    OCO_TRY(read_request(learner, request ? request : &NOTHING_ASKED, &used));
    OCO_TRY(choose(learner, &used, 1, nullptr, point, ticket));
    oco_vector_mix(learner->played, 1, learner->played, 1, point, length);
    return OCO_OK;
}

oco_status oco_choose_point(oco_learner *learner, double *point, size_t length, oco_ticket *ticket)
{
    return oco_choose_point_for(learner, nullptr, point, length, ticket);
}

static inline oco_round round_of(const oco_learner *learner, oco_ticket ticket, oco_status *status)
{
    const oco_slot *slot = &learner->slots[ticket & learner->slot_mask];
    return (oco_round){.arm = slot->arm,
                       .memo = {slot->memo[0], slot->memo[1]},
                       .data = oco_ticket_data(learner, ticket),
                       .status = status};
}

/* A ticket stays open if its observer failed. */
static inline oco_status redeem(oco_learner *learner, oco_ticket ticket, oco_status status)
{
    if (status == OCO_OK)
        learner->slots[ticket & learner->slot_mask].ticket = 0;
    return status;
}

oco_status oco_observe_reward(oco_learner *learner, oco_ticket ticket, double reward)
{
    OCO_REQUIRE(learner);
    if (!(learner->terms.feedback & OCO_FEEDBACK_REWARD))
        return refuse_feedback(learner, "reward");
    OCO_TRY(check_ticket(learner, ticket));
    const oco_algorithm *algorithm = learner->algorithm;
    if (!(reward >= learner->low && reward <= learner->high))
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: the reward is %g; it must be in [%g, %g]%s",
                        name_of(learner), reward, learner->low, learner->high,
                        algorithm->bounded ? " (options low and high)" : "");
    if (algorithm->bounded)
        reward = (reward - learner->low) / (learner->high - learner->low);
    oco_status status = OCO_OK;
    const oco_round round = round_of(learner, ticket, &status);
    const oco_rng before = learner->rng;
    if (algorithm->observe_reward)
        algorithm->observe_reward(learner->self, &learner->rng, &round, reward);
    if (status != OCO_OK)
        learner->rng = before;
    return redeem(learner, ticket, status);
}

oco_status oco_observe_gradient(oco_learner *learner, oco_ticket ticket, const double *gradient,
                                size_t length)
{
    OCO_REQUIRE(learner);
    if (!(learner->terms.feedback & OCO_FEEDBACK_GRADIENT))
        return refuse_feedback(learner, "gradient");
    OCO_TRY(check_ticket(learner, ticket));
    OCO_TRY(check_length(learner, "gradient", length));
    OCO_TRY(oco_check_values("gradient", gradient, length, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    oco_status status = OCO_OK;
    const oco_round round = round_of(learner, ticket, &status);
    if (learner->algorithm->observe_gradient)
        learner->algorithm->observe_gradient(learner->self, &round, gradient);
    return redeem(learner, ticket, status);
}

oco_status oco_observe_report(oco_learner *learner, oco_ticket ticket, const double *report,
                              size_t length)
{
    OCO_REQUIRE(learner);
    if (!(learner->terms.feedback & OCO_FEEDBACK_REPORT))
        return refuse_feedback(learner, "report");
    OCO_TRY(check_ticket(learner, ticket));
    if (length != learner->terms.report_length)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: the report has length %zu; it must be %zu",
                        name_of(learner), length, learner->terms.report_length);
    OCO_TRY(oco_check_values("report", report, length, learner->report_min, learner->report_max));

    oco_status status = OCO_OK;
    const oco_round round = round_of(learner, ticket, &status);
    if (learner->algorithm->observe_report)
        learner->algorithm->observe_report(learner->self, &round, report);
    return redeem(learner, ticket, status);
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
    const bool rescales = algorithm->bounded && (learner->low != 0 || learner->high != 1);
    const bool covered = algorithm->regret_bound && !rescales &&
                         !(learner->terms.requests & (OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS));
    *bound = covered ? algorithm->regret_bound(learner->self, means, (double)rounds) : INFINITY;
    return OCO_OK;
}
