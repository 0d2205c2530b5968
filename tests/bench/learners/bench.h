/* Times a round through the public API beside its baseline, and prints a line of JSON for each. */
#ifndef BENCH_H
#define BENCH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One size of one problem, and its inputs. Both sides meet the same. */
typedef struct {
    const char *spec;
    size_t size, length, rounds;
    double discount, share;
    const double *inputs; /* `input_rows` rows of `length`, used in turn */
    size_t input_rows;
    size_t nodes;
    const size_t *from, *to; /* of a graph whose edges are in order, from node 0 to the last */
} problem;

/* Plays all the rounds, and returns something that depends on them all. */
typedef double contender(const problem *task);

contender textbook_ucb, textbook_klucb, textbook_thompson, textbook_exp3, textbook_tsallis;
contender textbook_ogd, textbook_oxl, textbook_project, textbook_water_fill;
contender lapack_mxl, eigen_mxl, lapack_scrible, lapack_exp2, lapack_lints;

static inline const double *input_of(const problem *task, size_t round)
{
    return task->inputs + (round & (task->input_rows - 1)) * task->length;
}

/* xorshift64*, so that no baseline pays for a slow generator. */
static inline double quick_uniform(uint64_t *state)
{
    *state ^= *state >> 12;
    *state ^= *state << 25;
    *state ^= *state >> 27;
    return ((double)(int64_t)(*state * 0x2545f4914f6cdd1dU >> 11) + 0.5) / 9007199254740992.0;
}

double quick_normal(uint64_t *state);

/* Adds a round's Hermitian gradient to the score, and returns mxl's step. */
double add_gradient(const problem *task, size_t round, double *score, double *energy);

/* Zeros, which last until the contender returns. */
double *scratch(size_t count);

#ifdef __cplusplus
}
#endif
#endif
