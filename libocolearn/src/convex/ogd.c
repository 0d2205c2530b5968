/* ogd: x = project(x + gamma v), from the domain's centre (Zinkevich, 2003).
 * Regret is at most D L sqrt T with the textbook step, and D sqrt(2 sum |v|^2) with the default. */
#include "convex/ascent.h"
#include "core/vector.h"

static void update(oco_ascent *self, const double *gradient)
{
    const size_t length = self->domain->length;
    const double gamma = oco_step_next(&self->step, oco_vector_dot(gradient, gradient, length));
    oco_vector_mix(self->x, 1, self->x, gamma, gradient, length);
    self->domain->geometry->project(self->domain, self->x);
}

static oco_status create(void *state, oco_setup *setup)
{
    oco_ascent *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    OCO_TRY(oco_ascent_create(self, setup, update, domain->diameter));
    domain->geometry->centre(domain, self->x);
    return OCO_OK;
}

const oco_algorithm oco_ogd = {
    .name = "ogd",
    .summary = "Projected gradient ascent",
    .options = (const oco_option *const[]){OCO_ASCENT_OPTIONS, NULL},
    .domains = OCO_DOMAINS_CONVEX,
    .size = sizeof(oco_ascent),
    .create = create,
    OCO_ASCENT_FUNCTIONS,
};
