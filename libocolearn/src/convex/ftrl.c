/* ftrl: x = argmax { gamma sum v . x - h(x) } (Shalev-Shwartz, 2007). With the textbook step,
 * regret is at most L sqrt(2 T range(h) / K). The Euclidean h gives lazy ogd and the Perceptron;
 * the entropic one gives hedge, weighted majority and Winnow. */
#include "convex/mirror_ascent.h"

static oco_status create(void *state, oco_setup *setup)
{
    const oco_mirror *mirror;
    OCO_TRY(oco_mirror_choose(setup, &mirror));
    return oco_mirror_ascent_create(state, setup, mirror, OCO_LAZY);
}

const oco_algorithm oco_ftrl = {
    .name = "ftrl",
    .summary = "Follow the regularised leader",
    .options = (const oco_option *const[]){&oco_option_mirror, OCO_MIRROR_ASCENT_OPTIONS, nullptr},
    .domains = OCO_DOMAINS_CONVEX,
    .size = sizeof(oco_mirror_ascent),
    .create = create,
    OCO_ASCENT_FUNCTIONS,
};
