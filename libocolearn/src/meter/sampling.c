/* Regret from a sample of the rounds. Every round has a known chance of being in the sample, and
 * is weighted by its inverse, so the sums are unbiased. */
#include "core/error.h"

#include <math.h>
#include <ocolearn/meter.h>
#include <stdlib.h>
#include <string.h>

/* A learner loses most at first, so stretches start at one round and gain one in this many. */
enum { ROUNDS_PER_STEP = 64 };

typedef struct {
    double best;
    double rounds;
    size_t mark; /* the first that covers it */
} sample;

struct oco_point_meter {
    oco_point_problem problem;
    double dynamic;
    double *marks; /* the dynamic regret at each */
    size_t mark_count, mark_room;

    /* One round is kept of each `stride` that are added. */
    uint64_t added, stride, kept;
    size_t count, max_samples;
    double *states; /* by sample */
    sample samples[];
};

static uint64_t draw_below(oco_draw *draw, void *user, uint64_t count)
{
    return (uint64_t)fmin(fmax(0, draw(user) * (double)count), (double)(count - 1));
}

oco_status oco_sampler_pick(oco_sampler *sampler, uint32_t stride, oco_draw *draw, void *user,
                            uint32_t *weight)
{
    OCO_REQUIRE(sampler);
    OCO_REQUIRE(draw);
    OCO_REQUIRE(weight);
    if (stride == 0)
        return oco_fail(OCO_ERROR_ARGUMENT, "the stride is 0; it must be at least 1");
    if (sampler->rounds == sampler->stretch_end) {
        const uint64_t grown = 1 + sampler->rounds / ROUNDS_PER_STEP;
        sampler->stretch = grown < stride ? (uint32_t)grown : stride;
        sampler->stretch_end = sampler->rounds + sampler->stretch;
        sampler->picked = sampler->rounds + draw_below(draw, user, sampler->stretch);
    }
    *weight = sampler->rounds++ == sampler->picked ? sampler->stretch : 0;
    return OCO_OK;
}

static oco_status check_size(const char *name, size_t size, size_t least)
{
    if (size >= least && size <= OCO_MAX_LENGTH)
        return OCO_OK;
    return oco_fail(OCO_ERROR_ARGUMENT, "%s is %zu; it must be in [%zu, %zu]", name, size, least,
                    OCO_MAX_LENGTH);
}

oco_status oco_point_meter_new(const oco_point_problem *problem, size_t max_samples,
                               oco_point_meter **out)
{
    OCO_REQUIRE(problem);
    OCO_REQUIRE(problem->reward);
    OCO_REQUIRE(problem->best_fixed);
    OCO_REQUIRE(problem->draw);
    OCO_REQUIRE(out);
    OCO_TRY(check_size("state_length", problem->state_length, 1));
    OCO_TRY(check_size("point_length", problem->point_length, 1));
    OCO_TRY(check_size("max_samples", max_samples, 2));
    if (max_samples % 2)
        return oco_fail(OCO_ERROR_ARGUMENT, "max_samples is %zu; it must be even", max_samples);
    const size_t sample_size = sizeof(sample) + problem->state_length * sizeof(double);
    oco_point_meter *meter = calloc(1, sizeof *meter + max_samples * sample_size);
    if (!meter)
        return oco_out_of_memory();
    meter->problem = *problem;
    meter->stride = 1;
    meter->max_samples = max_samples;
    meter->states = (double *)(meter->samples + max_samples);
    *out = meter;
    return OCO_OK;
}

void oco_point_meter_free(oco_point_meter *meter)
{
    if (meter)
        free(meter->marks);
    free(meter);
}

static double *state_of(const oco_point_meter *meter, size_t index)
{
    return meter->states + index * meter->problem.state_length;
}

static size_t state_size(const oco_point_meter *meter)
{
    return meter->problem.state_length * sizeof(double);
}

static oco_status find_reward(const oco_point_meter *meter, const double *state,
                              const double *point, double *reward)
{
    *reward = meter->problem.reward(meter->problem.user, state, point);
    return oco_check_value("the reward", *reward);
}

/* Keeps one of each two at random, so every round is in the sample with chance 1 / stride. */
static void thin(oco_point_meter *meter)
{
    meter->count /= 2;
    for (size_t i = 0; i < meter->count; i++) {
        const size_t kept = 2 * i + draw_below(meter->problem.draw, meter->problem.user, 2);
        meter->samples[i] = meter->samples[kept];
        memmove(state_of(meter, i), state_of(meter, kept), state_size(meter));
    }
    meter->stride *= 2;
}

oco_status oco_point_meter_add(oco_point_meter *meter, double rounds, const double *state,
                               const double *played, const double *best)
{
    OCO_REQUIRE(meter);
    OCO_REQUIRE(state);
    OCO_REQUIRE(played);
    OCO_REQUIRE(best);
    OCO_TRY(oco_check_values("rounds", &rounds, 1, 1, OCO_MAX_VALUE));
    double earned, most;
    OCO_TRY(find_reward(meter, state, played, &earned));
    OCO_TRY(find_reward(meter, state, best, &most));
    most = earned < most ? most : earned; /* a search for the best may fall a little short */
    meter->dynamic += rounds * (most - earned);
    if (meter->added % meter->stride == 0) {
        if (meter->count == meter->max_samples)
            thin(meter);
        meter->kept =
            meter->added + draw_below(meter->problem.draw, meter->problem.user, meter->stride);
    }
    if (meter->added++ == meter->kept) {
        memcpy(state_of(meter, meter->count), state, state_size(meter));
        meter->samples[meter->count++] = (sample){most, rounds, meter->mark_count};
    }
    return OCO_OK;
}

oco_status oco_point_meter_mark(oco_point_meter *meter)
{
    OCO_REQUIRE(meter);
    if (meter->mark_count == meter->mark_room) {
        const size_t room = 2 * meter->mark_room + 64;
        double *marks = realloc(meter->marks, room * sizeof *marks);
        if (!marks)
            return oco_out_of_memory();
        meter->marks = marks;
        meter->mark_room = room;
    }
    meter->marks[meter->mark_count++] = meter->dynamic;
    return OCO_OK;
}

size_t oco_point_meter_marks(const oco_point_meter *meter)
{
    return meter->mark_count;
}

/* Early samples stand for fewer rounds, so only their share of them helps to fit the point. */
static oco_status fit_fixed_point(const oco_point_meter *meter, double *states, double *point)
{
    size_t used = 0;
    double owed = 0;
    for (size_t i = 0; i < meter->count; i++) {
        owed += meter->samples[i].rounds / meter->samples[meter->count - 1].rounds;
        if (owed > 0) {
            memcpy(states + used++ * meter->problem.state_length, state_of(meter, i),
                   state_size(meter));
            owed--;
        }
    }
    return used ? meter->problem.best_fixed(meter->problem.user, states, used, point) : OCO_OK;
}

/* Static regret is dynamic regret, less what the fixed point loses to each round's best. */
static oco_status trace_curve(const oco_point_meter *meter, const double *fixed, oco_regret *curve)
{
    double lost = 0;
    for (size_t mark = 0, i = 0; mark < meter->mark_count; mark++) {
        for (; i < meter->count && meter->samples[i].mark == mark; i++) {
            const sample *kept = &meter->samples[i];
            double reward;
            OCO_TRY(find_reward(meter, state_of(meter, i), fixed, &reward));
            lost += (double)meter->stride * kept->rounds * (kept->best - reward);
        }
        curve[mark] =
            (oco_regret){.fixed = meter->marks[mark] - lost, .dynamic = meter->marks[mark]};
    }
    return OCO_OK;
}

oco_status oco_point_meter_curve(const oco_point_meter *meter, oco_regret *curve, size_t marks)
{
    OCO_REQUIRE(meter);
    if (marks != meter->mark_count)
        return oco_fail(OCO_ERROR_ARGUMENT, "the curve has length %zu; the meter has %zu marks",
                        marks, meter->mark_count);
    if (marks == 0)
        return OCO_OK;
    OCO_REQUIRE(curve);
    const size_t length = meter->problem.point_length;
    double *point = calloc(length + meter->count * meter->problem.state_length, sizeof *point);
    if (!point)
        return oco_out_of_memory();
    oco_status status = fit_fixed_point(meter, point + length, point);
    if (status == OCO_OK)
        status = trace_curve(meter, point, curve);
    free(point);
    return status;
}
