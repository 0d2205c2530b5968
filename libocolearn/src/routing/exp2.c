/* exp2: exponential weights over all N paths, by weight pushing, on the least-squares estimate
 * reward inverse(C) (path - mean), where C is the covariance of the path that it draws
 * (Dani, Hayes and Kakade, 2008; Cesa-Bianchi and Lugosi, 2012). Regret is O(sqrt(n T ln N)) if it
 * explores enough; by default it explores a share of 1 / sqrt t, which is less than the proof
 * needs.
 *
 * Only the n free edges have scores, since they fix the path; that makes C invertible. */
#include "core/history.h"
#include "core/linear_algebra.h"
#include "core/options.h"
#include "core/vector.h"
#include "routing/linear.h"

typedef struct {
    const oco_graph *graph;
    size_t n;
    double fixed_step, fixed_share, ln_paths;
    oco_history estimates; /* for a reward of 1 */
    oco_centring centring;
    double *score; /* by free edge */

    double *weight, *cover; /* of each edge out of its node: to exploit, and to explore */
    double *mean, *moments, *work;
} exp2_learner;

static const oco_option explore = {.name = "explore",
                                   .help = "A fixed share of rounds that cover every edge",
                                   .initial = 0,
                                   .min = 1e-6,
                                   .max = 1};

static oco_status create(void *state, oco_setup *setup)
{
    exp2_learner *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    const oco_graph *graph = self->graph = oco_graph_of(domain);
    const size_t n = self->n = domain->dimension;
    OCO_TRY(oco_check_edges("exp2", graph));
    self->fixed_step = oco_setup_option(setup, &oco_option_step);
    self->fixed_share = oco_setup_option(setup, &explore);
    OCO_TRY(oco_history_create(&self->estimates, setup, n));
    OCO_TRY(oco_centring_create(&self->centring, setup));
    OCO_TRY(oco_setup_state(setup, "score", n, &self->score));
    OCO_TRY(
        oco_setup_scratch(setup, 2 * graph->edges + n + n * n + 2 * graph->nodes, &self->weight));
    self->cover = self->weight + graph->edges;
    self->mean = self->cover + graph->edges;
    self->moments = self->mean + n;
    self->work = self->moments + n * n;
    self->ln_paths = oco_graph_push(graph, self->weight, self->work);
    oco_graph_cover(graph, self->cover, self->work);
    oco_vector_fill(self->work, graph->nodes, 0);
    for (size_t e = 0; e < graph->edges; e++)
        self->work[graph->edge[e].tail] += self->cover[e];
    for (size_t e = 0; e < graph->edges; e++)
        self->cover[e] /= self->work[graph->edge[e].tail];
    return OCO_OK;
}

/* Adds a share of a walk's chances of taking each free edge, and each two. */
static void add_moments(exp2_learner *self, const double *weight, double share)
{
    const oco_graph *graph = self->graph;
    double *at = self->work, *after = at + graph->nodes; /* the chances of passing each node */
    oco_vector_fill(at, graph->nodes, 0);
    at[0] = share;
    for (size_t e = 0, i = 0; e < graph->edges; e++) {
        const double taken = at[graph->edge[e].tail] * weight[e];
        at[graph->edge[e].head] += taken;
        if (!oco_graph_is_free(graph, e))
            continue;
        self->mean[i] += taken;
        self->moments[i * (self->n + 1)] += taken;
        oco_vector_fill(after, graph->nodes, 0);
        after[graph->edge[e].head] = taken > 1e-100 ? taken : 0;
        for (size_t f = e + 1, j = i + 1; f < graph->edges; f++) {
            const double both = after[graph->edge[f].tail] * weight[f];
            after[graph->edge[f].head] += both;
            if (oco_graph_is_free(graph, f))
                self->moments[j++ * self->n + i] += both;
        }
        i++;
    }
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    exp2_learner *self = state;
    const oco_graph *graph = self->graph;
    const size_t n = self->n;
    const double adaptive = sqrt(self->ln_paths / ((double)n * self->centring.energy + 1e-300));
    const double eta = self->fixed_step > 0 ? self->fixed_step : adaptive;
    const double share =
        self->fixed_share > 0 ? self->fixed_share : 1 / sqrt(1 + fabs(self->centring.rounds));
    for (size_t e = 0, i = 0; e < graph->edges; e++)
        self->weight[e] = oco_graph_is_free(graph, e) ? eta * self->score[i++] : 0;
    oco_graph_push(graph, self->weight, self->work);
    oco_graph_walk(graph, oco_rng_uniform(rng) < share ? self->cover : self->weight, rng, point);

    oco_vector_fill(self->mean, n + n * n, 0);
    add_moments(self, self->weight, 1 - share);
    add_moments(self, self->cover, share);
    double *estimate = oco_history_add(&self->estimates, round);
    for (size_t e = 0, i = 0; e < graph->edges; e++) {
        if (!oco_graph_is_free(graph, e))
            continue;
        oco_vector_mix(self->moments + i * n, 1, self->moments + i * n, -self->mean[i], self->mean,
                       i + 1);
        estimate[i] = point[graph->edge[e].id] - self->mean[i];
        i++;
    }
    if (n > 0 && !oco_solve_positive(self->moments, estimate, n))
        oco_vector_fill(estimate, n, 0);
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    exp2_learner *self = state;
    oco_vector_mix(self->score, 1, self->score, oco_centre(&self->centring, reward),
                   oco_history_find(&self->estimates, round), self->n);
}

const oco_algorithm oco_exp2 = {
    .name = "exp2",
    .summary = "Exponential weights over all paths, without listing them",
    .options = (const oco_option *const[]){&oco_option_step, &explore, NULL},
    .domains = OCO_DOMAIN_PATHS,
    .feedback = OCO_FEEDBACK_REWARD,
    .size = sizeof(exp2_learner),
    .create = create,
    .choose = choose,
    .observe_reward = observe,
};
