/* track: follows a patch of good arms over a grid, from ACK bits alone. It has no regret bound.
 *
 * A Bayes filter (track_belief.h) infers where the patch is, how wide, and how it moves. Real
 * patches have holes and side lobes that no such model has, so each arm also keeps a record of
 * its own recent NACKs, and the learner plays the arm most likely to work by both.
 *
 * Behind a blockage there may be no patch at all. So the longer a search lasts, the more rounds go
 * to the arm that has earned most of late, and the fewer to the search. */
#include "bandit/picks.h"
#include "bandit/track_belief.h"
#include "core/clock.h"
#include "core/vector.h"

static const double ROUND_S = 0.000125;
static const double MEMORY_S = 1; /* over which each arm's records of ACKs and NACKs fade */
/* The weight of one try in each of those records. */
static const double ACK_WEIGHT = 0.03, NACK_WEIGHT = 0.5;
static const double SEARCH_TRIES = 140;  /* before a search starts to yield rounds to a fallback */
static const double LEAST_SEARCH = 0.06; /* the share of the rounds that a search always keeps */
static const double STREAK = 16;         /* expected ACKs that are taken in together */

enum { MEMO_CHANCE /* negative for a fallback */, MEMO_ROUND };
enum { IN_FLIGHT = 8 }; /* choices that it keeps in mind until their feedback */

typedef struct {
    oco_belief belief;
    double *acks, *nacks; /* by arm: the fading shares of its tries that worked, and that failed */
    double *chance;       /* by arm: that it works */
    double streak_arm, streak; /* ACKs that the belief has yet to take in */
    double searched;           /* about the tries since the last full streak */
    double has_found;          /* 1 once there has been a streak; until then it searches longer */
    double has_lead;           /* 1 if the search has just had an ACK */
    double *recent;            /* arms, the last choice first */
    double rounds;
    oco_clock clock;
    double unmoved_s; /* time that has passed, and that the belief has yet to allow for */

    double *spare; /* by arm */
} track;

static void forget_chances(track *self)
{
    oco_vector_fill(self->chance, self->belief.arms, 0.1);
}

/* The names in checkpoints are those of format 1. */
static oco_status create(void *state, oco_setup *setup)
{
    track *self = state;
    OCO_TRY(oco_belief_create(&self->belief, setup));
    const size_t arms = self->belief.arms;
    OCO_TRY(oco_setup_state(setup, "fault", arms, &self->nacks));
    OCO_TRY(oco_setup_state(setup, "yield", arms, &self->acks));
    OCO_TRY(oco_setup_state(setup, "chance", arms, &self->chance));
    OCO_TRY(oco_setup_keep(setup, "streak_arm", &self->streak_arm));
    OCO_TRY(oco_setup_keep(setup, "streak", &self->streak));
    OCO_TRY(oco_setup_keep(setup, "lost", &self->searched));
    OCO_TRY(oco_setup_keep(setup, "found", &self->has_found));
    OCO_TRY(oco_setup_keep(setup, "hopeful", &self->has_lead));
    OCO_TRY(oco_setup_state(setup, "recent", IN_FLIGHT, &self->recent));
    OCO_TRY(oco_setup_keep(setup, "rounds", &self->rounds));
    OCO_TRY(oco_setup_keep(setup, "unmoved_s", &self->unmoved_s));
    OCO_TRY(oco_clock_create(&self->clock, setup, ROUND_S));
    forget_chances(self);
    return oco_setup_scratch(setup, arms, &self->spare);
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

static bool is_likely(double chance)
{
    return chance >= 0.5;
}

static void pick_greatest(track *self, double *record, oco_rng *rng, oco_round *round)
{
    const size_t arms = self->belief.arms;
    if (oco_is_plain(round))
        round->arm = oco_vector_argmax(record, arms, rng);
    else
        oco_pick_greatest(memcpy(self->spare, record, arms * sizeof *record), arms, rng, round);
}

static bool falls_back(track *self, oco_rng *rng)
{
    const double patience =
        SEARCH_TRIES + (self->has_found > 0 ? 0 : 2 * (double)self->belief.arms);
    const bool searches = self->has_lead > 0 || self->searched <= patience ||
                          oco_rng_uniform(rng) < fmax(LEAST_SEARCH, patience / self->searched);
    self->has_lead = 0;
    return !searches;
}

/* Counts a likely NACK in advance, against an arm and its neighbours, so that choices made before
 * its feedback look elsewhere. */
static void expect_nack(track *self, size_t arm)
{
    if (is_likely(self->chance[arm]))
        return;
    const long columns = (long)self->belief.columns, row = (long)arm / columns,
               column = (long)arm % columns;
    for (long r = row > 0 ? row - 1 : 0; r <= row + 1 && r < (long)self->belief.rows; r++)
        for (long c = column > 0 ? column - 1 : 0; c <= column + 1 && c < columns; c++)
            self->chance[r * columns + c] *= 1 - NACK_WEIGHT;
    if (self->chance[arm] < 1e-30) /* no feedback has come for a long time */
        forget_chances(self);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    track *self = state;
    self->unmoved_s += oco_clock_tick(&self->clock, round);
    pick_greatest(self, self->chance, rng, round);
    if (self->searched == 0) /* nothing has been heard yet */
        return;
    round->memo[MEMO_CHANCE] = self->chance[round->arm];
    if (falls_back(self, rng)) {
        pick_greatest(self, self->acks, rng, round);
        round->memo[MEMO_CHANCE] = -1;
    } else {
        expect_nack(self, round->arm);
    }
    memmove(self->recent + 1, self->recent, (IN_FLIGHT - 1) * sizeof *self->recent);
    self->recent[0] = (double)round->arm;
    round->memo[MEMO_ROUND] = ++self->rounds;
}

static void advance(track *self)
{
    const size_t arms = self->belief.arms;
    const double elapsed_s = self->unmoved_s;
    const double kept = 1 - oco_chance_within(elapsed_s, MEMORY_S);
    self->unmoved_s = 0;
    /* The last term keeps the records from turning subnormal. It also ranks the arms that never
     * worked by how little they were tried, so a fallback with no ACKs to go on tries them all. */
    oco_vector_affine(self->acks, kept, self->acks, 1e-30, arms);
    oco_vector_affine(self->nacks, kept, self->nacks, 1e-30, arms);
    /* The location prior is where ACKs have come from, plus one good arm's worth spread evenly. */
    const double total = oco_vector_sum(self->acks, arms) + 1;
    oco_vector_affine(self->spare, 1 / total, self->acks, 1 / (total * (double)arms), arms);
    oco_belief_advance(&self->belief, elapsed_s, self->spare);
}

static void end_streak(track *self)
{
    if (self->streak > 0)
        oco_belief_weigh(&self->belief, (size_t)self->streak_arm, self->streak, 0);
    self->streak = 0;
}

static void predict(track *self, const oco_round *heard)
{
    oco_belief_predict(&self->belief, self->chance);
    for (size_t a = 0; a < self->belief.arms; a++)
        self->chance[a] *= 1 - self->nacks[a];
    const double unheard = self->rounds - heard->memo[MEMO_ROUND];
    for (size_t age = 0; age < IN_FLIGHT && (double)age < unheard; age++)
        expect_nack(self, (size_t)self->recent[age]);
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    track *self = state;
    const size_t arm = round->arm;
    self->acks[arm] += ACK_WEIGHT * (reward - self->acks[arm]);
    self->searched++;
    /* The belief would take a fallback's ACKs for the patch's edge, and stop looking elsewhere. */
    if (round->memo[MEMO_CHANCE] < 0)
        return;
    self->has_lead = fmax(self->has_lead, floor(reward));
    self->nacks[arm] += NACK_WEIGHT * (1 - reward - self->nacks[arm]);

    /* ACKs that were expected say little, so they are taken in together, which saves time. */
    const bool is_expected = is_likely(round->memo[MEMO_CHANCE]) && reward == 1;
    if (!is_expected || (double)arm != self->streak_arm)
        end_streak(self);
    if (is_expected) {
        self->streak_arm = (double)arm;
        if (++self->streak < STREAK)
            return;
        self->searched /= 4; /* not to 0, since one streak may be luck */
        self->has_found = 1;
        end_streak(self);
    } else {
        oco_belief_weigh(&self->belief, arm, reward, 1 - reward);
    }
    advance(self);
    predict(self, round);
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
    .requests = OCO_REQUEST_TIME | OCO_REQUEST_AVAILABLE,
};
