/* One MIMO user's objectives, their gradients, and water-filling. */
#include "wireless/mimo.h"
#include "core/error.h"
#include "core/linear_algebra.h"
#include "core/vector.h"
#include "domain/shares.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 200, MAX_ROUNDS = 1 << 24 };

struct oco_mimo {
    oco_domain *domain;
    size_t bands, order, length;
    double budget, circuit_power;
    double *vectors, *floors, *powers, *work;
    double *point, *slope, *trial, *trial_slope, *term; /* for the best in hindsight */
    double memory[];
};

oco_status oco_mimo_check_sizes(size_t bands, size_t antennas)
{
    if (bands > 0 && bands <= OCO_MIMO_MAX_BANDS && antennas > 0 &&
        antennas <= OCO_MIMO_MAX_ANTENNAS)
        return OCO_OK;
    oco_fail(OCO_ERROR_ARGUMENT,
             "%zu bands of %zu antennas; there must be 1 to %d bands and 1 to %d antennas", bands,
             antennas, OCO_MIMO_MAX_BANDS, OCO_MIMO_MAX_ANTENNAS);
    return OCO_ERROR_ARGUMENT;
}

/* Where more power can only help, all of it is spent. */
static oco_status make_domain(const oco_mimo_problem *problem, oco_domain **out)
{
    const size_t bands = problem->bands, d = problem->antennas;
    OCO_TRY(oco_mimo_check_sizes(bands, d));
    OCO_TRY(oco_check_values("budget", &problem->budget, 1, OCO_MIN_SIZE, OCO_MAX_SIZE));
    OCO_TRY(oco_check_values("circuit_power", &problem->circuit_power, 1, 0, OCO_MAX_SIZE));
    if (problem->circuit_power > 0 && problem->caps) {
        oco_fail(OCO_ERROR_ARGUMENT, "energy efficiency takes no caps");
        return OCO_ERROR_ARGUMENT;
    }
    if (problem->caps)
        return oco_domain_capped_spectrahedron(bands, d, problem->budget, problem->caps, 0, out);
    return problem->circuit_power > 0 ? oco_domain_block_spectrahedron(bands, d, 1, 0, out)
                                      : oco_domain_block_spectrahedron(bands, d, problem->budget,
                                                                       OCO_MATRIX_EXACT_TRACE, out);
}

oco_status oco_mimo_new(const oco_mimo_problem *problem, oco_mimo **out)
{
    OCO_REQUIRE(problem);
    OCO_REQUIRE(out);
    oco_domain *domain = nullptr;
    OCO_TRY(make_domain(problem, &domain));
    const size_t length = domain->length, modes = problem->bands * problem->antennas;
    const size_t doubles = 6 * length + 4 * modes + oco_eigen_work(problem->antennas);
    oco_mimo *mimo = malloc(sizeof *mimo + doubles * sizeof(double));
    if (!mimo) {
        oco_domain_free(domain);
        return oco_out_of_memory();
    }
    *mimo = (oco_mimo){.domain = domain,
                       .bands = problem->bands,
                       .order = problem->antennas,
                       .length = length,
                       .budget = problem->budget,
                       .circuit_power = problem->circuit_power};
    double **const matrices[] = {&mimo->vectors, &mimo->point,       &mimo->slope,
                                 &mimo->trial,   &mimo->trial_slope, &mimo->term};
    for (size_t i = 0; i < 6; i++)
        *matrices[i] = mimo->memory + i * length;
    mimo->floors = mimo->memory + 6 * length;
    mimo->powers = mimo->floors + modes;
    mimo->work = mimo->powers + modes;
    *out = mimo;
    return OCO_OK;
}

void oco_mimo_free(oco_mimo *mimo)
{
    if (mimo)
        oco_domain_free(mimo->domain);
    free(mimo);
}

oco_status oco_mimo_domain(const oco_mimo *mimo, oco_domain **out)
{
    OCO_REQUIRE(mimo);
    return oco_domain_new(mimo->domain, out);
}

static oco_status check(const oco_mimo *mimo, const char *name, const double *matrices,
                        size_t count)
{
    OCO_REQUIRE(mimo);
    return oco_check_values(name, matrices, count * mimo->length, -OCO_MAX_SIZE, OCO_MAX_SIZE);
}

/* Energy efficiency is concave in X = ((Pc + P) / P) Q / (Pc + tr Q), on tr X <= 1
 * (Mertikopoulos and Belmega, 2016). */
static void to_covariance(const oco_mimo *mimo, const double *point, double *covariance)
{
    const double idle = mimo->circuit_power, most = mimo->budget;
    const double unspent = fmax(0, 1 - oco_matrix_trace(mimo->domain, point));
    oco_vector_affine(covariance, idle > 0 ? idle * most / (idle + most * unspent) : 1, point, 0,
                      mimo->length);
}

oco_status oco_mimo_covariance(const oco_mimo *mimo, const double *point, double *covariance)
{
    OCO_REQUIRE(covariance);
    OCO_TRY(check(mimo, "point", point, 1));
    to_covariance(mimo, point, covariance);
    return OCO_OK;
}

static double rate_of(oco_mimo *mimo, const double *channel, const double *covariance,
                      double *gradient)
{
    const size_t d = mimo->order, block = 2 * d * d;
    double rate = 0, *system = mimo->vectors;
    for (size_t start = 0; start < mimo->length; start += block) {
        oco_complex_product(system, channel + start, false, covariance + start, d, d, d);
        oco_add_to_diagonal(system, d, 1);
        if (gradient)
            memcpy(gradient + start, channel + start, block * sizeof *channel);
        rate += oco_complex_solve(system, gradient ? gradient + start : nullptr, d, mimo->work);
    }
    return fmax(0, rate);
}

oco_status oco_mimo_rate(oco_mimo *mimo, const double *channel, const double *covariance,
                         double *rate, double *gradient)
{
    OCO_REQUIRE(rate);
    OCO_TRY(check(mimo, "channel", channel, 1));
    OCO_TRY(check(mimo, "covariance", covariance, 1));
    *rate = rate_of(mimo, channel, covariance, gradient);
    return OCO_OK;
}

static double reward_of(const oco_mimo *mimo, const double *covariance, double rate)
{
    return mimo->circuit_power > 0
               ? rate / (mimo->circuit_power + oco_matrix_trace(mimo->domain, covariance))
               : rate;
}

oco_status oco_mimo_reward(const oco_mimo *mimo, const double *covariance, double rate,
                           double *reward)
{
    OCO_REQUIRE(reward);
    OCO_TRY(check(mimo, "covariance", covariance, 1));
    OCO_TRY(oco_check_values("rate", &rate, 1, 0, OCO_MAX_SIZE));
    *reward = reward_of(mimo, covariance, rate);
    return OCO_OK;
}

static void to_point_gradient(const oco_mimo *mimo, const double *covariance, double rate,
                              double *gradient)
{
    const double idle = mimo->circuit_power, scale = mimo->budget / (idle + mimo->budget);
    if (idle == 0)
        return;
    const double shift = (oco_vector_dot(gradient, covariance, mimo->length) - rate) / idle;
    oco_vector_affine(gradient, scale, gradient, 0, mimo->length);
    oco_matrix_add_identity(mimo->domain, gradient, scale * shift);
}

oco_status oco_mimo_gradient(const oco_mimo *mimo, const double *covariance, double rate,
                             double *gradient)
{
    OCO_TRY(check(mimo, "covariance", covariance, 1));
    OCO_TRY(check(mimo, "gradient", gradient, 1));
    OCO_TRY(oco_check_values("rate", &rate, 1, 0, OCO_MAX_SIZE));
    to_point_gradient(mimo, covariance, rate, gradient);
    return OCO_OK;
}

/* Dinkelbach's method: the best water level is one over the efficiency that it gives. It starts
 * from the whole budget, and the level only falls. */
static void drain(oco_mimo *mimo)
{
    const size_t modes = mimo->bands * mimo->order;
    for (int step = 0; step < MAX_STEPS; step++) {
        double rate = 0, left = 0;
        for (size_t k = 0; k < modes; k++)
            rate += log1p(mimo->powers[k] / mimo->floors[k]);
        const double spent = oco_vector_sum(mimo->powers, modes);
        const double level = (mimo->circuit_power + spent) / rate;
        for (size_t k = 0; k < modes; k++)
            left += fmax(0, level - mimo->floors[k]);
        if (!(left < spent * (1 - 1e-9)))
            return;
        for (size_t k = 0; k < modes; k++)
            mimo->powers[k] = fmax(0, level - mimo->floors[k]);
    }
}

oco_status oco_mimo_optimum(oco_mimo *mimo, const double *channel, double *covariance)
{
    OCO_REQUIRE(covariance);
    OCO_TRY(check(mimo, "channel", channel, 1));
    const size_t d = mimo->order, modes = mimo->bands * d;
    memcpy(mimo->vectors, channel, mimo->length * sizeof *channel);
    for (size_t band = 0; band < mimo->bands; band++)
        oco_eigen(mimo->vectors + band * 2 * d * d, d, true, true, mimo->floors + band * d,
                  mimo->work);
    for (size_t k = 0; k < modes; k++) {
        mimo->floors[k] = 1 / fmax(mimo->floors[k], 1 / OCO_MAX_VALUE);
        mimo->powers[k] = -mimo->floors[k];
    }
    oco_shares_map_capped((oco_shares){modes, mimo->budget, false}, oco_shares_project,
                          mimo->domain->upper, d, mimo->powers, mimo->work);
    if (mimo->circuit_power > 0)
        drain(mimo);
    oco_matrix_compose(mimo->domain, mimo->vectors, mimo->powers, covariance);
    return OCO_OK;
}

/* The mean reward at a point, and its gradient. */
static double evaluate(oco_mimo *mimo, const double *channels, size_t rounds, const double *point,
                       double *slope, double *covariance)
{
    to_covariance(mimo, point, covariance);
    oco_vector_fill(slope, mimo->length, 0);
    double rate = 0;
    for (size_t t = 0; t < rounds; t++) {
        rate += rate_of(mimo, channels + t * mimo->length, covariance, mimo->term) / (double)rounds;
        oco_vector_mix(slope, 1, slope, 1 / (double)rounds, mimo->term, mimo->length);
    }
    to_point_gradient(mimo, covariance, rate, slope);
    return reward_of(mimo, covariance, rate);
}

/* Projected gradient ascent, with Barzilai and Borwein's step, cut back where it loses. */
oco_status oco_mimo_best_fixed(oco_mimo *mimo, const double *channels, size_t rounds,
                               double *covariance)
{
    OCO_REQUIRE(covariance);
    if (rounds == 0 || rounds > MAX_ROUNDS)
        return oco_fail(OCO_ERROR_ARGUMENT, "%zu rounds; there must be 1 to %d", rounds,
                        MAX_ROUNDS);
    OCO_TRY(check(mimo, "channels", channels, rounds));
    const oco_domain *domain = mimo->domain;
    const size_t n = mimo->length;
    double *point = mimo->point, *slope = mimo->slope, *trial = mimo->trial;
    oco_vector_fill(point, n, 0);
    domain->geometry->add_centre(domain, point);
    double best = evaluate(mimo, channels, rounds, point, slope, covariance);
    double step = domain->inner_radius / (oco_vector_norm(slope, n) + 1 / OCO_MAX_VALUE);
    for (int i = 0; i < MAX_STEPS; i++) {
        if (domain->geometry->support(domain, slope) - oco_vector_dot(slope, point, n) <=
            1e-4 * best)
            break;
        oco_vector_mix(trial, 1, point, step, slope, n);
        domain->geometry->project(domain, trial);
        const double reward =
            evaluate(mimo, channels, rounds, trial, mimo->trial_slope, covariance);
        if (!(reward > best)) {
            step /= 4;
            continue;
        }
        best = reward;
        oco_vector_mix(point, 1, trial, -1, point, n);
        const double bend =
            oco_vector_dot(point, slope, n) - oco_vector_dot(point, mimo->trial_slope, n);
        step = fmin(16 * step, oco_vector_dot(point, point, n) / fmax(bend, 1 / OCO_MAX_VALUE));
        memcpy(point, trial, n * sizeof *point);
        memcpy(slope, mimo->trial_slope, n * sizeof *slope);
    }
    to_covariance(mimo, point, covariance);
    return OCO_OK;
}
