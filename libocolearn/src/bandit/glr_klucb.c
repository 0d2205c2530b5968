/* glr-klucb: klucb, restarted when a generalised likelihood ratio test finds that an arm's mean has
 * changed (Besson, Kaufmann, Maillard and Seznec, 2022). A little forced exploration lets it see
 * changes in arms that it has given up.
 *
 * The paper tests every split of an arm's history. This tests one split for each power of two, so
 * memory is fixed and a round costs O(ln n). */
#include "bandit/kl_index.h"
#include "bandit/picks.h"

#include <math.h>

enum { SPLITS = 24 };

typedef struct {
    oco_kl_index index;
    double exploration;
    double rounds, restarts;
    /* For each arm and j: its wins when its count was last an odd multiple of 2^j. */
    double *wins_at;
} glr_klucb;

static const oco_option exploration = {
    .name = "exploration",
    .help = "Explores with chance this times sqrt(restarts A ln t / t)",
    .initial = 0.05,
    .min = 0,
    .max = 100,
};

static oco_status create(void *state, oco_setup *setup)
{
    glr_klucb *self = state;
    self->exploration = oco_setup_option(setup, &exploration);
    OCO_TRY(oco_kl_create(&self->index, setup));
    OCO_TRY(oco_setup_keep(setup, "all_rounds", &self->rounds));
    OCO_TRY(oco_setup_keep(setup, "restarts", &self->restarts));
    return oco_setup_state(setup, "wins_at", SPLITS * self->index.tally.arms, &self->wins_at);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    glr_klucb *self = state;
    const size_t arms = self->index.tally.arms;
    const double t = self->rounds + 2;
    const double chance =
        self->exploration * sqrt((self->restarts + 1) * (double)arms * log(t) / t);
    /* An arm that is never available stays untried, which must not end the exploration. */
    const bool plain = oco_is_plain(round), may_force = !plain || self->index.tally.untried == 0;
    if (!may_force || !(oco_rng_uniform(rng) < chance))
        oco_kl_choose(&self->index, rng, round);
    else if (plain)
        round->arm = oco_rng_below(rng, arms);
    else
        oco_pick_uniformly(arms, rng, round);
}

/* Whether two means, one before a split and one after, explain the arm far better than one does. */
static bool has_changed(const glr_klucb *self, size_t arm, uint64_t count)
{
    const double n = (double)count, wins = self->index.tally.wins[arm];
    /* ln(n^1.5 / delta), at the chance of a false alarm delta = 1 / sqrt(t). */
    const double threshold = log(n * sqrt(n * self->rounds));
    for (int j = 0; j < SPLITS && count >> j; j++) {
        const uint64_t split = (((count >> j) - 1) | 1) << j;
        const double before = (double)split, early_wins = self->wins_at[SPLITS * arm + j];
        /* Pearson's chi-squared bounds the ratio from above, with no logarithm. */
        const double excess = early_wins * n - wins * before;
        if (excess * excess * n <= threshold * before * (n - before) * wins * (n - wins))
            continue;
        const double late_wins = wins - early_wins;
        const double ratio = oco_kl_likelihood(early_wins, before - early_wins) +
                             oco_kl_likelihood(late_wins, n - before - late_wins) -
                             self->index.likelihood[arm];
        if (ratio > threshold)
            return true;
    }
    return false;
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    glr_klucb *self = state;
    oco_tally *tally = &self->index.tally;
    const size_t arm = round->arm;
    self->rounds++;
    oco_kl_observe(&self->index, rng, round, reward);
    const uint64_t count = (uint64_t)fmax(1, fmin(oco_tally_count(tally, arm) + 0.5, 1e18));
    if (__builtin_ctzll(count) < SPLITS)
        self->wins_at[SPLITS * arm + __builtin_ctzll(count)] = tally->wins[arm];
    if (has_changed(self, arm, count)) {
        self->restarts++;
        oco_kl_refresh(&self->index, oco_tally_clear(tally));
    }
}

const oco_algorithm oco_glr_klucb = {
    .name = "glr-klucb",
    .summary = "klucb that restarts when it detects a change",
    .options = (const oco_option *const[]){&exploration, nullptr},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(glr_klucb),
    .create = create,
    .derive = oco_kl_derive,
    .choose = choose,
    .observe_reward = observe,
    .requests = OCO_REQUEST_AVAILABLE,
};
