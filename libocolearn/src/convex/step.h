/* Step rules: AdaGrad-norm, D / sqrt(2 sum |v|^2), unless the options fix the step or give the
 * textbook D / (L sqrt T). */
#ifndef OCO_CONVEX_STEP_H
#define OCO_CONVEX_STEP_H

#include "convex/estimator.h"

typedef struct oco_step {
    double fixed; /* 0 if adaptive */
    double reach; /* D */
    double discount;
    double energy; /* sum |v|^2, discounted */
} oco_step;

oco_status oco_step_create(oco_step *step, oco_setup *setup, double reach,
                           const oco_estimator *estimator);

/* The latest step; 0 until an adaptive one has seen a gradient. */
double oco_step_now(const oco_step *step);

/* The step for a gradient of this squared dual norm. */
double oco_step_next(oco_step *step, double norm_squared);

#endif
