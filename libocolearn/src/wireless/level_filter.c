/* level-filter: picks where to send, and with how much power, from one ACK. A row of the grid is a
 * part of the carrier; its first column has full power, and each other half of the last. It has no
 * regret bound.
 *
 * The powers are ordered and their cost is known, so one bit speaks of a whole row. A Bayes filter
 * (snr_belief.h) follows each row, and the learner plays the arm of least expected cost: its
 * power, and the share of the rate that it would miss. */
#include "bandit/picks.h"
#include "wireless/snr_belief.h"

#include <math.h>
#include <ocolearn/report.h>

enum { CELLS = OCO_SNR_CELLS, MAX_SIDE = 256 };

typedef struct {
    oco_snr_belief belief;
    size_t levels;
    double outage_cost;
    double heard; /* 1 after any feedback */

    double *success,
        *rate_share; /* by level and cell: the chance of an ACK, and the rate's share */
    double *utility; /* by arm */
} level_filter;

static const oco_option outage_cost = {.name = "outage_cost",
                                       .help =
                                           "What no rate at all costs, where full power costs 1",
                                       .initial = 1,
                                       .min = 0,
                                       .max = 1e6};

static oco_status create(void *state, oco_setup *setup)
{
    level_filter *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    self->levels = oco_domain_columns(domain);
    self->outage_cost = oco_setup_option(setup, &outage_cost);
    const size_t rows = oco_domain_length(domain) / self->levels;
    if (rows > MAX_SIDE || self->levels > MAX_SIDE)
        return oco_fail(OCO_ERROR_MISMATCH,
                        "level-filter: the grid is %zu by %zu; the most is %d each way", rows,
                        self->levels, MAX_SIDE);
    oco_setup_report(setup, 1, -1, 1);
    OCO_TRY(oco_snr_belief_create(&self->belief, setup, rows));
    OCO_TRY(oco_setup_keep(setup, "heard", &self->heard));
    OCO_TRY(oco_setup_scratch(setup, self->levels * CELLS, &self->success));
    OCO_TRY(oco_setup_scratch(setup, self->levels * CELLS, &self->rate_share));
    for (size_t i = 0; i < self->levels * CELLS; i++) {
        const double margin = ldexp(oco_snr_of_cell(i % CELLS), -(int)(i / CELLS));
        self->success[i] = oco_snr_decodes(margin);
        self->rate_share[i] = fmin(1, log2(1 + margin));
    }
    return oco_setup_scratch(setup, rows * self->levels, &self->utility);
}

static void derive(void *state)
{
    oco_snr_belief_derive(&((level_filter *)state)->belief);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    level_filter *self = state;
    const size_t rows = self->belief.links, levels = self->levels;
    oco_snr_belief_advance(&self->belief, round);
    for (size_t row = 0; row < rows; row++) {
        double power = 1;
        for (size_t level = 0; level < levels; level++) {
            const double rate_share =
                oco_snr_belief_chance(&self->belief, row, self->rate_share + level * CELLS);
            self->utility[row * levels + level] =
                self->heard * (self->outage_cost * rate_share - power);
            power /= 2;
        }
    }
    oco_pick_greatest(self->utility, rows * levels, rng, round);
}

static void observe(void *state, const oco_round *round, const double *ack)
{
    level_filter *self = state;
    const double *success = self->success + round->arm % self->levels * CELLS;
    oco_snr_belief_hear(&self->belief, round->arm / self->levels, success, *ack);
    self->heard = 1;
}

const oco_algorithm oco_level_filter = {
    .name = "level-filter",
    .summary = "Picks a part of the carrier and a power from one ACK",
    .options = (const oco_option *const[]){&outage_cost, nullptr},
    .domains = OCO_DOMAIN_GRID,
    .feedback = OCO_FEEDBACK_REPORT,
    .size = sizeof(level_filter),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_report = observe,
    .requests = OCO_REQUEST_TIME | OCO_REQUEST_AVAILABLE,
    .reports = (const char *const[]){OCO_REPORT_ACK, nullptr},
};
