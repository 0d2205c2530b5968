/* A learner of your own: a random arm with chance epsilon, and else the best mean so far.
 *
 *   cc -O2 -shared -fPIC -I libocolearn/include libocolearn/examples/epsilon_greedy.c -o mine.so
 *   build/bin/oco-noma --plugin=mine.so --policy=epsilon-greedy:epsilon=0.05
 */
#include <ocolearn/ocolearn.h>

typedef struct {
    size_t arms;
    double epsilon;
    double *count, *mean;
} greedy;

static const oco_option epsilon = {
    .name = "epsilon",
    .help = "The chance of a random arm",
    .initial = 0.1,
    .min = 0,
    .max = 1,
};

static oco_status create(void *state, oco_setup *setup)
{
    greedy *self = state;
    self->arms = oco_domain_length(oco_setup_domain(setup));
    self->epsilon = oco_setup_option(setup, &epsilon);
    OCO_TRY(oco_setup_state(setup, "count", self->arms, &self->count));
    return oco_setup_state(setup, "mean", self->arms, &self->mean);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    const greedy *self = state;
    round->arm = oco_rng_below(rng, self->arms); /* which also breaks ties */
    if (oco_rng_uniform(rng) < self->epsilon)
        return;
    for (size_t arm = 0; arm < self->arms; arm++)
        if (self->mean[arm] > self->mean[round->arm])
            round->arm = arm;
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    greedy *self = state;
    self->mean[round->arm] += (reward - self->mean[round->arm]) / ++self->count[round->arm];
}

static const oco_algorithm epsilon_greedy = {
    .name = "epsilon-greedy",
    .summary = "The best mean so far, or now and then a random arm",
    .options = (const oco_option *const[]){&epsilon, nullptr},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(greedy),
    .create = create,
    .choose = choose,
    .observe_reward = observe,
};

OCO_PLUGIN(&epsilon_greedy);
