/* hedge: told every arm's reward, it plays softmax(gamma sum v) (Freund and Schapire, 1997).
 * With `horizon`, gamma = sqrt(2 ln A / T) / L and regret is at most L sqrt(2 T ln A), where L
 * bounds |v| and is 1 unless given. Without, gamma = ln A / (the sum of mixability gaps), which
 * needs no bound: AdaHedge (de Rooij, van Erven, Grunwald and Koolen, 2014).
 * `share` is fixed share (Herbster and Warmuth, 1998); the gaps then fade at that rate too. */
#include "bandit/picks.h"
#include "core/options.h"
#include "core/vector.h"

#include <math.h>

/* AdaHedge starts with an infinite rate, by following the leader. */
static const double MAX_GAMMA = 1e150;

typedef struct {
    size_t arms;
    double share, horizon, lipschitz;
    double fixed_gamma; /* 0 if adaptive */
    double *score;      /* the best is 0 */
    double gaps;

    double gamma;
    double *weight;
    double total;
    double *work; /* by arm, where some are unavailable */
} hedge;

static oco_status create(void *state, oco_setup *setup)
{
    hedge *self = state;
    self->arms = oco_domain_length(oco_setup_domain(setup));
    self->share = oco_setup_option(setup, &oco_option_share);
    self->fixed_gamma = oco_setup_option(setup, &oco_option_step);
    const double horizon = self->horizon = oco_setup_option(setup, &oco_option_horizon);
    const double lipschitz = oco_setup_option(setup, &oco_option_lipschitz);
    if (horizon > 0 ? self->fixed_gamma > 0 : lipschitz > 0)
        return oco_fail(OCO_ERROR_SPEC,
                        "hedge: give either step, or horizon with or without lipschitz");
    self->lipschitz = lipschitz > 0 ? lipschitz : 1;
    if (horizon > 0)
        self->fixed_gamma = sqrt(2 * log((double)self->arms) / horizon) / self->lipschitz;
    OCO_TRY(oco_setup_state(setup, "score", self->arms, &self->score));
    OCO_TRY(oco_setup_keep(setup, "gaps", &self->gaps));
    OCO_TRY(oco_picks_scratch(setup, &self->work));
    OCO_TRY(oco_absences_create(setup));
    return oco_setup_scratch(setup, self->arms, &self->weight);
}

static void weigh(hedge *self)
{
    oco_vector_affine(self->weight, self->gamma, self->score, 0, self->arms);
    self->total = oco_vector_exp(self->weight, self->arms, 0);
}

static void derive(void *state)
{
    hedge *self = state;
    const double range = log((double)self->arms) - (self->share > 0 ? log(self->share) : 0);
    const bool leading = !(range > 0 && self->gaps * MAX_GAMMA > range);
    self->gamma = self->fixed_gamma > 0 ? self->fixed_gamma
                  : leading             ? MAX_GAMMA
                                        : range / self->gaps;
    weigh(self);
}

/* Leaves the weights of the arms that were available in `work`, and returns their sum. They are
 * measured from the best of those arms, since beside an absent one they may all be zero. */
static double weigh_available(hedge *self, const oco_round *round)
{
    const size_t arms = self->arms;
    for (size_t arm = 0; arm < arms; arm++)
        self->work[arm] = fmin(fmax(self->gamma * self->score[arm], -1e300), 0);
    for (size_t arm = 0; (arm = oco_next_absent(round, arm, arms)) < arms; arm++)
        self->work[arm] = OCO_CLOSED;
    return oco_vector_exp(self->work, arms, oco_vector_max(self->work, arms));
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    hedge *self = state;
    if (point) {
        oco_vector_affine(point, 1 / self->total, self->weight, 0, self->arms);
    } else if (oco_is_plain(round)) {
        round->arm = oco_vector_sample(self->weight, self->arms, self->total, rng);
    } else {
        oco_absences_note(round, self->arms);
        const double total = weigh_available(self, round);
        round->arm = oco_vector_sample(self->work, self->arms, total, rng);
    }
}

/* The rewards, with each absent arm's replaced by the learner's own. */
static const double *fill_absences(hedge *self, const oco_round *round, const double *rewards)
{
    const size_t arms = self->arms;
    const double total = weigh_available(self, round);
    const double earned = oco_vector_dot(self->work, rewards, arms) / total;
    memcpy(self->work, rewards, arms * sizeof *rewards);
    for (size_t arm = 0; (arm = oco_next_absent(round, arm, arms)) < arms; arm++)
        self->work[arm] = earned;
    return self->work;
}

/* Returns what the best score gained. */
static double lift_to_zero(hedge *self)
{
    const double top = oco_vector_max(self->score, self->arms);
    oco_vector_affine(self->score, 1, self->score, -top, self->arms);
    return top;
}

static void observe(void *state, const oco_round *round, const double *rewards)
{
    hedge *self = state;
    if (round->data)
        rewards = fill_absences(self, round, rewards);
    const double earned = oco_vector_dot(self->weight, rewards, self->arms) / self->total;
    const double old_total = self->total;
    oco_vector_mix(self->score, 1, self->score, 1, rewards, self->arms);
    const double gained = lift_to_zero(self);
    weigh(self);
    if (self->fixed_gamma == 0) {
        const double mixed = gained + log(self->total / old_total) / self->gamma;
        self->gaps = (1 - self->share) * self->gaps + fmax(0, mixed - earned);
        derive(self);
    }
    if (self->share > 0) {
        const double kept = (1 - self->share) / self->total,
                     spread = fmax(self->share / (double)self->arms, 1e-300);
        for (size_t arm = 0; arm < self->arms; arm++)
            self->score[arm] = log(kept * self->weight[arm] + spread) / self->gamma;
        lift_to_zero(self);
        weigh(self);
    }
}

static double regret_bound(const void *state, const double *means, double rounds)
{
    const hedge *self = state;
    const bool covered = self->horizon == rounds && self->share == 0 && self->lipschitz == 1;
    return covered ? sqrt(2 * rounds * log((double)self->arms)) : INFINITY;
}

const oco_algorithm oco_hedge = {
    .name = "hedge",
    .summary = "Exponential weights, told every arm's reward",
    .options = (const oco_option *const[]){&oco_option_step, &oco_option_horizon,
                                           &oco_option_lipschitz, &oco_option_share, nullptr},
    .domains = OCO_DOMAINS_FINITE | OCO_DOMAIN_SIMPLEX,
    .feedback = OCO_FEEDBACK_GRADIENT,
    .size = sizeof(hedge),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_gradient = observe,
    .requests = OCO_REQUEST_AVAILABLE,
    .regret_bound = regret_bound,
};
