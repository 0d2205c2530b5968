/* The library's only calls into BLAS and LAPACK. Unless said otherwise, matrices are square and
 * row-major. */
#ifndef OCO_CORE_LINEAR_ALGEBRA_H
#define OCO_CORE_LINEAR_ALGEBRA_H

#include <stdbool.h>
#include <stddef.h>

/* matrix += sum of r r' over the rows r. Fills only the lower triangle. */
void oco_add_gram(double *matrix, const double *rows, size_t count, size_t n);

/* out = times a b, where b has `inner` rows. The rows of all three are `stride` apart. */
void oco_product(double *out, double times, const double *a, const double *b, size_t rows,
                 size_t inner, size_t columns, size_t stride);

/* out = a b': the product of each of a's rows with each of b's. Rows have n numbers. */
void oco_row_products(double *out, const double *a, size_t a_rows, const double *b, size_t b_rows,
                      size_t n);

/* matrix += a' b, where both have `rows` rows of n numbers. */
void oco_add_column_products(double *matrix, const double *a, const double *b, size_t rows,
                             size_t n);

/* x = inverse(matrix) x, from the lower triangle, which it destroys. False if the matrix is not
 * positive definite. */
bool oco_solve_positive(double *matrix, double *x, size_t n);

/* Replaces an upper triangle by R, where R' R is the matrix. Rows are `stride` apart, and zero
 * from `width` past the diagonal. False if it is not positive definite. */
bool oco_band_cholesky(double *matrix, size_t n, size_t stride, size_t width);

/* The next three work on symmetric matrices, or on Hermitian ones of (re, im) pairs. */

/* In doubles. */
size_t oco_eigen_work(size_t n);

/* Replaces the matrix by its eigenvectors, one a row, in order of rising eigenvalue. Without
 * `vectors`, it leaves nothing of use there. */
void oco_eigen(double *matrix, size_t n, bool complex_entries, bool vectors, double *values,
               double *work);

/* The inverse of oco_eigen(), given each row scaled by the root of its eigenvalue: the sum of the
 * rows' outer products. */
void oco_sum_outer(double *matrix, const double *rows, size_t count, size_t n,
                   bool complex_entries);

/* The rest work on complex matrices by columns. */

/* out = a b, or a' b; it has `rows` rows and `columns` columns. */
void oco_complex_product(double *out, const double *a, bool adjoint, const double *b, size_t rows,
                         size_t inner, size_t columns);

/* matrix += times a a', where a has n rows. Only the lower triangle. */
void oco_add_outer(double *matrix, double times, const double *a, size_t n, size_t columns);

void oco_add_to_diagonal(double *matrix, size_t n, double value);

/* Replaces a lower triangle by its Cholesky factor; by the identity if it has none. */
void oco_complex_cholesky(double *matrix, size_t n);

/* b = inverse(lower) b, where b has n rows. */
void oco_complex_forward(const double *lower, double *b, size_t n, size_t columns);

/* Returns ln |det matrix|, and destroys the matrix. Unless the square b is nullptr, b =
 * inverse(matrix) b. A singular matrix gives 0, and leaves b. `work` has n doubles. */
double oco_complex_solve(double *matrix, double *b, size_t n, double *work);

#endif
