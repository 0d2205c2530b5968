/* The bandits as a textbook gives them: every arm, in every round. */
#include "bench.h"

#include <math.h>

typedef double index_rule(double wins, double count, double ln_t, uint64_t *rng);

static inline __attribute__((always_inline)) double play_index(const problem *task,
                                                               index_rule *rule, size_t untried)
{
    const size_t arms = task->size;
    double *wins = scratch(arms), *counts = scratch(arms), total = 0, earned = 0;
    uint64_t world = 1, rng = 2;
    for (size_t t = 0; t < task->rounds; t++) {
        size_t best = t;
        double top = -1;
        const double ln_t = log(total);
        for (size_t arm = 0; t >= untried && arm < arms; arm++) {
            const double index = rule(wins[arm], counts[arm], ln_t, &rng);
            if (index > top) {
                top = index;
                best = arm;
            }
        }
        for (size_t arm = 0; task->discount < 1 && arm < arms; arm++) {
            wins[arm] *= task->discount;
            counts[arm] *= task->discount;
        }
        wins[best] += quick_uniform(&world) < task->inputs[best];
        counts[best]++;
        total = task->discount * total + 1;
        earned += task->inputs[best];
    }
    return earned / (double)task->rounds;
}

static inline double ucb_index(double wins, double count, double ln_t, uint64_t *rng)
{
    return wins / count + sqrt(1.25 * ln_t / count);
}

static inline double kl_index(double wins, double count, double ln_t, uint64_t *rng)
{
    const double mean = fmin(fmax(wins / count, 1e-15), 1 - 1e-15);
    double low = mean, high = fmin(1, mean + sqrt(ln_t / (2 * count)));
    while (high - low > 1e-4) {
        const double q = (low + high) / 2;
        const double kl = mean * log(mean / q) + (1 - mean) * log((1 - mean) / (1 - q));
        *(count * kl > ln_t ? &high : &low) = q;
    }
    return (low + high) / 2;
}

/* Marsaglia and Tsang's method. */
static double draw_gamma(double shape, uint64_t *rng)
{
    const double d = shape - 1.0 / 3, c = 1 / sqrt(9 * d);
    for (;;) {
        const double x = quick_normal(rng), root = 1 + c * x, v = root * root * root;
        const double u = quick_uniform(rng);
        if (v > 0 && (u < 1 - 0.0331 * x * x * x * x || log(u) < x * x / 2 + d * (1 - v + log(v))))
            return d * v;
    }
}

static inline double draw_beta(double wins, double count, double ln_t, uint64_t *rng)
{
    const double up = draw_gamma(1 + wins, rng);
    return up / (up + draw_gamma(1 + count - wins, rng));
}

double textbook_ucb(const problem *task)
{
    return play_index(task, ucb_index, task->size);
}

double textbook_klucb(const problem *task)
{
    return play_index(task, kl_index, task->size);
}

double textbook_thompson(const problem *task)
{
    return play_index(task, draw_beta, 0);
}

static size_t draw_arm(const double *weights, size_t arms, double total, uint64_t *rng)
{
    size_t arm = 0;
    for (double mass = total * quick_uniform(rng); arm + 1 < arms && mass >= weights[arm]; arm++)
        mass -= weights[arm];
    return arm;
}

/* The anytime rate changes every weight in every round. Fixed share needs one exponential. */
double textbook_exp3(const problem *task)
{
    const size_t arms = task->size;
    const double share = task->share, count = (double)arms;
    const double shared_eta = sqrt(2 * share * log(count / share) / count);
    double *losses = scratch(arms), *weights = scratch(arms), earned = 0, total = count;
    uint64_t world = 1, rng = 2;
    for (size_t arm = 0; arm < arms; arm++)
        weights[arm] = 1;
    for (size_t t = 1; t <= task->rounds; t++) {
        const size_t arm = draw_arm(weights, arms, total, &rng);
        const double loss = (quick_uniform(&world) >= task->inputs[arm]) * total / weights[arm];
        earned += task->inputs[arm];
        if (share > 0) {
            const double left = weights[arm] * exp(-shared_eta * loss);
            const double kept = (1 - share) / (total - weights[arm] + left);
            weights[arm] = left;
            total = 0;
            for (size_t a = 0; a < arms; a++)
                total += weights[a] = kept * weights[a] + share / count;
            continue;
        }
        losses[arm] += loss;
        const double eta = sqrt(log(count) / (count * (double)t));
        total = 0;
        for (size_t a = 0; a < arms; a++)
            total += weights[a] = exp(-eta * losses[a]);
    }
    return earned / (double)task->rounds;
}

/* Newton's method, from the last round's root. */
double textbook_tsallis(const problem *task)
{
    const size_t arms = task->size;
    double *losses = scratch(arms), *p = scratch(arms), earned = 0, x = -sqrt((double)arms);
    uint64_t world = 1, rng = 2;
    for (size_t t = 1; t <= task->rounds; t++) {
        const double root_t = sqrt((double)t);
        double total;
        do {
            double slope = total = 0;
            for (size_t a = 0; a < arms; a++) {
                const double root = root_t / (losses[a] - x);
                total += p[a] = root * root;
                slope += p[a] * root;
            }
            x -= (total - 1) * root_t / (2 * slope);
        } while (fabs(total - 1) > 1e-9);
        const size_t arm = draw_arm(p, arms, total, &rng);
        losses[arm] += (quick_uniform(&world) >= task->inputs[arm]) / p[arm];
        earned += task->inputs[arm];
    }
    return earned / (double)task->rounds;
}
