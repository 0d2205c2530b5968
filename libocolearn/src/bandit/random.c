/* random: a uniform arm or point each round. The baseline that learns nothing. */
#include "bandit/picks.h"
#include "domain/domain.h"

typedef struct {
    const oco_domain *domain;
} uniform;

static oco_status create(void *state, oco_setup *setup)
{
    uniform *self = state;
    self->domain = oco_setup_domain(setup);
    return OCO_OK;
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    const oco_domain *domain = ((uniform *)state)->domain;
    if (point)
        domain->geometry->sample(domain, rng, point);
    else if (oco_is_plain(round))
        round->arm = oco_rng_below(rng, domain->length);
    else
        oco_pick_uniformly(domain->length, rng, round);
}

const oco_algorithm oco_random = {
    .name = "random",
    .summary = "A uniform choice each round",
    .domains = OCO_DOMAINS_FINITE | OCO_DOMAINS_CONVEX | OCO_DOMAIN_PATHS | OCO_DOMAIN_POLYTOPE,
    .feedback = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_GRADIENT,
    .size = sizeof(uniform),
    .create = create,
    .choose = choose,
    .requests = OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS,
};
