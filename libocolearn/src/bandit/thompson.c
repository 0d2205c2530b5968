/* thompson: the arm with the largest draw from Beta(1 + wins, 1 + losses); a fractional reward
 * is a coin flip. Pseudo-regret O(ln T) (Thompson, 1933; Agrawal and Goyal, 2012).
 *
 * Few arms need a draw. Beta(a, b) exceeds the best so far, x, with at most Chernoff's chance
 * M = (x / m)^a ((1 - x) / (1 - m))^b, where m = a / (a + b) < x. So an arm is drawn only with
 * chance M, from the tilted law behind that bound, and kept with the ratio of the two densities.
 * That gives each arm exactly its chance of being best.
 *
 * Several picks are the largest of one draw from each arm (Komiyama, Honda and Nakagawa, 2015). */
#include "bandit/picks.h"
#include "bandit/tally.h"
#include "core/options.h"
#include "core/rng.h"
#include "core/vector.h"

#include <math.h>

enum { BLOCK = 64 }; /* arms that are screened against one x */

typedef struct {
    oco_tally tally;
    double champion; /* the arm of most wins, which is drawn first */

    /* ln m and ln(1 - m). Discounting leaves them stale, which only loosens the screen. */
    double *ln_mean, *ln_rest;
} thompson;

typedef struct {
    size_t arm;
    double x, rest; /* 1 - x */
    double ln_x, ln_rest;
} draw;

static void refresh(thompson *self, size_t arm)
{
    const oco_tally *tally = &self->tally;
    const double a = tally->unit + tally->wins[arm], b = tally->unit + tally->losses[arm];
    self->ln_mean[arm] = log(a / (a + b));
    self->ln_rest[arm] = log(b / (a + b));
}

static oco_status create(void *state, oco_setup *setup)
{
    thompson *self = state;
    OCO_TRY(oco_tally_create(&self->tally, setup));
    OCO_TRY(oco_setup_keep(setup, "champion", &self->champion));
    OCO_TRY(oco_setup_scratch(setup, self->tally.arms, &self->ln_mean));
    return oco_setup_scratch(setup, self->tally.arms, &self->ln_rest);
}

static void derive(void *state)
{
    thompson *self = state;
    self->champion = fmin(fabs(self->champion), (double)(self->tally.arms - 1));
    oco_tally_derive(&self->tally);
    for (size_t arm = 0; arm < self->tally.arms; arm++)
        refresh(self, arm);
}

static draw as_draw(size_t arm, double up, double down)
{
    const double x = up / (up + down), rest = down / (up + down);
    return (draw){arm, x, rest, log(x), log(rest)};
}

/* The arm's own uniform number in this round. */
static inline double lot_of(uint64_t seed, size_t arm)
{
    return oco_double_of(oco_split_mix(seed, arm) >> 12 | oco_bits_of(1)) - (1 - 0x1p-53);
}

/* At most ln x, and within 0.06 of it: a double's bits are nearly its logarithm. */
static inline double ln_below(double x)
{
    const double fixed_point = oco_double_of(oco_bits_of(x) >> 12 | oco_bits_of(0x1p52)) - 0x1p52;
    return fixed_point * (M_LN2 * 0x1p-40) - (1023 * M_LN2 + 1e-4);
}

/* A bit for each arm whose lot may be under its M. */
OCO_VECTORISED static uint64_t screen(const thompson *self, size_t first, size_t count, draw best,
                                      uint64_t seed)
{
    const double *wins = self->tally.wins + first, *losses = self->tally.losses + first;
    const double *ln_mean = self->ln_mean + first, *ln_rest = self->ln_rest + first;
    const double unit = self->tally.unit;
    uint64_t passed = 0;
    for (uint64_t i = 0; i < count; i++) {
        const double a = unit + wins[i], b = unit + losses[i];
        const double bound = a * (best.ln_x - ln_mean[i]) + b * (best.ln_rest - ln_rest[i]);
        const double lot = unit * ln_below(lot_of(seed, first + i));
        passed |= (uint64_t)((lot < bound) | (a * best.rest >= b * best.x)) << i;
    }
    return passed;
}

static void challenge(thompson *self, size_t arm, double lot, oco_rng *rng, draw *best)
{
    const oco_tally *tally = &self->tally;
    const double a = 1 + tally->wins[arm] / tally->unit, b = 1 + tally->losses[arm] / tally->unit;
    double tilt_up = 1, tilt_down = 1;
    if (a * best->rest < b * best->x) {
        if (tally->discount < 1)
            refresh(self, arm);
        const double bound =
            a * (best->ln_x - self->ln_mean[arm]) + b * (best->ln_rest - self->ln_rest[arm]);
        if (ln_below(lot) >= bound || log(lot) >= bound)
            return;
        tilt_up = best->x * (a + b) / a;
        tilt_down = best->rest * (a + b) / b;
    }
    const double up = oco_rng_gamma(rng, a), down = oco_rng_gamma(rng, b);
    if (!(tilt_up * up * best->rest > tilt_down * down * best->x))
        return;
    if (log(oco_rng_uniform(rng)) < (1 - tilt_up) * up + (1 - tilt_down) * down)
        *best = as_draw(arm, tilt_up * up, tilt_down * down);
}

/* Its two gamma variates, whose shares are a Beta draw. */
static inline void draw_gammas(const oco_tally *tally, size_t arm, oco_rng *rng, double *up,
                               double *down)
{
    *up = oco_rng_gamma(rng, 1 + tally->wins[arm] / tally->unit);
    *down = oco_rng_gamma(rng, 1 + tally->losses[arm] / tally->unit);
}

static void choose_several(oco_tally *tally, oco_rng *rng, oco_round *rounds)
{
    for (size_t arm = 0; arm < tally->arms; arm++) {
        double up = 0, down = 1;
        if (oco_is_available(rounds, arm))
            draw_gammas(tally, arm, rng, &up, &down);
        tally->rank[arm] = up / (up + down);
    }
    oco_pick_greatest(tally->rank, tally->arms, rng, rounds);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    thompson *self = state;
    oco_tally *tally = &self->tally;
    if (round->request->picks > 1) {
        choose_several(tally, rng, round);
        return;
    }
    const bool *available = round->request->available;
    size_t champion = (size_t)self->champion;
    while (available && !available[champion])
        champion = (champion + 1) % tally->arms;
    double up, down;
    draw_gammas(tally, champion, rng, &up, &down);
    draw best = as_draw(champion, up, down);
    const uint64_t seed = oco_rng_bits(rng);
    for (size_t first = 0; first < tally->arms; first += BLOCK) {
        const size_t count = tally->arms - first < BLOCK ? tally->arms - first : BLOCK;
        for (uint64_t left = screen(self, first, count, best, seed); left; left &= left - 1) {
            const size_t arm = first + (size_t)__builtin_ctzll(left);
            if (arm != champion && (!available || available[arm]))
                challenge(self, arm, lot_of(seed, arm), rng, &best);
        }
    }
    round->arm = best.arm;
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    thompson *self = state;
    oco_tally_add(&self->tally, round->arm, oco_rng_uniform(rng) < reward);
    refresh(self, round->arm);
    if (self->tally.wins[round->arm] > self->tally.wins[(size_t)self->champion])
        self->champion = (double)round->arm;
}

const oco_algorithm oco_thompson = {
    .name = "thompson",
    .summary = "Sampling from each arm's Beta posterior",
    .options = (const oco_option *const[]){&oco_option_discount, nullptr},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(thompson),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
    .requests = OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS,
};
