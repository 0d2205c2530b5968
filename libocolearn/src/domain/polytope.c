/* {x : G x <= h}, bounded and with an interior. Its data is its analytic centre. */
#include "core/error.h"
#include "core/vector.h"
#include "domain/barrier.h"
#include "domain/domain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ORDER = 1024, MAX_ROWS = 8192, MAX_RISES = 64 };

static oco_barrier barrier_of(const oco_domain *domain)
{
    return oco_barrier_make(domain->constraints, domain->length, domain->g, domain->h,
                            domain->work + domain->length);
}

/* Hit-and-run along the axes, from the centre: nearly uniform, unless it is thin and slanted. */
static void sample(const oco_domain *domain, oco_rng *rng, double *x)
{
    const size_t n = domain->length;
    oco_barrier barrier = barrier_of(domain);
    oco_barrier_slack(&barrier, memcpy(x, domain->data, n * sizeof *x));
    for (size_t move = 0; move < 16 * n; move++) {
        const double *column = domain->g + move % n;
        double low = -OCO_MAX_VALUE, high = OCO_MAX_VALUE;
        for (size_t i = 0; i < barrier.rows; i++) {
            high = column[i * n] > 0 ? fmin(high, barrier.slack[i] / column[i * n]) : high;
            low = column[i * n] < 0 ? fmax(low, barrier.slack[i] / column[i * n]) : low;
        }
        const double way = low + (high - low) * oco_rng_uniform(rng);
        x[move % n] += way;
        for (size_t i = 0; i < barrier.rows; i++)
            barrier.slack[i] -= way * column[i * n];
    }
}

/* By the barrier method, to about 1e-8 of the range. */
static double support(const oco_domain *domain, const double *gradient)
{
    const size_t n = domain->length;
    oco_barrier barrier = barrier_of(domain);
    double *x = memcpy(domain->work, domain->data, n * sizeof *x);
    double best = oco_vector_dot(gradient, x, n);
    oco_barrier_move(&barrier, x);
    oco_vector_fill(barrier.gradient, n, 0);
    const double size = oco_barrier_step(&barrier, 1, gradient);
    for (int rise = 0; rise < 16 && size > 0; rise++) {
        if (!oco_barrier_solve(&barrier, ldexp(1 / size, 2 * rise), gradient, x))
            break;
        best = oco_vector_dot(gradient, x, n);
    }
    return best;
}

static const oco_geometry geometry = {.sample = sample, .support = support};

/* Widens every constraint by a distance t, and then presses t below zero. x has room for t. */
static bool find_inside(size_t n, size_t rows, const double *g, const double *h, double *x,
                        double *memory)
{
    double *a = memory, *score = a + rows * (n + 1), reach = 0;
    for (size_t i = 0; i < rows; i++) {
        const double norm = oco_vector_norm(memcpy(a + i * (n + 1), g + i * n, n * sizeof *g), n);
        a[i * (n + 1) + n] = -norm;
        reach = norm > 0 ? fmax(reach, fabs(h[i]) / norm) : reach;
    }
    oco_barrier barrier = oco_barrier_make(rows, n + 1, a, h, score + n + 1);
    x[n] = 2 * reach;
    score[n] = -1;
    for (int rise = 0; rise < MAX_RISES && x[n] >= 0; rise++)
        if (!oco_barrier_solve(&barrier, ldexp((double)rows / reach, rise), score, x))
            break;
    return x[n] < 0;
}

oco_status oco_domain_polytope(size_t n, size_t constraints, const double *g, const double *h,
                               oco_domain **out)
{
    if (n == 0 || n > MAX_ORDER || constraints <= n || constraints > MAX_ROWS)
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "polytope: %zu constraints on %zu numbers; there must be 1 to %d numbers, "
                        "and more constraints than that, up to %d",
                        constraints, n, MAX_ORDER, MAX_ROWS);
    OCO_TRY(oco_check_values("polytope: g", g, constraints * n, -OCO_MAX_SIZE, OCO_MAX_SIZE));
    OCO_TRY(oco_check_values("polytope: h", h, constraints, -OCO_MAX_SIZE, OCO_MAX_SIZE));
    double *x =
        calloc((constraints + 2) * (n + 1) + oco_barrier_memory(constraints, n + 1), sizeof *x);
    if (!x)
        return oco_out_of_memory();
    const oco_domain domain = {
        .kind = OCO_DOMAIN_POLYTOPE,
        .g = g,
        .h = h,
        .name = "polytope",
        .length = n,
        .geometry = &geometry,
        .dimension = n,
        .constraints = constraints,
        .data = x,
        .data_length = n,
        .work_length = n + oco_barrier_memory(constraints, n),
    };
    const bool inside = find_inside(n, constraints, g, h, x, x + n + 1);
    oco_barrier barrier = oco_barrier_make(constraints, n, g, h, x + n + 1);
    const bool centred = inside && oco_barrier_solve(&barrier, 0, x, x);
    const oco_status status =
        centred
            ? oco_domain_new(&domain, out)
            : oco_fail(
                  OCO_ERROR_ARGUMENT,
                  "polytope: it is empty, flat or unbounded; it must be bounded, with an interior");
    free(x);
    return status;
}
