/* The simplex and the budget set. A budget is a simplex with one more coordinate, the unspent
 * share, whose score is always zero. */
#include "core/error.h"
#include "core/vector.h"
#include "domain/domain.h"

#include <math.h>

static bool has_slack(const oco_domain *domain)
{
    return domain->kind == OCO_DOMAIN_BUDGET;
}

static void project(const oco_domain *domain, double *x)
{
    if (has_slack(domain)) {
        for (size_t i = 0; i < domain->length; i++)
            x[i] = x[i] > 0 ? x[i] : 0;
        if (oco_vector_sum(x, domain->length) <= domain->total)
            return;
    }
    oco_vector_cut_to_sum(x, domain->length, domain->total);
}

static void centre(const oco_domain *domain, double *x)
{
    const double n = (double)domain->length;
    oco_vector_fill(x, domain->length, has_slack(domain) ? domain->inner_radius : 1 / n);
}

static void flatten(const oco_domain *domain, double *direction)
{
    const size_t n = domain->length;
    if (!has_slack(domain))
        oco_vector_affine(direction, 1, direction, -oco_vector_sum(direction, n) / (double)n, n);
}

static void share_out(const oco_domain *domain, double *weight, double slack_weight)
{
    const double sum = oco_vector_sum(weight, domain->length) + slack_weight;
    oco_vector_affine(weight, domain->total / sum, weight, 0, domain->length);
}

static void sample(const oco_domain *domain, oco_rng *rng, double *x)
{
    for (size_t i = 0; i < domain->length; i++)
        x[i] = oco_rng_gamma(rng, 1);
    share_out(domain, x, has_slack(domain) ? oco_rng_gamma(rng, 1) : 0);
}

static void softmax(const oco_domain *domain, double *score)
{
    double top = oco_vector_max(score, domain->length);
    if (has_slack(domain))
        top = fmax(top, 0);
    for (size_t i = 0; i < domain->length; i++)
        score[i] = exp(score[i] - top);
    share_out(domain, score, has_slack(domain) ? exp(-top) : 0);
}

static double max_norm_squared(const oco_domain *domain, const double *gradient)
{
    const double norm = oco_vector_max_abs(gradient, domain->length);
    return norm * norm;
}

static double entropy_reach(const oco_domain *domain)
{
    return sqrt(2 * log((double)domain->dimension + 1));
}

static const oco_mirror entropy = {softmax, max_norm_squared, entropy_reach};
static const oco_geometry geometry = {project, centre, flatten, sample, &entropy};

oco_status oco_domain_simplex(size_t n, oco_domain **out)
{
    const oco_domain simplex = {
        .kind = OCO_DOMAIN_SIMPLEX,
        .name = "simplex",
        .length = n,
        .geometry = &geometry,
        .dimension = n - 1,
        .total = 1,
        .diameter = M_SQRT2,
        .inner_radius = n > 1 ? 1 / sqrt((double)n * (double)(n - 1)) : 1,
    };
    return oco_domain_new(&simplex, out);
}

oco_status oco_domain_budget(size_t n, double total, oco_domain **out)
{
    OCO_TRY(oco_check_values("budget: the total", &total, 1, 1e-30, 1e30));
    const oco_domain budget = {
        .kind = OCO_DOMAIN_BUDGET,
        .name = "budget",
        .length = n,
        .geometry = &geometry,
        .dimension = n,
        .total = total,
        .diameter = n > 1 ? M_SQRT2 * total : total,
        .inner_radius = total / ((double)n + sqrt((double)n)),
    };
    return oco_domain_new(&budget, out);
}
