/* lints: a Gaussian posterior over the edges' rewards; it samples them, and takes the best path
 * (Agrawal and Goyal, 2013). It needs no scale: the noise is estimated from its own errors, and the
 * prior, as wide as the rewards seen, is that every path is as good as the best so far. */
#include "core/history.h"
#include "core/linear_algebra.h"
#include "core/options.h"
#include "core/vector.h"
#include "routing/linear.h"

static const double SPREAD = 0.5; /* of a sample, in posterior deviations */
static const double PRIOR = 0.3;  /* an edge's deviation, as a share of the rewards' range */
static const double NOISE_RATE = 0.02, LEAST_NOISE = 1e-6, MOST_NOISE = 1;

typedef struct {
    const oco_graph *graph;
    oco_history paths;
    double discount;
    double *gram, *earned, *taken; /* discounted sums of path path', reward path, and path */
    double low, high, heard;
    double noise; /* its variance, over the square of the range */

    double *factor, *mean, *sample, *work;
} lints;

static oco_status create(void *state, oco_setup *setup)
{
    lints *self = state;
    const oco_graph *graph = self->graph = oco_graph_of(oco_setup_domain(setup));
    const size_t n = graph->edges;
    OCO_TRY(oco_check_edges("lints", graph));
    self->discount = oco_setup_option(setup, &oco_option_discount);
    self->noise = 0.03;
    OCO_TRY(oco_history_create(&self->paths, setup, n));
    OCO_TRY(oco_setup_state(setup, "sums", n * n + 2 * n, &self->gram));
    self->earned = self->gram + n * n;
    self->taken = self->earned + n;
    OCO_TRY(oco_setup_keep(setup, "low", &self->low));
    OCO_TRY(oco_setup_keep(setup, "high", &self->high));
    OCO_TRY(oco_setup_keep(setup, "heard", &self->heard));
    OCO_TRY(oco_setup_keep(setup, "noise", &self->noise));
    OCO_TRY(oco_setup_scratch(setup, n * n + 2 * n + 2 * graph->nodes, &self->factor));
    self->mean = self->factor + n * n;
    self->sample = self->mean + n;
    self->work = self->sample + n;
    return OCO_OK;
}

/* Rewards count from the highest, in ranges. */
static double range_of(const lints *self)
{
    return fmax(self->high - self->low, 1e-9 * fabs(self->high) + 1e-100);
}

/* Leaves the posterior's mean, and the factor of its precision times the noise. */
static void derive(void *state)
{
    lints *self = state;
    const size_t n = self->graph->edges;
    oco_vector_affine(self->factor, 1, self->gram, 0, n * n);
    for (size_t e = 0; e < n; e++)
        self->factor[e * (n + 1)] +=
            self->noise / (PRIOR * PRIOR) + 1e-12 * self->gram[e * (n + 1)];
    oco_cholesky(self->factor, n);
    oco_vector_mix(self->mean, 1 / range_of(self), self->earned, -self->high / range_of(self),
                   self->taken, n);
    oco_solve_lower(self->factor, false, self->mean, n);
    oco_solve_lower(self->factor, true, self->mean, n);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    lints *self = state;
    const size_t n = self->graph->edges;
    for (size_t e = 0; e < n; e++)
        self->sample[e] = oco_rng_normal(rng);
    oco_solve_lower(self->factor, true, self->sample, n);
    oco_vector_mix(self->sample, 1, self->mean, SPREAD * sqrt(self->noise), self->sample, n);
    oco_graph_best(self->graph, self->sample, point, self->work);
    oco_graph_gather(self->graph, point, oco_history_add(&self->paths, round));
}

/* A step of expectation-maximisation: an error is noise only as far as the posterior was sure. */
static void learn_noise(lints *self, const double *path, double reward)
{
    const size_t n = self->graph->edges;
    const double error =
        (reward - self->high) / range_of(self) - oco_vector_dot(path, self->mean, n);
    oco_vector_affine(self->sample, 1, path, 0, n);
    oco_solve_lower(self->factor, false, self->sample, n);
    const double sure = 1 / (1 + oco_vector_dot(self->sample, self->sample, n));
    const double seen = fmin(pow(sure * error, 2), 25 * self->noise) + (1 - sure) * self->noise;
    self->noise =
        fmin(fmax(self->noise + NOISE_RATE * (seen - self->noise), LEAST_NOISE), MOST_NOISE);
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    lints *self = state;
    const size_t n = self->graph->edges;
    const double *path = oco_history_find(&self->paths, round);
    learn_noise(self, path, reward);
    self->low = self->heard > 0 ? fmin(self->low, reward) : reward;
    self->high = self->heard > 0 ? fmax(self->high, reward) : reward;
    self->heard = 1;
    if (self->discount < 1) /* the tiny term keeps what fades from turning subnormal */
        oco_vector_affine(self->gram, self->discount, self->gram, 1e-150, n * n + 2 * n);
    for (size_t e = 0; e < n; e++)
        if (path[e] != 0)
            oco_vector_mix(self->gram + e * n, 1, self->gram + e * n, 1, path, e + 1);
    oco_vector_mix(self->earned, 1, self->earned, reward, path, n);
    oco_vector_mix(self->taken, 1, self->taken, 1, path, n);
    derive(self);
}

const oco_algorithm oco_lints = {
    .name = "lints",
    .summary = "Sampling from a Gaussian posterior over the edges' rewards",
    .options = (const oco_option *const[]){&oco_option_discount, NULL},
    .domains = OCO_DOMAIN_PATHS,
    .feedback = OCO_FEEDBACK_REWARD,
    .size = sizeof(lints),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
};
