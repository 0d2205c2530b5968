/* The graph behind a domain of paths, without the edges and nodes that are on no path. Nodes are
 * renumbered so that every edge goes up, from the source, 0, to the sink, the last. */
#ifndef OCO_DOMAIN_GRAPH_H
#define OCO_DOMAIN_GRAPH_H

#include <ocolearn/algorithm.h>

typedef struct oco_edge {
    size_t tail, head;
    size_t id; /* its place in a point */
} oco_edge;

typedef struct oco_graph {
    size_t nodes, edges;
    size_t length;   /* of a point */
    oco_edge edge[]; /* in the order of their tails */
} oco_graph;

/* A path is fixed by which of these edges it takes: all but the first out of each node. */
static inline bool oco_graph_is_free(const oco_graph *graph, size_t e)
{
    return e > 0 && graph->edge[e - 1].tail == graph->edge[e].tail;
}

/* The arrays below are by edge of the graph. `work` has two doubles for each node. */

/* Walks from the source, leaving each node in proportion to the weights. */
void oco_graph_walk(const oco_graph *graph, const double *weight, oco_rng *rng, double *point);

/* Turns scores, in place, into the weights of a walk that takes each path in proportion to the
 * exponential of its total. Returns the logarithm of those exponentials' sum. */
double oco_graph_push(const oco_graph *graph, double *score, double *work);

/* The greatest total, and unless `point` is NULL, a path that has it. */
double oco_graph_best(const oco_graph *graph, const double *score, double *point, double *work);

/* A unit flow that gives every edge at least 1 / edges. */
void oco_graph_cover(const oco_graph *graph, double *flow, double *work);

/* From a point to the graph's edges. */
void oco_graph_gather(const oco_graph *graph, const double *point, double *values);

#endif
