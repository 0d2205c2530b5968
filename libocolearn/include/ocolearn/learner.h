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

/** The parts that a request can have, as bits. */
typedef enum oco_request_part {
    OCO_REQUEST_TIME = 1 << 0,
    OCO_REQUEST_CONTEXT = 1 << 1,
    OCO_REQUEST_AVAILABLE = 1 << 2,
    OCO_REQUEST_PICKS = 1 << 3
} oco_request_part;

/** What a caller says when it asks for a choice. Zeros ask nothing. */
typedef struct oco_request {
    double time_s;         /**< The caller's clock */
    const double *context; /**< As many numbers as the task's context_length */
    const bool *available; /**< One for each arm; NULL if all are available */
    size_t picks;          /**< How many arms to choose, at most the task's; 0 means 1 */
} oco_request;

/** A report that a caller can give. ocolearn/report.h has the built-in names. */
typedef struct oco_report_type {
    const char *name;
    size_t length; /**< How many numbers it has */
} oco_report_type;

/** Something that a caller knows of its problem. It sets the option of that name, if the learner
 * has one and the spec does not set it. A fraction is rounded to six significant digits. */
typedef struct oco_fact {
    const char *name;
    double value;
} oco_fact;

/** What a caller will ask of a learner, and what it can tell it. */
typedef struct oco_task {
    unsigned requests;     /**< The oco_request_part bits that its requests may have */
    size_t context_length; /**< With OCO_REQUEST_CONTEXT */
    size_t picks;          /**< With OCO_REQUEST_PICKS: the most that one request asks for */
    unsigned feedback;     /**< OCO_FEEDBACK_REWARD and OCO_FEEDBACK_GRADIENT, if it has them */
    const oco_report_type *reports; /**< The reports that it has */
    size_t report_count;
    const oco_fact *facts;
    size_t fact_count;
} oco_task;

/* A spec is "name" or "name:key=value,key=value". The same spec, seed and feedback give the
 * same choices. */
OCO_API oco_status oco_learner_new(const char *spec, const oco_domain *domain, uint64_t seed,
                                   oco_learner **out);

/** Makes a learner for a task, which need not outlive the call. A NULL task is oco_learner_new().
 *
 * It settles one kind of feedback: a report that both sides name, in the learner's order of
 * preference; else a reward; else a gradient. It fails with OCO_ERROR_MISMATCH if there is none, if
 * the learner cannot honour the task's availability or picks, or if it needs a context that the
 * task lacks. A time or a context that the learner does not use is ignored. */
OCO_API oco_status oco_learner_new_for(const char *spec, const oco_domain *domain,
                                       const oco_task *task, uint64_t seed, oco_learner **out);

/* NULL is ignored. */
OCO_API void oco_learner_free(oco_learner *learner);

/* The oco_feedback bits that this learner takes, given its options. With a task, just one. */
OCO_API unsigned oco_learner_feedback(const oco_learner *learner);

/** The oco_request_part bits of its task that it uses. */
OCO_API unsigned oco_learner_requests(const oco_learner *learner);

/** The length of the context that it uses; 0 if it uses none. */
OCO_API size_t oco_learner_context_length(const oco_learner *learner);

/** The most arms that one request can pick; at least 1. */
OCO_API size_t oco_learner_picks(const oco_learner *learner);

/** False if it ignores its feedback, as `random` and `fixed` do. */
OCO_API bool oco_learner_listens(const oco_learner *learner);

/** The name of the report that it takes; NULL if it takes none, or neither side named one. */
OCO_API const char *oco_learner_report(const oco_learner *learner);

/* How many numbers its reports have; 0 if it takes none. */
OCO_API size_t oco_learner_report_length(const oco_learner *learner);

/* These live as long as the learner. The spec has every option written out. */
OCO_API const char *oco_learner_spec(const oco_learner *learner);
OCO_API const oco_domain *oco_learner_domain(const oco_learner *learner);

/* Choosing and observing never allocate. */
OCO_API oco_status oco_choose_arm(oco_learner *learner, size_t *arm, oco_ticket *ticket);
OCO_API oco_status oco_choose_point(oco_learner *learner, double *point, size_t length,
                                    oco_ticket *ticket);

/** Chooses as many distinct, available arms as the request picks. Each has a ticket, and so
 * feedback, of its own. A NULL request asks nothing. */
OCO_API oco_status oco_choose_arms(oco_learner *learner, const oco_request *request, size_t *arms,
                                   oco_ticket *tickets);

/** As oco_choose_point(), given a time or a context. */
OCO_API oco_status oco_choose_point_for(oco_learner *learner, const oco_request *request,
                                        double *point, size_t length, oco_ticket *ticket);

OCO_API oco_status oco_observe_reward(oco_learner *learner, oco_ticket ticket, double reward);

/* The reward's gradient at the point played; on arms, every arm's reward. */
OCO_API oco_status oco_observe_gradient(oco_learner *learner, oco_ticket ticket,
                                        const double *gradient, size_t length);

/* What a receiver measured, for a learner that has a model of the radio. ocolearn/report.h gives
 * each one's layout. */
OCO_API oco_status oco_observe_report(oco_learner *learner, oco_ticket ticket, const double *report,
                                      size_t length);

/* The mean of the points played so far; on arms, each one's share of the choices. On a fixed or
 * i.i.d. concave problem it is within regret / T of the optimum. */
OCO_API oco_status oco_learner_average(const oco_learner *learner, double *point, size_t length);

/** The proven bound on its expected regret after `rounds` rounds, on arms with these means and
 * rewards in [0, 1]. It is infinite unless a proof covers the learner, its options and its task. */
OCO_API oco_status oco_learner_regret_bound(const oco_learner *learner, const double *means,
                                            size_t length, uint64_t rounds, double *bound);

/* A checkpoint holds the spec, the domain, the generator and the open tickets, so the learner that
 * is loaded continues as the saved one would. Release `bytes` with oco_free(). */
OCO_API oco_status oco_learner_save(const oco_learner *learner, void **bytes, size_t *size);
OCO_API oco_status oco_learner_load(const void *bytes, size_t size, oco_learner **out);
OCO_API void oco_free(void *bytes);

/** Takes over a checkpoint's state, generator and open tickets, and keeps its own task. It fails,
 * changing nothing, unless the checkpoint has the same spec and domain. */
OCO_API oco_status oco_learner_warm_start(oco_learner *learner, const void *bytes, size_t size);

/* For replications that start from one checkpoint. */
OCO_API void oco_learner_reseed(oco_learner *learner, uint64_t seed);

#ifdef __cplusplus
}
#endif
#endif
