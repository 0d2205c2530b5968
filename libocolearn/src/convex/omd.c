/* omd: x' = argmin { -gamma v . (u - x) + D_h(u, x) }, from the least point of h (Nemirovski and
 * Yudin, 1983). With the textbook step, regret is at most L sqrt(2 T range(h) / K), for h
 * K-strongly convex and L in the dual norm. With the Euclidean mirror it is ogd. */
#include "convex/mirror_ascent.h"

static oco_status create(void *state, oco_setup *setup)
{
    const oco_mirror *mirror;
    OCO_TRY(oco_mirror_choose(setup, &mirror));
    return oco_mirror_ascent_create(state, setup, mirror, OCO_GREEDY);
}

const oco_algorithm oco_omd = {
    .name = "omd",
    .summary = "Mirror ascent",
    .options = (const oco_option *const[]){&oco_option_mirror, OCO_MIRROR_ASCENT_OPTIONS, nullptr},
    .domains = OCO_DOMAINS_CONVEX,
    .size = sizeof(oco_mirror_ascent),
    .create = create,
    OCO_ASCENT_FUNCTIONS,
};
