/* What every continuous learner shares. Such a learner is a geometry (from the domain), an update
 * rule (its own file) and a gradient estimator. */
#ifndef OCO_CONVEX_ASCENT_H
#define OCO_CONVEX_ASCENT_H

#include "convex/estimator.h"

/* Moves the iterate of the learner whose state this is. */
typedef void oco_update_rule(void *state, const double *gradient);

/* The first member of the learner's state. */
typedef struct oco_ascent {
    const oco_domain *domain;
    double *x; /* the iterate */
    oco_update_rule *update;
    oco_estimator estimator;
} oco_ascent;

/* Leaves x zero. */
oco_status oco_ascent_create(oco_ascent *ascent, oco_setup *setup, oco_update_rule *update);
void oco_ascent_choose(void *state, oco_rng *rng, oco_round *round, double *point);
void oco_ascent_observe_reward(void *state, oco_rng *rng, const oco_round *round, double reward);
void oco_ascent_observe_gradient(void *state, const oco_round *round, const double *gradient);

/* The shared part of the descriptor. */
#define OCO_ASCENT_FUNCTIONS                                                                       \
    .feedback = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_GRADIENT, .choose = oco_ascent_choose,          \
    .observe_reward = oco_ascent_observe_reward, .observe_gradient = oco_ascent_observe_gradient

#endif
