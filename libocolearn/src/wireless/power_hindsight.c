/* The best fixed power allocation in hindsight, by a barrier method (Boyd and Vandenberghe, 2004).
 *
 * Round t's shortfall g = min_rate - R_t gets a slack e >= max(0, g). With barrier weight m,
 * penalty e - m ln e - m ln(e - g) is least at a closed-form e, so Newton's method runs over the
 * powers alone. */
#include "core/error.h"
#include "core/linear_algebra.h"
#include "core/vector.h"
#include "wireless/power.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BANDS = 1024, MAX_ROUNDS = 1 << 24, MAX_NEWTON_STEPS = 50 };

typedef struct {
    const oco_power_problem *problem;
    const double *gains;
    size_t rounds;
    double weight; /* m */
    double *gradient, *step, *trial;
    double *hessian;
    double *rows; /* rounds x bands; the Hessian is their Gram matrix, plus the barrier's */
} solver;

typedef struct {
    double slack, margin; /* e and e - g */
} hinge;

static hinge solve_hinge(const solver *self, const double *gains, const double *power)
{
    const oco_power_problem *problem = self->problem;
    const double g = problem->min_rate - oco_shannon_rate(gains, power, problem->bands);
    const double k = self->weight / problem->penalty;
    const double large = (sqrt(g * g + 4 * k * k) + fabs(g)) / 2;
    const double small = k * k / large;
    return g > 0 ? (hinge){k + large, k + small} : (hinge){k + small, k + large};
}

/* Infinite outside the budget set. */
static double loss(const solver *self, const double *power)
{
    const size_t bands = self->problem->bands;
    const double spent = oco_vector_sum(power, bands);
    double barrier = -log(self->problem->budget - spent);
    for (size_t s = 0; s < bands; s++)
        barrier -= log(power[s]);
    if (!isfinite(barrier))
        return INFINITY;
    double sum = 0;
    for (size_t t = 0; t < self->rounds; t++) {
        const hinge h = solve_hinge(self, self->gains + t * bands, power);
        sum += self->problem->penalty * h.slack - self->weight * log(h.slack * h.margin);
    }
    return spent + self->weight * barrier + sum / (double)self->rounds;
}

static void differentiate(solver *self, const double *power)
{
    const size_t bands = self->problem->bands;
    const double m = self->weight;
    const double unspent = self->problem->budget - oco_vector_sum(power, bands);
    double *diagonal = self->trial;
    for (size_t s = 0; s < bands; s++) {
        self->gradient[s] = 1 + m / unspent - m / power[s];
        diagonal[s] = m / (power[s] * power[s]);
    }
    const double per_round = m / (double)self->rounds;
    for (size_t t = 0; t < self->rounds; t++) {
        const double *gains = self->gains + t * bands;
        const hinge h = solve_hinge(self, gains, power);
        const double slope = per_round / h.margin;
        const double bend = sqrt(per_round / (h.slack * h.slack + h.margin * h.margin));
        for (size_t s = 0; s < bands; s++) {
            const double rate_slope = gains[s] / (1 + gains[s] * power[s]);
            self->gradient[s] -= slope * rate_slope;
            diagonal[s] += slope * rate_slope * rate_slope;
            self->rows[t * bands + s] = bend * rate_slope;
        }
    }
    oco_vector_fill(self->hessian, bands * bands, m / (unspent * unspent));
    for (size_t s = 0; s < bands; s++)
        self->hessian[s * bands + s] += diagonal[s];
    oco_add_gram(self->hessian, self->rows, self->rounds, bands);
}

/* False once no step gains more than a small share of the barrier's own error. */
static bool newton_step(solver *self, double *power, double *current)
{
    const size_t bands = self->problem->bands;
    differentiate(self, power);
    memcpy(self->step, self->gradient, bands * sizeof *power);
    if (!oco_solve_positive(self->hessian, self->step, bands))
        return false;
    const double decrement = oco_vector_dot(self->gradient, self->step, bands);
    if (!(decrement > 0.01 * self->weight))
        return false;
    for (int halvings = 0; halvings < 60; halvings++) {
        const double length = ldexp(1, -halvings);
        oco_vector_mix(self->trial, 1, power, -length, self->step, bands);
        const double value = loss(self, self->trial);
        if (value < *current - 0.1 * length * decrement) {
            *current = value;
            memcpy(power, self->trial, bands * sizeof *power);
            return true;
        }
    }
    return false;
}

/* Of the receiver, with even powers that spend the whole budget, half of it, and so on: the first
 * at which the mean rate is not enough. */
static double typical_efficiency(const oco_power_problem *problem, const double *gains,
                                 size_t rounds, double *power)
{
    const size_t bands = problem->bands;
    double efficiency = 1;
    for (int halvings = 0; problem->rate && halvings < 60; halvings++) {
        oco_vector_fill(power, bands, ldexp(problem->budget / (double)bands, -halvings));
        double rate = 0, shannon = 0;
        for (size_t t = 0; t < rounds; t++) {
            rate += oco_rate_of(problem, gains + t * bands, power);
            shannon += oco_shannon_rate(gains + t * bands, power, bands);
        }
        efficiency = rate > 0 ? rate / shannon : efficiency;
        if (rate <= problem->min_rate * (double)rounds)
            break;
    }
    return efficiency;
}

static double total_reward(const oco_power_problem *problem, const double *gains, size_t rounds,
                           const double *power)
{
    double total = 0;
    for (size_t t = 0; t < rounds; t++)
        total +=
            oco_reward_of(problem, power, oco_rate_of(problem, gains + t * problem->bands, power));
    return total;
}

/* Scales the powers to suit the receiver's own rate, by a pattern search. */
static void rescale(const oco_power_problem *problem, const double *gains, size_t rounds,
                    double *power, double *trial)
{
    double best = total_reward(problem, gains, rounds, power);
    for (int step = 0; step < 18; step++) {
        const double factor = exp(ldexp(step % 2 ? -1 : 1, -1 - step / 2));
        const double most = problem->budget / oco_vector_sum(power, problem->bands);
        oco_vector_affine(trial, fmin(factor, most), power, 0, problem->bands);
        const double reward = total_reward(problem, gains, rounds, trial);
        if (reward > best) {
            best = reward;
            memcpy(power, trial, problem->bands * sizeof *power);
        }
    }
}

oco_status oco_power_best_fixed(const oco_power_problem *problem, const double *gains,
                                size_t rounds, double *power)
{
    OCO_REQUIRE(problem);
    OCO_REQUIRE(power);
    const size_t bands = problem->bands;
    if (rounds == 0 || rounds > MAX_ROUNDS || bands > MAX_BANDS)
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "%zu rounds of %zu bands; there must be 1 to %d rounds and 1 to %d bands",
                        rounds, bands, MAX_ROUNDS, MAX_BANDS);
    OCO_TRY(oco_power_check(problem, gains, rounds));
    if (problem->penalty == 0) {
        oco_vector_fill(power, bands, 0);
        return OCO_OK;
    }
    double *memory = malloc((3 + bands + rounds) * bands * sizeof *memory);
    if (!memory)
        return oco_out_of_memory();
    const oco_power_problem shannon =
        oco_as_shannon(problem, typical_efficiency(problem, gains, rounds, power));
    solver self = {
        .problem = &shannon,
        .gains = gains,
        .rounds = rounds,
        .gradient = memory,
        .step = memory + bands,
        .trial = memory + 2 * bands,
        .hessian = memory + 3 * bands,
        .rows = memory + (3 + bands) * bands,
    };
    oco_vector_fill(power, bands, problem->budget / (double)(bands + 1));
    /* At weight m, the loss is within (bands + 3) m of the least. */
    for (int digits = 1; digits <= (problem->rate ? 4 : 6); digits++) {
        self.weight = problem->budget * pow(10, -digits) / (double)(bands + 3);
        double current = loss(&self, power);
        for (int step = 0; step < MAX_NEWTON_STEPS; step++)
            if (!newton_step(&self, power, &current))
                break;
    }
    if (problem->rate)
        rescale(problem, gains, rounds, power, self.trial);
    free(memory);
    return OCO_OK;
}
