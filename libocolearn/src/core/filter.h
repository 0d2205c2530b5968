/* What the filters share. docs/filters.md describes them. */
#ifndef OCO_CORE_FILTER_H
#define OCO_CORE_FILTER_H

#include "core/vector.h"

#include <float.h>

static inline bool oco_filter_may_play(const oco_round *round, size_t arm)
{
    return !round->request->available || round->request->available[arm];
}

/* The available arm of greatest value. `spare` has room for a value for each arm. */
static inline size_t oco_filter_best_arm(const double *value, size_t arms, const oco_round *round,
                                         double *spare, oco_rng *rng)
{
    if (!round->request->available)
        return oco_vector_argmax(value, arms, rng);
    for (size_t arm = 0; arm < arms; arm++)
        spare[arm] = round->request->available[arm] ? value[arm] : -DBL_MAX;
    return oco_vector_argmax(spare, arms, rng);
}

#endif
