/* Built with -ffinite-math-only, without which a maximum does not vectorise. */
#include "core/vector.h"

#include <math.h>

enum { LANES = 8 };

static inline double fold(const double lane[LANES])
{
    return ((lane[0] + lane[4]) + (lane[2] + lane[6])) +
           ((lane[1] + lane[5]) + (lane[3] + lane[7]));
}

/* Sets `result` to the sum of `term`, an expression in i, with one partial sum a lane. */
#define SUM(result, n, term)                                                                       \
    do {                                                                                           \
        double lane[LANES] = {0};                                                                  \
        size_t start = 0;                                                                          \
        for (; start + LANES <= (n); start += LANES) {                                             \
            _Pragma("GCC unroll 1") for (size_t k = 0; k < LANES; k++)                             \
            {                                                                                      \
                const size_t i = start + k;                                                        \
                lane[k] += (term);                                                                 \
            }                                                                                      \
        }                                                                                          \
        (result) = fold(lane);                                                                     \
        for (size_t i = start; i < (n); i++)                                                       \
            (result) += (term);                                                                    \
    } while (0)

void oco_vector_fill(double *x, size_t n, double value)
{
    for (size_t i = 0; i < n; i++)
        x[i] = value;
}

OCO_VECTORISED void oco_vector_mix(double *out, double a, const double *x, double b,
                                   const double *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = a * x[i] + b * y[i];
}

OCO_VECTORISED void oco_vector_affine(double *out, double a, const double *x, double b, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = a * x[i] + b;
}

OCO_VECTORISED double oco_vector_sum(const double *x, size_t n)
{
    double sum;
    SUM(sum, n, x[i]);
    return sum;
}

OCO_VECTORISED double oco_vector_dot(const double *x, const double *y, size_t n)
{
    double sum;
    SUM(sum, n, x[i] * y[i]);
    return sum;
}

static inline double largest(const double *x, size_t n)
{
    double top = x[0];
    for (size_t i = 0; i < n; i++)
        top = x[i] > top ? x[i] : top;
    return top;
}

OCO_VECTORISED double oco_vector_max(const double *x, size_t n)
{
    return largest(x, n);
}

OCO_VECTORISED double oco_vector_max_abs(const double *x, size_t n)
{
    double top = 0;
    for (size_t i = 0; i < n; i++)
        top = fabs(x[i]) > top ? fabs(x[i]) : top;
    return top;
}

double oco_vector_norm(const double *x, size_t n)
{
    const double top = oco_vector_max_abs(x, n);
    if (top < 1e140)
        return sqrt(oco_vector_dot(x, x, n));
    double sum;
    SUM(sum, n, (x[i] / top) * (x[i] / top));
    return top * sqrt(sum);
}

double oco_vector_exp(double *x, size_t n, double top)
{
    /* Subnormal results are slow, and too small to matter. */
    for (size_t i = 0; i < n; i++)
        x[i] = x[i] - top > -700 ? exp(x[i] - top) : 0;
    return oco_vector_sum(x, n);
}

size_t oco_vector_sample(const double *weight, size_t n, double total, oco_rng *rng)
{
    double mass = total * oco_rng_uniform(rng);
    size_t i = 0;
    for (double block; i + LANES < n && (block = fold(weight + i)) <= mass; i += LANES)
        mass -= block;
    for (; i + 1 < n && weight[i] <= mass; i++)
        mass -= weight[i];
    while (i > 0 && weight[i] <= 0) /* rounding ran off the end */
        i--;
    return i;
}

static inline size_t count_equal(const double *x, size_t n, double value)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        count += x[i] == value;
    return count;
}

OCO_VECTORISED size_t oco_vector_argmax(const double *x, size_t n, oco_rng *rng)
{
    const double top = largest(x, n);
    /* One sum counts the ties (low half) and, if there is one, locates it (high half). */
    uint64_t found = 0;
    for (uint64_t i = 0; i < n; i++)
        found += x[i] == top ? i << 32 | 1 : 0;
    const size_t ties = (uint32_t)found;
    if (ties <= 1)
        return (size_t)(found >> 32);

    enum { BLOCK = 32 };
    size_t skip = oco_rng_below(rng, ties);
    size_t i = 0;
    for (size_t here; i + BLOCK < n && (here = count_equal(x + i, BLOCK, top)) <= skip; i += BLOCK)
        skip -= here;
    while (i + 1 < n && (x[i] != top || skip-- > 0))
        i++;
    return i;
}

/* Newton's method from below on a piecewise linear function (Michelot, 1986): exact, no sort. */
OCO_VECTORISED double oco_vector_cut_to_sum(double *x, size_t n, double total)
{
    /* Measured from the top, so that huge entries do not swallow the total. */
    const double top = largest(x, n);
    for (size_t i = 0; i < n; i++)
        x[i] -= top;
    double level = -total;
    for (size_t previous = n + 1;;) {
        size_t above = 0;
        for (size_t i = 0; i < n; i++)
            above += x[i] > level;
        if (above >= previous || above == 0)
            break;
        previous = above;
        double sum;
        SUM(sum, n, fmax(x[i], level) - level);
        level += (sum - total) / (double)above;
    }
    for (size_t i = 0; i < n; i++)
        x[i] = x[i] > level ? x[i] - level : 0;
    return top + level;
}
