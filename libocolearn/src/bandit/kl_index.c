#include "bandit/kl_index.h"
#include "bandit/picks.h"
#include "core/vector.h"

#include <math.h>

static double x_log_share(double x, double total)
{
    return x > 1e-300 * total ? x * log(x / total) : 0;
}

double oco_kl_likelihood(double wins, double losses)
{
    return x_log_share(wins, wins + losses) + x_log_share(losses, wins + losses);
}

void oco_kl_refresh(oco_kl_index *index, oco_span span)
{
    for (size_t arm = span.first; arm < span.end; arm++)
        index->likelihood[arm] =
            oco_kl_likelihood(index->tally.wins[arm], index->tally.losses[arm]);
}

oco_status oco_kl_create(void *state, oco_setup *setup)
{
    oco_kl_index *index = state;
    OCO_TRY(oco_tally_create(&index->tally, setup));
    OCO_TRY(oco_setup_keep(setup, "last_best", &index->last_best));
    OCO_TRY(oco_setup_scratch(setup, index->tally.arms, &index->likelihood));
    return oco_setup_scratch(setup, index->tally.arms, &index->slack);
}

void oco_kl_derive(void *state)
{
    oco_kl_index *index = state;
    index->last_best = fmin(fabs(index->last_best), (double)(index->tally.arms - 1));
    oco_kl_refresh(index, oco_tally_derive(&index->tally));
}

void oco_kl_observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    oco_kl_index *index = state;
    oco_kl_refresh(index, oco_tally_add(&index->tally, round->arm, reward));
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
    const double mean = index->tally.mean[arm];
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
    const double *mean = index->tally.mean, *likelihood = index->likelihood;
    double *restrict slack = index->slack;
    for (size_t arm = 0; arm < index->tally.arms; arm++) {
        const double below = wins[arm] * ln_q - losses[arm] * depth - likelihood[arm];
        slack[arm] = mean[arm] > q ? mean[arm] : below;
    }
}

/* Solves for one arm's index q. Whether another arm's is larger is then a linear test,
 * n kl(mean, q) < level, so the scan needs no logarithm. */
static size_t search(oco_kl_index *index, double level, size_t best, oco_rng *rng,
                     const oco_round *rounds, size_t taken)
{
    const oco_tally *tally = &index->tally;
    const bool all_open = oco_is_plain(rounds);
    double depth = oco_kl_depth(index, best, level);
    while (depth < 1e200) {
        measure_slack(index, depth);
        if (!all_open)
            oco_close_arms(index->slack, tally->arms, rounds, taken);
        const size_t rival = oco_vector_argmax(index->slack, tally->arms, rng);
        if (tally->wins[rival] == tally->wins[best] && tally->losses[rival] == tally->losses[best])
            return rival;
        const double rival_depth = oco_kl_depth(index, rival, level);
        if (!(rival_depth > depth))
            return best;
        best = rival;
        depth = rival_depth;
    }
    /* It has never lost, and nor has any arm of a mean as great. */
    return oco_vector_argmax(all_open ? tally->mean : tally->rank, tally->arms, rng);
}

/* Each search starts from the best mean that is left. */
static void pick_in_turn(oco_kl_index *index, oco_rng *rng, oco_round *rounds)
{
    oco_tally *tally = &index->tally;
    const double level = oco_tally_ln_rounds(tally);
    oco_tally_rank(tally, tally->mean);
    oco_close_arms(tally->rank, tally->arms, rounds, 0);
    for (size_t taken = 0; taken < rounds->request->picks; taken++) {
        size_t arm = oco_vector_argmax(tally->rank, tally->arms, rng);
        if (oco_tally_count(tally, arm) > 0)
            arm = search(index, level, arm, rng, rounds, taken);
        rounds[taken].arm = arm;
        tally->rank[arm] = OCO_CLOSED;
    }
}

void oco_kl_choose(oco_kl_index *index, oco_rng *rng, oco_round *rounds)
{
    if (!oco_is_plain(rounds)) {
        pick_in_turn(index, rng, rounds);
    } else if (!oco_tally_untried(&index->tally, rng, &rounds->arm)) {
        const double level = oco_tally_ln_rounds(&index->tally);
        rounds->arm = search(index, level, (size_t)index->last_best, rng, rounds, 0);
        index->last_best = (double)rounds->arm;
    }
}
