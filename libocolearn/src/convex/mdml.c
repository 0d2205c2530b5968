/* mdml: a Euclidean step, after which each eigenvalue shrinks by gamma rho, down to zero (Kunapuli
 * and Shavlik, 2012). That is ogd on the reward less rho tr X, so it favours low rank. */
#include "convex/ascent.h"
#include "convex/step.h"
#include "core/options.h"
#include "core/vector.h"

#include <math.h>

/* The step's D over the centre's norm. The diameter would let one step undo a whole metric. */
static const double REACH = 0.7;

typedef struct {
    oco_ascent ascent;
    oco_step step;
    double rho;
} mdml;

static const oco_option rho = {
    .name = "rho", .help = "The price of a unit of trace", .initial = 0.001, .min = 0, .max = 1e30};

static void update(void *state, const double *gradient)
{
    mdml *self = state;
    const oco_domain *domain = self->ascent.domain;
    const double gamma = oco_step_next(&self->step, oco_euclidean_norm_squared(domain, gradient));
    oco_vector_mix(self->ascent.x, 1, self->ascent.x, gamma, gradient, domain->length);
    oco_matrix_add_identity(domain, self->ascent.x, -fmin(gamma * self->rho, OCO_MAX_VALUE));
    domain->geometry->project(domain, self->ascent.x);
}

static oco_status create(void *state, oco_setup *setup)
{
    mdml *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    self->rho = oco_setup_option(setup, &rho);
    OCO_TRY(oco_ascent_create(&self->ascent, setup, update));
    domain->geometry->add_centre(domain, self->ascent.x);
    return oco_step_create(&self->step, setup,
                           REACH * oco_vector_norm(self->ascent.x, domain->length),
                           &self->ascent.estimator);
}

const oco_algorithm oco_mdml = {
    .name = "mdml",
    .summary = "Mirror descent for metric learning: a Euclidean step that shrinks eigenvalues",
    .options = (const oco_option *const[]){&rho, &oco_option_step, nullptr},
    .domains = OCO_DOMAIN_SPECTRAHEDRON,
    .size = sizeof(mdml),
    .create = create,
    OCO_ASCENT_FUNCTIONS,
};
