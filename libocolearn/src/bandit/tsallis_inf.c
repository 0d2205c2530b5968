/* tsallis-inf: p_i = 4 / (eta (L_i - x))^2 with eta = 2 / sqrt(t), where L sums the loss estimates
 * (1 - reward) / p, and x makes p sum to one. Pseudo-regret is at most 4 sqrt(A T) + 1 against any
 * rewards, and O(ln T) against i.i.d. ones (Zimmert and Seldin, 2021). */
#include "core/vector.h"

#include <math.h>

typedef struct {
    size_t arms;
    double rounds;
    double *lead; /* min L - L_i */
    double depth; /* min L - x */

    double *weight; /* 1 / (L_i - x)^2, which is p / t */
    double total;
    double *root;
} tsallis;

static oco_status create(void *state, oco_setup *setup)
{
    tsallis *self = state;
    self->arms = oco_domain_length(oco_setup_domain(setup));
    self->depth = sqrt((double)self->arms);
    OCO_TRY(oco_setup_keep(setup, "rounds", &self->rounds));
    OCO_TRY(oco_setup_keep(setup, "depth", &self->depth));
    OCO_TRY(oco_setup_state(setup, "lead", self->arms, &self->lead));
    OCO_TRY(oco_setup_scratch(setup, self->arms, &self->weight));
    return oco_setup_scratch(setup, self->arms, &self->root);
}

OCO_VECTORISED static void weigh(tsallis *self)
{
    const double *lead = self->lead, depth = self->depth;
    double *restrict root = self->root, *restrict weight = self->weight;
    for (size_t arm = 0; arm < self->arms; arm++) {
        root[arm] = 1 / (depth - lead[arm]);
        weight[arm] = root[arm] * root[arm];
    }
    self->total = oco_vector_sum(weight, self->arms);
}

static void derive(void *state)
{
    weigh(state);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    tsallis *self = state;
    round->arm = oco_vector_sample(self->weight, self->arms, self->total, rng);
    round->memo[0] = self->total / self->weight[round->arm]; /* 1 / p */
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    tsallis *self = state;
    self->lead[round->arm] -= (1 - reward) * round->memo[0];
    const double top = oco_vector_max(self->lead, self->arms);
    if (top != 0)
        oco_vector_affine(self->lead, 1, self->lead, -top, self->arms);
    const double root_t = sqrt(++self->rounds + 1);

    /* Newton's method on total^(-1/2) = sqrt(t), whose left side is concave and nearly straight. It
     * starts from the last x, and the root is never below sqrt(t). */
    double step = -top;
    for (int iteration = 0; iteration < 100; iteration++) {
        self->depth = fmax(self->depth + step, root_t);
        weigh(self);
        const double excess = root_t * sqrt(self->total) - 1;
        if (fabs(excess) < 1e-9)
            break;
        step = excess * self->total / oco_vector_dot(self->weight, self->root, self->arms);
    }
}

const oco_algorithm oco_tsallis_inf = {
    .name = "tsallis-inf",
    .summary = "Near-optimal whether rewards are i.i.d. or follow no model",
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(tsallis),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
};
