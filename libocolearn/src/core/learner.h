#ifndef OCO_CORE_LEARNER_H
#define OCO_CORE_LEARNER_H

#include "core/rng.h"
#include "core/spec.h"
#include "core/task.h"

typedef struct oco_slot {
    oco_ticket ticket; /* 0 once answered */
    oco_round round;
    oco_status status; /* OCO_OK between calls */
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
    const oco_algorithm *algorithm;
    void *self;
    oco_rng rng;
    oco_domain *domain;
    bool is_built_in; /* those fail only before they draw, so their generator needs no copy */
    bool is_simple;   /* built in, on arms, and with no context or ticket data */
    bool rescales;
    bool has_task;
    bool has_other_report; /* than it would take without a task */
    oco_terms terms;
    double low, high;
    double report_min, report_max;

    oco_ticket issued; /* tickets count from 1 */
    uint64_t pending;

    /* A ring with a slot for each pending ticket, and spare ones for a choice that may yet fail. */
    oco_slot *slots;
    size_t slot_count;
    size_t next_slot;
    double *data; /* a row for each slot; NULL if the algorithm keeps none */
    size_t data_length;

    oco_round *rounds; /* for several picks, which must lie side by side */
    bool *picked;      /* by arm; all false between calls */

    double *played; /* the sum of the points, or a count for each arm */
    oco_field *fields;
    oco_block *blocks; /* every allocation, for oco_learner_free() */
    oco_spec spec;
};

/* Of a ticket that has been issued and has not expired. */
static inline oco_slot *oco_slot_of(const oco_learner *learner, oco_ticket ticket)
{
    const size_t back = learner->issued - ticket + 1, next = learner->next_slot;
    return learner->slots + (next >= back ? next : next + learner->slot_count) - back;
}

static inline double *oco_slot_data(const oco_learner *learner, const oco_slot *slot)
{
    return learner->data ? learner->data + (size_t)(slot - learner->slots) * learner->data_length
                         : nullptr;
}

/* A new learner with the spec and task of `learner`, whose domain it borrows. It must be passed to
 * oco_learner_end_twin(). */
oco_status oco_learner_new_twin(const oco_learner *learner, oco_learner **out);

/* Frees the twin; if `adopt`, the learner first takes its state. */
void oco_learner_end_twin(oco_learner *learner, oco_learner *twin, bool adopt);

#endif
