/* rate-filter: picks among rates that are ordered from the most robust to the fastest, from the
 * share of each burst that was acknowledged. It has no regret bound.
 *
 * A Bayes filter infers the edge, which is the rate at which half the frames fail, how the edge
 * moves, and how often bursts collide. With g(arm, edge) the goodput, p(arm) the chance of success
 * and b the arm of greatest expected goodput, the learner plays the arm that maximises
 *
 *     E[g(arm) + (1 - p(arm)^2) horizon max(g(arm) - g(b), 0)].
 *
 * The horizon says for how many bursts a discovery pays, and is longest on a still link. The factor
 * before it is there because one more try says little of an arm that mostly works. */
#include "wireless/rate_filter.h"
#include "bandit/picks.h"
#include "core/clock.h"
#include "core/vector.h"

#include <math.h>
#include <ocolearn/report.h>

enum { STILL, STEPPING, CLIMBING, SINKING, DRIFTING, RISING, FALLING, FAST_FADING, MOTIONS };
enum {
    CELLS_PER_ARM = 8,
    MARGIN = 2, /* arms beyond each end, where the edge may also lie */
    REACH = 10, /* cells from an arm, beyond which its fate is sure */
    LOADS = 4,
    MODELS = MOTIONS * LOADS,
    MAX_ARMS = 256
};

/* One number for each load, which is how often bursts collide. A model is a motion and a load. */
typedef double loads __attribute__((vector_size(LOADS * sizeof(double)), aligned(8), may_alias));

typedef struct {
    double up, down;    /* the edge's mean speed each way, in arms a second */
    double jump_time_s; /* the mean time between its jumps */
} motion;

static const motion MOTION[MOTIONS] = {
    [STILL] = {0.015, 0.015, 25}, [STEPPING] = {0.1, 0.1, 1.1},   [CLIMBING] = {2.25, 0, 5},
    [SINKING] = {0, 2.25, 5},     [DRIFTING] = {11, 11, 1.4},     [RISING] = {70, 0, 0.25},
    [FALLING] = {0, 70, 0.25},    [FAST_FADING] = {0, 0, 0.0017},
};
static const double ROUND_S = 0.005;
/* Lone frames come so fast that, at their own pace, a few chance ones would settle the belief. */
static const double SHORTEST_ROUND_S = 0.00125;
static const double CHANGE_TIME_S = 6;   /* the mean time until another motion and load */
static const double MEMORY_S = 2;        /* of the location prior: where the edge has been */
static const double RETURNS = 0.8;       /* the share of jumps that land by that prior */
static const double FADE_DEPTH = 3;      /* the mean arms that the edge travels before it turns */
static const double MAX_COLLISION = 0.4; /* the loads are evenly spaced from 0 to this */
static const double EDGE_WIDTH = 0.135;  /* arms over which the odds of success change e-fold */
static const double MAX_FRAMES = 8;      /* a burst counts as at most this many frames */
static const double FEEDBACK_ERROR = 0.001; /* the least likelihood of any report */
/* These scale how often a faster arm is tried, and a slower one. */
static const double UPWARD_EXPLORATION = 1.6, DOWNWARD_EXPLORATION = 0.15;
static const double LONG_SHOT = 0.3; /* an arm that is less likely to work */
/* What a share of lost frames adds to the overhead: a longer backoff, or a stalled window. */
static const double FRAME_RETRY = 1.1, BURST_RETRY = 2.6;

static const oco_option airtime = {
    "airtime",
    "Reports also give 1 / the burst's frames, and the share of its time that is overhead",
    OCO_OPTION_FLAG,
    0,
    0,
    1,
    nullptr};

typedef struct {
    size_t arms, cells;
    bool has_airtime;
    double *belief;         /* by cell, motion and load */
    double *rate;           /* by arm: its rate over the fastest; 0 until it has been tried */
    double *location_prior; /* by cell: where the edge has been */
    double overhead;        /* a burst's fixed time, over its frames' time at the fastest rate */
    double retry;           /* the same, for what the loss of all its frames would add */
    double ambiguity;       /* the inferred chance of a collision, over the frames in a burst */
    double bias; /* of the log odds of success, since the true edge lies between two cells */
    oco_clock clock;

    /* By the edge's height above an arm, in cells, plus `cells`. */
    double *success, *log_success, *log_failure;
    double *in, *from, *likelihood; /* by cell */
    double *value, *guess;          /* by arm */
    double prior[MODELS], collision[MODELS], ones[MODELS];
    double horizon[MODELS]; /* in bursts that are `elapsed_s` apart */
    /* Chances within `elapsed_s`. */
    double elapsed_s, up[MODELS], down[MODELS], jump[MODELS], change, forget, slow_turn, fast_turn;
} rate_filter;

static size_t cell_of(size_t arm)
{
    return (arm + MARGIN) * CELLS_PER_ARM;
}

/* One arm's row, by cell, of a table that goes by height. */
static const double *row(const rate_filter *self, const double *table, size_t arm)
{
    return table + self->cells - cell_of(arm);
}

/* The chance of each further cell, where the distance travelled is geometric. */
static double step_chance(double speed, double elapsed_s)
{
    const double cells = CELLS_PER_ARM * speed * elapsed_s;
    return cells / (1 + cells);
}

static double turn_chance(size_t rising, double elapsed_s)
{
    return oco_chance_within(2 * elapsed_s, FADE_DEPTH / MOTION[rising].up) / 2;
}

static void set_elapsed(rate_filter *self, double elapsed_s)
{
    self->elapsed_s = elapsed_s;
    for (size_t kind = 0; kind < MOTIONS; kind++) {
        const double up = step_chance(MOTION[kind].up, elapsed_s);
        const double down = step_chance(MOTION[kind].down, elapsed_s);
        const double jump = oco_chance_within(elapsed_s, MOTION[kind].jump_time_s);
        /* As with any inspection, the best interval is the square root of that between changes. */
        const double horizon = (1 - jump) * (1 + 1 / sqrt(jump + fmax(up, down)));
        for (size_t m = kind * LOADS; m < (kind + 1) * LOADS; m++) {
            self->up[m] = up;
            self->down[m] = down;
            self->jump[m] = jump;
            self->horizon[m] = UPWARD_EXPLORATION * horizon;
        }
    }
    self->change = oco_chance_within(elapsed_s, CHANGE_TIME_S);
    self->forget = oco_chance_within(elapsed_s, MEMORY_S);
    self->slow_turn = turn_chance(CLIMBING, elapsed_s);
    self->fast_turn = turn_chance(RISING, elapsed_s);
}

/* The names in checkpoints are those of format 2. */
static oco_status create(void *state, oco_setup *setup)
{
    rate_filter *self = state;
    const size_t arms = self->arms = oco_domain_length(oco_setup_domain(setup));
    const size_t cells = self->cells = cell_of(arms + MARGIN - 1);
    if (arms > MAX_ARMS)
        return oco_fail(OCO_ERROR_MISMATCH, "rate-filter: there are %zu arms; the most is %d", arms,
                        MAX_ARMS);
    self->has_airtime = oco_setup_option(setup, &airtime) != 0;
    oco_setup_only_report(setup, self->has_airtime ? OCO_REPORT_BURST_AIRTIME : OCO_REPORT_BURST);
    oco_setup_report(setup, self->has_airtime ? 4 : 2, 0, 1);
    OCO_TRY(oco_setup_state(setup, "belief", cells * MODELS, &self->belief));
    OCO_TRY(oco_setup_state(setup, "worth", arms, &self->rate));
    OCO_TRY(oco_setup_state(setup, "visits", cells, &self->location_prior));
    OCO_TRY(oco_setup_keep(setup, "overhead", &self->overhead));
    OCO_TRY(oco_setup_keep(setup, "retry", &self->retry));
    OCO_TRY(oco_setup_keep(setup, "doubt", &self->ambiguity));
    OCO_TRY(oco_setup_keep(setup, "bias", &self->bias));
    OCO_TRY(oco_clock_create(&self->clock, setup, ROUND_S));
    double **const scratch[] = {&self->success, &self->log_success, &self->log_failure,
                                &self->in,      &self->from,        &self->likelihood,
                                &self->value,   &self->guess};
    for (size_t i = 0; i < sizeof scratch / sizeof *scratch; i++)
        OCO_TRY(oco_setup_scratch(setup, 2 * cells, scratch[i]));

    for (size_t i = 0; i < 2 * cells; i++) {
        const double height = ((double)i - (double)cells) / CELLS_PER_ARM;
        const double odds = exp(fmax(-30, fmin(30, height / EDGE_WIDTH)));
        self->success[i] = odds / (1 + odds);
        self->log_success[i] = log(self->success[i]);
        self->log_failure[i] = -log1p(odds);
    }
    for (size_t m = 0; m < MODELS; m++) {
        const size_t load = m % LOADS;
        self->ones[m] = 1;
        /* Half of all links are taken to be free of collisions. */
        self->prior[m] = (load ? 0.5 / (LOADS - 1) : 0.5) / MOTIONS;
        self->collision[m] = load ? MAX_COLLISION * (double)load / (LOADS - 1) : FEEDBACK_ERROR;
        for (size_t cell = 0; cell < cells; cell++)
            self->belief[cell * MODELS + m] = self->prior[m] / (double)cells;
    }
    oco_vector_fill(self->location_prior, cells, 1 / (double)cells);
    return OCO_OK;
}

/* An arm that has not been tried is taken to lie on a line between its nearest tried neighbours. */
static void guess_rates(rate_filter *self)
{
    double below = 0;
    for (size_t arm = 0, next = 0; arm < self->arms; arm++) {
        while (next < arm || (next + 1 < self->arms && self->rate[next] <= 0))
            next++;
        const double above = self->rate[next] > 0 ? self->rate[next] : 1;
        self->guess[arm] = below += (above - below) / (double)(next - arm + 1);
    }
}

/* A burst's whole time, over its frames' time at the fastest rate. */
static double time_of(const rate_filter *self, size_t arm)
{
    return 1 / self->guess[arm] + self->overhead;
}

/* The sum over one cell's models of x times a weight. */
static inline double weigh(const double *x, const double *weight)
{
    loads sum = {0};
    for (size_t law = 0; law < MOTIONS; law++)
        sum += ((const loads *)x)[law] * ((const loads *)weight)[law];
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

/* The weighted belief in each cell, and in that cell or above. */
OCO_VECTORISED static void sum_models(const rate_filter *self, const double *restrict weight,
                                      double *restrict in, double *restrict from)
{
    double sum = 0;
    for (size_t cell = self->cells; cell-- > 0;)
        from[cell] = sum += in[cell] = weigh(self->belief + cell * MODELS, weight);
}

/* Goodput, where a frame arrives with this chance before the bias is added. */
static inline double goodput(double chance, double bias, double time, double retry)
{
    chance += bias * chance * (1 - chance);
    return chance / (time + retry * (1 - chance));
}

/* The expectation of max(g(arm) - g(rival), 0), where g(rival) is 0 if it is the arm itself. Only
 * the cells near the arm need a sum: below them it always fails, and above them never. */
OCO_VECTORISED static double expect_gain(const rate_filter *self, size_t arm, size_t rival)
{
    const size_t first = cell_of(arm) - REACH, count = 2 * (size_t)REACH;
    const double *own = row(self, self->success, arm) + first;
    const double *other = row(self, self->success, rival) + first;
    const double time = time_of(self, arm), other_time = time_of(self, rival);
    const double counts = rival != arm, retry = self->retry, bias = self->bias;
    double gain[2 * REACH];
    for (size_t i = 0; i < count; i++) {
        const double more = goodput(own[i], bias, time, retry) -
                            counts * goodput(other[i], bias, other_time, retry);
        gain[i] = more > 0 ? more : 0;
    }
    return oco_vector_dot(self->in + first, gain, count) +
           self->from[first + count] * fmax(1 / time - counts / other_time, 0);
}

/* Each of two motions becomes the other with this chance. */
static inline void turn(loads *x, size_t one, size_t other, double chance)
{
    const loads turned = chance * (x[one] - x[other]);
    x[one] -= turned;
    x[other] += turned;
}

/* Steps of geometric length, one way. The last cell stops them. */
static inline void step(double *restrict x, size_t cells, ptrdiff_t stride,
                        const double *restrict chance)
{
    double moving[MODELS] = {0};
    for (size_t cell = 0; cell + 1 < cells; cell++, x += stride)
        for (size_t m = 0; m < MODELS; m++) {
            const double here = x[m] + moving[m];
            moving[m] = chance[m] * here;
            x[m] = here - moving[m];
        }
    for (size_t m = 0; m < MODELS; m++)
        x[m] += moving[m];
}

/* Lets `elapsed_s` pass. */
OCO_VECTORISED static void advance(rate_filter *restrict self, double *restrict belief)
{
    const size_t cells = self->cells;
    double jumped[MODELS] = {0}, kept[MODELS];
    for (size_t cell = 0; cell < cells; cell++)
        for (size_t m = 0; m < MODELS; m++)
            jumped[m] += belief[cell * MODELS + m];
    for (size_t m = 0; m < MODELS; m++) {
        jumped[m] *= (1 - self->change) * self->jump[m];
        kept[m] = (1 - self->change) * (1 - self->jump[m]);
    }
    for (size_t cell = 0; cell < cells; cell++) {
        double *x = belief + cell * MODELS;
        const double here = weigh(x, self->ones), changed = self->change * here;
        self->location_prior[cell] += self->forget * (here - self->location_prior[cell]);
        const double landing = RETURNS * self->location_prior[cell] + (1 - RETURNS) / (double)cells;
        for (size_t m = 0; m < MODELS; m++)
            x[m] = kept[m] * x[m] + jumped[m] * landing + changed * self->prior[m];
        turn((loads *)x, CLIMBING, SINKING, self->slow_turn);
        turn((loads *)x, RISING, FALLING, self->fast_turn);
    }
    step(belief, cells, MODELS, self->up);
    step(belief + (cells - 1) * MODELS, cells, -MODELS, self->down);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    rate_filter *self = state;
    const double elapsed_s = fmax(oco_clock_tick(&self->clock, round), SHORTEST_ROUND_S);
    if (elapsed_s != self->elapsed_s)
        set_elapsed(self, elapsed_s);
    advance(self, self->belief);
    guess_rates(self);
    sum_models(self, self->ones, self->in, self->from);
    for (size_t arm = 0; arm < self->arms; arm++)
        self->value[arm] = expect_gain(self, arm, arm);
    oco_close_arms(self->value, self->arms, round, 0);
    const size_t best = oco_vector_argmax(self->value, self->arms, rng);
    size_t likely = best;
    for (size_t arm = best + 1; arm < self->arms; arm++) {
        if (likely > best && self->from[cell_of(arm)] <= LONG_SHOT)
            break;
        if (oco_is_available(round, arm))
            likely = arm;
    }
    sum_models(self, self->horizon, self->in, self->from);
    for (size_t arm = best + 1; arm < self->arms; arm++) {
        if (!oco_is_available(round, arm))
            continue;
        const double chance = self->value[arm] * time_of(self, arm);
        self->value[arm] += (1 - chance * chance) * expect_gain(self, arm, best);
    }
    /* A long shot is put to a slower arm, whose failure rules out all the faster ones too. */
    const size_t wanted = oco_vector_argmax(self->value, self->arms, rng);
    const size_t arm = round->arm = wanted < likely ? wanted : likely;

    size_t slower = arm;
    do {
        if (slower-- == 0)
            return;
    } while (!oco_is_available(round, slower));
    /* The next slower arm may be faster than was guessed, so it is tried once. */
    const bool is_guess = arm == best && self->rate[arm] > 0 && self->rate[slower] <= 0;
    /* Where bursts are too short to fail in part, only a slower arm can show that their losses are
     * not collisions. The less it costs, the more often it is tried. */
    const double draw = oco_rng_uniform(rng), cost = 1 - time_of(self, arm) / time_of(self, slower);
    if (is_guess || (draw < 0.5 && draw * cost < DOWNWARD_EXPLORATION * self->ambiguity))
        round->arm = slower;
}

/* Weighs the belief by what was heard. Returns the chance of a collision. */
OCO_VECTORISED static double update(rate_filter *restrict self, double *restrict belief,
                                    double if_collided)
{
    double mass[MODELS] = {0};
    for (size_t cell = 0; cell < self->cells; cell++) {
        const double clear = self->likelihood[cell];
        for (size_t m = 0; m < MODELS; m++)
            mass[m] += belief[cell * MODELS + m] *=
                clear + self->collision[m] * (if_collided - clear);
    }
    const double scale = 1 / oco_vector_sum(mass, MODELS);
    oco_vector_affine(belief, scale, belief, 0, self->cells * MODELS);
    return scale * oco_vector_dot(mass, self->collision, MODELS);
}

/* Moves the bias toward what would have predicted this share, by least mean squares. */
static void calibrate(rate_filter *self, size_t arm, double share)
{
    const double *success = row(self, self->success, arm);
    double step = 0;
    sum_models(self, self->ones, self->in, self->from);
    for (size_t cell = cell_of(arm) - REACH; cell < cell_of(arm) + REACH; cell++) {
        const double slope = success[cell] * (1 - success[cell]);
        step += self->in[cell] * slope * (share - success[cell] - self->bias * slope);
    }
    self->bias = fmax(-0.5, fmin(0.5, self->bias + step));
}

/* The share that was acknowledged, then the arm's normalised rate; then see `airtime`. */
static void observe(void *state, const oco_round *round, const double *report)
{
    rate_filter *self = state;
    const double share = report[0], rate = self->rate[round->arm] = fmax(report[1], 1e-9);
    const bool is_partial = share > 0 && share < 1;
    double frames = is_partial ? MAX_FRAMES : 1;
    if (self->has_airtime) {
        frames = 1 / fmax(report[2], 1 / MAX_FRAMES);
        const double overhead = report[3] / fmax(1 - report[3], 1e-3) / rate;
        self->overhead += (overhead - self->overhead) / MAX_FRAMES;
        self->retry +=
            ((frames > 1 ? BURST_RETRY : FRAME_RETRY) * overhead - self->retry) / MAX_FRAMES;
    }
    /* Binomial, over its greatest value. */
    oco_vector_mix(self->likelihood, frames * share, row(self, self->log_success, round->arm),
                   frames * (1 - share), row(self, self->log_failure, round->arm), self->cells);
    oco_vector_exp(self->likelihood, self->cells, oco_vector_max(self->likelihood, self->cells));
    oco_vector_affine(self->likelihood, 1, self->likelihood, FEEDBACK_ERROR, self->cells);
    /* Few collisions spare part of a burst. */
    self->ambiguity = update(self, self->belief, is_partial ? 1 / MAX_FRAMES : share == 0) / frames;
    if (share > 0 && frames > 1)
        calibrate(self, round->arm, share);
}

/* Format 1 had two cells an arm, three arms of margin, and five motions by three loads. */
bool oco_rate_filter_read_format_1(void *state, oco_reader *reader)
{
    static const size_t MOTION_OF[] = {STILL, CLIMBING, RISING, FALLING, FAST_FADING};
    static const size_t LOAD_OF[] = {0, 1, 3};
    rate_filter *self = state;
    const size_t old_cells = 2 * (self->arms + 5), ratio = CELLS_PER_ARM / 2;
    if (!oco_read_heading(reader, "belief", 15 * old_cells))
        return false;
    oco_vector_fill(self->belief, self->cells * MODELS, 0);
    for (size_t map = 0; map < 15; map++) {
        double *belief = self->belief + MOTION_OF[map / 3] * LOADS + LOAD_OF[map % 3];
        oco_read_numbers(reader, self->in, old_cells);
        for (size_t part = 0; part < old_cells * ratio; part++) {
            const size_t shift = (size_t)(3 - MARGIN) * CELLS_PER_ARM + ratio / 2;
            const size_t cell = part < shift ? 0 : part - shift;
            belief[(cell < self->cells ? cell : self->cells - 1) * MODELS] +=
                self->in[part / ratio] / (double)ratio;
        }
    }
    if (!oco_read_heading(reader, "worth", self->arms))
        return false;
    oco_read_numbers(reader, self->rate, self->arms);
    return true;
}

const oco_algorithm oco_rate_filter = {
    .name = "rate-filter",
    .summary = "Picks among ordered rates from the share of frames acknowledged",
    .options = (const oco_option *const[]){&airtime, nullptr},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REPORT,
    .size = sizeof(rate_filter),
    .create = create,
    .choose = choose,
    .observe_report = observe,
    .requests = OCO_REQUEST_TIME | OCO_REQUEST_AVAILABLE,
    .reports = (const char *const[]){OCO_REPORT_BURST, OCO_REPORT_BURST_AIRTIME, nullptr},
};
