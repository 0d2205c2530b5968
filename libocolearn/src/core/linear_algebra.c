/* BLAS is called by its Fortran names. ns-3 links GSL's slow CBLAS, which would capture every
 * cblas_ call in the process. Fortran's upper triangle is our lower one. */
#include "core/linear_algebra.h"

#include <lapacke.h>

void dsyrk_(const char *triangle, const char *transpose, const int *n, const int *k,
            const double *alpha, const double *a, const int *a_stride, const double *beta,
            double *c, const int *c_stride, size_t triangle_length, size_t transpose_length);

static const double ONE = 1;

void oco_add_gram(double *matrix, const double *rows, size_t count, size_t n)
{
    const int size = (int)n, terms = (int)count;
    dsyrk_("U", "N", &size, &terms, &ONE, rows, &size, &ONE, matrix, &size, 1, 1);
}

bool oco_solve_positive(double *matrix, double *x, size_t n)
{
    const int size = (int)n;
    return LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'U', size, 1, matrix, size, x, size) == 0;
}
