/* Gradient estimators. From one reward u at x + delta z, z uniform on the unit sphere of n
 * dimensions, (n / delta) (u - baseline) z is unbiased for the gradient of the reward averaged
 * over the delta-ball.
 *   one-point: no baseline; delta ~ t^(-1/4); regret O(T^(3/4)) (Flaxman, Kalai and McMahan, 2005).
 *   callback: the baseline is the previous reward; delta ~ t^(-1/2); regret O(sqrt T) on a static,
 *   noiseless problem (Bilenne, Mertikopoulos and Belmega, 2020). */
#ifndef OCO_CONVEX_ESTIMATOR_H
#define OCO_CONVEX_ESTIMATOR_H

#include "domain/domain.h"

typedef enum {
    OCO_ESTIMATOR_GRADIENT,
    OCO_ESTIMATOR_ONE_POINT,
    OCO_ESTIMATOR_CALLBACK
} oco_estimator_kind;

typedef struct oco_estimator {
    oco_estimator_kind kind;
    const oco_domain *domain;
    double fixed_delta; /* 0 if it shrinks with time */
    double discount;
    double updating;    /* the chance that a round explores */
    double *last_point; /* NULL if every round does */
    double rounds;      /* rewards seen, discounted */
    double last_reward;
    double *centre;
    double *direction;
    double direction_seed; /* that `direction` was drawn from; 0 if none */
} oco_estimator;

extern const oco_option oco_option_estimator, oco_option_delta, oco_option_updating;

oco_status oco_estimator_create(oco_estimator *estimator, oco_setup *setup);

/* The feasible point to play when the iterate is x. */
void oco_estimator_play(oco_estimator *estimator, const double *x, oco_rng *rng, oco_round *round,
                        double *point);

/* Valid until the next call. NULL for a round that did not explore. */
const double *oco_estimator_gradient(oco_estimator *estimator, const oco_round *round,
                                     double reward);

#endif
