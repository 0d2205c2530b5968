#include "domain/barrier.h"

#include "core/vector.h"

#include <math.h>

enum { MAX_STEPS = 500 };

size_t oco_barrier_memory(size_t rows, size_t n)
{
    return 3 * rows + 3 * n + n * n;
}

/* The Hessian's row i ends where the last of A's rows that start by i does. */
static void find_spans(oco_barrier *barrier, size_t *ends)
{
    const size_t n = barrier->n;
    for (size_t j = 0; j < n; j++)
        ends[j] = j + 1;
    for (size_t i = 0; i < barrier->rows; i++) {
        size_t first = 0, end = n;
        while (first < end && barrier->a[i * n + first] == 0)
            first++;
        while (first < end && barrier->a[i * n + end - 1] == 0)
            end--;
        barrier->spans[i][0] = first;
        barrier->spans[i][1] = end;
        if (first < end && end > ends[first])
            ends[first] = end;
    }
    for (size_t j = 1; j < n; j++)
        ends[j] = ends[j] > ends[j - 1] ? ends[j] : ends[j - 1];
}

oco_barrier oco_barrier_make(size_t rows, size_t n, const double *a, const double *b,
                             double *memory)
{
    double *vectors = memory + rows, *matrix = vectors + 2 * n;
    size_t *ends = (size_t *)(matrix + n * n);
    oco_barrier barrier = {
        rows,       n, a, b, (size_t (*)[2])(ends + n), memory, vectors, {matrix, n, n, ends},
        vectors + n};
    oco_vector_fill(matrix, n * n, 0);
    find_spans(&barrier, ends);
    return barrier;
}

double oco_barrier_slack(oco_barrier *barrier, const double *u)
{
    double least = INFINITY;
    for (size_t i = 0; i < barrier->rows; i++) {
        const size_t first = barrier->spans[i][0], count = barrier->spans[i][1] - first;
        const double *row = barrier->a + i * barrier->n + first;
        barrier->slack[i] =
            barrier->b[i] - (count == 1 ? *row * u[first] : oco_vector_dot(row, u + first, count));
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
    oco_triangle_clear(&barrier->factor);
    for (size_t i = 0; i < barrier->rows; i++) {
        const size_t first = barrier->spans[i][0], end = barrier->spans[i][1];
        const double *row = barrier->a + i * n, inverse = 1 / barrier->slack[i];
        for (size_t j = first; j < end; j++)
            barrier->gradient[j] += inverse * row[j];
        if (end == first + 1)
            barrier->factor.entries[first * (n + 1)] += pow(inverse * row[first], 2);
        else
            oco_triangle_add_outer(&barrier->factor, inverse * inverse, row, first, end);
    }
    if (oco_triangle_factorise(&barrier->factor))
        return true;
    oco_vector_fill(barrier->factor.entries, n * n, 0);
    return false;
}

double oco_barrier_step(oco_barrier *barrier, double weight, const double *score)
{
    const size_t n = barrier->n;
    oco_vector_mix(barrier->step, weight, score, -1, barrier->gradient, n);
    oco_triangle_forward(&barrier->factor, barrier->step);
    const double decrement = oco_vector_norm(barrier->step, n);
    oco_vector_affine(barrier->step, 1 / fmax(1 + decrement, 2 * decrement), barrier->step, 0, n);
    oco_triangle_backward(&barrier->factor, barrier->step);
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
