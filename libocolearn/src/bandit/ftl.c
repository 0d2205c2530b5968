/* ftl: each arm once, then the best mean so far. One unlucky reward can bury the best arm for
 * ever, so its regret is linear: it is here to show why the others explore. */
#include "bandit/picks.h"
#include "bandit/tally.h"
#include "core/vector.h"

static oco_status create(void *state, oco_setup *setup)
{
    return oco_tally_create(state, setup);
}

static void derive(void *state)
{
    oco_tally_derive(state);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    oco_tally *tally = state;
    if (!oco_is_plain(round)) {
        oco_tally_rank(tally, tally->mean);
        oco_pick_greatest(tally->rank, tally->arms, rng, round);
    } else if (!oco_tally_untried(tally, rng, &round->arm)) {
        round->arm = oco_vector_argmax(tally->mean, tally->arms, rng);
    }
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    oco_tally_add(state, round->arm, reward);
}

const oco_algorithm oco_ftl = {
    .name = "ftl",
    .summary = "Follow the leader: the best mean so far",
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(oco_tally),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
    .requests = OCO_REQUEST_AVAILABLE,
};
