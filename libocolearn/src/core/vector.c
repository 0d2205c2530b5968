/* Built with -ffinite-math-only, without which a maximum does not vectorise. */
#include "core/vector.h"

#include <float.h>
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

/* e^x for x in (-700, 700), to within a few roundings: 2^k times Taylor's series of the rest. */
static inline double plain_exp(double x)
{
    static const double ROUND = 0x1.8p52, LN2_HIGH = 0x1.62e42feep-1,
                        LN2_LOW = 0x1.a39ef35793c76p-33;
    const double shifted = x * M_LOG2E + ROUND, k = shifted - ROUND;
    const double r = x - k * LN2_HIGH - k * LN2_LOW, r2 = r * r, r4 = r2 * r2;
    const double low = r2 * (1 / 2.0 + r * (1 / 6.0));
    const double middle = 1 / 24.0 + r * (1 / 120.0) + r2 * (1 / 720.0 + r * (1 / 5040.0));
    const double high = 1 / 40320.0 + r * (1 / 362880.0) +
                        r2 * (1 / 3628800.0 + r * (1 / 39916800.0)) + r4 * (1 / 479001600.0);
    const double series = 1 + (r + (low + r4 * (middle + r4 * high)));
    return oco_double_of(oco_bits_of(series) + (oco_bits_of(shifted) << 52));
}

OCO_VECTORISED double oco_vector_exp(double *x, size_t n, double top)
{
    /* Subnormal results are slow, and too small to matter. */
    for (size_t i = 0; i < n; i++)
        x[i] = x[i] - top > -700 ? plain_exp(x[i] - top) : 0;
    double sum;
    SUM(sum, n, x[i]);
    return sum;
}

OCO_VECTORISED void oco_vector_powers(const double *x, size_t n, double *sums, size_t count)
{
    double lanes[8][LANES] = {0};
    for (size_t start = 0; start < n; start += LANES) {
        double root[LANES], power[LANES];
        for (size_t i = 0; i < LANES; i++)
            power[i] = root[i] = start + i < n ? x[start + i] : 0;
        for (size_t k = 0; k < count; k++)
#pragma GCC unroll 1
            for (size_t i = 0; i < LANES; i++)
                lanes[k][i] += power[i] *= root[i];
    }
    for (size_t k = 0; k < count; k++)
        sums[k] = fold(lanes[k]);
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

static inline __attribute__((always_inline)) size_t locate(const double *x, size_t n, double top,
                                                           oco_rng *rng)
{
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

OCO_VECTORISED size_t oco_vector_argmax(const double *x, size_t n, oco_rng *rng)
{
    return locate(x, n, largest(x, n), rng);
}

OCO_VECTORISED size_t oco_vector_argmax_sum(double *restrict out, const double *x, double b,
                                            const double *y, size_t n, oco_rng *rng)
{
    double top = -DBL_MAX;
    for (size_t i = 0; i < n; i++) {
        out[i] = x[i] + b * y[i];
        top = out[i] > top ? out[i] : top;
    }
    return locate(out, n, top, rng);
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
