/* Upper triangles R of R' R, row by row, `stride` apart. Row i is zero from column ends[i], which
 * never falls; NULL ends are a full triangle. At these sizes a call to LAPACK would cost more than
 * the arithmetic. */
#ifndef OCO_CORE_TRIANGLE_H
#define OCO_CORE_TRIANGLE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct oco_triangle {
    double *entries;
    size_t n, stride;
    const size_t *ends;
} oco_triangle;

static inline size_t oco_triangle_end(const oco_triangle *r, size_t row)
{
    return r->ends ? r->ends[row] : r->n;
}

void oco_triangle_clear(const oco_triangle *r);

/* Adds weight x x' to a symmetric matrix's upper half, where x is zero outside [first, end). */
void oco_triangle_add_outer(const oco_triangle *r, double weight, const double *x, size_t first,
                            size_t end);

/* Replaces that half by its Cholesky factor. False if the matrix is not positive definite. */
bool oco_triangle_factorise(const oco_triangle *r);

/* x = inverse(R') x */
void oco_triangle_forward(const oco_triangle *r, double *x);

/* x = inverse(R) x */
void oco_triangle_backward(const oco_triangle *r, double *x);

/* For a full triangle, with more columns up to its stride: R' R becomes kept^2 R' R + x x'. Leaves
 * in x's further entries what the triangle could not explain, and returns the share of that which
 * is left, 1 / (1 + x' inverse(kept^2 R' R) x). */
double oco_triangle_add_row(const oco_triangle *r, double kept, double *x);

#endif
