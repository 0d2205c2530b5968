/* lints: a Gaussian posterior over the edges' rewards; it samples them, and takes the best path
 * (Agrawal and Goyal, 2013). It needs no scale: the noise is estimated from its own errors, and the
 * prior, as wide as the rewards seen, is that every path is as good as the best so far.
 *
 * It keeps the Cholesky factor of the precision, which a round updates by rotations. The prior's
 * weight follows the noise only every few rounds, since that takes a new factorisation. */
#include "core/history.h"
#include "core/linear_algebra.h"
#include "core/options.h"
#include "core/triangle.h"
#include "core/vector.h"
#include "routing/linear.h"

static const double SPREAD = 0.5; /* of a sample, in posterior deviations */
static const double PRIOR = 0.3;  /* an edge's deviation, as a share of the rewards' range */
static const double NOISE_RATE = 0.02, LEAST_NOISE = 1e-6, MOST_NOISE = 1;

/* Two more columns, for the least-squares fits of the rewards and of a constant 1. */
enum { REWARD, ONE, EXTRA };

typedef struct {
    const oco_graph *graph;
    oco_history paths;
    oco_triangle factor; /* of ridge I + the discounted sum of path path' */
    double discount;
    double ridge, faded, age; /* since it was set: what discounting has left of it, and rounds */
    double low, high, heard;
    double noise; /* its variance, over the square of the range */

    double *gram, *row, *work;
} lints;

static oco_status create(void *state, oco_setup *setup)
{
    lints *self = state;
    const oco_graph *graph = self->graph = oco_graph_of(oco_setup_domain(setup));
    const size_t n = graph->edges, width = n + EXTRA;
    OCO_TRY(oco_check_edges("lints", graph));
    self->discount = oco_setup_option(setup, &oco_option_discount);
    self->noise = 0.03;
    self->ridge = self->noise / (PRIOR * PRIOR);
    self->faded = 1;
    self->factor = (oco_triangle){.n = n, .stride = width};
    OCO_TRY(oco_history_create(&self->paths, setup, n));
    OCO_TRY(oco_setup_state(setup, "factor", n * width, &self->factor.entries));
    for (size_t e = 0; e < n; e++)
        self->factor.entries[e * (width + 1)] = sqrt(self->ridge);
    OCO_TRY(oco_setup_keep(setup, "ridge", &self->ridge));
    OCO_TRY(oco_setup_keep(setup, "faded", &self->faded));
    OCO_TRY(oco_setup_keep(setup, "age", &self->age));
    OCO_TRY(oco_setup_keep(setup, "low", &self->low));
    OCO_TRY(oco_setup_keep(setup, "high", &self->high));
    OCO_TRY(oco_setup_keep(setup, "heard", &self->heard));
    OCO_TRY(oco_setup_keep(setup, "noise", &self->noise));
    OCO_TRY(oco_setup_scratch(setup, width * width + width + 2 * graph->nodes, &self->gram));
    self->row = self->gram + width * width;
    self->work = self->row + width;
    return OCO_OK;
}

/* Rewards count from the highest, in ranges. */
static double range_of(const lints *self)
{
    return fmax(self->high - self->low, 1e-9 * fabs(self->high) + 1e-100);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    lints *self = state;
    const size_t n = self->graph->edges;
    const double deviation = SPREAD * sqrt(self->noise) * range_of(self);
    for (size_t e = 0; e < n; e++) {
        const double *fits = self->factor.entries + e * self->factor.stride + n;
        self->row[e] = fits[REWARD] - self->high * fits[ONE] + deviation * oco_rng_normal(rng);
    }
    oco_triangle_backward(&self->factor, self->row);
    oco_graph_best(self->graph, self->row, point, self->work);
    oco_graph_gather(self->graph, point, oco_history_add(&self->paths, round));
}

static void renew_ridge(lints *self)
{
    const size_t n = self->factor.n, width = self->factor.stride;
    double *entries = self->factor.entries;
    oco_vector_fill(self->gram, width * width, 0);
    oco_add_gram(self->gram, entries, n, width);
    const double old = self->faded * self->ridge;
    self->ridge = self->noise / (PRIOR * PRIOR);
    self->faded = 1;
    self->age = 0;
    for (size_t i = 0; i < n; i++) {
        for (size_t j = i; j < n; j++) { /* what has faded must not turn subnormal */
            const double entry = self->gram[j * width + i];
            entries[i * width + j] = fabs(entry) > 1e-30 ? entry : 0;
        }
        const double seen = fmax(entries[i * (width + 1)] - old, 0);
        entries[i * (width + 1)] = seen * (1 + 1e-12) + self->ridge;
    }
    oco_triangle_factorise(&self->factor);
    for (size_t extra = n; extra < width; extra++) {
        oco_triangle_forward(&self->factor, self->gram + extra * width);
        for (size_t i = 0; i < n; i++)
            entries[i * width + extra] = self->gram[extra * width + i];
    }
}

/* A step of expectation-maximisation: an error is noise only as far as the posterior was sure. */
static void learn_noise(lints *self, double sure, const double *unexplained)
{
    const double error = (unexplained[REWARD] - self->high * unexplained[ONE]) / range_of(self);
    const double seen = fmin(error * error, 25 * self->noise) + (1 - sure) * self->noise;
    self->noise =
        fmin(fmax(self->noise + NOISE_RATE * (seen - self->noise), LEAST_NOISE), MOST_NOISE);
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    lints *self = state;
    const size_t n = self->graph->edges;
    memcpy(self->row, oco_history_find(&self->paths, round), n * sizeof *self->row);
    self->row[n + REWARD] = reward;
    self->row[n + ONE] = 1;
    const double sure = oco_triangle_add_row(&self->factor, sqrt(self->discount), self->row);
    learn_noise(self, sure, self->row + n);
    self->low = self->heard > 0 ? fmin(self->low, reward) : reward;
    self->high = self->heard > 0 ? fmax(self->high, reward) : reward;
    self->heard = 1;
    self->faded *= self->discount;
    if (++self->age >= 16 + (double)n / 8 || self->faded < 0.8)
        renew_ridge(self);
}

const oco_algorithm oco_lints = {
    .name = "lints",
    .summary = "Sampling from a Gaussian posterior over the edges' rewards",
    .options = (const oco_option *const[]){&oco_option_discount, nullptr},
    .domains = OCO_DOMAIN_PATHS,
    .feedback = OCO_FEEDBACK_REWARD,
    .size = sizeof(lints),
    .create = create,
    .choose = choose,
    .observe_reward = observe,
};
