/* Good powers for a real receiver, whose rate is known only by asking.
 *
 * One modulation serves all of a block, so weak bands hold back strong ones. The search therefore
 * tries water-filling, and then equal powers on ever fewer of the bands that it used. */
#include "wireless/power_receiver.h"
#include "core/error.h"
#include "core/vector.h"

#include <math.h>

enum { MAX_TRIES = 6 };
/* It aims this far over the minimum rate, since a shortfall costs far more than a surplus. */
static const double TOLERANCE = 0.002;
static const double KEPT = 0.85; /* of the bands, from one try to the next */

typedef struct {
    double reward;
    double efficiency;  /* for water-filling; 0 for equal powers */
    double least, each; /* the weakest gain in use, and the power on each band */
} candidate;

static bool is_settled(const oco_power_problem *problem, double rate)
{
    return rate >= problem->min_rate && rate <= problem->min_rate * (1 + 2 * TOLERANCE);
}

static void lay_out(const oco_power_problem *problem, const double *gains, const candidate *c,
                    double *power)
{
    if (c->efficiency > 0) {
        const oco_power_problem shannon = oco_as_shannon(problem, c->efficiency);
        oco_shannon_optimum(&shannon, gains, power);
        return;
    }
    for (size_t s = 0; s < problem->bands; s++)
        power[s] = gains[s] >= c->least ? c->each : 0;
}

/* Returns the rate, and leaves the candidate's powers. */
static double weigh(const oco_power_problem *problem, const double *gains, candidate c,
                    candidate *best, double *power)
{
    lay_out(problem, gains, &c, power);
    const double rate = oco_rate_of(problem, gains, power);
    c.reward = oco_reward_of(problem, power, rate);
    *best = c.reward > best->reward ? c : *best;
    return rate;
}

/* The receiver's efficiency changes slowly with the powers, so a few tries settle it. */
static void try_water_filling(const oco_power_problem *problem, const double *gains,
                              candidate *best, double *power)
{
    candidate c = {.efficiency = 0.75};
    for (int i = 0; i < MAX_TRIES; i++) {
        const double rate = weigh(problem, gains, c, best, power);
        const double found = oco_efficiency_of(problem, gains, power, rate) / (1 + TOLERANCE);
        if (!(rate > 0) || fabs(found / c.efficiency - 1) <= TOLERANCE)
            return;
        c.efficiency = found;
    }
}

/* The secant method on logarithms. It stops short of the minimum rate where more power would cost
 * more than the penalty. Returns the power on each band. */
static double try_equal(const oco_power_problem *problem, const double *gains, candidate c,
                        double count, candidate *best, double *power)
{
    double slope = 0.6, last_rate = 0, last_each = 0;
    for (int i = 0; i < MAX_TRIES; i++) {
        c.each = fmin(c.each, problem->budget / count);
        const double rate = weigh(problem, gains, c, best, power);
        if (!(rate > 0) && last_rate == 0 && count == 1) {
            c.each *= 2; /* a receiver may have a least rate, and no fewer bands are left */
            continue;
        }
        if (is_settled(problem, rate) || !(rate > 0) || c.each == last_each)
            break;
        if (last_rate > 0)
            slope = fmin(fmax(log(rate / last_rate) / log(c.each / last_each), 0.2), 1.5);
        last_rate = rate;
        last_each = c.each;
        c.each = fmin(c.each * pow(problem->min_rate * (1 + TOLERANCE) / rate, 1 / slope),
                      problem->penalty * slope * rate / count);
    }
    return c.each;
}

/* The weakest gain above `floor`; infinite if there is none. Counts those from it up. */
static double next_gain(const double *gains, size_t bands, double floor, double *count)
{
    double least = INFINITY;
    *count = 0;
    for (size_t s = 0; s < bands; s++) {
        least = gains[s] > floor && gains[s] < least ? gains[s] : least;
        *count += gains[s] > floor;
    }
    return least;
}

static void search_powers(const oco_power_problem *problem, const double *gains, double *power)
{
    const size_t bands = problem->bands;
    candidate best = {.reward = -INFINITY, .efficiency = 1};
    try_water_filling(problem, gains, &best, power);

    double spent = oco_vector_sum(power, bands), most = 0, count;
    for (size_t s = 0; s < bands; s++)
        most += power[s] > 0;
    for (candidate c = {0}; most >= 1;) {
        c.least = next_gain(gains, bands, c.least, &count);
        if (count == 0)
            break;
        if (count > most)
            continue;
        c.each = spent / count;
        spent = count * try_equal(problem, gains, c, count, &best, power);
        /* Past twice the best cost, fewer bands only cost more. */
        most = spent < -2 * best.reward ? floor(KEPT * count) : 0;
    }
    lay_out(problem, gains, &best, power);
}

void oco_best_response(const oco_power_problem *problem, const double *gains, double *power)
{
    if (problem->rate)
        search_powers(problem, gains, power);
    else
        oco_shannon_optimum(problem, gains, power);
}

oco_status oco_power_optimum(const oco_power_problem *problem, const double *gains, double *power)
{
    OCO_REQUIRE(power);
    OCO_TRY(oco_power_check(problem, gains, 1));
    oco_best_response(problem, gains, power);
    return OCO_OK;
}
