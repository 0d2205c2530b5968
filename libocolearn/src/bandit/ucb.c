/* ucb: each arm once, then the largest mean + sqrt(alpha ln t / (2 n)).
 * Pseudo-regret O(ln T) for alpha > 2 (Auer, Cesa-Bianchi and Fischer, 2002; alpha = 4 is UCB1).
 * With `discount`, t, n and the mean are discounted (Garivier and Moulines, 2011). */
#include "bandit/picks.h"
#include "bandit/tally.h"
#include "core/options.h"
#include "core/vector.h"

#include <math.h>

typedef struct {
    oco_tally tally;
    double alpha;

    double *spread; /* 1 / sqrt(stored count) */
    double *index;
} ucb;

static const oco_option alpha = {
    .name = "alpha", .help = "How much to explore", .initial = 2.5, .min = 0, .max = 1e6};

static void refresh(ucb *self, oco_span span)
{
    for (size_t arm = span.first; arm < span.end; arm++) {
        const double count = oco_tally_count(&self->tally, arm);

        self->spread[arm] = count > 0 ? sqrt(count) * (1 / count) : 0;
    }
}

static oco_status create(void *state, oco_setup *setup)
{
    ucb *self = state;
    self->alpha = oco_setup_option(setup, &alpha);
    /* It comes first: a store just past a load, modulo 4 KiB, stalls the next load. */
    OCO_TRY(oco_setup_scratch(setup, oco_domain_length(oco_setup_domain(setup)), &self->index));
    OCO_TRY(oco_tally_create(&self->tally, setup));

    return oco_setup_scratch(setup, self->tally.arms, &self->spread);
}

static void derive(void *state)
{
    ucb *self = state;
    refresh(self, oco_tally_derive(&self->tally));
}

static double bonus(const ucb *self)
{
    return sqrt(self->alpha * oco_tally_ln_rounds(&self->tally) / 2 * self->tally.unit);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    ucb *self = state;
    oco_tally *tally = &self->tally;
    if (!oco_is_plain(round)) {
        oco_vector_mix(self->index, 1, tally->mean, bonus(self), self->spread, tally->arms);
        oco_tally_rank(tally, self->index);
        oco_pick_greatest(tally->rank, tally->arms, rng, round);
    } else if (!oco_tally_untried(tally, rng, &round->arm)) {
        round->arm = oco_vector_argmax_sum(self->index, tally->mean, bonus(self), self->spread,
                                           tally->arms, rng);
    }
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    ucb *self = state;
    refresh(self, oco_tally_add(&self->tally, round->arm, reward));
}

/* Bubeck and Cesa-Bianchi, 2012, Theorem 2.1. */
static double regret_bound(const void *state, const double *means, double rounds)
{
    const ucb *self = state;
    if (self->alpha <= 2 || self->tally.discount < 1)
        return INFINITY;
    const double best = oco_vector_max(means, self->tally.arms);
    double bound = 0;
    for (size_t arm = 0; arm < self->tally.arms; arm++)
        if (means[arm] < best)
            bound += 2 * self->alpha * log(rounds) / (best - means[arm]) +
                     self->alpha / (self->alpha - 2);
    return bound;
}

const oco_algorithm oco_ucb = {
    .name = "ucb",
    .summary = "Upper confidence bounds",
    .options = (const oco_option *const[]){&alpha, &oco_option_discount, nullptr},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(ucb),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
    .requests = OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS,
    .regret_bound = regret_bound,
};
