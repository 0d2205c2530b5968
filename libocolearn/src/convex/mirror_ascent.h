/* First-order learners: a score y in the gradients' space, and the iterate x = mirror(y). */
#ifndef OCO_CONVEX_MIRROR_ASCENT_H
#define OCO_CONVEX_MIRROR_ASCENT_H

#include "convex/ascent.h"
#include "convex/step.h"
#include "core/options.h"

typedef enum {
    /* y = gamma sum v: following the regularised leader. */
    OCO_LAZY,
    /* y = (the gradient of h at x) + gamma v: mirror descent. It differs from lazy only where x
     * meets a constraint that h does not keep it from. */
    OCO_GREEDY
} oco_memory;

typedef struct oco_mirror_ascent {
    oco_ascent ascent;
    const oco_mirror *mirror;
    oco_memory memory;
    oco_step step;
    double *y;
    double *last_gradient; /* NULL unless optimistic */
} oco_mirror_ascent;

extern const oco_option oco_option_mirror, oco_option_optimistic;

oco_status oco_mirror_ascent_create(void *state, oco_setup *setup, const oco_mirror *mirror,
                                    oco_memory memory);

/* The one that the option `mirror` names. */
oco_status oco_mirror_choose(const oco_setup *setup, const oco_mirror **out);

#define OCO_MIRROR_ASCENT_OPTIONS                                                                  \
    &oco_option_estimator, &oco_option_delta, &oco_option_updating, &oco_option_step,              \
        &oco_option_horizon, &oco_option_lipschitz, &oco_option_discount, &oco_option_optimistic

#endif
