#ifndef OCO_CORE_LEARNER_H
#define OCO_CORE_LEARNER_H

#include "core/rng.h"
#include "core/spec.h"
#include "core/task.h"

typedef struct oco_slot {
    oco_ticket ticket; /* 0 once answered */
    size_t arm;
    double memo[2];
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
    bool has_task;
    bool has_other_report; /* than it would take without a task */
    oco_terms terms;
    double low, high;
    double report_min, report_max;

    oco_ticket issued; /* tickets count from 1 */
    uint64_t pending;
    uint64_t slot_mask;
    oco_slot *slots; /* a ring of at least `pending`, indexed by ticket */

    /* A ring with a row for each open ticket, and spare ones for a choice that may yet fail. */
    double *data;
    size_t data_length;
    oco_round *rounds; /* one for each pick */
    bool *picked;      /* by arm; all false between calls */

    double *played; /* the sum of the points, or a count for each arm */
    oco_field *fields;
    oco_block *blocks; /* every allocation, for oco_learner_free() */
    oco_spec spec;
};

/* NULL if the algorithm keeps no data with its tickets. */
static inline double *oco_ticket_data(const oco_learner *learner, oco_ticket ticket)
{
    if (!learner->data)
        return nullptr;
    return learner->data +
           ticket % (learner->pending + learner->terms.picks) * learner->data_length;
}

/* A new learner with the spec and task of `learner`, whose domain it borrows. It must be passed to
 * oco_learner_end_twin(). */
oco_status oco_learner_new_twin(const oco_learner *learner, oco_learner **out);

/* Frees the twin; if `adopt`, the learner first takes its state. */
void oco_learner_end_twin(oco_learner *learner, oco_learner *twin, bool adopt);

#endif
