/* A row of numbers for each open ticket, where a round's memo is too small. Unlike ticket data,
 * it is part of the learner's state, so its users' checkpoints keep format 1. */
#ifndef OCO_CORE_HISTORY_H
#define OCO_CORE_HISTORY_H

#include <ocolearn/algorithm.h>

typedef struct oco_history {
    size_t rows, length;
    double *numbers;
    double place; /* counts the rows added */
} oco_history;

oco_status oco_history_create(oco_history *history, oco_setup *setup, size_t length);

/* Returns the row to fill in, and notes its place in memo[0]. */
double *oco_history_add(oco_history *history, oco_round *round);

double *oco_history_find(const oco_history *history, const oco_round *round);

#endif
