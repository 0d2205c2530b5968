/* thompson: the arm with the largest draw from Beta(1 + wins, 1 + losses); a fractional reward
 * is a coin flip. Pseudo-regret O(ln T) (Thompson, 1933; Agrawal and Goyal, 2012).
 * Draws x are compared by their odds, x / (1 - x). */
#include "bandit/tally.h"
#include "core/options.h"
#include "core/rng.h"

#include <float.h>
#include <math.h>

static bool is_winless(const oco_tally *tally, size_t arm)
{
    return tally->wins[arm] < DBL_EPSILON / 2 * tally->unit;
}

/* A winless arm's draw has -ln(1 - x) = E / (1 + losses), E exponential. It can beat the best so
 * far only if E alone does, which is equally likely for every arm, so the rest are skipped. */
static void draw_winless(const oco_tally *tally, oco_rng *rng, double best_odds, size_t *best)
{
    double depth = log1p(best_odds);
    double skip_rate = log1p(1 / best_odds);
    for (size_t arm = 0;; arm++) {
        const double skip = -log(oco_rng_uniform(rng)) / skip_rate;
        if (!(skip >= 0 && skip < (double)(tally->arms - arm)))
            return;
        arm += (size_t)skip;
        if (!is_winless(tally, arm))
            continue;
        const double drawn =
            (depth - log(oco_rng_uniform(rng))) / (1 + tally->losses[arm] / tally->unit);
        if (drawn > depth) {
            *best = arm;
            depth = drawn;
            skip_rate = log1p(1 / expm1(depth));
        }
    }
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    const oco_tally *tally = state;
    const double per_unit = 1 / tally->unit;
    double best_odds = 0;
    size_t drawn = 0;
    for (size_t arm = 0; arm < tally->arms; arm++) {
        if (is_winless(tally, arm))
            continue;
        drawn++;
        const double odds = oco_rng_beta_odds(rng, 1 + tally->wins[arm] * per_unit,
                                              1 + tally->losses[arm] * per_unit);
        if (odds > best_odds) {
            best_odds = odds;
            round->arm = arm;
        }
    }
    if (drawn < tally->arms)
        draw_winless(tally, rng, best_odds, &round->arm);
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    oco_tally_add(state, round->arm, oco_rng_uniform(rng) < reward);
}

const oco_algorithm oco_thompson = {
    .name = "thompson",
    .summary = "Sampling from each arm's Beta posterior",
    .options = (const oco_option *const[]){&oco_option_discount, NULL},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(oco_tally),
    .create = oco_tally_create_learner,
    .derive = oco_tally_derive_learner,
    .choose = choose,
    .observe_reward = observe,
};
