/* Scaling and squaring, on Taylor's series by Paterson and Stockmeyer's rule. Built with fused
 * multiply-adds, as BLAS is.
 *
 * A complex product is a real one: row i of A B is the sum of Re a_ik times row k of B, and Im a_ik
 * times row k of i B. So a right factor is kept "widened", with those two rows for each of its own.
 */
#include "domain/exponential.h"
#include "core/linear_algebra.h"
#include "core/vector.h"

#include <math.h>

enum { LANES = 8, BAND_ROWS = 16, MOST_ORDER = 160 };
static const double REACH = 0.75; /* the norm up to which 16 terms are exact to rounding */

/* Rows and their length are padded with zeros, to whole tiles. */
typedef struct {
    size_t d, entry, rows, width;
} layout;

#define INLINE static inline __attribute__((always_inline))

static size_t padded(size_t count, size_t unit)
{
    return (count + unit - 1) / unit * unit;
}

INLINE layout lay_out(size_t d, bool complex_entries)
{
    const size_t entry = complex_entries ? 2 : 1;
    const size_t width = padded(entry * d, LANES);
    return (layout){d, entry, width > (size_t)2 * LANES ? d : padded(d, d == 5 || d == 6 ? 6 : 4),
                    width};
}

size_t oco_exponential_work(size_t d, bool complex_entries)
{
    const layout shape = lay_out(d, complex_entries);
    return d <= MOST_ORDER ? 7 * shape.rows * shape.width + LANES : 0;
}

bool oco_exponential_pays(size_t d, double largest)
{
    return d <= MOST_ORDER && largest < (d <= 48 ? 1e9 : d <= 96 ? 1e3 : 10);
}

INLINE void widen(layout s, double *restrict wide, const double *restrict b)
{
    for (size_t k = 0; k < s.d; k++) {
        const double *row = b + k * s.width;
        double *plain = wide + k * s.entry * s.width, *turned = plain + s.width;
        for (size_t j = 0; j < s.width; j++)
            plain[j] = row[j];
        for (size_t j = 0; s.entry == 2 && j < s.width; j += 2) {
            turned[j] = -row[j + 1];
            turned[j + 1] = row[j];
        }
    }
}

/* Powers of one matrix commute, so their product is Hermitian, and about half is enough. */
static void multiply_large(layout s, double *out, double times, const double *a, const double *wide)
{
    for (size_t top = 0; top < s.rows; top += BAND_ROWS) {
        const size_t rows = s.rows - top < BAND_ROWS ? s.rows - top : BAND_ROWS,
                     left = s.entry * top;
        double *band = out + top * s.width;
        oco_product(band + left, times, a + top * s.width, wide + left, rows, s.entry * s.d,
                    s.width - left, s.width);
        for (size_t j = 0; j < top; j++)
            for (size_t i = 0; i < rows; i++) {
                const double *above = out + j * s.width + s.entry * (top + i);
                band[i * s.width + s.entry * j] = above[0];
                if (s.entry == 2)
                    band[i * s.width + 2 * j + 1] = -above[1];
            }
    }
}

INLINE void multiply_tiles(layout s, size_t tile, double *restrict out, double times,
                           const double *restrict a, const double *restrict wide)
{
    for (size_t i = 0; i < s.rows; i += tile)
        for (size_t first = 0; first < s.width; first += LANES) {
            double sum[8][LANES] = {0};
            for (size_t k = 0; k < s.entry * s.d; k++) {
#pragma GCC unroll 8
                for (size_t r = 0; r < tile; r++)
#pragma omp simd
                    for (size_t j = 0; j < LANES; j++)
                        sum[r][j] += a[(i + r) * s.width + k] * wide[k * s.width + first + j];
            }
#pragma GCC unroll 8
            for (size_t r = 0; r < tile; r++)
#pragma omp simd
                for (size_t j = 0; j < LANES; j++)
                    out[(i + r) * s.width + first + j] = times * sum[r][j];
        }
}

INLINE void multiply(layout s, double *out, double times, const double *a, const double *wide)
{
    if (s.width > (size_t)2 * LANES)
        multiply_large(s, out, times, a, wide);
    else if (s.rows % 8 == 0)
        multiply_tiles(s, 8, out, times, a, wide);
    else if (s.rows % 6 == 0)
        multiply_tiles(s, 6, out, times, a, wide);
    else
        multiply_tiles(s, 4, out, times, a, wide);
}

INLINE double trace_of(layout s, const double *x)
{
    double trace = 0;
    for (size_t i = 0; i < s.d; i++)
        trace += x[i * (s.width + s.entry)];
    return trace;
}

INLINE void add_identity(layout s, double *x, double times)
{
    for (size_t i = 0; i < s.d; i++)
        x[i * (s.width + s.entry)] += times;
}

/* Leaves exp(A / 2^halvings) in `sum`, and returns that number of halvings, which is at least 1. */
INLINE int sum_series(layout s, double *restrict sum, double *restrict a, double *restrict work)
{
    const size_t size = s.rows * s.width;
    double *square = work, *cube = square + size, *next = cube + size, *wide = next + size;
    widen(s, wide, a);
    multiply(s, square, 1, a, wide);
    multiply(s, cube, 1, square, wide);
    multiply(s, next, 1, cube, wide);
    widen(s, wide, next);
    /* tr A^8 bounds the norm closely. */
    const double eighth = oco_vector_dot(next, next, size) / pow(REACH, 8);
    const int halvings = eighth > 256 ? (int)((oco_bits_of(eighth) >> 52) - 1023) / 8 + 1 : 1;
    const double h = oco_double_of((uint64_t)(1023 - halvings) << 52), h2 = h * h;
    static const double TERM[] = {1,
                                  1,
                                  1 / 2.0,
                                  1 / 6.0,
                                  1 / 24.0,
                                  1 / 120.0,
                                  1 / 720.0,
                                  1 / 5040.0,
                                  1 / 40320.0,
                                  1 / 362880.0,
                                  1 / 3628800.0,
                                  1 / 39916800.0,
                                  1 / 479001600.0,
                                  1 / 6227020800.0,
                                  1 / 87178291200.0,
                                  1 / 1307674368000.0,
                                  1 / 20922789888000.0};
    for (size_t k = 12;; k -= 4) {
        const double top = k == 12 ? TERM[16] * h2 * h2 : 1;
        const double c1 = TERM[k + 1] * h, c2 = TERM[k + 2] * h2, c3 = TERM[k + 3] * h2 * h;
        for (size_t i = 0; i < size; i++)
            sum[i] = top * next[i] + c1 * a[i] + c2 * square[i] + c3 * cube[i];
        add_identity(s, sum, TERM[k]);
        if (k == 0)
            return halvings;
        multiply(s, next, h2 * h2, sum, wide);
    }
}

INLINE double scale_and_square(layout s, double *y, double *work)
{
    const size_t size = s.rows * s.width, length = s.entry * s.d;
    double *a = work + -(uintptr_t)work / sizeof *work % LANES, *x = a + size, *wide = x + size;
    for (size_t i = 0; i < s.rows; i++)
        for (size_t j = 0; j < s.width; j++)
            a[i * s.width + j] = i < s.d && j < length ? y[i * length + j] : 0;
    const double mean = trace_of(s, a) / (double)s.d;
    add_identity(s, a, -mean);
    double exponent = 0; /* x is the true power over 2^exponent, which keeps it in range */
    for (int left = sum_series(s, x, a, wide); left > 0; left--) {
        const int64_t excess = left % 4 ? 0 : (int64_t)(oco_bits_of(trace_of(s, x)) >> 52) - 1023;
        widen(s, wide, x);
        multiply(s, a, oco_double_of((uint64_t)(1023 - 2 * excess) << 52), x, wide);
        exponent = 2 * (exponent + (double)excess);
        double *const squared = a;
        a = x;
        x = squared;
    }
    for (size_t i = 0; i < s.d; i++)
        for (size_t j = 0; j < length; j++)
            y[i * length + j] = x[i * s.width + j];
    return mean + exponent * M_LN2;
}

/* Y = mean I + N, where N^2 = radius^2 I. */
static double of_order_two(double *y, size_t entry)
{
    double *last = y + 3 * entry;
    const double mean = (*y + *last) / 2, half = (*y - *last) / 2;
    const double re = y[entry], im = entry == 2 ? y[3] : 0,
                 square = half * half + re * re + im * im;
    const double radius = square < 1e300 ? sqrt(square) : hypot(half, hypot(re, im));
    const double lesser = exp(-2 * radius), slope = radius > 0 ? (1 - lesser) * (0.5 / radius) : 0;
    for (size_t i = entry; i < 3 * entry; i++)
        y[i] *= slope;
    *y = (1 + lesser) / 2 + slope * half;
    *last = (1 + lesser) / 2 - slope * half;
    return mean + radius;
}

/* Small complex matrices get loops of known length. */
OCO_VECTORISED static double of_any_order(double *y, size_t d, bool complex_entries, double *work)
{
    if (complex_entries && d <= 4)
        return scale_and_square((layout){d, 2, 4, 8}, y, work);
    if (complex_entries && d <= 6)
        return scale_and_square((layout){d, 2, 6, 16}, y, work);
    if (complex_entries && d <= 8)
        return scale_and_square((layout){d, 2, 8, 16}, y, work);
    return scale_and_square(lay_out(d, complex_entries), y, work);
}

double oco_exponential(double *y, size_t d, bool complex_entries, double *work)
{
    return d == 2 ? of_order_two(y, complex_entries ? 2 : 1)
                  : of_any_order(y, d, complex_entries, work);
}
