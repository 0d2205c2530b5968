/* ogd: x = project(x + gamma v), from the domain's centre (Zinkevich, 2003).
 * Regret is at most D L sqrt T with the textbook step, and D sqrt(2 sum |v|^2) with the default. */
#include "convex/mirror_ascent.h"

static oco_status create(void *state, oco_setup *setup)
{
    return oco_mirror_ascent_create(state, setup, &oco_euclidean_mirror, OCO_GREEDY);
}

const oco_algorithm oco_ogd = {
    .name = "ogd",
    .summary = "Projected gradient ascent",
    .options = (const oco_option *const[]){OCO_MIRROR_ASCENT_OPTIONS, nullptr},
    .domains = OCO_DOMAINS_CONVEX,
    .size = sizeof(oco_mirror_ascent),
    .create = create,
    OCO_ASCENT_FUNCTIONS,
};
