/* exp3: exponential weights on the loss estimate (1 - reward) / p (Auer, Cesa-Bianchi, Freund and
 * Schapire, 2002; the loss form is from Bubeck and Cesa-Bianchi, 2012).
 * With `horizon`, eta = sqrt(2 ln A / (A T)) and regret is at most sqrt(2 A T ln A). Without,
 * eta = sqrt(ln A / (A t)) and regret is about 2 sqrt(A T ln A) at most. With `share`, it follows a
 * best arm that changes about every 1 / share rounds, and eta is fixed to suit that. */
#include "bandit/exp3.h"
#include "core/options.h"
#include "core/vector.h"

#include <math.h>

/* The anytime rate is held for epochs this much of t long, so that the tree stays valid. */
static const double EPOCH_GROWTH = 1.0 / 32;
static const double LEAST_TOTAL = 1e-30;

typedef oco_exp3_state exp3;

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

oco_status oco_exp3_create(exp3 *self, oco_setup *setup, size_t arms)
{
    const double step = oco_setup_option(setup, &oco_option_step);
    const double horizon = self->horizon = oco_setup_option(setup, &oco_option_horizon);
    if (step > 0 && horizon > 0)
        return oco_fail(OCO_ERROR_SPEC, "exp3: give either step or horizon");
    self->share = oco_setup_option(setup, &oco_option_share);
    OCO_TRY(oco_tree_create(&self->tree, setup, arms));
    OCO_TRY(oco_setup_state(setup, self->share > 0 ? "weight" : "score", arms, &self->score));
    oco_vector_fill(self->score, arms, self->share > 0 ? 1 / (double)arms : 0);

    self->epoch_end = OCO_MAX_VALUE;
    if (step > 0)
        self->eta = step;
    else if (horizon > 0)
        self->eta = M_SQRT2 * rate(self, horizon);
    else if (self->share > 0)
        self->eta = sqrt(2 * self->share * (log((double)arms) - log(self->share)) / (double)arms);
    else
        start_epoch(self);
    OCO_TRY(oco_setup_keep(setup, "eta", &self->eta));
    OCO_TRY(oco_setup_keep(setup, "rounds", &self->rounds));
    if (self->share > 0) {
        self->total = 1;
        OCO_TRY(oco_setup_keep(setup, "floor", &self->floor));
        OCO_TRY(oco_setup_keep(setup, "total", &self->total));
    }
    return oco_setup_keep(setup, "epoch_end", &self->epoch_end);
}

static oco_status create(void *state, oco_setup *setup)
{
    return oco_exp3_create(state, setup, oco_domain_length(oco_setup_domain(setup)));
}

static double weight_of(const exp3 *self, size_t arm)
{
    const double score = self->score[arm];
    return self->share == 0 ? exp(self->eta * score) : score > 0 ? score : 0;
}

static void derive(void *state)
{
    exp3 *self = state;
    for (size_t arm = 0; arm < self->tree.count; arm++)
        self->tree.weight[arm] = weight_of(self, arm);
    oco_tree_rebuild(&self->tree);
}

/* The tree holds no negative score, so an arm that has one is sometimes turned down. */
static void choose_with_share(const exp3 *self, oco_rng *rng, oco_round *round)
{
    const double even = self->floor * (double)self->tree.count,
                 uneven = oco_tree_total(&self->tree);
    for (int tries = 0; tries < 100; tries++) { /* only a forged checkpoint could need many */
        const double mass = oco_rng_uniform(rng) * (even + uneven);
        round->arm =
            mass < uneven ? oco_tree_find(&self->tree, mass) : oco_rng_below(rng, self->tree.count);
        const double score = self->score[round->arm];
        round->memo[0] = self->total / (score + self->floor);
        if (score >= 0 || oco_rng_uniform(rng) * self->floor > -score)
            return;
    }
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    exp3 *self = state;
    if (self->share > 0) {
        choose_with_share(self, rng, round);
        return;
    }
    round->arm = oco_tree_sample(&self->tree, rng);
    round->memo[0] = oco_tree_total(&self->tree) / self->tree.weight[round->arm]; /* 1 / p */
}

static void observe_and_share(exp3 *self, size_t arm, double loss)
{
    const size_t arms = self->tree.count;
    if (loss > 0) {
        const double weight = self->score[arm] + self->floor,
                     left = weight * exp(-self->eta * loss);
        self->score[arm] = left - self->floor;
        self->total += left - weight;
        oco_tree_set(&self->tree, arm, weight_of(self, arm));
    }
    const double given = self->total * self->share / (1 - self->share);
    if (self->total > 0.01 && self->total < 100 &&
        self->floor * (double)arms + given < self->total / 4) {
        self->floor += given / (double)arms;
        self->total += given;
        return;
    }
    /* The floor goes back into the scores, which then sum to one. */
    oco_vector_affine(self->score, 1, self->score, self->floor, arms);
    self->score[arm] = fmax(self->score[arm], 1e-300);
    const double kept = (1 - self->share) / oco_vector_sum(self->score, arms);
    oco_vector_affine(self->score, kept, self->score, self->share / (double)arms, arms);
    self->floor = 0;
    self->total = 1;
    derive(self);
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    exp3 *self = state;
    const double loss = (1 - reward) * round->memo[0];
    if (self->share > 0) {
        observe_and_share(self, round->arm, loss);
        return;
    }
    if (loss > 0) {
        self->score[round->arm] -= loss;
        oco_tree_set(&self->tree, round->arm, weight_of(self, round->arm));
    }
    const bool epoch_over = ++self->rounds >= self->epoch_end;
    if (epoch_over)
        start_epoch(self);
    if (epoch_over || oco_tree_total(&self->tree) < LEAST_TOTAL) {
        /* The best score returns to zero, so that no weight runs out of range. */
        const size_t arms = self->tree.count;
        oco_vector_affine(self->score, 1, self->score, -oco_vector_max(self->score, arms), arms);
        derive(self);
    }
}

static double regret_bound(const void *state, const double *means, double rounds)
{
    const exp3 *self = state;
    const double arms = (double)self->tree.count;
    return self->horizon == rounds && self->share == 0 ? sqrt(2 * arms * rounds * log(arms))
                                                       : INFINITY;
}

const oco_algorithm oco_exp3 = {
    .name = "exp3",
    .summary = "Exponential weights on estimated losses, for rewards that follow no model",
    .options = (const oco_option *const[]){&oco_option_step, &oco_option_horizon, &oco_option_share,
                                           nullptr},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(exp3),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
    .regret_bound = regret_bound,
};
