#ifndef OCO_CORE_LEARNER_H
#define OCO_CORE_LEARNER_H

#include "core/rng.h"
#include "core/spec.h"

typedef struct oco_slot {
    oco_ticket ticket; /* 0 once answered */
    oco_round round;
} oco_slot;

typedef struct oco_block oco_block;

/* Numbers that checkpoints keep. */
typedef struct oco_field {
    struct oco_field *next;
    const char *name;
    double *values;
    size_t count;
} oco_field;

struct oco_learner {
    void *self;
    oco_rng rng;
    oco_domain *domain;
    unsigned feedback;
    double low, high;
    size_t report_length;
    double report_min, report_max;

    oco_ticket issued; /* tickets count from 1 */
    uint64_t pending;
    uint64_t slot_mask;
    oco_slot *slots; /* a ring of at least `pending`, indexed by ticket */

    double *played; /* the sum of the points, or a count for each arm */
    oco_field *fields;
    oco_block *blocks; /* every allocation, for oco_learner_free() */
    oco_spec spec;
};

#endif
