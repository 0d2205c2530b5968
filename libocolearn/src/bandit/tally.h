/* Each arm's wins and losses, discounted; a reward r is r wins and 1 - r losses.
 *
 * To decay every arm in O(1), new feedback weighs more instead of old feedback less: a stored
 * count divided by `unit` is the discounted count. */
#ifndef OCO_BANDIT_TALLY_H
#define OCO_BANDIT_TALLY_H

#include <ocolearn/algorithm.h>

/* Stands for the mean of an arm with no feedback, which so comes before all others. */
#define OCO_UNTRIED 1e300

typedef struct oco_tally {
    size_t arms;
    double *wins, *losses;
    double unit;
    double rounds; /* discounted */
    double discount;
} oco_tally;

/* Arms [first, end) changed, so whatever was derived from them is stale. */
typedef struct oco_span {
    size_t first, end;
} oco_span;

oco_status oco_tally_create(oco_tally *tally, oco_setup *setup);
oco_span oco_tally_add(oco_tally *tally, size_t arm, double reward);

static inline double oco_tally_count(const oco_tally *tally, size_t arm)
{
    return tally->wins[arm] + tally->losses[arm];
}

static inline double oco_tally_mean(const oco_tally *tally, size_t arm)
{
    const double count = oco_tally_count(tally, arm);
    return count > 0 ? tally->wins[arm] / count : OCO_UNTRIED;
}

#endif
