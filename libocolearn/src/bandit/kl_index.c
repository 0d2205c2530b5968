#include "bandit/kl_index.h"
#include "core/vector.h"

#include <math.h>

static double x_log_share(double x, double total)
{
    return x > 1e-300 * total ? x * log(x / total) : 0;
}

void oco_kl_refresh(oco_kl_index *index, oco_span span)
{
    const oco_tally *tally = &index->tally;
    for (size_t arm = span.first; arm < span.end; arm++) {
        const double count = oco_tally_count(tally, arm);
        index->mean[arm] = oco_tally_mean(tally, arm);
        index->likelihood[arm] =
            x_log_share(tally->wins[arm], count) + x_log_share(tally->losses[arm], count);
    }
}

oco_status oco_kl_create(oco_kl_index *index, oco_setup *setup)
{
    OCO_TRY(oco_tally_create(&index->tally, setup));
    const size_t arms = index->tally.arms;
    OCO_TRY(oco_setup_array(setup, arms, &index->mean));
    OCO_TRY(oco_setup_array(setup, arms, &index->likelihood));
    OCO_TRY(oco_setup_array(setup, arms, &index->slack));
    oco_kl_refresh(index, (oco_span){0, arms});
    return OCO_OK;
}

/* n kl = likelihood - wins ln q + losses depth is convex in the depth, so Newton's method
 * descends from an upper bound straight to the root. */
double oco_kl_depth(const oco_kl_index *index, size_t arm, double level)
{
    const double wins = index->tally.wins[arm];
    const double losses = index->tally.losses[arm];
    if (losses <= 0)
        return INFINITY;
    level *= index->tally.unit;
    const double target = level - index->likelihood[arm];
    double depth = target / losses;
    if (wins <= 0 || depth > 40)
        return depth;

    /* A tighter bound, from kl(p, q) >= (q - p)^2 / (2 max x (1 - x)), x in [p, q]. */
    const double mean = index->mean[arm];
    const double kl = level / (wins + losses);
    const double variance = mean > 0.5 ? mean * (1 - mean) : 0.25;
    const double bound = mean + sqrt(2 * variance * kl);
    if (bound < 1)
        depth = fmin(depth, -log1p(-bound));
    for (int i = 0; i < 60; i++) {
        const double miss = exp(-depth);
        const double slope = losses - wins * miss / (1 - miss);
        const double step = (losses * depth - wins * log(1 - miss) - target) / slope;
        if (!(slope > 0 && step > 0))
            break;
        depth -= step;
        if (step < 1e-8 * depth)
            break;
    }
    return depth;
}

/* -n kl(mean, q); where the mean is already past q, the mean, which is larger than any of those. */
OCO_VECTORISED static void measure_slack(const oco_kl_index *index, double depth)
{
    const double q = -expm1(-depth);
    const double ln_q = q > 0 ? log(q) : 0;
    const double *wins = index->tally.wins, *losses = index->tally.losses;
    const double *mean = index->mean, *likelihood = index->likelihood;
    double *restrict slack = index->slack;
    for (size_t arm = 0; arm < index->tally.arms; arm++) {
        const double below = wins[arm] * ln_q - losses[arm] * depth - likelihood[arm];
        slack[arm] = mean[arm] > q ? mean[arm] : below;
    }
}

/* Solves for one arm's index q. Whether another arm's is larger is then a linear test,
 * n kl(mean, q) < level, so the scan needs no logarithm. */
size_t oco_kl_best(oco_kl_index *index, double level, size_t guess, oco_rng *rng)
{
    const oco_tally *tally = &index->tally;
    size_t best = guess;
    double depth = oco_kl_depth(index, best, level);
    while (depth < 1e200) {
        measure_slack(index, depth);
        const size_t rival = oco_vector_argmax(index->slack, tally->arms, rng);
        if (tally->wins[rival] == tally->wins[best] && tally->losses[rival] == tally->losses[best])
            return rival;
        const double rival_depth = oco_kl_depth(index, rival, level);
        if (!(rival_depth > depth))
            return best;
        best = rival;
        depth = rival_depth;
    }
    return oco_vector_argmax(index->mean, tally->arms, rng);
}
