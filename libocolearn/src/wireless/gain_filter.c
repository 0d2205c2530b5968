/* gain-filter: spreads a budget of power over sub-bands, from the rate that it gave. It has no
 * regret bound.
 *
 * It takes the rate for Shannon's, and infers the gains behind it (gain_belief.h). Each round it
 * water-fills over gains drawn from that belief, so it explores as much as it doubts. With
 * `min_rate` it spends only what that needs, plus the margin at which more power would cost as much
 * as the shortfall that it saves. Given a report of the gains, it smooths them and draws nothing.
 */
#include "core/history.h"
#include "core/vector.h"
#include "domain/domain.h"
#include "wireless/gain_belief.h"
#include "wireless/power.h"

#include <math.h>
#include <ocolearn/report.h>
#include <string.h>

static const double EXPLORATION = 0.45; /* a draw's standard deviation, over the belief's */
/* Rates under this share of the minimum are not told apart, and a probe has this share of the
 * budget. */
static const double NEGLIGIBLE = 0.02;
/* A receiver under this share of Shannon's rate is taken to have one MCS for all bands. It is then
 * sent nothing on bands that would get under WEAK_BAND of the greatest power. */
static const double ONE_MCS_EFFICIENCY = 0.9, WEAK_BAND = 0.6;
/* The margin is this many standard deviations for each unit of the log odds of meeting the rate. */
static const double MARGIN = 0.48;

enum { MEMO_PLACE, MEMO_RATE };

typedef struct {
    oco_gain_belief belief;
    oco_power_problem problem;
    oco_history played;
    bool hears_gains;     /* whether a report has them, or only the rate */
    double efficiency;    /* the rate, over Shannon's */
    double rate_variance; /* of the logarithm of the rate over the planned one */
    double odds;          /* of meeting the rate, at which the margin pays for itself */
    double has_csi;       /* 1 if the last feedback had the gains */

    double *gains, *drawn;
} gain_filter;

static const oco_option min_rate = {
    .name = "min_rate",
    .help = "The rate that is enough, in nats; without it, the more the better",
    .initial = 0,
    .min = 1e-9,
    .max = 1e9};
static const oco_option penalty = {.name = "penalty",
                                   .help = "The power that each nat short of min_rate is worth",
                                   .initial = 1e30,
                                   .min = 0,
                                   .max = 1e30};
static const oco_option efficiency = {.name = "efficiency",
                                      .help = "The receiver's rate, as a share of Shannon's",
                                      .initial = 1,
                                      .min = 0.001,
                                      .max = 1000};

static oco_status create(void *state, oco_setup *setup)
{
    gain_filter *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    const size_t n = domain->length;
    if (domain->upper)
        return oco_fail(OCO_ERROR_MISMATCH, "gain-filter needs a budget without caps");
    self->problem = (oco_power_problem){.bands = n,
                                        .budget = domain->scale,
                                        .min_rate = oco_setup_option(setup, &min_rate),
                                        .penalty = oco_setup_option(setup, &penalty)};
    self->efficiency = oco_setup_option(setup, &efficiency);
    self->odds = 1;
    self->hears_gains = !oco_setup_takes_report(setup, OCO_REPORT_RATE);
    oco_setup_report(setup, self->hears_gains ? n + 1 : 1, 0, 1e30);
    OCO_TRY(oco_gain_belief_create(&self->belief, setup, 2 * (double)n / domain->scale));
    OCO_TRY(oco_history_create(&self->played, setup, n));
    OCO_TRY(oco_setup_keep(setup, "efficiency", &self->efficiency));
    OCO_TRY(oco_setup_keep(setup, "error", &self->rate_variance));
    OCO_TRY(oco_setup_keep(setup, "odds", &self->odds));
    OCO_TRY(oco_setup_keep(setup, "measured", &self->has_csi));
    OCO_TRY(oco_setup_scratch(setup, n, &self->gains));
    return oco_setup_scratch(setup, n, &self->drawn);
}

static void draw_gains(gain_filter *self, oco_rng *rng)
{
    const oco_gain_belief *belief = &self->belief;
    const size_t n = belief->bands;

    for (size_t s = 0; s < n; s++) {
        const double shift =
            self->has_csi > 0
                ? 0
                : EXPLORATION * sqrt(fabs(belief->covariance[s * (n + 1)])) * oco_rng_normal(rng);
        self->gains[s] = exp(belief->mean[s]);
        self->drawn[s] = exp(belief->mean[s] + shift);
    }
}

/* With one MCS for all bands, the weak ones hold the rest back. */
static void drop_weak_bands(double *power, size_t n)
{
    const double spent = oco_vector_sum(power, n), top = oco_vector_max(power, n);
    for (size_t s = 0; s < n; s++)
        power[s] = power[s] > WEAK_BAND * top ? power[s] : 0;
    oco_vector_affine(power, spent / (oco_vector_sum(power, n) + 1e-300), power, 0, n);
}

/* The draw gives the powers their shape, and the mean their size. */
static void spend_enough(gain_filter *self, double *power)
{
    const size_t n = self->problem.bands;
    const double margin = fmin(MARGIN * log(self->odds) * sqrt(self->rate_variance), 1);
    oco_power_problem aim = oco_as_shannon(&self->problem, self->efficiency);
    aim.min_rate *= exp(margin);
    const double level = oco_shannon_optimum(&aim, self->drawn, power);
    self->odds = fmin(fmax(1, aim.penalty / level - 1), 1e6);

    const double spent = oco_vector_sum(power, n);
    if (level >= aim.penalty && spent < NEGLIGIBLE * aim.budget) {
        /* Silence would never learn that the channel is back. */
        oco_pour(self->drawn, n, fmin(NEGLIGIBLE * aim.budget, aim.penalty * aim.min_rate), power);
        return;
    }
    /* Without reports of the gains, a band must have power to be learnt. */
    if (self->has_csi > 0 && self->efficiency < ONE_MCS_EFFICIENCY)
        drop_weak_bands(power, n);
    double slope = 1e-100;
    for (size_t s = 0; s < n; s++)
        slope += 1 - 1 / (1 + self->gains[s] * power[s]);
    const double step = (aim.min_rate - oco_shannon_rate(self->gains, power, n)) / slope;
    const double most = fmin(aim.penalty / level, aim.budget / spent);
    oco_vector_affine(power, fmin(exp(fmin(fmax(step, -1), 1)), most), power, 0, n);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    gain_filter *self = state;
    const size_t n = self->problem.bands;
    oco_gain_belief_advance(&self->belief, round);
    draw_gains(self, rng);
    if (self->problem.min_rate > 0)
        spend_enough(self, point);
    else
        oco_pour(self->drawn, n, self->problem.budget, point);

    round->memo[MEMO_RATE] = self->efficiency * oco_shannon_rate(self->gains, point, n);
    memcpy(oco_history_add(&self->played, round), point, n * sizeof *point);
}

static double least_rate(const gain_filter *self)
{
    const double bands = (double)self->problem.bands, enough = self->problem.min_rate;
    return NEGLIGIBLE * (enough > 0 ? fmin(enough, bands) : bands);
}

/* `noise` is the variance of the rate's own measurement. */
static void note_error(gain_filter *self, const oco_round *round, double rate, double noise)
{
    const double least = least_rate(self);
    const double error = log((rate + least) / (round->memo[MEMO_RATE] + least));
    const double square = fmin(error * error, 0.5) - noise / ((rate + least) * (rate + least));
    self->rate_variance = fmax(1e-12, self->rate_variance + (square - self->rate_variance) /
                                                                OCO_GAIN_ADAPTATION_REPORTS);
}

static void observe_rate(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    gain_filter *self = state;
    const double rate = fmax(0, reward);
    self->has_csi = 0;
    note_error(self, round, rate, 0);
    oco_gain_belief_hear_rate(&self->belief, oco_history_find(&self->played, round),
                              rate / self->efficiency, least_rate(self));
}

/* The gains, then the rate that they gave. */
static void observe_gains(void *state, const oco_round *round, const double *report)
{
    gain_filter *self = state;
    const size_t n = self->problem.bands;
    const double *power = oco_history_find(&self->played, round), rate = report[n];
    self->has_csi = 1;
    double sensitivity = 0;
    for (size_t s = 0; s < n; s++)
        sensitivity += pow(self->efficiency * (1 - 1 / (1 + report[s] * power[s])), 2);
    const double lag = self->played.place + 1 - round->memo[MEMO_PLACE];
    note_error(self, round, rate,
               sensitivity * oco_gain_belief_hear_gains(&self->belief, report, lag));
    const double shannon = oco_shannon_rate(report, power, n);
    if (shannon > least_rate(self))
        self->efficiency +=
            (fmin(fmax(rate / shannon, efficiency.min), efficiency.max) - self->efficiency) /
            OCO_GAIN_ADAPTATION_REPORTS;
}

static void observe_report(void *state, const oco_round *round, const double *report)
{
    if (((gain_filter *)state)->hears_gains)
        observe_gains(state, round, report);
    else
        observe_rate(state, nullptr, round, *report);
}

const oco_algorithm oco_gain_filter = {
    .name = "gain-filter",
    .summary = "Infers sub-bands' gains from the rate, and water-fills",
    .options = (const oco_option *const[]){&min_rate, &penalty, &efficiency, nullptr},
    .domains = OCO_DOMAIN_BUDGET,
    .feedback = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_REPORT,
    .size = sizeof(gain_filter),
    .create = create,
    .choose = choose,
    .observe_reward = observe_rate,
    .observe_report = observe_report,
    .requests = OCO_REQUEST_TIME,
    .reports = (const char *const[]){OCO_REPORT_GAINS, OCO_REPORT_RATE, nullptr},
};
