/* Loops over finite doubles. Sums run in a fixed order, so every processor gives the same bits. */
#ifndef OCO_CORE_VECTOR_H
#define OCO_CORE_VECTOR_H

#include <ocolearn/algorithm.h>

/* Compiles a function for each vector width; the loader picks one. arm64 has one width. */
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define OCO_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define OCO_VECTORISED
#endif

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

/* An index, with probability in proportion to its weight. */
size_t oco_vector_sample(const double *weight, size_t n, double total, oco_rng *rng);

/* Ties break at random. */
size_t oco_vector_argmax(const double *x, size_t n, oco_rng *rng);

/* Replaces x by max(x - level, 0), at the level that makes it sum to total > 0. This is both
 * projection onto a simplex and water-filling. Returns the level. */
double oco_vector_cut_to_sum(double *x, size_t n, double total);

#endif
