/* exp3: exponential weights on the loss estimate (1 - reward) / p (Auer, Cesa-Bianchi, Freund and
 * Schapire, 2002; the loss form is from Bubeck and Cesa-Bianchi, 2012).
 * With `horizon`, eta = sqrt(2 ln A / (A T)) and regret is at most sqrt(2 A T ln A). Without,
 * eta = sqrt(ln A / (A t)) and regret is about 2 sqrt(A T ln A) at most. With `share`, it follows a
 * best arm that changes about every 1 / share rounds, and eta is fixed to suit that.
 *
 * For k picks, the weights are capped so that no arm's chance passes 1, and the arms are drawn by
 * dependent rounding, as in Exp3.M (Uchiya, Nakamura and Kudo, 2010). eta is sqrt(k) times larger,
 * and with `horizon` the regret against the best k arms is at most sqrt(2 k A T ln A). */
#include "bandit/exp3.h"
#include "bandit/picks.h"
#include "core/options.h"
#include "core/vector.h"

#include <math.h>

/* The anytime rate is held for epochs this much of t long, so that the tree stays valid. */
static const double EPOCH_GROWTH = 1.0 / 32;
static const double LEAST_TOTAL = 1e-30;
static const double CAPPED = 2 * OCO_CLOSED;

typedef oco_exp3_state exp3;

/* 1 / p, and the share of this pick's loss that each absent arm is charged. */
enum { MEMO_WEIGHT, MEMO_ABSENT };

/* `rounds` counts feedback, of which a request has one for each pick. */
static double rate(const exp3 *self, double rounds)
{
    const double arms = (double)self->tree.count;
    return self->picks * sqrt(log(arms) / (arms * rounds));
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
    self->picks = (double)oco_setup_picks(setup);
    OCO_TRY(oco_tree_create(&self->tree, setup, arms));
    OCO_TRY(oco_setup_state(setup, self->share > 0 ? "weight" : "score", arms, &self->score));
    oco_vector_fill(self->score, arms, self->share > 0 ? 1 / (double)arms : 0);

    self->epoch_end = OCO_MAX_VALUE;
    if (step > 0)
        self->eta = step;
    else if (horizon > 0)
        self->eta = M_SQRT2 * rate(self, self->picks * horizon);
    else if (self->share > 0)
        self->eta = self->picks *
                    sqrt(2 * self->share * (log((double)arms) - log(self->share)) / (double)arms);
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
    exp3 *self = state;
    OCO_TRY(oco_picks_scratch(setup, &self->chance));
    OCO_TRY(oco_picks_scratch(setup, &self->work));
    OCO_TRY(oco_absences_create(setup));
    return oco_exp3_create(self, setup, oco_domain_length(oco_setup_domain(setup)));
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
        round->memo[MEMO_WEIGHT] = self->total / (score + self->floor);
        if (score >= 0 || oco_rng_uniform(rng) * self->floor > -score)
            return;
    }
}

/* Sets each open arm's chance in proportion to its weight, but at most 1, so that they sum to
 * `picks`. `work` has the weights' logarithms, and the capped arms are closed in it. At least one
 * pick is left uncapped; returns how many. */
static size_t cap_chances(exp3 *self, size_t picks)
{
    const size_t arms = self->tree.count;
    for (size_t left = picks;;) {
        memcpy(self->chance, self->work, arms * sizeof *self->work);
        const double total = oco_vector_exp(self->chance, arms, oco_vector_max(self->work, arms));
        oco_vector_affine(self->chance, (double)left / total, self->chance, 0, arms);
        const size_t before = left;
        for (size_t arm = 0; arm < arms && left > 1; arm++)
            if (self->chance[arm] >= 1) {
                self->work[arm] = CAPPED;
                left--;
            }
        if (left == before) {
            for (size_t arm = 0; arm < arms; arm++)
                self->chance[arm] = self->work[arm] == CAPPED ? 1 : self->chance[arm];
            return left;
        }
    }
}

/* An absent arm competes with the uncapped picks, so it is charged their mean loss. */
[[gnu::noinline]] static void choose_among(exp3 *self, oco_rng *rng, oco_round *rounds)
{
    const size_t arms = self->tree.count, picks = rounds->request->picks;
    for (size_t arm = 0; arm < arms; arm++) {
        const double score = self->score[arm];
        self->work[arm] = self->share > 0 ? log(score + self->floor) : self->eta * score;
    }
    oco_close_arms(self->work, arms, rounds, 0);
    const size_t uncapped = cap_chances(self, picks);
    oco_pick_by_chance(self->chance, arms, rng, rounds);
    for (oco_round *round = rounds; round < rounds + picks; round++) {
        round->memo[MEMO_WEIGHT] = 1 / self->chance[round->arm];
        round->memo[MEMO_ABSENT] = self->work[round->arm] == CAPPED ? 0 : 1 / (double)uncapped;
    }
    oco_absences_note(rounds, arms);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    exp3 *self = state;
    if (!oco_is_plain(round)) {
        choose_among(self, rng, round);
        return;
    }
    if (self->share > 0) {
        choose_with_share(self, rng, round);
        return;
    }
    round->arm = oco_tree_sample(&self->tree, rng);
    round->memo[MEMO_WEIGHT] = oco_tree_total(&self->tree) / self->tree.weight[round->arm];
}

static inline void charge(exp3 *self, size_t arm, double loss)
{
    if (self->share > 0) {
        const double weight = self->score[arm] + self->floor,
                     left = weight * exp(-self->eta * loss);
        self->score[arm] = left - self->floor;
        self->total += left - weight;
    } else {
        self->score[arm] -= loss;
    }
    oco_tree_set(&self->tree, arm, weight_of(self, arm));
}

[[gnu::noinline]] static void charge_absent(exp3 *self, const oco_round *round, double loss)
{
    const size_t arms = self->tree.count;
    for (size_t arm = 0; loss > 0 && (arm = oco_next_absent(round, arm, arms)) < arms; arm++)
        charge(self, arm, loss);
}

/* `arm` is the one that was just charged. */
static void share_weight(exp3 *self, size_t arm)
{
    const size_t arms = self->tree.count;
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
    const double loss = (1 - reward) * round->memo[MEMO_WEIGHT];
    if (loss > 0)
        charge(self, round->arm, loss);
    if (round->data)
        charge_absent(self, round, (1 - reward) * round->memo[MEMO_ABSENT]);
    if (self->share > 0) {
        share_weight(self, round->arm);
        return;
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
    .requests = OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS,
    .regret_bound = regret_bound,
};
