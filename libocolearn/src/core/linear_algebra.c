/* BLAS is called by its Fortran names. ns-3 links GSL's slow CBLAS, which would capture every
 * cblas_ call in the process. Fortran's upper triangle is our lower one. */
#include "core/linear_algebra.h"

#include <lapacke.h>
#include <math.h>
#include <string.h>

void dsyrk_(const char *triangle, const char *transpose, const int *n, const int *k,
            const double *alpha, const double *a, const int *a_stride, const double *beta,
            double *c, const int *c_stride, size_t triangle_length, size_t transpose_length);

void zherk_(const char *triangle, const char *transpose, const int *n, const int *k,
            const double *alpha, const double *a, const int *a_stride, const double *beta,
            double *c, const int *c_stride, size_t triangle_length, size_t transpose_length);

void dgemm_(const char *transpose_a, const char *transpose_b, const int *m, const int *n,
            const int *k, const double *alpha, const double *a, const int *a_stride,
            const double *b, const int *b_stride, const double *beta, double *c,
            const int *c_stride, size_t a_length, size_t b_length);

void zgemm_(const char *transpose_a, const char *transpose_b, const int *m, const int *n,
            const int *k, const double *alpha, const double *a, const int *a_stride,
            const double *b, const int *b_stride, const double *beta, double *c,
            const int *c_stride, size_t a_length, size_t b_length);

void ztrsm_(const char *side, const char *triangle, const char *transpose, const char *diagonal,
            const int *m, const int *n, const double *alpha, const double *a, const int *a_stride,
            double *b, const int *b_stride, size_t side_length, size_t triangle_length,
            size_t transpose_length, size_t diagonal_length);

static const double ZERO = 0, ONE = 1, COMPLEX_ZERO[2] = {0, 0}, COMPLEX_ONE[2] = {1, 0};

void oco_add_gram(double *matrix, const double *rows, size_t count, size_t n)
{
    const int size = (int)n, terms = (int)count;
    if (n > 0)
        dsyrk_("U", "N", &size, &terms, &ONE, rows, &size, &ONE, matrix, &size, 1, 1);
}

void oco_product(double *out, double times, const double *a, const double *b, size_t rows,
                 size_t inner, size_t columns, size_t stride)
{
    const int m = (int)columns, n = (int)rows, k = (int)inner, step = (int)stride;
    dgemm_("N", "N", &m, &n, &k, &times, b, &step, a, &step, &ZERO, out, &step, 1, 1);
}

void oco_row_products(double *out, const double *a, size_t a_rows, const double *b, size_t b_rows,
                      size_t n)
{
    const int width = (int)b_rows, height = (int)a_rows, size = (int)n;
    dgemm_("T", "N", &width, &height, &size, &ONE, b, &size, a, &size, &ZERO, out, &width, 1, 1);
}

void oco_add_column_products(double *matrix, const double *a, const double *b, size_t rows,
                             size_t n)
{
    const int size = (int)n, terms = (int)rows;
    dgemm_("N", "T", &size, &size, &terms, &ONE, b, &size, a, &size, &ONE, matrix, &size, 1, 1);
}

bool oco_solve_positive(double *matrix, double *x, size_t n)
{
    const int size = (int)n;
    return LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'U', size, 1, matrix, size, x, size) == 0;
}

bool oco_band_cholesky(double *matrix, size_t n, size_t stride, size_t width)
{
    /* With one more to its stride, a full matrix is its own band storage. */
    return (2 * width > n ? LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', (int)n, matrix, (int)stride)
                          : LAPACKE_dpbtrf_work(LAPACK_COL_MAJOR, 'L', (int)n, (int)width - 1,
                                                matrix, (int)stride + 1)) == 0;
}

/* Enough for both divide-and-conquer drivers, with room for their blocked reductions. */
static size_t main_work(size_t n)
{
    return 2 * n * n + 140 * n + 2;
}

static size_t real_work(size_t n)
{
    return 2 * n * n + 5 * n + 2;
}

static size_t integer_work(size_t n)
{
    return 5 * n + 3;
}

size_t oco_eigen_work(size_t n)
{
    return main_work(n) + real_work(n) + integer_work(n);
}

void oco_eigen(double *matrix, size_t n, bool complex_entries, bool vectors, double *values,
               double *work)
{
    const int size = (int)n;
    const char job = vectors ? 'V' : 'N';
    double *reals = work + main_work(n);
    int *integers = (int *)(reals + real_work(n));
    const int failed =
        complex_entries
            ? LAPACKE_zheevd_work(LAPACK_COL_MAJOR, job, 'U', size, (lapack_complex_double *)matrix,
                                  size, values, (lapack_complex_double *)work,
                                  (int)main_work(n) / 2, reals, (int)real_work(n), integers,
                                  (int)integer_work(n))
            : LAPACKE_dsyevd_work(LAPACK_COL_MAJOR, job, 'U', size, matrix, size, values, work,
                                  (int)main_work(n), integers, (int)integer_work(n));
    if (!failed)
        return;
    /* Not known to happen to a finite matrix. Reading it as zero keeps every point feasible. */
    const size_t width = complex_entries ? 2 : 1;
    memset(matrix, 0, n * n * width * sizeof *matrix);
    memset(values, 0, n * sizeof *values);
    for (size_t i = 0; i < n; i++)
        matrix[i * (n + 1) * width] = 1;
}

void oco_sum_outer(double *matrix, const double *rows, size_t count, size_t n, bool complex_entries)
{
    const int size = (int)n, terms = (int)count;
    (complex_entries ? zherk_ : dsyrk_)("U", "N", &size, &terms, &ONE, rows, &size, &ZERO, matrix,
                                        &size, 1, 1);
    const size_t width = complex_entries ? 2 : 1;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < i; j++) {
            matrix[(j * n + i) * width] = matrix[(i * n + j) * width];
            if (complex_entries)
                matrix[(j * n + i) * 2 + 1] = -matrix[(i * n + j) * 2 + 1];
        }
}

void oco_complex_product(double *out, const double *a, bool adjoint, const double *b, size_t rows,
                         size_t inner, size_t columns)
{
    const int m = (int)rows, k = (int)inner, n = (int)columns;
    zgemm_(adjoint ? "C" : "N", "N", &m, &n, &k, COMPLEX_ONE, a, adjoint ? &k : &m, b, &k,
           COMPLEX_ZERO, out, &m, 1, 1);
}

void oco_add_outer(double *matrix, double times, const double *a, size_t n, size_t columns)
{
    const int size = (int)n, terms = (int)columns;
    zherk_("L", "N", &size, &terms, &times, a, &size, &ONE, matrix, &size, 1, 1);
}

void oco_add_to_diagonal(double *matrix, size_t n, double value)
{
    for (size_t k = 0; k < n; k++)
        matrix[2 * k * (n + 1)] += value;
}

void oco_complex_cholesky(double *matrix, size_t n)
{
    const int size = (int)n;
    if (LAPACKE_zpotrf_work(LAPACK_COL_MAJOR, 'L', size, (lapack_complex_double *)matrix, size) ==
        0)
        return;
    memset(matrix, 0, 2 * n * n * sizeof *matrix);
    oco_add_to_diagonal(matrix, n, 1);
}

void oco_complex_forward(const double *lower, double *b, size_t n, size_t columns)
{
    const int size = (int)n, count = (int)columns;
    ztrsm_("L", "L", "N", "N", &size, &count, COMPLEX_ONE, lower, &size, b, &size, 1, 1, 1, 1);
}

double oco_complex_solve(double *matrix, double *b, size_t n, double *work)
{
    const int size = (int)n;
    int *pivots = (int *)work;
    lapack_complex_double *a = (lapack_complex_double *)matrix;
    if (LAPACKE_zgetrf_work(LAPACK_COL_MAJOR, size, size, a, size, pivots) != 0)
        return 0;
    if (b)
        LAPACKE_zgetrs_work(LAPACK_COL_MAJOR, 'N', size, size, a, size, pivots,
                            (lapack_complex_double *)b, size);
    double sum = 0;
    for (const double *pivot = matrix; pivot < matrix + 2 * n * n; pivot += 2 * (n + 1))
        sum += log(pivot[0] * pivot[0] + pivot[1] * pivot[1]) / 2;
    return sum;
}
