/* Loops over finite doubles. Sums run in a fixed order, so every processor gives the same bits. */
#ifndef OCO_CORE_VECTOR_H
#define OCO_CORE_VECTOR_H

#include <ocolearn/algorithm.h>
#include <string.h>

/* Compiles a function for each vector width; the loader picks one. arm64 has one width. */
#if defined(OCO_CLONES) && !defined(__SANITIZE_THREAD__)
#define OCO_VECTORISED __attribute__((target_clones(OCO_CLONES)))
#else
#define OCO_VECTORISED
#endif

static inline uint64_t oco_bits_of(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double oco_double_of(uint64_t bits)
{
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

void oco_vector_fill(double *x, size_t n, double value);

/* out = a x + b y; out may be x or y. */
void oco_vector_mix(double *out, double a, const double *x, double b, const double *y, size_t n);

/* out = a x + b; out may be x. */
void oco_vector_affine(double *out, double a, const double *x, double b, size_t n);

double oco_vector_sum(const double *x, size_t n);
double oco_vector_dot(const double *x, const double *y, size_t n);
double oco_vector_max(const double *x, size_t n);
double oco_vector_max_abs(const double *x, size_t n);

/* The Euclidean norm, even where its square would overflow. */
double oco_vector_norm(const double *x, size_t n);

/* Replaces x by exp(x - top), and returns their sum. */
double oco_vector_exp(double *x, size_t n, double top);

/* sums[k] = the sum of x^(k + 2), for k < count <= 8. */
void oco_vector_powers(const double *x, size_t n, double *sums, size_t count);

/* An index, with probability in proportion to its weight. */
size_t oco_vector_sample(const double *weight, size_t n, double total, oco_rng *rng);

/* Ties break at random. */
size_t oco_vector_argmax(const double *x, size_t n, oco_rng *rng);

/* The same, of out = x + b y. */
size_t oco_vector_argmax_sum(double *out, const double *x, double b, const double *y, size_t n,
                             oco_rng *rng);

/* Replaces x by max(x - level, 0), at the level that makes it sum to total > 0. This is both
 * projection onto a simplex and water-filling. Returns the level. */
double oco_vector_cut_to_sum(double *x, size_t n, double total);

#endif
