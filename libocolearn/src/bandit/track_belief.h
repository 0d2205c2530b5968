/* A belief about a patch of good arms that moves over a grid: where its centre is, how wide it is,
 * and how it moves. It is a hidden Markov model, with one map of the grid for each width and
 * motion. */
#ifndef OCO_BANDIT_TRACK_BELIEF_H
#define OCO_BANDIT_TRACK_BELIEF_H

#include <ocolearn/algorithm.h>

typedef struct oco_belief {
    size_t rows, columns, arms;
    size_t motions;
    double *maps; /* by width, then motion, then arm; they sum to about one */

    double *sums; /* each width's maps, summed over motions */
    double *open; /* by stride, direction and arm: 0 if a hop would leave the row */
    double *work;
} oco_belief;

oco_status oco_belief_create(oco_belief *belief, oco_setup *setup);

/* Recomputes what follows from the maps. */
void oco_belief_derive(oco_belief *belief);

/* Takes in how often an arm worked and failed. */
void oco_belief_weigh(oco_belief *belief, size_t arm, double acks, double nacks);

/* Lets time pass. The patch may jump to anywhere, in proportion to `location_prior`, which sums to
 * one. */
void oco_belief_advance(oco_belief *belief, double elapsed_s, const double *location_prior);

/* The chance that each arm is in the patch. */
void oco_belief_predict(oco_belief *belief, double *chance);

#endif
