/* The budget set with a cap on each coordinate. */
#include "core/error.h"
#include "core/vector.h"
#include "domain/shares.h"

#include <math.h>
#include <string.h>

static oco_shares shares_of(const oco_domain *domain)
{
    return (oco_shares){domain->length, domain->scale, true};
}

static void peg(const oco_domain *domain, oco_share_map *map, double *x)
{
    oco_shares_map_capped(shares_of(domain), map, domain->upper, 1, x, domain->work);
}

static void project(const oco_domain *domain, double *x)
{
    peg(domain, oco_shares_project, x);
}

static void add_centre(const oco_domain *domain, double *x)
{
    oco_vector_affine(x, 1, x, domain->inner_radius, domain->length);
}

/* Draws each coordinate with density exp(-tilt x) under its cap, then rejects the tilt away. */
static void sample(const oco_domain *domain, oco_rng *rng, double *x)
{
    const double tilt = domain->tilt;
    double unspent;
    do {
        for (size_t i = 0; i < domain->length; i++)
            x[i] = fmin(domain->upper[i],
                        -log1p(oco_rng_uniform(rng) * expm1(-tilt * domain->upper[i])) / tilt);
        unspent = domain->scale - oco_vector_sum(x, domain->length);
    } while (unspent < 0 || oco_rng_uniform(rng) > exp(-tilt * unspent));
}

/* The tilt at which the mean draw, with the unspent share, just fills the total. One draw in about
 * sqrt(n) is then kept. */
static double find_tilt(size_t n, double total, const double *caps)
{
    double low = 1 / total, high = (double)(n + 1) / total;
    for (int i = 0; i < 24; i++) {
        const double tilt = sqrt(low * high);
        double mean = 1 / tilt;
        for (size_t k = 0; k < n; k++)
            mean +=
                tilt * caps[k] < 1e-4 ? caps[k] / 2 : 1 / tilt - caps[k] / expm1(tilt * caps[k]);
        *(mean > total ? &low : &high) = tilt;
    }
    return high;
}

static double support(const oco_domain *domain, const double *gradient)
{
    return oco_shares_capped_support(domain->length, domain->scale, domain->upper, gradient,
                                     domain->work);
}

static void map_entropy(const oco_domain *domain, double *score)
{
    peg(domain, oco_shares_softmax, score);
}

/* A pegged coordinate's score falls to ln(cap / unspent), found in logarithms since the unspent
 * share can underflow. */
static void release_entropy(const oco_domain *domain, double *score, const double *x)
{
    double *loose_score = domain->work;
    size_t loose = 1;
    loose_score[0] = 0;
    double left = domain->scale;
    for (size_t i = 0; i < domain->length; i++) {
        if (x[i] < domain->upper[i])
            loose_score[loose++] = score[i];
        else
            left -= x[i];
    }
    if (left <= 0)
        return;
    const double top = oco_vector_max(loose_score, loose);
    const double ln_unspent = log(left / oco_vector_exp(loose_score, loose, top)) - top;
    for (size_t i = 0; i < domain->length; i++)
        if (x[i] >= domain->upper[i])
            score[i] = log(x[i]) - ln_unspent;
}

/* Caps move the start, but leave no point farther from it than ln(n + 1) in relative entropy. */
static double entropy_reach(const oco_domain *domain)
{
    return oco_shares_entropy_reach(shares_of(domain));
}

static double spend(const oco_domain *domain, const double *score, double price, double *x)
{
    for (size_t i = 0; i < domain->length; i++) {
        const double half = domain->upper[i] / 2;
        x[i] = half * (1 + oco_interval_barrier((score[i] - price) * half));
    }
    return oco_vector_sum(x, domain->length);
}

/* Bisects on the price of the total, which is 1 / unspent. */
static void map_barrier(const oco_domain *domain, double *x)
{
    const double *score = memcpy(domain->work, x, domain->length * sizeof *x);
    double low = 1 / domain->scale;
    double high =
        2 * fmax(0, oco_vector_max(score, domain->length)) + (double)(domain->length + 1) * low;
    for (int i = 0; i < 64 && high > low * (1 + 1e-15); i++) {
        const double price = sqrt(low) * sqrt(high);
        *(spend(domain, score, price, x) + 1 / price > domain->scale ? &low : &high) = price;
    }
    spend(domain, score, high, x);
}

static const oco_mirror entropy = {map_entropy, release_entropy, oco_max_norm_squared,
                                   entropy_reach};
static const oco_mirror barrier = {map_barrier, nullptr, oco_euclidean_norm_squared,
                                   oco_barrier_reach};
static const oco_geometry geometry = {project, add_centre, nullptr, sample,
                                      support, &entropy,   &barrier};

oco_status oco_domain_capped_budget(size_t n, double total, const double *caps, oco_domain **out)
{
    OCO_TRY(oco_domain_check_length("budget", n));
    OCO_TRY(oco_check_values("budget: the total", &total, 1, OCO_MIN_SIZE, OCO_MAX_SIZE));
    OCO_TRY(oco_check_values("budget: caps", caps, n, OCO_MIN_SIZE, OCO_MAX_SIZE));
    oco_domain domain = {
        .kind = OCO_DOMAIN_BUDGET,
        .scale = total,
        .upper = caps,
        .name = "budget",
        .length = n,
        .geometry = &geometry,
        .dimension = n,
        .tilt = find_tilt(n, total, caps),
        .work_length = 2 * n,
    };
    oco_shares_measure(shares_of(&domain), &domain);
    for (size_t i = 0; i < n; i++)
        domain.inner_radius = fmin(domain.inner_radius, caps[i] / 2);
    domain.constraints += n;
    domain.diameter = fmin(domain.diameter, oco_vector_norm(caps, n));
    domain.outer_radius = fmin(domain.diameter, total);
    return oco_domain_new(&domain, out);
}
