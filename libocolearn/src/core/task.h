/* Matching what an algorithm takes with what its caller's task offers. A NULL task is that of
 * oco_learner_new(): it asks nothing, and offers every kind of feedback. */
#ifndef OCO_CORE_TASK_H
#define OCO_CORE_TASK_H

#include <ocolearn/algorithm.h>

/* What the two agreed on. It holds only what the algorithm uses, so that learners which behave
 * alike have equal terms. */
typedef struct oco_terms {
    unsigned requests;
    size_t context_length;
    size_t picks; /* the most; at least 1 */
    unsigned feedback;
    char report[OCO_NAME_SIZE]; /* empty if it takes none, or none was named */
    size_t report_length;
} oco_terms;

/* What an algorithm takes, given its options. */
typedef struct oco_wants {
    unsigned feedback;
    const char *const *reports; /* best first; NULL if it names none */
    size_t report_length;
} oco_wants;

oco_status oco_task_check(const oco_task *task);

oco_status oco_settle_requests(oco_terms *terms, const oco_algorithm *algorithm,
                               const oco_domain *domain, const oco_task *task);

/* The name of the report that would be settled; NULL if none. */
const char *oco_preferred_report(const oco_wants *wants, const oco_task *task);

oco_status oco_settle_feedback(oco_terms *terms, const char *name, const oco_wants *wants,
                               const oco_domain *domain, const oco_task *task);

/* A task that leads to these terms again. It points to them, and to `report`. */
oco_task oco_task_of(const oco_terms *terms, oco_report_type *report);

#endif
