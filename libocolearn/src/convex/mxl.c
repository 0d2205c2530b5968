/* mxl: Y = gamma sum V; X = P exp(Y) / (1 + tr exp(Y)), without the 1 if the trace is exact
 * (Mertikopoulos and Belmega, 2016).
 * With the textbook step, regret is at most P L sqrt(2 T ln(1 + d)), L in the spectral norm. */
#include "convex/mirror_ascent.h"

static oco_status create(void *state, oco_setup *setup)
{
    const oco_mirror *entropy = oco_setup_domain(setup)->geometry->entropy;
    return oco_mirror_ascent_create(state, setup, entropy, OCO_LAZY);
}

const oco_algorithm oco_mxl = {
    .name = "mxl",
    .summary = "Matrix exponential learning",
    .options = (const oco_option *const[]){OCO_MIRROR_ASCENT_OPTIONS, nullptr},
    .domains = OCO_DOMAIN_SPECTRAHEDRON,
    .size = sizeof(oco_mirror_ascent),
    .create = create,
    OCO_ASCENT_FUNCTIONS,
};
