/* Each arm's wins and losses, discounted; a reward r is r wins and 1 - r losses.
 *
 * To decay every arm in O(1), new feedback weighs more instead of old feedback less: a stored
 * count divided by `unit` is the discounted count. */
#ifndef OCO_BANDIT_TALLY_H
#define OCO_BANDIT_TALLY_H

#include <ocolearn/algorithm.h>

typedef struct oco_tally {
    size_t arms;
    double discount;
    double *wins, *losses;
    double unit;
    double rounds; /* discounted */

    double *mean; /* 0 for an untried arm */
    size_t untried;
    double *rank; /* scratch by arm, for a request that is not plain */
} oco_tally;

/* Arms [first, end) changed, so whatever was derived from them is stale. */
typedef struct oco_span {
    size_t first, end;
} oco_span;

oco_status oco_tally_create(oco_tally *tally, oco_setup *setup);
oco_span oco_tally_derive(oco_tally *tally);
oco_span oco_tally_add(oco_tally *tally, size_t arm, double reward);
oco_span oco_tally_clear(oco_tally *tally);

/* One of the arms with no feedback, at random; false if there is none. */
bool oco_tally_untried(const oco_tally *tally, oco_rng *rng, size_t *arm);

/* Sets `rank` to `index`, with the untried arms above all others. */
void oco_tally_rank(oco_tally *tally, const double *index);

/* ln t, of the discounted t. */
double oco_tally_ln_rounds(const oco_tally *tally);

static inline double oco_tally_count(const oco_tally *tally, size_t arm)
{
    return tally->wins[arm] + tally->losses[arm];
}

#endif
