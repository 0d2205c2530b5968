/* exp3, for learners that build on it. */
#ifndef OCO_BANDIT_EXP3_H
#define OCO_BANDIT_EXP3_H

#include "bandit/sum_tree.h"

typedef struct {
    oco_sum_tree tree;
    double share;
    double horizon; /* 0 if not given */
    /* Minus the sum of loss estimates: a weight is exp(eta score). With `share`, the weight itself.
     */
    double *score;
    double eta;
    double rounds;
    double epoch_end;
    /* With share, an arm weighs its score plus `floor`, so that sharing is one addition. */
    double floor, total;

    double picks;
    double *chance, *work; /* by arm, for a request that is not plain */
} oco_exp3_state;

extern const oco_algorithm oco_exp3;

oco_status oco_exp3_create(oco_exp3_state *self, oco_setup *setup, size_t arms);

#endif
