/* The power objective and water-filling. */
#include "wireless/power.h"
#include "core/error.h"
#include "core/vector.h"

#include <math.h>

static const double LIMIT = 1e30; /* of a gain, a power and each of the problem's numbers */

static oco_status check_bands(const char *name, const double *values, size_t bands, size_t rounds)
{
    if (bands == 0 || bands > OCO_MAX_LENGTH)
        return oco_fail(OCO_ERROR_ARGUMENT, "bands is %zu; it must be in [1, %zu]", bands,
                        OCO_MAX_LENGTH);
    return oco_check_values(name, values, bands * rounds, 0, LIMIT);
}

static oco_status check_problem(const oco_power_problem *problem)
{
    OCO_REQUIRE(problem);
    OCO_TRY(oco_check_values("budget", &problem->budget, 1, 1 / LIMIT, LIMIT));
    OCO_TRY(oco_check_values("min_rate", &problem->min_rate, 1, 0, LIMIT));
    return oco_check_values("penalty", &problem->penalty, 1, 0, LIMIT);
}

oco_status oco_power_check(const oco_power_problem *problem, const double *gains, size_t rounds)
{
    OCO_TRY(check_problem(problem));
    return check_bands("gains", gains, problem->bands, rounds);
}

/* (1 + a)(1 + b) - 1, which keeps small terms. */
static double compound(double a, double b)
{
    return a * b + (a + b);
}

/* One logarithm serves many bands. No SINR passes 1e60, so nothing overflows. */
double oco_shannon_rate(const double *gains, const double *power, size_t bands)
{
    double rate = 0;
    double excess = 0;
    size_t s = 0;
    for (; s + 4 <= bands; s += 4) {
        const double *w = gains + s, *p = power + s;
        excess = compound(excess, compound(compound(w[0] * p[0], w[1] * p[1]),
                                           compound(w[2] * p[2], w[3] * p[3])));
        if (excess > 1e60) {
            rate += log(excess);
            excess = 0;
        }
    }
    for (; s < bands; s++)
        excess = compound(excess, gains[s] * power[s]);
    return rate + log1p(excess);
}

double oco_rate_of(const oco_power_problem *problem, const double *gains, const double *power)
{
    return problem->rate ? problem->rate(problem->receiver, gains, power)
                         : oco_shannon_rate(gains, power, problem->bands);
}

double oco_reward_of(const oco_power_problem *problem, const double *power, double rate)
{
    return -(oco_vector_sum(power, problem->bands) +
             problem->penalty * fmax(0, problem->min_rate - rate));
}

double oco_efficiency_of(const oco_power_problem *problem, const double *gains, const double *power,
                         double rate)
{
    const double shannon = problem->rate ? oco_shannon_rate(gains, power, problem->bands) : 0;
    return shannon > 0 ? fmax(1 / LIMIT, rate / shannon) : 1;
}

oco_power_problem oco_as_shannon(const oco_power_problem *problem, double efficiency)
{
    return (oco_power_problem){.bands = problem->bands,
                               .budget = problem->budget,
                               .min_rate = problem->min_rate / efficiency,
                               .penalty = problem->penalty * efficiency};
}

oco_status oco_power_rate(const oco_power_problem *problem, const double *gains,
                          const double *power, double *rate)
{
    OCO_REQUIRE(rate);
    OCO_TRY(oco_power_check(problem, gains, 1));
    OCO_TRY(check_bands("power", power, problem->bands, 1));
    *rate = oco_rate_of(problem, gains, power);
    return OCO_OK;
}

oco_status oco_power_reward(const oco_power_problem *problem, const double *power, double rate,
                            double *reward)
{
    OCO_REQUIRE(reward);
    OCO_TRY(check_problem(problem));
    OCO_TRY(check_bands("power", power, problem->bands, 1));
    OCO_TRY(oco_check_values("rate", &rate, 1, 0, LIMIT));
    *reward = oco_reward_of(problem, power, rate);
    return OCO_OK;
}

oco_status oco_power_gradient(const oco_power_problem *problem, const double *gains,
                              const double *power, double *gradient)
{
    OCO_REQUIRE(gradient);
    OCO_TRY(oco_power_check(problem, gains, 1));
    OCO_TRY(check_bands("power", power, problem->bands, 1));
    const double rate = oco_rate_of(problem, gains, power);
    const double penalty = rate < problem->min_rate
                               ? problem->penalty * oco_efficiency_of(problem, gains, power, rate)
                               : 0;
    for (size_t s = 0; s < problem->bands; s++)
        gradient[s] = penalty * gains[s] / (1 + gains[s] * power[s]) - 1;
    return OCO_OK;
}

/* The level that water must pass to enter a band. */
static double floor_of(double gain)
{
    return gain > 1 / OCO_MAX_VALUE ? 1 / gain : OCO_MAX_VALUE;
}

void oco_pour(const double *gains, size_t bands, double total, double *power)
{
    if (!(total > 0)) {
        oco_vector_fill(power, bands, 0);
        return;
    }
    for (size_t s = 0; s < bands; s++)
        power[s] = -floor_of(gains[s]);
    oco_vector_cut_to_sum(power, bands, total);
}

oco_status oco_water_fill(const double *gains, size_t bands, double total, double *power)
{
    OCO_REQUIRE(power);
    OCO_TRY(check_bands("gains", gains, bands, 1));
    OCO_TRY(oco_check_values("total", &total, 1, 0, LIMIT));
    oco_pour(gains, bands, oco_vector_max(gains, bands) > 0 ? total : 0, power);
    return OCO_OK;
}

double oco_shannon_optimum(const oco_power_problem *problem, const double *gains, double *power)
{
    const size_t bands = problem->bands;
    double level = 0;
    if (problem->min_rate > 0) {
        /* At water level m, the rate is sum max(0, ln m + ln gain). */
        for (size_t s = 0; s < bands; s++)
            power[s] = -log(floor_of(gains[s]));
        level =
            fmin(exp(-oco_vector_cut_to_sum(power, bands, problem->min_rate)), problem->penalty);
    }
    for (size_t s = 0; s < bands; s++)
        power[s] = fmax(0, level - floor_of(gains[s]));
    if (oco_vector_sum(power, bands) > problem->budget)
        oco_pour(gains, bands, problem->budget, power);
    return level;
}
