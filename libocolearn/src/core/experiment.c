#include "core/error.h"
#include "core/learner.h"
#include "core/vector.h"
#include "domain/domain.h"

#include <inttypes.h>
#include <ocolearn/experiment.h>
#include <ocolearn/meter.h>
#include <stdlib.h>

static const double MAX_ROUNDS = 1e12, MAX_ENTRY = 1e40; /* no sum then passes OCO_MAX_VALUE */

/* A round whose feedback is on its way. */
typedef struct {
    oco_ticket ticket;
    const double *row;
    double reward;
} open_round;

typedef struct {
    const oco_experiment *experiment;
    const oco_record *record;
    oco_learner *learner; /* NULL for the oracle */
    bool on_arms;
    uint64_t coins;
    oco_meter *meter;
    open_round *open; /* a ring, indexed by round */
    size_t open_mask;
    double *work;
    double earned;
    size_t arm;
} trial;

static oco_status check_rewards(const oco_experiment *experiment, const oco_learner *learner)
{
    const size_t n = experiment->columns;
    const bool on_arms = !learner || !learner->domain->geometry;
    const double low = learner ? learner->low : -MAX_ENTRY;
    const double high = learner ? learner->high : MAX_ENTRY;
    if (experiment->coins && !(on_arms && low <= 0 && high >= 1))
        return oco_fail(OCO_ERROR_MISMATCH, "coins need arms, and a learner that takes 0 and 1");
    const double min = experiment->coins ? 0 : on_arms && low > -MAX_ENTRY ? low : -MAX_ENTRY;
    const double max = experiment->coins ? 1 : on_arms && high < MAX_ENTRY ? high : MAX_ENTRY;
    for (size_t row = 0; row < experiment->rows; row++)
        if (oco_check_values("row", experiment->table + row * n, n, min, max) != OCO_OK) {
            oco_error_append(", in row %zu of the table", row);
            return OCO_ERROR_ARGUMENT;
        }
    return OCO_OK;
}

/* On paths, a learner of bounded rewards must take those of the best path and the worst. */
static oco_status check_totals(const trial *self)
{
    const oco_domain *domain = self->learner->domain;
    for (size_t row = 0; row < self->experiment->rows; row++) {
        const double *rewards = self->experiment->table + row * domain->length;
        oco_vector_affine(self->work, -1, rewards, 0, domain->length);
        const double worst = -domain->geometry->support(domain, self->work);
        const double best = domain->geometry->support(domain, rewards);
        if (worst < self->learner->low || best > self->learner->high)
            return oco_fail(OCO_ERROR_ARGUMENT,
                            "row %zu of the table has rewards from %g to %g; they must be in "
                            "[%g, %g] (options low and high)",
                            row, worst, best, self->learner->low, self->learner->high);
    }
    return OCO_OK;
}

static oco_status check_fit(const oco_experiment *experiment, const oco_learner *learner)
{
    const char *name = learner->algorithm->name;
    if (experiment->columns != learner->domain->length)
        return oco_fail(OCO_ERROR_ARGUMENT, "the table has %zu columns; the domain's length is %zu",
                        experiment->columns, learner->domain->length);
    if (learner->terms.feedback == OCO_FEEDBACK_REPORT)
        return oco_fail(OCO_ERROR_MISMATCH, "%s takes reports, which a table does not hold", name);
    if (experiment->delay >= learner->pending)
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "%s: the delay is %zu; it must be less than %" PRIu64 " (option pending)",
                        name, experiment->delay, learner->pending);
    return OCO_OK;
}

static oco_status check(const oco_experiment *experiment, const oco_learner *learner,
                        const oco_record *record)
{
    OCO_REQUIRE(experiment);
    OCO_REQUIRE(record);
    OCO_TRY(oco_check_values("rows", &(double){(double)experiment->rows}, 1, 1, MAX_ROUNDS));
    OCO_TRY(oco_check_values("rounds", &(double){(double)experiment->rounds}, 1, 1, MAX_ROUNDS));
    OCO_TRY(oco_check_values("hold", &(double){(double)experiment->hold}, 1, 1, MAX_ROUNDS));
    if (record->marks)
        OCO_TRY(oco_check_values("mark_count", &(double){(double)record->mark_count}, 1, 1,
                                 (double)experiment->rounds));
    OCO_TRY(learner ? check_fit(experiment, learner)
                    : oco_domain_check_length("the table's columns", experiment->columns));
    return check_rewards(experiment, learner);
}

static inline double reward_of(const trial *self, size_t round, const double *row, size_t arm)
{
    if (!self->experiment->coins)
        return row[arm];
    const uint64_t bits = oco_split_mix(self->coins, round * self->experiment->columns + arm);
    return (double)(int64_t)(bits >> 11) < row[arm] * 0x1p53;
}

static inline oco_status answer(const trial *self, size_t round)
{
    const open_round *open = &self->open[round & self->open_mask];
    const size_t n = self->experiment->columns;
    if (self->learner->terms.feedback & OCO_FEEDBACK_REWARD)
        return oco_observe_reward(self->learner, open->ticket, open->reward);
    if (!self->experiment->coins)
        return oco_observe_gradient(self->learner, open->ticket, open->row, n);
    for (size_t arm = 0; arm < n; arm++)
        self->work[arm] = reward_of(self, round, open->row, arm);
    return oco_observe_gradient(self->learner, open->ticket, self->work, n);
}

static size_t best_arm(const double *row, size_t n)
{
    const double top = oco_vector_max(row, n);
    size_t arm = 0;
    while (row[arm] < top)
        arm++;
    return arm;
}

/* Rounds that share a row, and so one entry in the meter. */
static oco_status play_stretch(trial *self, const double *row, size_t first, size_t end)
{
    const oco_record *record = self->record;
    const size_t n = self->experiment->columns, delay = self->experiment->delay;
    size_t arm = self->learner ? 0 : best_arm(row, n);
    double expected = 0;
    for (size_t round = first; round < end; round++) {
        open_round *open = &self->open[round & self->open_mask];
        open->row = row;
        if (self->on_arms) {
            if (self->learner)
                OCO_TRY(oco_choose_arm(self->learner, &arm, &open->ticket));
            if (record->arms)
                record->arms[round] = arm;
            open->reward = reward_of(self, round, row, arm);
        } else {
            double *point = record->points ? record->points + round * n : self->work;
            OCO_TRY(oco_choose_point(self->learner, point, n, &open->ticket));
            open->reward = oco_vector_dot(point, row, n);
        }
        expected += self->on_arms ? row[arm] : open->reward;
        self->earned += open->reward;
        if (record->rewards)
            record->rewards[round] = open->reward;
        if (self->learner && round >= delay)
            OCO_TRY(answer(self, round - delay));
    }
    self->arm = arm;
    if (!record->marks)
        return OCO_OK;
    oco_vector_affine(self->work, (double)(end - first), row, 0, n);
    return oco_meter_add(self->meter, self->work, n, expected);
}

static oco_status play(trial *self)
{
    const oco_experiment *experiment = self->experiment;
    const size_t marks = self->record->marks ? self->record->mark_count : 1;
    const size_t rounds = experiment->rounds;
    const size_t hold = experiment->rows > 1 ? experiment->hold : rounds;
    for (size_t mark = 0, round = 0; mark < marks; mark++) {
        const size_t until = (size_t)(__extension__(unsigned __int128) rounds * (mark + 1) / marks);
        while (round < until) {
            const size_t turn = round / hold, end = (turn + 1) * hold;
            const double *row = experiment->table + turn % experiment->rows * experiment->columns;
            OCO_TRY(play_stretch(self, row, round, end < until ? end : until));
            round = end < until ? end : until;
        }
        oco_regret regret;
        OCO_TRY(oco_meter_read(self->meter, &regret));
        if (self->record->marks)
            self->record->marks[mark] = (oco_mark){(double)round, self->earned, regret.fixed,
                                                   regret.dynamic, (double)self->arm};
    }
    for (size_t late = experiment->delay; self->learner && late > 0; late--)
        if (late <= rounds)
            OCO_TRY(answer(self, rounds - late));
    return OCO_OK;
}

static oco_status run(const oco_experiment *experiment, oco_learner *learner,
                      const oco_domain *domain, const oco_record *record)
{
    trial self = {
        .experiment = experiment,
        .record = record,
        .learner = learner,
        .on_arms = !domain->geometry,
        .coins = oco_split_mix(~experiment->seed, 0), /* apart from a learner's, on one seed */
    };
    while (learner && self.open_mask < experiment->delay)
        self.open_mask = 2 * self.open_mask + 1;
    self.open = calloc(self.open_mask + 1, sizeof *self.open);
    self.work = calloc(domain->length, sizeof *self.work);
    oco_status status =
        self.open && self.work ? oco_meter_new(domain, &self.meter) : oco_out_of_memory();
    if (status == OCO_OK && learner && !self.on_arms && learner->algorithm->bounded)
        status = check_totals(&self);
    if (status == OCO_OK)
        status = play(&self);
    oco_meter_free(self.meter);
    free(self.open);
    free(self.work);
    return status;
}

oco_status oco_experiment_run(const oco_experiment *experiment, oco_learner *learner,
                              const oco_record *record)
{
    OCO_REQUIRE(learner);
    OCO_TRY(check(experiment, learner, record));
    return run(experiment, learner, learner->domain, record);
}

oco_status oco_experiment_oracle(const oco_experiment *experiment, const oco_record *record)
{
    OCO_TRY(check(experiment, nullptr, record));
    oco_domain *domain;
    OCO_TRY(oco_domain_arms(experiment->columns, &domain));
    const oco_status status = run(experiment, nullptr, domain, record);
    oco_domain_free(domain);
    return status;
}
