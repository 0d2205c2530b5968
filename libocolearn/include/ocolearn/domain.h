/* Domains: the sets that learners choose from. */
#ifndef OCOLEARN_DOMAIN_H
#define OCOLEARN_DOMAIN_H

#include <ocolearn/status.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most arms, and the most doubles in a point. */
#define OCO_MAX_LENGTH ((size_t)1 << 24)

/* The largest size of a reward, a gradient's entry or a bound: squares must not overflow. */
#define OCO_MAX_VALUE 1e100

typedef struct oco_domain oco_domain;

/* Bits, so that an algorithm can name a set of kinds. */
typedef enum oco_domain_kind {
    OCO_DOMAIN_ARMS = 1 << 0,
    OCO_DOMAIN_GRID = 1 << 1,
    OCO_DOMAIN_SIMPLEX = 1 << 2,
    OCO_DOMAIN_BUDGET = 1 << 3, /* with caps or without */
    OCO_DOMAIN_BOX = 1 << 4,
    OCO_DOMAIN_BALL = 1 << 5,
    OCO_DOMAIN_SPECTRAHEDRON = 1 << 6,
    OCO_DOMAIN_POLYTOPE = 1 << 7,
    OCO_DOMAIN_PATHS = 1 << 8
} oco_domain_kind;

#define OCO_DOMAINS_FINITE (OCO_DOMAIN_ARMS | OCO_DOMAIN_GRID)
#define OCO_DOMAINS_CONVEX                                                                         \
    (OCO_DOMAIN_SIMPLEX | OCO_DOMAIN_BUDGET | OCO_DOMAIN_BOX | OCO_DOMAIN_BALL |                   \
     OCO_DOMAIN_SPECTRAHEDRON)

OCO_API oco_status oco_domain_arms(size_t count, oco_domain **out);

/* Arms with neighbours, numbered row by row. */
OCO_API oco_status oco_domain_grid(size_t rows, size_t columns, oco_domain **out);

/* x >= 0, sum x = 1. */
OCO_API oco_status oco_domain_simplex(size_t n, oco_domain **out);

/* x >= 0, sum x <= total. */
OCO_API oco_status oco_domain_budget(size_t n, double total, oco_domain **out);

/* 0 <= x[i] <= caps[i], sum x <= total. */
OCO_API oco_status oco_domain_capped_budget(size_t n, double total, const double *caps,
                                            oco_domain **out);

/* low[i] <= x[i] <= high[i]. */
OCO_API oco_status oco_domain_box(size_t n, const double *low, const double *high,
                                  oco_domain **out);

/* |x| <= radius. */
OCO_API oco_status oco_domain_ball(size_t n, double radius, oco_domain **out);

/* Hermitian X >= 0, tr X <= trace. A point is 2*d*d doubles: row-major, (re, im) pairs. A gradient
 * V has the same layout, and acts as Re tr(V X), so only its Hermitian part counts. */
OCO_API oco_status oco_domain_spectrahedron(size_t d, double trace, oco_domain **out);

typedef enum oco_matrix_flag {
    OCO_MATRIX_REAL = 1 << 0,       /* symmetric: a block is d*d doubles */
    OCO_MATRIX_EXACT_TRACE = 1 << 1 /* tr X = trace */
} oco_matrix_flag;

/* Block-diagonal, with one trace for all blocks. A point is the blocks, one after another. */
OCO_API oco_status oco_domain_block_spectrahedron(size_t blocks, size_t d, double trace,
                                                  unsigned flags, oco_domain **out);

/* The same, where block b's trace is also at most caps[b]. The whole trace cannot be exact. */
OCO_API oco_status oco_domain_capped_spectrahedron(size_t blocks, size_t d, double trace,
                                                   const double *caps, unsigned flags,
                                                   oco_domain **out);

/* g x <= h, where g has a row of n numbers for each constraint. It must be bounded, with an
 * interior. */
OCO_API oco_status oco_domain_polytope(size_t n, size_t constraints, const double *g,
                                       const double *h, oco_domain **out);

/* Source-to-sink paths of a directed acyclic graph. A point is 0 or 1 for each edge. */
OCO_API oco_status oco_domain_paths(size_t nodes, size_t edges, const size_t *from,
                                    const size_t *to, size_t source, size_t sink, oco_domain **out);

/* The path whose edges' rewards add up to most. Like projection, it works in the domain's memory.
 */
OCO_API oco_status oco_domain_best_path(const oco_domain *domain, const double *rewards,
                                        double *point, size_t length);

/* A learner does not need its domain kept. NULL is ignored. */
OCO_API void oco_domain_free(oco_domain *domain);

OCO_API oco_domain_kind oco_domain_kind_of(const oco_domain *domain);

/* The number of arms, or of doubles in a point. */
OCO_API size_t oco_domain_length(const oco_domain *domain);

/* The length of a grid's rows; of any other domain, 0. */
OCO_API size_t oco_domain_columns(const oco_domain *domain);

/* Of a spectrahedron's points; of any other domain, zeros. */
typedef struct oco_matrix_shape {
    size_t blocks, order;
    unsigned flags;
} oco_matrix_shape;

OCO_API oco_matrix_shape oco_domain_matrix_shape(const oco_domain *domain);

OCO_API bool oco_domain_equal(const oco_domain *a, const oco_domain *b);

/* Moves a point to the nearest one in a convex domain. It works in the domain's own memory, so two
 * threads must not project on one domain at once. Each learner has its own copy. */
OCO_API oco_status oco_domain_project(const oco_domain *domain, double *point, size_t length);

#ifdef __cplusplus
}
#endif
#endif
