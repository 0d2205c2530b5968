/* What the learners of a linear reward share. */
#ifndef OCO_ROUTING_LINEAR_H
#define OCO_ROUTING_LINEAR_H

#include "domain/paths.h"

#include <math.h>

/* For those that keep square matrices over the edges. */
static inline oco_status oco_check_edges(const char *name, const oco_graph *graph)
{
    enum { MAX_EDGES = 2048 };
    if (graph->edges <= MAX_EDGES)
        return OCO_OK;
    return oco_fail(OCO_ERROR_MISMATCH, "%s: %zu edges are on paths; the most is %d", name,
                    graph->edges, MAX_EDGES);
}

/* Taking a running mean off each reward leaves an estimate unbiased, and far less noisy. */
typedef struct oco_centring {
    double rounds, mean;
    double energy; /* the sum of the centred rewards' squares */
} oco_centring;

static inline oco_status oco_centring_create(oco_centring *centring, oco_setup *setup)
{
    OCO_TRY(oco_setup_keep(setup, "rounds", &centring->rounds));
    OCO_TRY(oco_setup_keep(setup, "mean", &centring->mean));
    return oco_setup_keep(setup, "energy", &centring->energy);
}

static inline double oco_centre(oco_centring *centring, double reward)
{
    const double centred = centring->rounds > 0 ? reward - centring->mean : 0;
    centring->mean += (reward - centring->mean) / fmin(++centring->rounds, 200);
    centring->energy += centred * centred;
    return centred;
}

#endif
