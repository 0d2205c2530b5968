/* The simplex and the budget set. */
#include "core/error.h"
#include "core/vector.h"
#include "domain/shares.h"

static oco_shares shares_of(const oco_domain *domain)
{
    return (oco_shares){domain->length, domain->scale, domain->kind == OCO_DOMAIN_BUDGET};
}

static void project(const oco_domain *domain, double *x)
{
    oco_shares_project(shares_of(domain), x);
}

static void add_centre(const oco_domain *domain, double *x)
{
    oco_vector_affine(x, 1, x, oco_shares_centre(shares_of(domain)), domain->length);
}

static void flatten(const oco_domain *domain, double *direction)
{
    const size_t n = domain->length;
    if (!shares_of(domain).slack)
        oco_vector_affine(direction, 1, direction, -oco_vector_sum(direction, n) / (double)n, n);
}

static void sample(const oco_domain *domain, oco_rng *rng, double *x)
{
    for (size_t i = 0; i < domain->length; i++)
        x[i] = oco_rng_gamma(rng, 1);
    oco_shares_normalise(shares_of(domain), x, oco_rng_gamma(rng, 1));
}

static double support(const oco_domain *domain, const double *gradient)
{
    return oco_shares_support(shares_of(domain), oco_vector_max(gradient, domain->length));
}

static void map_entropy(const oco_domain *domain, double *score)
{
    oco_shares_softmax(shares_of(domain), score);
}

static double entropy_reach(const oco_domain *domain)
{
    return oco_shares_entropy_reach(shares_of(domain));
}

static void map_barrier(const oco_domain *domain, double *score)
{
    oco_shares_barrier(shares_of(domain), score);
}

static const oco_mirror entropy = {map_entropy, nullptr, oco_max_norm_squared, entropy_reach};
static const oco_mirror barrier = {map_barrier, nullptr, oco_euclidean_norm_squared,
                                   oco_barrier_reach};
static const oco_geometry geometry = {project, add_centre, flatten, sample,
                                      support, &entropy,   &barrier};

static oco_status make(oco_domain_kind kind, const char *name, size_t n, double total,
                       oco_domain **out)
{
    oco_domain domain = {
        .kind = kind, .scale = total, .name = name, .length = n, .geometry = &geometry};
    oco_shares_measure(shares_of(&domain), &domain);
    domain.dimension = domain.constraints - 1;
    return oco_domain_new(&domain, out);
}

oco_status oco_domain_simplex(size_t n, oco_domain **out)
{
    return make(OCO_DOMAIN_SIMPLEX, "simplex", n, 1, out);
}

oco_status oco_domain_budget(size_t n, double total, oco_domain **out)
{
    OCO_TRY(oco_check_values("budget: the total", &total, 1, OCO_MIN_SIZE, OCO_MAX_SIZE));
    return make(OCO_DOMAIN_BUDGET, "budget", n, total, out);
}
