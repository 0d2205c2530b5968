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

#endif
