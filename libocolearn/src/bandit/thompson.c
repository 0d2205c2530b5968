/* thompson: the arm with the largest draw from Beta(1 + wins, 1 + losses); a fractional reward
 * is a coin flip. Pseudo-regret O(ln T) (Thompson, 1933; Agrawal and Goyal, 2012). */
#include "bandit/tally.h"
#include "core/options.h"
#include "core/vector.h"

#include <float.h>
#include <math.h>

typedef struct {
    oco_tally tally;
    double *rate; /* 1 + losses for an arm with no wins, else 0 */
} thompson;

static oco_status create(void *state, oco_setup *setup)
{
    thompson *self = state;
    OCO_TRY(oco_tally_create(&self->tally, setup));
    return oco_setup_array(setup, self->tally.arms, &self->rate);
}

OCO_VECTORISED static void rate_winless(const oco_tally *tally, double *restrict rate)
{
    const double per_unit = 1 / tally->unit;
    for (size_t arm = 0; arm < tally->arms; arm++) {
        const double beta = 1 + tally->losses[arm] * per_unit;
        rate[arm] = tally->wins[arm] * per_unit < DBL_EPSILON / 2 ? beta : 0;
    }
}

/* Draws are compared by their odds, x / (1 - x): for a Beta draw, a ratio of Gamma draws. */
static double draw_odds(oco_rng *rng, double alpha, double beta)
{
    const double numerator = oco_rng_gamma(rng, alpha);
    return numerator / oco_rng_gamma(rng, beta);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    thompson *self = state;
    const oco_tally *tally = &self->tally;
    rate_winless(tally, self->rate);

    const double per_unit = 1 / tally->unit;
    double best = 0;
    for (size_t arm = 0; arm < tally->arms; arm++) {
        if (self->rate[arm] > 0)
            continue;
        const double odds =
            draw_odds(rng, 1 + tally->wins[arm] * per_unit, 1 + tally->losses[arm] * per_unit);
        if (odds > best) {
            best = odds;
            round->arm = arm;
        }
    }
    /* Arms with no wins need one draw between them: the largest of their Beta(1, b) draws is
     * Beta(1, sum b), and belongs to each in proportion to its b. */
    const double total = oco_vector_sum(self->rate, tally->arms);
    if (total > 0 && draw_odds(rng, 1, total) > best)
        round->arm = oco_vector_locate(self->rate, tally->arms, total * oco_rng_uniform(rng));
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    thompson *self = state;
    oco_tally_add(&self->tally, round->arm, oco_rng_uniform(rng) < reward);
}

const oco_algorithm oco_thompson = {
    .name = "thompson",
    .summary = "Sampling from each arm's Beta posterior",
    .options = (const oco_option *const[]){&oco_option_discount, NULL},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(thompson),
    .create = create,
    .choose = choose,
    .observe_reward = observe,
};
