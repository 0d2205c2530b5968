/* klucb: each arm once, then the largest q with n kl(mean, q) <= ln t.
 * Asymptotically optimal for ACK bits (Garivier and Cappe, 2011). */
#include "bandit/kl_index.h"
#include "bandit/picks.h"
#include "core/options.h"

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    oco_kl_choose(state, rng, round);
}

const oco_algorithm oco_klucb = {
    .name = "klucb",
    .summary = "Upper confidence bounds from the Bernoulli divergence",
    .options = (const oco_option *const[]){&oco_option_discount, nullptr},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(oco_kl_index),
    .create = oco_kl_create,
    .derive = oco_kl_derive,
    .choose = choose,
    .observe_reward = oco_kl_observe,
    .requests = OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS,
};
