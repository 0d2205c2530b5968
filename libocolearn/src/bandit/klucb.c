/* klucb: each arm once, then the largest q with n kl(mean, q) <= ln t.
 * Asymptotically optimal for ACK bits (Garivier and Cappe, 2011). */
#include "bandit/kl_index.h"
#include "core/options.h"

#include <math.h>

typedef struct {
    oco_kl_index index;
    size_t last_arm;
} klucb;

static oco_status create(void *state, oco_setup *setup)
{
    klucb *self = state;
    return oco_kl_create(&self->index, setup);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    klucb *self = state;
    const double t = self->index.tally.rounds;
    self->last_arm = oco_kl_best(&self->index, t > 1 ? log(t) : 0, self->last_arm, rng);
    round->arm = self->last_arm;
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    klucb *self = state;
    oco_kl_refresh(&self->index, oco_tally_add(&self->index.tally, round->arm, reward));
}

const oco_algorithm oco_klucb = {
    .name = "klucb",
    .summary = "Upper confidence bounds from the Bernoulli divergence",
    .options = (const oco_option *const[]){&oco_option_discount, NULL},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(klucb),
    .create = create,
    .choose = choose,
    .observe_reward = observe,
};
