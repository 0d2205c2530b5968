/* The continuous learners as a textbook gives them, with the same adaptive steps as ours. */
#include "bench.h"

#include <cblas.h>
#include <complex.h>
#include <lapacke.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_falling_value(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x < y) - (x > y);
}

/* By sorting (Held, Wolfe and Crowder, 1974). */
static void project(double *x, size_t n, double total, double *sorted)
{
    qsort(memcpy(sorted, x, n * sizeof *x), n, sizeof *x, by_falling_value);
    double sum = -total, level = 0;
    for (size_t i = 0; i < n && sorted[i] * (double)(i + 1) > sum + sorted[i]; i++)
        level = (sum += sorted[i]) / (double)(i + 1);
    for (size_t i = 0; i < n; i++)
        x[i] = x[i] > level ? x[i] - level : 0;
}

double textbook_project(const problem *task)
{
    double *x = scratch(task->size), *work = scratch(task->size), total = 0;
    for (size_t t = 0; t < task->rounds; t++) {
        project(memcpy(x, input_of(task, t), task->size * sizeof *x), task->size, 1, work);
        total += x[0];
    }
    return total / (double)task->rounds;
}

double textbook_water_fill(const problem *task)
{
    double *x = scratch(task->size), *work = scratch(task->size), total = 0;
    for (size_t t = 0; t < task->rounds; t++) {
        for (size_t i = 0; i < task->size; i++)
            x[i] = -1 / input_of(task, t)[i];
        project(x, task->size, (double)task->size, work);
        total += x[0];
    }
    return total / (double)task->rounds;
}

double textbook_ogd(const problem *task)
{
    const size_t n = task->size;
    double *x = scratch(n), *work = scratch(n), energy = 0, total = 0;
    project(x, n, 1, work);
    for (size_t t = 0; t < task->rounds; t++) {
        const double *v = input_of(task, t);
        total += x[0];
        for (size_t i = 0; i < n; i++)
            energy += v[i] * v[i];
        const double step = 1 / sqrt(energy);
        for (size_t i = 0; i < n; i++)
            x[i] += step * v[i];
        project(x, n, 1, work);
    }
    return total / (double)task->rounds;
}

double textbook_oxl(const problem *task)
{
    const size_t n = task->size;
    double *x = scratch(n), *score = scratch(n), energy = 0, total = 0;
    x[0] = 1 / (double)n;
    for (size_t t = 0; t < task->rounds; t++) {
        const double *v = input_of(task, t);
        double largest = 0, top = -INFINITY, sum = 0;
        total += x[0];
        for (size_t i = 0; i < n; i++) {
            largest = fabs(v[i]) > largest ? fabs(v[i]) : largest;
            score[i] += v[i];
            top = score[i] > top ? score[i] : top;
        }
        energy += largest * largest;
        const double step = sqrt(log((double)n) / energy);
        for (size_t i = 0; i < n; i++)
            sum += x[i] = exp(step * (score[i] - top));
        for (size_t i = 0; i < n; i++)
            x[i] *= 1 / sum;
    }
    return total / (double)task->rounds;
}

double add_gradient(const problem *task, size_t round, double *score, double *energy)
{
    const size_t row = 2 * task->size;
    const double *v = input_of(task, round);
    double squares = 0, widest = 0;
    for (size_t first = 0; first < task->length; first += row) {
        double sizes = 0;
        for (size_t i = first; i < first + row; i += 2) {
            const double square = v[i] * v[i] + v[i + 1] * v[i + 1];
            squares += square;
            sizes += sqrt(square);
            score[i] += v[i];
            score[i + 1] += v[i + 1];
        }
        widest = sizes > widest ? sizes : widest;
    }
    *energy += fmin(squares, widest * widest);
    return sqrt(log(1 + (double)task->size) / *energy);
}

double lapack_mxl(const problem *task)
{
    const size_t d = task->size, room = 4 * d * d + 140 * d;
    const int n = (int)d;
    double *score = scratch(task->length), *values = scratch(d), *reals = scratch(room);
    double complex *u = (double complex *)scratch(task->length),
                   *x = (double complex *)scratch(task->length);
    double complex *scaled = (double complex *)scratch(task->length),
                   *work = (double complex *)scratch(2 * room);
    int *integers = (int *)scratch(room);
    double energy = 0, total = 0;
    x[0] = 1 / (1 + (double)d);
    for (size_t t = 0; t < task->rounds; t++) {
        total += creal(x[0]);
        const double step = add_gradient(task, t, score, &energy);
        LAPACKE_zheevd_work(LAPACK_COL_MAJOR, 'V', 'U', n, memcpy(u, score, d * d * sizeof *u), n,
                            values, work, (int)room, reals, (int)room, integers, (int)room);
        const double top = fmax(0, values[d - 1]);
        double sum = exp(-step * top);
        for (size_t k = 0; k < d; k++)
            sum += values[k] = exp(step * (values[k] - top));
        for (size_t k = 0; k < d; k++)
            for (size_t i = k * d; i < (k + 1) * d; i++)
                scaled[i] = u[i] * (values[k] > 1e-200 ? values[k] / sum : 0);
        cblas_zgemm(CblasColMajor, CblasNoTrans, CblasConjTrans, n, n, n, &(double complex){1},
                    scaled, n, u, n, &(double complex){0}, x, n);
    }
    return total / (double)task->rounds;
}
