/* Learners: choose, then observe. Distinct learners are safe on distinct threads. */
#ifndef OCOLEARN_LEARNER_H
#define OCOLEARN_LEARNER_H

#include <ocolearn/domain.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oco_learner oco_learner;

/* Names one choice. Its feedback may come late, out of order or never; a learner remembers
 * its last `pending` choices. */
typedef uint64_t oco_ticket;

/* Bits, so that a learner can take both. */
typedef enum oco_feedback {
    OCO_FEEDBACK_REWARD = 1 << 0,
    OCO_FEEDBACK_GRADIENT = 1 << 1,
    OCO_FEEDBACK_REPORT = 1 << 2
} oco_feedback;

/* A spec is "name" or "name:key=value,key=value". The same spec, seed and feedback give the
 * same choices. */
OCO_API oco_status oco_learner_new(const char *spec, const oco_domain *domain, uint64_t seed,
                                   oco_learner **out);

/* NULL is ignored. */
OCO_API void oco_learner_free(oco_learner *learner);

/* The oco_feedback bits that this learner takes, given its options. */
OCO_API unsigned oco_learner_feedback(const oco_learner *learner);

/* How many numbers its reports have; 0 if it takes none. */
OCO_API size_t oco_learner_report_length(const oco_learner *learner);

/* These live as long as the learner. The spec has every option written out. */
OCO_API const char *oco_learner_spec(const oco_learner *learner);
OCO_API const oco_domain *oco_learner_domain(const oco_learner *learner);

/* Choosing and observing never allocate. */
OCO_API oco_status oco_choose_arm(oco_learner *learner, size_t *arm, oco_ticket *ticket);
OCO_API oco_status oco_choose_point(oco_learner *learner, double *point, size_t length,
                                    oco_ticket *ticket);
OCO_API oco_status oco_observe_reward(oco_learner *learner, oco_ticket ticket, double reward);

/* The reward's gradient at the point played; on arms, every arm's reward. */
OCO_API oco_status oco_observe_gradient(oco_learner *learner, oco_ticket ticket,
                                        const double *gradient, size_t length);

/* What a receiver measured, for a learner that has a model of the radio. docs/learners.md gives
 * each one's layout. */
OCO_API oco_status oco_observe_report(oco_learner *learner, oco_ticket ticket, const double *report,
                                      size_t length);

/* The mean of the points played so far; on arms, each one's share of the choices. On a fixed or
 * i.i.d. concave problem it is within regret / T of the optimum. */
OCO_API oco_status oco_learner_average(const oco_learner *learner, double *point, size_t length);

/* A checkpoint holds the spec, the domain, the generator and the open tickets, so the learner that
 * is loaded continues as the saved one would. Release `bytes` with oco_free(). */
OCO_API oco_status oco_learner_save(const oco_learner *learner, void **bytes, size_t *size);
OCO_API oco_status oco_learner_load(const void *bytes, size_t size, oco_learner **out);
OCO_API void oco_free(void *bytes);

/* For replications that start from one checkpoint. */
OCO_API void oco_learner_reseed(oco_learner *learner, uint64_t seed);

#ifdef __cplusplus
}
#endif
#endif
