/* The library's only calls into BLAS and LAPACK. Matrices are square and row-major. */
#ifndef OCO_CORE_LINEAR_ALGEBRA_H
#define OCO_CORE_LINEAR_ALGEBRA_H

#include <stdbool.h>
#include <stddef.h>

/* matrix += sum of r r' over the rows r. Fills only the lower triangle. */
void oco_add_gram(double *matrix, const double *rows, size_t count, size_t n);

/* x = inverse(matrix) x, from the lower triangle, which it destroys. False if the matrix is not
 * positive definite. */
bool oco_solve_positive(double *matrix, double *x, size_t n);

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

#endif
