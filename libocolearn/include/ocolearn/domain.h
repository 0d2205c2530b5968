/* Domains: the sets that learners choose from. */
#ifndef OCOLEARN_DOMAIN_H
#define OCOLEARN_DOMAIN_H

#include <ocolearn/status.h>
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
    OCO_DOMAIN_BUDGET = 1 << 3
} oco_domain_kind;

#define OCO_DOMAINS_FINITE (OCO_DOMAIN_ARMS | OCO_DOMAIN_GRID)
#define OCO_DOMAINS_CONVEX (OCO_DOMAIN_SIMPLEX | OCO_DOMAIN_BUDGET)

OCO_API oco_status oco_domain_arms(size_t count, oco_domain **out);

/* Arms with neighbours, numbered row by row. */
OCO_API oco_status oco_domain_grid(size_t rows, size_t columns, oco_domain **out);

/* x >= 0, sum x = 1. */
OCO_API oco_status oco_domain_simplex(size_t n, oco_domain **out);

/* x >= 0, sum x <= total. */
OCO_API oco_status oco_domain_budget(size_t n, double total, oco_domain **out);

/* A learner does not need its domain kept. NULL is ignored. */
OCO_API void oco_domain_free(oco_domain *domain);

OCO_API oco_domain_kind oco_domain_kind_of(const oco_domain *domain);

/* The number of arms, or of doubles in a point. */
OCO_API size_t oco_domain_length(const oco_domain *domain);

#ifdef __cplusplus
}
#endif
#endif
