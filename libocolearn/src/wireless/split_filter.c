/* split-filter: picks a NOMA decoding order and power split (ocolearn/noma.h) from each user's ACK.
 * It has no regret bound.
 *
 * The splits are ordered: each needs a known SNR of each user, so one bit speaks of them all. A
 * Bayes filter (snr_belief.h) follows each user, and the learner plays the arm on which both are
 * most likely to decode. */
#include "bandit/picks.h"
#include "wireless/snr_belief.h"

#include <ocolearn/noma.h>
#include <ocolearn/report.h>

enum { USERS = 2, CELLS = OCO_SNR_CELLS, MAX_LEVELS = 4096 };

typedef struct {
    oco_snr_belief belief;
    size_t levels;
    double heard; /* 1 after any feedback */

    double *success; /* by role (1 applies SIC), level and cell */
    double *chance;  /* by arm */
} split_filter;

static const oco_option sinr = {
    .name = "sinr", .help = "The SINR that a layer needs", .initial = 1, .min = 1e-6, .max = 1e6};
static const oco_option residue = {.name = "residue",
                                   .help = "The share of a cancelled layer's power that remains",
                                   .initial = 0,
                                   .min = 0,
                                   .max = 1};

static void tabulate(split_filter *self, double needed, double residual)
{
    for (size_t level = 0; level < self->levels; level++)
        for (size_t cell = 0; cell < CELLS; cell++) {
            const double share = oco_noma_share(level, self->levels), snr = oco_snr_of_cell(cell);
            const double first = oco_snr_decodes((1 - share) * snr / (1 + share * snr * needed));
            const double second =
                oco_snr_decodes(share * snr / (1 + residual * (1 - share) * snr * needed));
            self->success[level * CELLS + cell] = first;
            self->success[(self->levels + level) * CELLS + cell] = first * second;
        }
}

static oco_status create(void *state, oco_setup *setup)
{
    split_filter *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    const size_t arms = oco_domain_length(domain);
    self->levels = oco_domain_columns(domain);
    if (arms != USERS * self->levels || self->levels > MAX_LEVELS)
        return oco_fail(OCO_ERROR_MISMATCH,
                        "split-filter: the grid is %zu by %zu; it must have a row for each of 2 "
                        "decoding orders, and at most %d splits",
                        arms / self->levels, self->levels, MAX_LEVELS);
    oco_setup_report(setup, USERS, -1, 1);
    OCO_TRY(oco_snr_belief_create(&self->belief, setup, USERS));
    OCO_TRY(oco_setup_keep(setup, "heard", &self->heard));
    OCO_TRY(oco_setup_scratch(setup, arms * CELLS, &self->success));
    tabulate(self, oco_setup_option(setup, &sinr), oco_setup_option(setup, &residue));
    return oco_setup_scratch(setup, arms, &self->chance);
}

static void derive(void *state)
{
    oco_snr_belief_derive(&((split_filter *)state)->belief);
}

static const double *success_of(const split_filter *self, size_t user, size_t arm)
{
    const size_t applies_sic = arm / self->levels == user;
    return self->success + (applies_sic * self->levels + arm % self->levels) * CELLS;
}

static double chance_of(const split_filter *self, size_t user, size_t arm)
{
    return oco_snr_belief_chance(&self->belief, user, success_of(self, user, arm));
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    split_filter *self = state;
    const size_t arms = USERS * self->levels;
    oco_snr_belief_advance(&self->belief, round);
    for (size_t arm = 0; arm < arms; arm++)
        self->chance[arm] = self->heard > 0 ? chance_of(self, 0, arm) * chance_of(self, 1, arm) : 0;
    oco_pick_greatest(self->chance, arms, rng, round);
}

static void observe(void *state, const oco_round *round, const double *acks)
{
    split_filter *self = state;
    for (size_t user = 0; user < USERS; user++)
        oco_snr_belief_hear(&self->belief, user, success_of(self, user, round->arm), acks[user]);
    self->heard = 1;
}

const oco_algorithm oco_split_filter = {
    .name = "split-filter",
    .summary = "Picks a NOMA order and split from each user's ACK",
    .options = (const oco_option *const[]){&sinr, &residue, nullptr},
    .domains = OCO_DOMAIN_GRID,
    .feedback = OCO_FEEDBACK_REPORT,
    .size = sizeof(split_filter),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_report = observe,
    .requests = OCO_REQUEST_TIME | OCO_REQUEST_AVAILABLE,
    .reports = (const char *const[]){OCO_REPORT_ACK_PAIR, nullptr},
};
