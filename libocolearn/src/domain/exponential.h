/* The exponential of a symmetric or Hermitian matrix, with no eigenvectors. */
#ifndef OCO_DOMAIN_EXPONENTIAL_H
#define OCO_DOMAIN_EXPONENTIAL_H

#include <stdbool.h>
#include <stddef.h>

/* In doubles. */
size_t oco_exponential_work(size_t d, bool complex_entries);

/* Whether this is faster than an eigendecomposition, for a matrix whose entries are this large. */
bool oco_exponential_pays(size_t d, double largest);

/* Replaces Y by exp(Y - shift I), which is within range, and returns the shift. The result is a
 * matrix's square, and so semidefinite to rounding; it is Hermitian only to rounding too. */
double oco_exponential(double *y, size_t d, bool complex_entries, double *work);

#endif
