/* Choosing among the available arms, and choosing several. `rounds` has a round for each pick. */
#ifndef OCO_BANDIT_PICKS_H
#define OCO_BANDIT_PICKS_H

#include <ocolearn/algorithm.h>

/* The index of an arm that cannot be picked: below any other, and finite. */
#define OCO_CLOSED (-1e305)

/* Whether the request is for one arm of them all. */
static inline bool oco_is_plain(const oco_round *rounds)
{
    return !rounds->request->available && rounds->request->picks == 1;
}

static inline bool oco_is_available(const oco_round *rounds, size_t arm)
{
    return !rounds->request->available || rounds->request->available[arm];
}

/* A number for each arm, if the task has availability or several picks; else nothing. */
oco_status oco_picks_scratch(oco_setup *setup, double **out);

/* Sets to OCO_CLOSED the index of each arm that is unavailable, or among the first `taken` picks.
 */
void oco_close_arms(double *index, size_t arms, const oco_round *rounds, size_t taken);

void oco_pick_uniformly(size_t arms, oco_rng *rng, oco_round *rounds);

/* The available arms of greatest index, best first. It overwrites `index`. */
void oco_pick_greatest(double *index, size_t arms, oco_rng *rng, oco_round *rounds);

/* Takes each arm with its `chance`, by dependent rounding (Gandhi, Khuller, Parthasarathy and
 * Srinivasan, 2006). The chances are at most 1, and sum to the number of picks. */
void oco_pick_by_chance(const double *chance, size_t arms, oco_rng *rng, oco_round *rounds);

/* A learner that sums losses would favour an arm for being unavailable, since it then loses
 * nothing. So an absent arm is charged what the learner itself lost, as a sleeping expert is
 * (Freund, Schapire, Singer and Warmuth, 1997). For that, each ticket keeps a bit for each arm. */
oco_status oco_absences_create(oco_setup *setup);
void oco_absences_note(oco_round *rounds, size_t arms);

/* The first arm from `arm` on that was unavailable in this round; `arms` if there is none. */
size_t oco_next_absent(const oco_round *round, size_t arm, size_t arms);

#endif
