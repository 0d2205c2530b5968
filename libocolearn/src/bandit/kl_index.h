/* The KL-UCB index of an arm: the largest q with n kl(mean, q) <= level.
 *
 * It is held as depth = -ln(1 - q), which still tells indices apart where q rounds to 1. */
#ifndef OCO_BANDIT_KL_INDEX_H
#define OCO_BANDIT_KL_INDEX_H

#include "bandit/tally.h"

typedef struct oco_kl_index {
    oco_tally tally;

    double *likelihood;
    double *slack;
    double last_best; /* where the next search starts */
} oco_kl_index;

/* A descriptor's functions, for a learner whose state starts with an index. */
oco_status oco_kl_create(void *state, oco_setup *setup);
void oco_kl_derive(void *state);
void oco_kl_observe(void *state, oco_rng *rng, const oco_round *round, double reward);

/* wins ln(mean) + losses ln(1 - mean) */
double oco_kl_likelihood(double wins, double losses);
void oco_kl_refresh(oco_kl_index *index, oco_span span);

/* `level` is in discounted counts. Infinite for an arm that has never lost. */
double oco_kl_depth(const oco_kl_index *index, size_t arm, double level);

/* The request's arms: untried ones, and then those of largest index at level ln t. */
void oco_kl_choose(oco_kl_index *index, oco_rng *rng, oco_round *rounds);

#endif
