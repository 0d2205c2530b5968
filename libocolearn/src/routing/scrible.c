/* scrible: follows the leader under a polytope's barrier R, and explores on its Dikin ellipsoid
 * (Abernethy, Hazan and Rakhlin, 2008). With R's Hessian L L' at x, it plays y = x + s inverse(L')
 * e_i for a random axis i and sign s, estimates the reward's vector as n reward s L e_i, and takes
 * one damped Newton step. On paths, y is a flow, and it walks along that.
 *
 * With `horizon` and rewards of size 1, eta = sqrt(theta ln T / (2 n^2 T)) and regret is at most
 * n sqrt(8 theta T ln T) + 2, for theta constraints. Without, the centred rewards' energy stands
 * for T. */
#include "core/history.h"

#include "core/options.h"
#include "core/vector.h"
#include "domain/barrier.h"
#include "routing/linear.h"

#include <string.h>

/* No slack falls below this share of the centre's, so the Hessian can always be factorised. */
static const double LEAST_SLACK = 1e-6;
/* The default step over that formula. Drawing a path adds noise that the proof does not count. */
static const double CAUTION = 0.4;

typedef struct {
    const oco_graph *graph; /* NULL on a polytope */
    oco_barrier barrier;
    oco_history estimates; /* for a reward of 1 */
    oco_centring centring;
    double fixed_step;
    double *u, *score;

    double *centre, *floors, *trial;
} scrible;

/* A flow is the cover plus B u. A free edge's column of B is the loop that it closes with the first
 * edges, and each edge's slack is its flow. */
static oco_status describe_flows(scrible *self, oco_setup *setup, const double **a,
                                 const double **b)
{
    const oco_domain *domain = oco_setup_domain(setup);
    const oco_graph *graph = self->graph = oco_graph_of(domain);
    const size_t n = domain->dimension;
    double *minus_b, *cover, *work = domain->work;
    OCO_TRY(oco_check_edges("scrible", graph));
    OCO_TRY(oco_setup_scratch(setup, graph->edges * n, &minus_b));
    OCO_TRY(oco_setup_scratch(setup, graph->edges, &cover));
    oco_graph_cover(graph, cover, work);
    for (size_t free = 0, column = 0; free < graph->edges; free++) {
        if (!oco_graph_is_free(graph, free))
            continue;
        oco_vector_fill(work, graph->nodes, 0);
        work[graph->edge[free].tail] = -1;
        for (size_t e = 0; e < graph->edges; e++) {
            const double flow = oco_graph_is_free(graph, e) ? e == free : work[graph->edge[e].tail];
            work[graph->edge[e].head] += flow;
            minus_b[e * n + column] = -flow;
        }
        column++;
    }
    *a = minus_b;
    *b = cover;
    return OCO_OK;
}

static oco_status create(void *state, oco_setup *setup)
{
    scrible *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    const size_t n = domain->dimension, rows = domain->constraints;
    const double *a = domain->g, *b = domain->h;
    const double horizon = oco_setup_option(setup, &oco_option_horizon);
    self->fixed_step = oco_setup_option(setup, &oco_option_step);
    if (horizon > 0 && self->fixed_step > 0)
        return oco_fail(OCO_ERROR_SPEC, "scrible: give either step or horizon");
    if (horizon > 0)
        self->fixed_step =
            sqrt((double)rows * log(horizon + 1) / (2 * horizon)) / fmax(1, (double)n);
    if (domain->kind == OCO_DOMAIN_PATHS)
        OCO_TRY(describe_flows(self, setup, &a, &b));
    OCO_TRY(oco_history_create(&self->estimates, setup, n));
    OCO_TRY(oco_centring_create(&self->centring, setup));
    OCO_TRY(oco_setup_state(setup, "u", n, &self->u));
    OCO_TRY(oco_setup_state(setup, "score", n, &self->score));
    OCO_TRY(oco_setup_scratch(setup, 2 * n + rows + oco_barrier_memory(rows, n), &self->centre));
    self->trial = self->centre + n;
    self->floors = self->trial + n;
    self->barrier = oco_barrier_make(rows, n, a, b, self->floors + rows);
    if (!self->graph)
        memcpy(self->centre, domain->data, n * sizeof *self->centre);
    oco_barrier_solve(&self->barrier, 0, self->score, self->centre);
    oco_vector_affine(self->floors, LEAST_SLACK, self->barrier.slack, 0, rows);
    memcpy(self->u, self->centre, n * sizeof *self->u);
    return OCO_OK;
}

static void derive(void *state)
{
    scrible *self = state;
    if (!oco_barrier_move(&self->barrier, self->u))
        oco_barrier_move(&self->barrier,
                         memcpy(self->u, self->centre, self->barrier.n * sizeof *self->u));
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    scrible *self = state;
    oco_barrier *barrier = &self->barrier;
    const size_t n = barrier->n;
    double *estimate = oco_history_add(&self->estimates, round),
           *y = self->graph ? self->trial : point;
    if (n > 0) {
        const size_t axis = oco_rng_below(rng, n);
        const double sign = oco_rng_uniform(rng) < 0.5 ? -1 : 1;
        for (size_t i = 0; i < n; i++) {
            estimate[i] = i >= axis ? (double)n * sign * barrier->factor.entries[axis * n + i] : 0;
            y[i] = i == axis ? sign * (1 - 1e-9) : 0;
        }
        oco_triangle_backward(&barrier->factor, y);
        oco_vector_mix(y, 1, y, 1, self->u, n);
    }
    if (self->graph) {
        oco_barrier_slack(barrier, y);
        oco_graph_walk(self->graph, barrier->slack, rng, point);
    }
}

static bool is_well_inside(scrible *self, const double *u)
{
    bool inside = oco_barrier_slack(&self->barrier, u) > 0;
    for (size_t i = 0; i < self->barrier.rows; i++)
        inside = inside && self->barrier.slack[i] >= self->floors[i];
    return inside;
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    scrible *self = state;
    oco_barrier *barrier = &self->barrier;
    const size_t n = barrier->n;
    const double centred = oco_centre(&self->centring, reward);
    if (n == 0 || !(self->centring.energy > 0))
        return;
    oco_vector_mix(self->score, 1, self->score, centred, oco_history_find(&self->estimates, round),
                   n);
    const double adaptive =
        CAUTION *
        sqrt((double)barrier->rows * log(self->centring.rounds) / (2 * self->centring.energy)) /
        (double)n;
    const double eta = self->fixed_step > 0 ? self->fixed_step : adaptive;
    oco_barrier_step(barrier, eta, self->score);
    oco_vector_mix(self->trial, 1, self->u, 1, barrier->step, n);
    if (is_well_inside(self, self->trial)) {
        memcpy(self->u, self->trial, n * sizeof *self->u);
        derive(self);
    } else { /* the score is cut back to one whose leader is just inside this point */
        oco_vector_affine(self->score, 0.5 / eta, barrier->gradient, 0, n);
    }
}

const oco_algorithm oco_scrible = {
    .name = "scrible",
    .summary = "Bandit linear optimisation under a self-concordant barrier",
    .options = (const oco_option *const[]){&oco_option_step, &oco_option_horizon, nullptr},
    .domains = OCO_DOMAIN_PATHS | OCO_DOMAIN_POLYTOPE,
    .feedback = OCO_FEEDBACK_REWARD,
    .size = sizeof(scrible),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
};
