#include "domain/barrier.h"
#include "core/linear_algebra.h"
#include "core/vector.h"

#include <math.h>

enum { MAX_STEPS = 500 };

size_t oco_barrier_memory(size_t rows, size_t n)
{
    return rows + 2 * n + n * n + rows * n;
}

oco_barrier oco_barrier_make(size_t rows, size_t n, const double *a, const double *b,
                             double *memory)
{
    double *vectors = memory + rows, *matrices = vectors + 2 * n;
    return (oco_barrier){rows, n, a, b, memory, vectors, matrices, matrices + n * n, vectors + n};
}

double oco_barrier_slack(oco_barrier *barrier, const double *u)
{
    double least = INFINITY;
    for (size_t i = 0; i < barrier->rows; i++) {
        barrier->slack[i] =
            barrier->b[i] - oco_vector_dot(barrier->a + i * barrier->n, u, barrier->n);
        least = barrier->slack[i] >= least ? least : barrier->slack[i];
    }
    return least;
}

bool oco_barrier_move(oco_barrier *barrier, const double *u)
{
    const size_t n = barrier->n;
    if (!(oco_barrier_slack(barrier, u) > 0))
        return false;
    oco_vector_fill(barrier->gradient, n, 0);
    for (size_t i = 0; i < barrier->rows; i++) {
        double *row = barrier->scaled + i * n;
        oco_vector_affine(row, 1 / barrier->slack[i], barrier->a + i * n, 0, n);
        oco_vector_mix(barrier->gradient, 1, barrier->gradient, 1, row, n);
    }
    oco_vector_fill(barrier->factor, n * n, 0);
    oco_add_gram(barrier->factor, barrier->scaled, barrier->rows, n);
    return oco_cholesky(barrier->factor, n);
}

double oco_barrier_step(oco_barrier *barrier, double weight, const double *score)
{
    const size_t n = barrier->n;
    oco_vector_mix(barrier->step, weight, score, -1, barrier->gradient, n);
    oco_solve_lower(barrier->factor, false, barrier->step, n);
    const double decrement = oco_vector_norm(barrier->step, n);
    oco_vector_affine(barrier->step, 1 / fmax(1 + decrement, 2 * decrement), barrier->step, 0, n);
    oco_solve_lower(barrier->factor, true, barrier->step, n);
    return decrement;
}

bool oco_barrier_solve(oco_barrier *barrier, double weight, const double *score, double *u)
{
    for (int i = 0; i < MAX_STEPS && oco_barrier_move(barrier, u); i++) {
        if (oco_barrier_step(barrier, weight, score) < 1e-5)
            return true;
        oco_vector_mix(u, 1, u, 1, barrier->step, barrier->n);
    }
    return false;
}
