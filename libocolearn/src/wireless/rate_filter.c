/* rate-filter: picks among rates that are ordered from the most robust to the fastest, from the
 * share of each burst that was acknowledged. It has no regret bound.
 *
 * A Bayes filter infers the rate at which the link starts to fail, how fast that moves, and how
 * often whole bursts collide. The learner plays the arm of greatest expected worth. */
#include "core/vector.h"

#include <math.h>

enum { STILL, DRIFTING, RISING, FALLING, WILD, PACES };
enum {
    CELLS_PER_ARM = 2,
    MARGIN = 3 /* arms */,
    CROWDS = 3,
    MAPS = PACES * CROWDS,
    MAX_ARMS = 256
};

/* The chances, in a round, that the edge moves a cell up, or down, and that it jumps anywhere. */
static const double UP[PACES] = {0.001, 0.02, 0.4, 0.05, 0.3};
static const double DOWN[PACES] = {0.001, 0.02, 0.05, 0.4, 0.3};
static const double JUMP[PACES] = {0.008, 0.005, 0.01, 0.01, 0.1};
static const double TURN = 0.06; /* between rising and falling, as in a fade */
static const double COLLISION[CROWDS] = {0.005, 0.06, 0.4};
static const double CHANGE = 0.0005; /* the chance, in a round, of another pace and crowd */
static const double SOFTNESS = 0.16; /* of the edge, in arms */
static const double EVIDENCE = 3;    /* a burst counts as this many frames */
static const double SURPRISE = 0.002;
/* A success says nothing of faster arms, so it leans toward them. */
static const double DARING = 0.66;

typedef struct {
    size_t arms, cells;
    double *belief; /* by map and cell */
    double *worth;  /* 0 until an arm has been tried */

    double *success; /* by arm and cell */
    double *now, *likelihood, *value;
} rate_filter;

static oco_status create(void *state, oco_setup *setup)
{
    rate_filter *self = state;
    const size_t arms = self->arms = oco_domain_length(oco_setup_domain(setup));
    const size_t cells = self->cells = (arms + (size_t)2 * MARGIN - 1) * CELLS_PER_ARM;
    if (arms > MAX_ARMS)
        return oco_fail(OCO_ERROR_MISMATCH, "rate-filter: there are %zu arms; the most is %d", arms,
                        MAX_ARMS);
    oco_setup_report(setup, 2, 0, 1);
    OCO_TRY(oco_setup_state(setup, "belief", MAPS * cells, &self->belief));
    OCO_TRY(oco_setup_state(setup, "worth", arms, &self->worth));
    OCO_TRY(oco_setup_scratch(setup, (arms + 2) * cells + arms, &self->success));
    self->now = self->success + arms * cells;
    self->likelihood = self->now + cells;
    self->value = self->likelihood + cells;
    oco_vector_fill(self->belief, MAPS * cells, 1 / (double)(MAPS * cells));
    for (size_t arm = 0; arm < arms; arm++)
        for (size_t cell = 0; cell < cells; cell++)
            self->success[arm * cells + cell] =
                1 / (1 + exp(fmin(50, ((double)(arm + MARGIN) - (double)cell / CELLS_PER_ARM) /
                                          SOFTNESS)));
    return OCO_OK;
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    rate_filter *self = state;
    oco_vector_fill(self->now, self->cells, 0);
    for (size_t map = 0; map < MAPS; map++)
        oco_vector_mix(self->now, 1, self->now, 1, self->belief + map * self->cells, self->cells);
    for (size_t arm = 0; arm < self->arms; arm++) {
        const double chance =
            oco_vector_dot(self->now, self->success + arm * self->cells, self->cells);
        self->value[arm] = self->worth[arm] > 0 ? self->worth[arm] * pow(chance, 1 - DARING) : 2;
    }
    round->arm = oco_vector_argmax(self->value, self->arms, rng);
}

static void move(double *x, size_t cells, size_t pace)
{
    const double kept = (1 - CHANGE) * (1 - JUMP[pace]);
    const double landed =
        ((1 - CHANGE) * JUMP[pace] * oco_vector_sum(x, cells) + CHANGE / MAPS) / (double)cells;
    double from_below = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        const double upward = cell + 1 < cells ? UP[pace] * x[cell] - DOWN[pace] * x[cell + 1] : 0;
        x[cell] = kept * (x[cell] + from_below - upward) + landed;
        from_below = upward;
    }
}

static void advance(rate_filter *self)
{
    const size_t length = CROWDS * self->cells;
    double *rising = self->belief + RISING * length, *falling = self->belief + FALLING * length;
    for (size_t i = 0; i < length; i++) {
        const double turned = TURN * (rising[i] - falling[i]);
        rising[i] -= turned;
        falling[i] += turned;
    }
    for (size_t map = 0; map < MAPS; map++)
        move(self->belief + map * self->cells, self->cells, map / CROWDS);
}

/* The share that was acknowledged, then what the arm is worth when all is. */
static void observe(void *state, const oco_round *round, const double *report)
{
    rate_filter *self = state;
    const size_t cells = self->cells;
    const double share = report[0], *success = self->success + round->arm * cells;
    self->worth[round->arm] = fmax(report[1], 1e-9);
    for (size_t cell = 0; cell < cells; cell++)
        self->likelihood[cell] =
            pow(success[cell], EVIDENCE * share) * pow(1 - success[cell], EVIDENCE * (1 - share));
    oco_vector_affine(self->likelihood, 1 / (oco_vector_max(self->likelihood, cells) + 1e-30),
                      self->likelihood, SURPRISE, cells);
    for (size_t map = 0; map < MAPS; map++) {
        const double collision = COLLISION[map % CROWDS];
        for (size_t cell = 0; cell < cells; cell++)
            self->belief[map * cells + cell] *=
                (1 - collision) * self->likelihood[cell] + (share == 0 ? collision : 0);
    }
    oco_vector_affine(self->belief, 1 / oco_vector_sum(self->belief, MAPS * cells), self->belief, 0,
                      MAPS * cells);
    advance(self);
}

const oco_algorithm oco_rate_filter = {
    .name = "rate-filter",
    .summary = "Picks among ordered rates from the share of frames acknowledged",
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REPORT,
    .size = sizeof(rate_filter),
    .create = create,
    .choose = choose,
    .observe_report = observe,
};
