/* oxl: y = gamma sum v; p_s = P exp(y_s) / (1 + sum exp y), without the 1 on a simplex
 * (Marcastel, Belmega, Mertikopoulos and Fijalkow, 2019).
 * With the textbook step, regret is at most P L sqrt(2 T ln(1 + S)), L in the maximum norm. */
#include "convex/mirror_ascent.h"

static oco_status create(void *state, oco_setup *setup)
{
    const oco_mirror *entropy = oco_setup_domain(setup)->geometry->entropy;
    return oco_mirror_ascent_create(state, setup, entropy, OCO_LAZY);
}

const oco_algorithm oco_oxl = {
    .name = "oxl",
    .summary = "Online exponential learning",
    .options = (const oco_option *const[]){OCO_MIRROR_ASCENT_OPTIONS, nullptr},
    .domains = OCO_DOMAIN_SIMPLEX | OCO_DOMAIN_BUDGET,
    .size = sizeof(oco_mirror_ascent),
    .create = create,
    OCO_ASCENT_FUNCTIONS,
};
