#include "core/error.h"
#include "core/vector.h"
#include "domain/domain.h"

#include <math.h>

static void project(const oco_domain *domain, double *x)
{
    const double norm = oco_vector_norm(x, domain->length);
    if (norm > domain->scale)
        oco_vector_affine(x, domain->scale / norm, x, 0, domain->length);
}

/* The centre is the origin. */
static void add_centre(const oco_domain *domain, double *x) {}

static void sample(const oco_domain *domain, oco_rng *rng, double *x)
{
    oco_domain_direction(domain, rng, x);
    const double radius = domain->scale * pow(oco_rng_uniform(rng), 1 / (double)domain->length);
    oco_vector_affine(x, radius, x, 0, domain->length);
}

static double support(const oco_domain *domain, const double *gradient)
{
    return domain->scale * oco_vector_norm(gradient, domain->length);
}

static void map_barrier(const oco_domain *domain, double *score)
{
    const double norm = oco_vector_norm(score, domain->length);
    const double radius = domain->scale * oco_interval_barrier(domain->scale * norm);
    oco_vector_affine(score, norm > 0 ? radius / norm : 0, score, 0, domain->length);
}

static const oco_mirror barrier = {map_barrier, nullptr, oco_euclidean_norm_squared,
                                   oco_barrier_reach};
static const oco_geometry geometry = {project, add_centre, nullptr, sample,
                                      support, nullptr,    &barrier};

oco_status oco_domain_ball(size_t n, double radius, oco_domain **out)
{
    OCO_TRY(oco_check_values("ball: the radius", &radius, 1, OCO_MIN_SIZE, OCO_MAX_SIZE));
    const oco_domain ball = {
        .kind = OCO_DOMAIN_BALL,
        .scale = radius,
        .name = "ball",
        .length = n,
        .geometry = &geometry,
        .dimension = n,
        .constraints = 1,
        .diameter = 2 * radius,
        .inner_radius = radius,
        .outer_radius = radius,
    };
    return oco_domain_new(&ball, out);
}
