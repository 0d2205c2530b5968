#include "core/error.h"
#include "domain/domain.h"

#include <math.h>

static double width(const oco_domain *domain, size_t i)
{
    return domain->upper[i] - domain->lower[i];
}

static double clip(const oco_domain *domain, size_t i, double x)
{
    x = x < domain->lower[i] ? domain->lower[i] : x;
    return x > domain->upper[i] ? domain->upper[i] : x;
}

static double place(const oco_domain *domain, size_t i, double share)
{
    return clip(domain, i, domain->lower[i] + share * width(domain, i));
}

static void project(const oco_domain *domain, double *x)
{
    for (size_t i = 0; i < domain->length; i++)
        x[i] = clip(domain, i, x[i]);
}

static void add_centre(const oco_domain *domain, double *x)
{
    for (size_t i = 0; i < domain->length; i++)
        x[i] += place(domain, i, 0.5);
}

static void sample(const oco_domain *domain, oco_rng *rng, double *x)
{
    for (size_t i = 0; i < domain->length; i++)
        x[i] = place(domain, i, oco_rng_uniform(rng));
}

static double support(const oco_domain *domain, const double *gradient)
{
    double value = 0;
    for (size_t i = 0; i < domain->length; i++)
        value += gradient[i] * (gradient[i] > 0 ? domain->upper[i] : domain->lower[i]);
    return value;
}

/* h is each coordinate's binary entropy, times its width. */
static void map_entropy(const oco_domain *domain, double *score)
{
    for (size_t i = 0; i < domain->length; i++)
        score[i] = place(domain, i, 1 / (1 + exp(-score[i])));
}

static double entropy_reach(const oco_domain *domain)
{
    double widest = 0, range = 0;
    for (size_t i = 0; i < domain->length; i++) {
        widest = fmax(widest, width(domain, i));
        range += M_LN2 * width(domain, i);
    }
    return sqrt(2 * (4 / widest) * range);
}

static void map_barrier(const oco_domain *domain, double *score)
{
    for (size_t i = 0; i < domain->length; i++)
        score[i] =
            place(domain, i, (1 + oco_interval_barrier(score[i] * width(domain, i) / 2)) / 2);
}

static const oco_mirror entropy = {map_entropy, nullptr, oco_euclidean_norm_squared, entropy_reach};
static const oco_mirror barrier = {map_barrier, nullptr, oco_euclidean_norm_squared,
                                   oco_barrier_reach};
static const oco_geometry geometry = {project, add_centre, nullptr, sample,
                                      support, &entropy,   &barrier};

oco_status oco_domain_box(size_t n, const double *low, const double *high, oco_domain **out)
{
    OCO_TRY(oco_domain_check_length("box", n));
    OCO_TRY(oco_check_values("box: low", low, n, -OCO_MAX_SIZE, OCO_MAX_SIZE));
    OCO_TRY(oco_check_values("box: high", high, n, -OCO_MAX_SIZE, OCO_MAX_SIZE));
    oco_domain box = {
        .kind = OCO_DOMAIN_BOX,
        .lower = low,
        .upper = high,
        .name = "box",
        .length = n,
        .geometry = &geometry,
        .dimension = n,
        .constraints = 2 * n,
        .inner_radius = OCO_MAX_SIZE,
    };
    double squares = 0;
    for (size_t i = 0; i < n; i++) {
        if (width(&box, i) < OCO_MIN_SIZE)
            return oco_fail(OCO_ERROR_ARGUMENT,
                            "box: low[%zu] (%g) must be less than high[%zu] (%g)", i, low[i], i,
                            high[i]);
        squares += width(&box, i) * width(&box, i);
        box.inner_radius = fmin(box.inner_radius, width(&box, i) / 2);
    }
    box.diameter = sqrt(squares);
    box.outer_radius = box.diameter / 2;
    return oco_domain_new(&box, out);
}
