/* A whole experiment in one call: a learner against a table of rewards. */
#ifndef OCOLEARN_EXPERIMENT_H
#define OCOLEARN_EXPERIMENT_H

#include <ocolearn/learner.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A row is as long as the domain's points. On arms it is each one's reward; elsewhere a point x
 * earns row . x. A learner hears what it earned or, if it takes only gradients, the whole row. */
typedef struct oco_experiment {
    const double *table; /* row by row; it starts again when it ends */
    size_t rows, columns;
    size_t rounds;
    size_t hold;   /* the rounds that each row lasts; at least 1 */
    size_t delay;  /* the choices made before a round's feedback comes; less than `pending` */
    bool coins;    /* on arms: an entry is the chance of a reward of 1, and else it is 0 */
    uint64_t seed; /* of the coins, which fall the same for every learner */
} oco_experiment;

/* Sums from the first round. With coins, the regrets are in expected rewards. */
typedef struct oco_mark {
    double rounds, earned, regret, dynamic_regret;
    double arm; /* on arms, the last one chosen */
} oco_mark;

/* Where results go. Any pointer may be NULL. */
typedef struct oco_record {
    size_t *arms;    /* for each round, on arms */
    double *points;  /* for each round, elsewhere */
    double *rewards; /* for each round */
    oco_mark *marks; /* evenly spaced; the last is at the end */
    size_t mark_count;
} oco_record;

OCO_API oco_status oco_experiment_run(const oco_experiment *experiment, oco_learner *learner,
                                      const oco_record *record);

/* The same, for a policy that sees each row and takes its best arm. */
OCO_API oco_status oco_experiment_oracle(const oco_experiment *experiment,
                                         const oco_record *record);

#ifdef __cplusplus
}
#endif
#endif
