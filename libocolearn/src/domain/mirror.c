/* What the regularisers of different domains have in common. */
#include "core/vector.h"
#include "domain/domain.h"

#include <math.h>

double oco_euclidean_norm_squared(const oco_domain *domain, const double *gradient)
{
    return oco_vector_dot(gradient, gradient, domain->length);
}

static void project_from_centre(const oco_domain *domain, double *score)
{
    domain->geometry->add_centre(domain, score);
    domain->geometry->project(domain, score);
}

static double outer_radius(const oco_domain *domain)
{
    return domain->outer_radius;
}

const oco_mirror oco_euclidean_mirror = {
    .map = project_from_centre,
    .dual_norm_squared = oco_euclidean_norm_squared,
    .reach = outer_radius,
};

/* A barrier's Dikin ellipsoid fits in the domain, so K = 4 / diameter^2. Its range has no bound;
 * this takes 2 for each constraint, and costs a factor of ln T in the regret. */
double oco_barrier_reach(const oco_domain *domain)
{
    return 4 * sqrt((double)domain->constraints) / domain->diameter;
}

double oco_interval_barrier(double t)
{
    return t / (1 + hypot(1, t));
}
