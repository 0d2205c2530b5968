/* oxl: y = gamma sum v; p_s = P exp(y_s) / (1 + sum exp y), without the 1 on a simplex
 * (Marcastel, Belmega, Mertikopoulos and Fijalkow, 2019).
 * With the textbook step, regret is at most P L sqrt(2 T ln(1 + S)), L in the maximum norm.
 * An adaptive gamma scales the whole sum, not just the newest term, which keeps that rate. */
#include "convex/ascent.h"
#include "core/vector.h"

typedef struct {
    oco_ascent ascent;
    double *sum;
} oxl;

static void update(oco_ascent *ascent, const double *gradient)
{
    double *sum = ((oxl *)ascent)->sum;
    const oco_domain *domain = ascent->domain;
    const oco_mirror *entropy = domain->geometry->entropy;
    const double gamma = oco_step_next(&ascent->step, entropy->dual_norm_squared(domain, gradient));
    oco_vector_mix(sum, ascent->step.discount, sum, 1, gradient, domain->length);
    oco_vector_affine(ascent->x, gamma, sum, 0, domain->length);
    entropy->map(domain, ascent->x);
}

static oco_status create(void *state, oco_setup *setup)
{
    oxl *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    const oco_mirror *entropy = domain->geometry->entropy;
    OCO_TRY(oco_ascent_create(&self->ascent, setup, update, entropy->reach(domain)));
    entropy->map(domain, self->ascent.x);
    return oco_setup_array(setup, domain->length, &self->sum);
}

const oco_algorithm oco_oxl = {
    .name = "oxl",
    .summary = "Online exponential learning",
    .options = (const oco_option *const[]){OCO_ASCENT_OPTIONS, NULL},
    .domains = OCO_DOMAIN_SIMPLEX | OCO_DOMAIN_BUDGET,
    .size = sizeof(oxl),
    .create = create,
    OCO_ASCENT_FUNCTIONS,
};
