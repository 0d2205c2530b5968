/* osub: klucb among the leader, the arm of best mean, and its neighbours on the grid. If rewards
 * have one peak, pseudo-regret is O(ln T) with a constant free of the number of arms (Combes and
 * Proutiere, 2014). A second peak, such as a side lobe, can hold it for ever. */
#include "bandit/kl_index.h"
#include "core/options.h"
#include "core/vector.h"

#include <math.h>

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

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    osub *self = state;
    const oco_tally *tally = &self->index.tally;
    const size_t leader = oco_vector_argmax(tally->mean, tally->arms, rng);
    size_t near[5];
    const size_t count = neighbourhood(self, leader, near);
    round->arm = leader;
    if (fmod(self->led[leader]++, (double)count) == 0)
        return;

    const double level = fmin(log(self->led[leader]), oco_tally_ln_rounds(tally));
    double depth[5];
    for (size_t i = 0; i < count; i++)
        depth[i] = fmin(oco_kl_depth(&self->index, near[i], level), 1e300);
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
};
