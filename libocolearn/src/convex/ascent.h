/* What every first-order learner shares. Such a learner is a geometry (from the domain), an
 * update rule (its own file), a step rule and a gradient estimator. */
#ifndef OCO_CONVEX_ASCENT_H
#define OCO_CONVEX_ASCENT_H

#include "convex/estimator.h"
#include "convex/step.h"
#include "core/options.h"

typedef struct oco_ascent oco_ascent;
typedef void oco_update_rule(oco_ascent *ascent, const double *gradient);

/* The first member of the learner's state. */
struct oco_ascent {
    const oco_domain *domain;
    double *x;
    oco_update_rule *update;
    oco_step step;
    oco_estimator estimator;
};

oco_status oco_ascent_create(oco_ascent *ascent, oco_setup *setup, oco_update_rule *update,
                             double reach);
void oco_ascent_choose(void *state, oco_rng *rng, oco_round *round, double *point);
void oco_ascent_observe_reward(void *state, oco_rng *rng, const oco_round *round, double reward);
void oco_ascent_observe_gradient(void *state, const oco_round *round, const double *gradient);

#define OCO_ASCENT_OPTIONS                                                                         \
    &oco_option_estimator, &oco_option_delta, &oco_option_step, &oco_option_horizon,               \
        &oco_option_lipschitz, &oco_option_discount

/* The shared part of the descriptor. */
#define OCO_ASCENT_FUNCTIONS                                                                       \
    .feedback = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_GRADIENT, .choose = oco_ascent_choose,          \
    .observe_reward = oco_ascent_observe_reward, .observe_gradient = oco_ascent_observe_gradient

#endif
