/* track: follows a patch of good arms over a grid, from ACK bits alone. It has no regret bound.
 *
 * A Bayes filter (track_belief.h) infers where the patch is, how wide, and how it moves. Real
 * patches have holes and side lobes that no such model has, so each arm also keeps a record of
 * its own recent failures, and the learner plays the arm most likely to work by both.
 *
 * Behind a blockage there may be no patch at all. So the longer a search lasts, the more rounds go
 * to the arm that has earned most of late, and the fewer to the search. */
#include "bandit/track_belief.h"
#include "core/filter.h"

#include <math.h>
#include <string.h>

static const double SURE = 0.5; /* an arm with this chance is expected to work */
static const double STICKINESS = 0.025;
/* What a choice that will likely fail leaves of its own chance, and of its neighbours'. */
static const double DOUBT = 0.45, NEAR_DOUBT = 0.75;
/* Of jumps, the share that land near the patch; of the others, the share that land anywhere, and
 * not where ACKs have come from before. */
static const double NEAR_JUMPS = 0.7, WILD_JUMPS = 0.33;
/* How fast each record learns, and fades in a round. */
static const double HAUNT_RATE = 0.003, FAULT_RATE = 0.45, FAULT_FADE = 0.0005;
static const double YIELD_RATE = 0.03, YIELD_FADE = 0.0005;
static const double HIT_RATE = 0.0015, STRAY_RATE = 0.015;
static const double LONG_SHOT = 0.07; /* ACKs from arms with less chance are taken for strays */
/* A search has every round for this long, and never less than this share of them. */
static const double SEARCH_ROUNDS = 140, LEAST_SEARCH = 0.06;
/* An arm is worth falling back on if it yields this much of the search's best chance. */
static const double FALLBACK_WORTH = 0.45;
static const double TINY = 1e-30; /* keeps what fades from turning subnormal */

enum { MEMO_CHANCE /* negative for a fallback */, MEMO_ROUND };
enum { IN_FLIGHT = 8 }; /* choices that it keeps in mind until their feedback */

typedef struct {
    oco_belief belief;
    double *haunts; /* where ACKs have come from; sums to one */
    double *fault;
    double *yield;
    double *chance;
    double streak_arm, streak; /* ACKs that the filter has yet to take in */
    double lost;               /* about the rounds since the last streak */
    double found;              /* 1 once there has been a streak; until then it searches longer */
    double hopeful;            /* 1 if the search has just had an ACK */
    double last_ack;           /* the last feedback's arm, or -1 if it failed */
    double *recent;            /* arms, the last choice first */
    double rounds;

    double *landing; /* where a jump would end */
} track;

static oco_status create(void *state, oco_setup *setup)
{
    track *self = state;
    OCO_TRY(oco_belief_create(&self->belief, setup));
    const size_t arms = self->belief.arms;
    OCO_TRY(oco_setup_state(setup, "haunts", arms, &self->haunts));
    OCO_TRY(oco_setup_state(setup, "fault", arms, &self->fault));
    OCO_TRY(oco_setup_state(setup, "yield", arms, &self->yield));
    OCO_TRY(oco_setup_state(setup, "chance", arms, &self->chance));
    OCO_TRY(oco_setup_keep(setup, "streak_arm", &self->streak_arm));
    OCO_TRY(oco_setup_keep(setup, "streak", &self->streak));
    OCO_TRY(oco_setup_keep(setup, "lost", &self->lost));
    OCO_TRY(oco_setup_keep(setup, "found", &self->found));
    OCO_TRY(oco_setup_keep(setup, "hopeful", &self->hopeful));
    OCO_TRY(oco_setup_keep(setup, "last_ack", &self->last_ack));
    OCO_TRY(oco_setup_state(setup, "recent", IN_FLIGHT, &self->recent));
    OCO_TRY(oco_setup_keep(setup, "rounds", &self->rounds));
    self->last_ack = -1;
    oco_vector_fill(self->haunts, arms, 1 / (double)arms);
    oco_vector_fill(self->chance, arms, 0.1);
    return oco_setup_scratch(setup, arms, &self->landing);
}

static void derive(void *state)
{
    track *self = state;
    oco_belief_derive(&self->belief);
    const double last = (double)(self->belief.arms - 1);
    self->streak_arm = fmin(fabs(self->streak_arm), last);
    for (size_t age = 0; age < IN_FLIGHT; age++)
        self->recent[age] = fmin(fabs(self->recent[age]), last);
}

static bool falls_back(track *self, oco_rng *rng, oco_round *round)
{
    const double patience = SEARCH_ROUNDS + (self->found > 0 ? 0 : 2 * (double)self->belief.arms);
    const bool searches = self->hopeful > 0 || self->lost <= patience ||
                          oco_rng_uniform(rng) < fmax(LEAST_SEARCH, patience / self->lost);
    self->hopeful = 0;
    if (searches)
        return false;
    const size_t steady =
        oco_filter_best_arm(self->yield, self->belief.arms, round, self->landing, rng);
    if (self->yield[steady] <= FALLBACK_WORTH * self->chance[round->arm])
        return false;
    round->arm = steady;
    return true;
}

/* Counts a likely failure in advance, so that choices made before its feedback look elsewhere. */
static void expect_failure(track *self, size_t arm)
{
    if (self->chance[arm] >= SURE)
        return;
    const long columns = (long)self->belief.columns, row = (long)arm / columns,
               column = (long)arm % columns;
    for (long r = row > 0 ? row - 1 : 0; r <= row + 1 && r < (long)self->belief.rows; r++)
        for (long c = column > 0 ? column - 1 : 0; c <= column + 1 && c < columns; c++)
            self->chance[r * columns + c] *= r == row && c == column ? DOUBT : NEAR_DOUBT;
    if (self->chance[arm] < TINY) /* no feedback has come for a long time */
        oco_vector_fill(self->chance, self->belief.arms, 0.1);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    track *self = state;
    round->arm = oco_filter_best_arm(self->chance, self->belief.arms, round, self->landing, rng);
    if (self->lost == 0) /* nothing has been heard yet */
        return;
    round->memo[MEMO_CHANCE] = self->chance[round->arm];
    if (falls_back(self, rng, round))
        round->memo[MEMO_CHANCE] = -1;
    else
        expect_failure(self, round->arm);
    memmove(self->recent + 1, self->recent, (IN_FLIGHT - 1) * sizeof *self->recent);
    self->recent[0] = (double)round->arm;
    round->memo[MEMO_ROUND] = ++self->rounds;
}

static void take_in(track *self, size_t arm, double wins, double losses)
{
    const size_t arms = self->belief.arms;
    const double rounds = wins + losses, far = 1 - NEAR_JUMPS;
    oco_belief_weigh(&self->belief, arm, wins, losses);
    oco_vector_affine(self->haunts, 1 - HAUNT_RATE * wins, self->haunts, TINY, arms);
    self->haunts[arm] += HAUNT_RATE * wins;
    oco_vector_affine(self->fault, 1 - FAULT_FADE * rounds, self->fault, TINY, arms);
    oco_vector_affine(self->yield, 1 - YIELD_FADE * rounds, self->yield, TINY, arms);

    const double near = NEAR_JUMPS / (oco_vector_sum(self->chance, arms) + TINY);
    oco_vector_mix(self->landing, far * (1 - WILD_JUMPS), self->haunts, near, self->chance, arms);
    oco_vector_affine(self->landing, 1, self->landing, far * WILD_JUMPS / (double)arms, arms);
    oco_belief_advance(&self->belief, rounds, self->landing);
}

static void end_streak(track *self)
{
    take_in(self, (size_t)self->streak_arm, self->streak, 0);
    self->streak = 0;
}

static void learn_noise(track *self, size_t arm, double expected, double reward)
{
    oco_belief *belief = &self->belief;
    if (self->last_ack == (double)arm)
        belief->hit += HIT_RATE * (reward - belief->hit);
    else if (expected < LONG_SHOT)
        belief->stray += STRAY_RATE * (reward + TINY - belief->stray);
    self->last_ack = reward == 1 ? (double)arm : -1;
}

static void predict(track *self, const oco_round *heard, double reward)
{
    oco_belief_predict(&self->belief, self->chance);
    for (size_t a = 0; a < self->belief.arms; a++)
        self->chance[a] *= 1 - self->fault[a];
    self->chance[heard->arm] *= 1 + STICKINESS * floor(reward);
    const double unheard = self->rounds - heard->memo[MEMO_ROUND];
    for (size_t age = 0; age < IN_FLIGHT && (double)age < unheard; age++)
        expect_failure(self, (size_t)self->recent[age]);
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    track *self = state;
    const size_t arm = round->arm;
    self->yield[arm] += YIELD_RATE * (reward - self->yield[arm]);
    self->lost++;
    /* The filter would take a fallback's ACKs for the patch's edge, and stop looking elsewhere. */
    if (round->memo[MEMO_CHANCE] < 0)
        return;
    self->hopeful = fmax(self->hopeful, floor(reward));
    const double expected = round->memo[MEMO_CHANCE];
    self->fault[arm] += FAULT_RATE * (1 - reward - self->fault[arm]);
    learn_noise(self, arm, expected, reward);

    /* ACKs that were expected say little, so they are taken in together; on a large grid, more of
     * them. */
    const bool calm = expected >= SURE && reward == 1;
    if (self->streak > 0 && !(calm && (double)arm == self->streak_arm))
        end_streak(self);
    if (calm) {
        self->streak_arm = (double)arm;
        if (++self->streak <
            (self->belief.arms > 128 ? OCO_BELIEF_MAX_ROUNDS : OCO_BELIEF_MAX_ROUNDS / 2))
            return;
        self->lost = self->lost * 4 / self->streak;
        self->found = 1;
        end_streak(self);
    } else {
        take_in(self, arm, reward, 1 - reward);
    }
    predict(self, round, reward);
}

const oco_algorithm oco_track = {
    .name = "track",
    .summary = "Follows a moving patch of good arms on a grid",
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(track),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
    .requests = OCO_REQUEST_AVAILABLE,
};
