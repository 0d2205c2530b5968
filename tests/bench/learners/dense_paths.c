/* The learners on paths with dense matrices, and one Cholesky factorisation a round. */
#include "bench.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

static bool is_free(const problem *task, size_t edge)
{
    return edge > 0 && task->from[edge] == task->from[edge - 1];
}

/* Leaves each node in proportion to its edges' weights, and returns the path's reward. */
static double walk(const problem *task, size_t round, const double *weight, double *path,
                   uint64_t *rng)
{
    double reward = 0;
    memset(path, 0, task->length * sizeof *path);
    for (size_t node = 0, e = 0; node + 1 < task->nodes; node = task->to[e]) {
        while (task->from[e] < node)
            e++;
        double mass = 0;
        size_t end = e;
        for (; end < task->length && task->from[end] == node; end++)
            mass += weight[end];
        for (mass *= quick_uniform(rng); e + 1 < end && mass >= weight[e]; e++)
            mass -= weight[e];
        path[e] = 1;
        reward += input_of(task, round)[e];
    }
    return reward;
}

/* Each edge's chance at its tail, under weights exp(score) on paths; and each node's chance. */
static void push(const problem *task, const double *score, double *chance, double *onward,
                 double *at)
{
    memset(onward, 0, task->nodes * sizeof *onward);
    memset(at, 0, task->nodes * sizeof *at);
    onward[task->nodes - 1] = at[0] = 1;
    for (size_t e = task->length; e-- > 0;)
        onward[task->from[e]] += chance[e] = exp(score[e]) * onward[task->to[e]];
    for (size_t e = 0; e < task->length; e++)
        at[task->to[e]] += at[task->from[e]] * (chance[e] /= onward[task->from[e]]);
}

/* A column for each free edge: the loop that it closes with the others. */
static double *span_flows(const problem *task, size_t n)
{
    double *basis = scratch(task->length * n), *at = scratch(task->nodes);
    for (size_t own = 0, column = 0; own < task->length; own++) {
        if (!is_free(task, own))
            continue;
        memset(at, 0, task->nodes * sizeof *at);
        at[task->from[own]] = -1;
        for (size_t e = 0; e < task->length; e++)
            at[task->to[e]] += basis[e * n + column] =
                is_free(task, e) ? e == own : at[task->from[e]];
        column++;
    }
    return basis;
}

double lapack_scrible(const problem *task)
{
    const size_t edges = task->length, order = edges - task->nodes + 1;
    const int m = (int)edges, n = (int)order;
    double *basis = span_flows(task, order), *scaled = scratch(edges * order),
           *factor = scratch(order * order);
    double *x = scratch(edges), *y = scratch(edges), *path = scratch(edges),
           *at = scratch(task->nodes);
    double *score = scratch(order), *step = scratch(order), earned = 0;
    const double eta = 0.4 * sqrt(m * log((double)task->rounds) / (2 * (double)task->rounds)) / n;
    uint64_t rng = 2;
    push(task, y, x, scratch(task->nodes), at);
    for (size_t e = 0; e < edges; e++)
        x[e] *= at[task->from[e]];
    for (size_t t = 0; t < task->rounds; t++) {
        for (size_t e = 0; e < edges; e++)
            for (size_t j = 0; j < order; j++)
                scaled[e * order + j] = basis[e * order + j] * (1 / x[e]);
        cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, n, m, 1, scaled, n, 0, factor, n);
        LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', n, factor, n);
        const size_t axis = (size_t)(quick_uniform(&rng) * n);
        const double sign = quick_uniform(&rng) < 0.5 ? -1 : 1;
        memset(step, 0, order * sizeof *step);
        step[axis] = sign;
        cblas_dtrsv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, n, factor, n, step, 1);
        cblas_dgemv(CblasRowMajor, CblasNoTrans, m, n, 1, basis, n, step, 1, 1,
                    memcpy(y, x, edges * sizeof *x), 1);
        const double reward = walk(task, t, y, path, &rng);
        earned += reward;
        cblas_daxpy(n - (int)axis, n * sign * (reward - earned / (double)(t + 1)),
                    factor + axis * (order + 1), 1, score + axis, 1);
        for (size_t e = 0; e < edges; e++)
            y[e] = 1 / x[e];
        cblas_dgemv(CblasRowMajor, CblasTrans, m, n, 1, basis, n, y, 1, eta,
                    memcpy(step, score, order * sizeof *step), 1);
        cblas_dtrsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, n, factor, n, step, 1);
        const double damping = 1 / (1 + cblas_dnrm2(n, step, 1));
        cblas_dtrsv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, n, factor, n, step, 1);
        cblas_dgemv(CblasRowMajor, CblasNoTrans, m, n, damping, basis, n, step, 1, 1, x, 1);
    }
    return earned / (double)task->rounds;
}

/* A small ridge stands for the pseudo-inverse, which would cost far more. */
double lapack_exp2(const problem *task)
{
    const size_t edges = task->length;
    const int m = (int)edges;
    double *score = scratch(edges), *chance = scratch(edges), *path = scratch(edges);
    double *moments = scratch(edges * edges), *at = scratch(task->nodes),
           *after = scratch(task->nodes);
    const double eta = 1 / sqrt(m * (double)task->rounds);
    double earned = 0;
    uint64_t rng = 2;
    for (size_t t = 0; t < task->rounds; t++) {
        push(task, score, chance, after, at);
        const double reward = walk(task, t, chance, path, &rng);
        earned += reward;
        for (size_t e = 0; e < edges; e++) {
            memset(after, 0, task->nodes * sizeof *after);
            after[task->to[e]] = at[task->from[e]] * chance[e];
            moments[e * (edges + 1)] = after[task->to[e]] + 1e-3;
            for (size_t f = e + 1; f < edges; f++)
                after[task->to[f]] += moments[e * edges + f] = after[task->from[f]] * chance[f];
        }
        LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'L', m, 1, moments, m, path, m);
        cblas_daxpy(m, eta * (reward - earned / (double)(t + 1)), path, 1, score, 1);
    }
    return earned / (double)task->rounds;
}

double lapack_lints(const problem *task)
{
    const size_t edges = task->length;
    const int m = (int)edges;
    double *gram = scratch(edges * edges), *factor = scratch(edges * edges), *sums = scratch(edges);
    double *sample = scratch(edges), *weight = scratch(edges), *path = scratch(edges);
    double *onward = scratch(task->nodes), earned = 0;
    uint64_t rng = 2;
    for (size_t e = 0; e < edges; e++)
        gram[e * (edges + 1)] = 1;
    for (size_t t = 0; t < task->rounds; t++) {
        LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', m,
                            memcpy(factor, gram, edges * edges * sizeof *gram), m);
        cblas_dtrsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, m, factor, m,
                    memcpy(sample, sums, edges * sizeof *sums), 1);
        for (size_t e = 0; e < edges; e++)
            sample[e] += 0.3 * quick_normal(&rng);
        cblas_dtrsv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, m, factor, m, sample, 1);
        for (size_t node = 0; node + 1 < task->nodes; node++)
            onward[node] = -INFINITY;
        for (size_t e = edges; e-- > 0;)
            onward[task->from[e]] = fmax(onward[task->from[e]], sample[e] += onward[task->to[e]]);
        for (size_t e = 0; e < edges; e++)
            weight[e] = sample[e] == onward[task->from[e]];
        const double reward = walk(task, t, weight, path, &rng);
        earned += reward;
        cblas_dsyr(CblasColMajor, CblasLower, m, 1, path, 1, gram, m);
        cblas_daxpy(m, reward, path, 1, sums, 1);
    }
    return earned / (double)task->rounds;
}
