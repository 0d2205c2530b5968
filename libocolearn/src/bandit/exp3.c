/* exp3: exponential weights on the loss estimate (1 - reward) / p (Auer, Cesa-Bianchi, Freund and
 * Schapire, 2002; the loss form is from Bubeck and Cesa-Bianchi, 2012).
 * With `horizon`, eta = sqrt(2 ln A / (A T)) and regret is at most sqrt(2 A T ln A). Without,
 * eta = sqrt(ln A / (A t)) and regret is about 2 sqrt(A T ln A) at most. */
#include "bandit/sum_tree.h"
#include "core/options.h"
#include "core/vector.h"

#include <math.h>

/* The anytime rate is held for epochs this much of t long, so that the tree stays valid. */
static const double EPOCH_GROWTH = 1.0 / 32;
static const double LEAST_TOTAL = 1e-30;

typedef struct {
    oco_sum_tree tree; /* exp(eta score) */
    double *score;     /* minus the sum of loss estimates */
    double eta;
    double rounds;
    double epoch_end;
} exp3;

/* Also brings the best score back to zero, so that no score grows for ever. */
static void reweigh(exp3 *self)
{
    const size_t arms = self->tree.count;
    oco_vector_affine(self->score, 1, self->score, -oco_vector_max(self->score, arms), arms);
    for (size_t arm = 0; arm < arms; arm++)
        self->tree.weight[arm] = exp(self->eta * self->score[arm]);
    oco_tree_rebuild(&self->tree);
}

static double rate(const exp3 *self, double rounds)
{
    const double arms = (double)self->tree.count;
    return sqrt(log(arms) / (arms * rounds));
}

static void start_epoch(exp3 *self)
{
    const double least_length = (double)self->tree.count / 16;
    self->epoch_end = self->rounds + fmax(1, fmax(least_length, EPOCH_GROWTH * self->rounds));
    self->eta = rate(self, self->epoch_end);
}

static oco_status create(void *state, oco_setup *setup)
{
    exp3 *self = state;
    const size_t arms = oco_domain_length(oco_setup_domain(setup));
    OCO_TRY(oco_tree_create(&self->tree, setup, arms));
    OCO_TRY(oco_setup_array(setup, arms, &self->score));
    const double step = oco_setup_option(setup, &oco_option_step);
    const double horizon = oco_setup_option(setup, &oco_option_horizon);
    if (step > 0 || horizon > 0) {
        self->eta = step > 0 ? step : M_SQRT2 * rate(self, horizon);
        self->epoch_end = OCO_MAX_VALUE;
    } else {
        start_epoch(self);
    }
    reweigh(self);
    return OCO_OK;
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    exp3 *self = state;
    round->arm = oco_tree_sample(&self->tree, rng);
    round->memo[0] = oco_tree_total(&self->tree) / self->tree.weight[round->arm]; /* 1 / p */
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    exp3 *self = state;
    if (reward < 1) {
        self->score[round->arm] -= (1 - reward) * round->memo[0];
        oco_tree_set(&self->tree, round->arm, exp(self->eta * self->score[round->arm]));
    }
    const bool epoch_over = ++self->rounds >= self->epoch_end;
    if (epoch_over)
        start_epoch(self);
    if (epoch_over || oco_tree_total(&self->tree) < LEAST_TOTAL)
        reweigh(self);
}

const oco_algorithm oco_exp3 = {
    .name = "exp3",
    .summary = "Exponential weights on estimated losses, for rewards that follow no model",
    .options = (const oco_option *const[]){&oco_option_step, &oco_option_horizon, NULL},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(exp3),
    .create = create,
    .choose = choose,
    .observe_reward = observe,
};
