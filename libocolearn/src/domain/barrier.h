/* The barrier R(u) = -sum ln(b - A u) of a polytope, and Newton's method on it. */
#ifndef OCO_DOMAIN_BARRIER_H
#define OCO_DOMAIN_BARRIER_H

#include "core/triangle.h"

typedef struct oco_barrier {
    size_t rows, n;
    const double *a, *b;
    size_t (*spans)[2]; /* outside which each row of A is zero: on paths, nearly all of it */
    /* At the point last given to oco_barrier_move: */
    double *slack, *gradient;
    oco_triangle factor; /* of the Hessian */
    double *step;
} oco_barrier;

/* In doubles. */
size_t oco_barrier_memory(size_t rows, size_t n);
oco_barrier oco_barrier_make(size_t rows, size_t n, const double *a, const double *b,
                             double *memory);

/* Leaves the slacks at u, and returns the least. */
double oco_barrier_slack(oco_barrier *barrier, const double *u);

/* The one factorisation. False if u is not well inside. */
bool oco_barrier_move(oco_barrier *barrier, const double *u);

/* Leaves in `step` a damped Newton step toward the greatest weight score . u - R(u). It goes at
 * most half-way to the edge of the Dikin ellipsoid. Returns the Newton decrement. */
double oco_barrier_step(oco_barrier *barrier, double weight, const double *score);

/* Takes such steps until u is there. False if it never is. */
bool oco_barrier_solve(oco_barrier *barrier, double weight, const double *score, double *u);

#endif
