/* osub: klucb among the leader, the arm of best mean, and its neighbours on the grid. If rewards
 * have one peak, pseudo-regret is O(ln T) with a constant free of the number of arms (Combes and
 * Proutiere, 2014). A second peak, such as a side lobe, can hold it for ever. */
#include "bandit/kl_index.h"
#include "bandit/picks.h"
#include "core/options.h"
#include "core/vector.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    oco_kl_index index;
    size_t columns;
    double *led; /* how often each arm was the leader */
} osub;

static oco_status create(void *state, oco_setup *setup)
{
    osub *self = state;
    self->columns = oco_domain_columns(oco_setup_domain(setup));
    OCO_TRY(oco_kl_create(&self->index, setup));
    return oco_setup_state(setup, "led", self->index.tally.arms, &self->led);
}

/* The arm itself, then its neighbours. Returns how many. */
static size_t neighbourhood(const osub *self, size_t arm, size_t near[5])
{
    const size_t columns = self->columns;
    size_t count = 0;
    near[count++] = arm;
    if (arm % columns > 0)
        near[count++] = arm - 1;
    if (arm % columns + 1 < columns)
        near[count++] = arm + 1;
    if (arm >= columns)
        near[count++] = arm - columns;
    if (arm + columns < self->index.tally.arms)
        near[count++] = arm + columns;
    return count;
}

/* The nearest available arm on the side of the leader where `absent` is; the leader if none. */
[[gnu::noinline]] static size_t stand_in(const osub *self, const bool *available, size_t leader,
                                         size_t absent)
{
    const long columns = (long)self->columns, row = (long)leader / columns,
               column = (long)leader % columns;
    const long down = (long)absent / columns - row, right = (long)absent % columns - column;
    size_t nearest = leader;
    long least = LONG_MAX;
    for (size_t arm = 0; arm < self->index.tally.arms; arm++) {
        if (!available[arm])
            continue;
        const long y = (long)arm / columns - row, x = (long)arm % columns - column;
        if (y * down + x * right > 0 && labs(y) + labs(x) < least) {
            least = labs(y) + labs(x);
            nearest = arm;
        }
    }
    return nearest;
}

static size_t find_leader(oco_tally *tally, oco_rng *rng, oco_round *round)
{
    if (oco_is_plain(round))
        return oco_vector_argmax(tally->mean, tally->arms, rng);
    memcpy(tally->rank, tally->mean, tally->arms * sizeof *tally->rank);
    oco_pick_greatest(tally->rank, tally->arms, rng, round);
    return round->arm;
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    osub *self = state;
    oco_tally *tally = &self->index.tally;
    const size_t leader = find_leader(tally, rng, round);
    size_t near[5];
    const size_t count = neighbourhood(self, leader, near);
    round->arm = leader;
    if (fmod(self->led[leader]++, (double)count) == 0)
        return;

    const double level = fmin(log(self->led[leader]), oco_tally_ln_rounds(tally));
    double depth[5];
    for (size_t i = 0; i < count; i++) {
        if (!oco_is_available(round, near[i]))
            near[i] = stand_in(self, round->request->available, leader, near[i]);
        depth[i] = fmin(oco_kl_depth(&self->index, near[i], level), 1e300);
    }
    round->arm = near[oco_vector_argmax(depth, count, rng)];
}

const oco_algorithm oco_osub = {
    .name = "osub",
    .summary = "klucb around the leader, for a grid whose rewards have one peak",
    .options = (const oco_option *const[]){&oco_option_discount, nullptr},
    .domains = OCO_DOMAIN_GRID,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(osub),
    .create = create,
    .derive = oco_kl_derive,
    .choose = choose,
    .observe_reward = oco_kl_observe,
    .requests = OCO_REQUEST_AVAILABLE,
};
