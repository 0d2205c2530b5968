/* path-exp3: exp3 with one arm for each of the N paths. Regret is at most sqrt(2 N T ln N), and N
 * grows exponentially with the graph: it is the baseline that ignores how paths share edges. */
#include "bandit/exp3.h"
#include "core/options.h"
#include "core/vector.h"
#include "domain/paths.h"

#include <math.h>

enum { MAX_PATHS = 1000000 };

typedef struct {
    oco_exp3_state exp3;
    const oco_graph *graph;
    double *onward; /* the paths from each node to the sink */
} path_exp3;

static oco_status create(void *state, oco_setup *setup)
{
    path_exp3 *self = state;
    const oco_graph *graph = self->graph = oco_graph_of(oco_setup_domain(setup));
    OCO_TRY(oco_setup_scratch(setup, graph->nodes, &self->onward));
    self->onward[graph->nodes - 1] = 1;
    for (size_t e = graph->edges; e-- > 0;)
        self->onward[graph->edge[e].tail] += self->onward[graph->edge[e].head];
    if (self->onward[0] > MAX_PATHS)
        return oco_fail(OCO_ERROR_MISMATCH,
                        "path-exp3: the graph has %g paths; the most is %d. lints, exp2 and "
                        "scrible take any number",
                        self->onward[0], MAX_PATHS);
    return oco_exp3_create(&self->exp3, setup, (size_t)self->onward[0]);
}

static void derive(void *state)
{
    oco_exp3.derive(state);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    path_exp3 *self = state;
    oco_exp3.choose(state, rng, round, nullptr);
    double rank = round->memo[1] = (double)round->arm;
    round->arm = 0;
    oco_vector_fill(point, self->graph->length, 0);
    for (size_t e = 0, node = 0; e < self->graph->edges; e++) {
        const oco_edge *edge = &self->graph->edge[e];
        if (edge->tail == node && rank < self->onward[edge->head]) {
            point[edge->id] = 1;
            node = edge->head;
        } else if (edge->tail == node) {
            rank -= self->onward[edge->head];
        }
    }
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    oco_round own = *round;
    own.arm = (size_t)fmin(fabs(round->memo[1]), ((path_exp3 *)state)->onward[0] - 1);
    oco_exp3.observe_reward(state, rng, &own, reward);
}

const oco_algorithm oco_path_exp3 = {
    .name = "path-exp3",
    .summary = "exp3 with an arm for each path",
    .options = (const oco_option *const[]){&oco_option_step, &oco_option_horizon, &oco_option_share,
                                           nullptr},
    .domains = OCO_DOMAIN_PATHS,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(path_exp3),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
};
