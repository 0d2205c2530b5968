/* What can be done to all paths at once, in one pass over the edges. */
#include "domain/graph.h"
#include "core/vector.h"

#include <math.h>

void oco_graph_walk(const oco_graph *graph, const double *weight, oco_rng *rng, double *point)
{
    oco_vector_fill(point, graph->length, 0);
    for (size_t node = 0, first = 0; node + 1 < graph->nodes;) {
        while (graph->edge[first].tail < node)
            first++;
        size_t count = 1;
        while (first + count < graph->edges && oco_graph_is_free(graph, first + count))
            count++;
        const double total = oco_vector_sum(weight + first, count);
        const oco_edge *taken =
            &graph->edge[first + oco_vector_sample(weight + first, count, total, rng)];
        point[taken->id] = 1;
        node = taken->head;
    }
}

double oco_graph_push(const oco_graph *graph, double *score, double *work)
{
    double *onward = work;
    onward[graph->nodes - 1] = 0;
    for (size_t end = graph->edges, first; end > 0; end = first) {
        for (first = end - 1; oco_graph_is_free(graph, first);)
            first--;
        for (size_t e = first; e < end; e++)
            score[e] += onward[graph->edge[e].head];
        const double top = oco_vector_max(score + first, end - first);
        const double sum = oco_vector_exp(score + first, end - first, top);
        oco_vector_affine(score + first, 1 / sum, score + first, 0, end - first);
        onward[graph->edge[first].tail] = top + log(sum);
    }
    return onward[0];
}

double oco_graph_best(const oco_graph *graph, const double *score, double *point, double *work)
{
    double *onward = work, *next = work + graph->nodes;
    onward[graph->nodes - 1] = 0;
    for (size_t e = graph->edges; e-- > 0;) {
        const size_t tail = graph->edge[e].tail;
        const double total = score[e] + onward[graph->edge[e].head];
        if (e + 1 == graph->edges || !oco_graph_is_free(graph, e + 1) || total > onward[tail]) {
            onward[tail] = total;
            next[tail] = (double)e;
        }
    }
    if (point)
        oco_vector_fill(point, graph->length, 0);
    for (size_t node = 0; point && node + 1 < graph->nodes;) {
        const oco_edge *taken = &graph->edge[(size_t)next[node]];
        point[taken->id] = 1;
        node = taken->head;
    }
    return onward[0];
}

/* One path through each edge: on from its head, and back from its tail, by whichever edge comes
 * first. */
void oco_graph_cover(const oco_graph *graph, double *flow, double *work)
{
    const double share = 1 / (double)graph->edges;
    double *arrived = work, *owed = work + graph->nodes;
    oco_vector_fill(work, 2 * graph->nodes, 0);
    for (size_t e = 0; e < graph->edges; e++) {
        flow[e] = share + (oco_graph_is_free(graph, e) ? 0 : arrived[graph->edge[e].tail]);
        arrived[graph->edge[e].head] += flow[e];
    }
    for (size_t e = graph->edges; e-- > 0;) {
        const double back = owed[graph->edge[e].head];
        owed[graph->edge[e].head] = 0;
        flow[e] += back;
        owed[graph->edge[e].tail] += back + share;
    }
}

void oco_graph_gather(const oco_graph *graph, const double *point, double *values)
{
    for (size_t e = 0; e < graph->edges; e++)
        values[e] = point[graph->edge[e].id];
}
