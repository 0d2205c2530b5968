/* exp2: exponential weights over all N paths, by weight pushing, on the least-squares estimate
 * reward inverse(C) (path - mean), where C is the covariance of the path that it draws
 * (Dani, Hayes and Kakade, 2008; Cesa-Bianchi and Lugosi, 2012). Regret is O(sqrt(n T ln N)) if it
 * explores enough; by default a share of 1 / sqrt t, which is less than the proof needs.
 *
 * The path is a walk along a flow. That estimate is then, on every path, the sum over its edges of
 * taken(edge) / flow(edge) - passed(tail) / flow(tail). So no matrix is needed. */
#include "core/history.h"
#include "core/options.h"
#include "core/vector.h"
#include "routing/linear.h"

typedef struct {
    const oco_graph *graph;
    double dimension, fixed_step, fixed_share, ln_paths;
    oco_history estimates; /* for a reward of 1 */
    oco_centring centring;
    double *score;

    double *flow, *cover, *work;
} exp2_learner;

static const oco_option explore = {.name = "explore",
                                   .help = "A fixed share of the flow that covers every edge",
                                   .initial = 0,
                                   .min = 1e-6,
                                   .max = 1};

static oco_status create(void *state, oco_setup *setup)
{
    exp2_learner *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    const oco_graph *graph = self->graph = oco_graph_of(domain);
    self->dimension = (double)domain->dimension;
    self->fixed_step = oco_setup_option(setup, &oco_option_step);
    self->fixed_share = oco_setup_option(setup, &explore);
    OCO_TRY(oco_history_create(&self->estimates, setup, graph->edges));
    OCO_TRY(oco_centring_create(&self->centring, setup));
    OCO_TRY(oco_setup_state(setup, "score", graph->edges, &self->score));
    OCO_TRY(oco_setup_scratch(setup, 2 * graph->edges + 2 * graph->nodes, &self->flow));
    self->cover = self->flow + graph->edges;
    self->work = self->cover + graph->edges;
    self->ln_paths = oco_graph_push(graph, self->flow, self->work);
    oco_graph_cover(graph, self->cover, self->work);
    return OCO_OK;
}

static void find_flow(exp2_learner *self)
{
    const oco_graph *graph = self->graph;
    const double adaptive =
        sqrt(self->ln_paths / (self->dimension * self->centring.energy + 1e-300));
    const double eta = self->fixed_step > 0 ? self->fixed_step : adaptive;
    const double share =
        self->fixed_share > 0 ? self->fixed_share : 1 / sqrt(1 + fabs(self->centring.rounds));
    oco_vector_affine(self->flow, eta, self->score, 0, graph->edges);
    oco_graph_push(graph, self->flow, self->work);
    double *arrived = self->work;
    oco_vector_fill(arrived, graph->nodes, 0);
    arrived[0] = 1 - share;
    for (size_t e = 0; e < graph->edges; e++) {
        const double own = arrived[graph->edge[e].tail] * self->flow[e];
        arrived[graph->edge[e].head] += own > 1e-100 ? own : 0;
        self->flow[e] = own + share * self->cover[e];
    }
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    exp2_learner *self = state;
    const oco_graph *graph = self->graph;
    find_flow(self);
    oco_graph_walk(graph, self->flow, rng, point);
    double *estimate = oco_history_add(&self->estimates, round);
    for (size_t first = 0, end = 0; first < graph->edges; first = end) {
        double passed = 0, through = 0;
        do {
            estimate[end] = point[graph->edge[end].id];
            passed += estimate[end];
            through += self->flow[end];
            end++;
        } while (end < graph->edges && oco_graph_is_free(graph, end));
        for (size_t e = first; passed > 0 && e < end; e++)
            estimate[e] = estimate[e] / self->flow[e] - 1 / through;
    }
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    exp2_learner *self = state;
    oco_vector_mix(self->score, 1, self->score, oco_centre(&self->centring, reward),
                   oco_history_find(&self->estimates, round), self->graph->edges);
}

const oco_algorithm oco_exp2 = {
    .name = "exp2",
    .summary = "Exponential weights over all paths, without listing them",
    .options = (const oco_option *const[]){&oco_option_step, &explore, nullptr},
    .domains = OCO_DOMAIN_PATHS,
    .feedback = OCO_FEEDBACK_REWARD,
    .size = sizeof(exp2_learner),
    .create = create,
    .choose = choose,
    .observe_reward = observe,
};
