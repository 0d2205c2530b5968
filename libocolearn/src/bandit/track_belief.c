#include "bandit/track_belief.h"
#include "core/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTHS = 3, REACH = 6, MAX_ARMS = 1 << 16 };

/* How surely an arm is in the patch, by its distance from the centre along one axis. Each is flat
 * on top and soft at its edge; the slight dome keeps the learner near the middle. */
static const double PROFILE[WIDTHS][REACH] = {
    {1, 0.5, 0.03},
    {1, 0.98, 0.5, 0.04},
    {1, 0.995, 0.98, 0.9, 0.5, 0.08},
};
static const long PROFILE_LENGTH[WIDTHS] = {3, 4, 6};

/* The centre hops one arm along its row, leaps two, or hops to the next row. */
enum { HOP, LEAP, ROW, AXES };

/* The chances of each, in a round, back and forth. The last two motions need rows. */
static const double MOTIONS[][AXES][2] = {
    {{1e-4, 1e-4}, {0}, {1e-4, 1e-4}},          {{0.002, 0.002}, {0}, {1e-3, 1e-3}},
    {{0.02, 0.02}, {0}, {0.01, 0.01}},          {{0.003, 1e-4}, {0}, {3e-4, 3e-4}},
    {{1e-4, 0.003}, {0}, {3e-4, 3e-4}},         {{0.013, 5e-4}, {0}, {1e-3, 1e-3}},
    {{5e-4, 0.013}, {0}, {1e-3, 1e-3}},         {{0.04, 0.001}, {0}, {0.003, 0.003}},
    {{0.001, 0.04}, {0}, {0.003, 0.003}},       {{0.006, 0.002}, {0.015, 0}, {1e-3, 1e-3}},
    {{0.002, 0.006}, {0, 0.015}, {1e-3, 1e-3}}, {{1e-3, 1e-3}, {0}, {0.012, 5e-4}},
    {{1e-3, 1e-3}, {0}, {5e-4, 0.012}},
};
enum { ALL_MOTIONS = sizeof MOTIONS / sizeof MOTIONS[0] };

/* No ACK or NACK is taken as certain: side lobes and retransmissions earn ACKs outside the patch.
 */
static const double LEAST_MISS = 0.004, LEAST_STRAY = 0.045, STRAY_WEIGHT = 0.3, MOST_NOISE = 0.3;
/* The chances, in a round, of a jump, of another motion, and of another width. */
static const double JUMP = 0.002, TURN = 0.002, RESIZE = 0.0002;

static size_t stride_of(const oco_belief *belief, size_t axis)
{
    return axis == HOP ? 1 : axis == LEAP ? 2 : belief->columns;
}

oco_status oco_belief_create(oco_belief *belief, oco_setup *setup)
{
    const oco_domain *domain = oco_setup_domain(setup);
    const size_t columns = oco_domain_columns(domain);
    belief->arms = oco_domain_length(domain);
    if (belief->arms > MAX_ARMS)
        return oco_fail(OCO_ERROR_MISMATCH, "track: there are %zu arms; the most is %d",
                        belief->arms, MAX_ARMS);
    belief->columns = columns > 1 ? columns : belief->arms; /* one column is as good as one row */
    belief->rows = belief->arms / belief->columns;
    belief->motions = belief->rows > 1 ? ALL_MOTIONS : ALL_MOTIONS - 2;
    const size_t cells = WIDTHS * belief->motions * belief->arms;
    OCO_TRY(oco_setup_state(setup, "belief", cells, &belief->maps));
    oco_vector_fill(belief->maps, cells, 1 / (double)cells);
    belief->hit = 0.96;
    belief->stray = 0.1;
    OCO_TRY(oco_setup_keep(setup, "hit", &belief->hit));
    OCO_TRY(oco_setup_keep(setup, "stray", &belief->stray));
    OCO_TRY(oco_setup_scratch(setup, AXES * belief->arms, &belief->open));
    for (size_t axis = 0; axis < AXES; axis++)
        for (size_t arm = 0; arm < belief->arms; arm++)
            belief->open[axis * belief->arms + arm] =
                axis == ROW || arm % belief->columns + stride_of(belief, axis) < belief->columns;
    return oco_setup_scratch(setup, (WIDTHS + 3) * belief->arms + (size_t)2 * REACH, &belief->work);
}

static double *map_of(const oco_belief *belief, size_t width, size_t kind)
{
    return belief->maps + (width * belief->motions + kind) * belief->arms;
}

static double profile(size_t width, long offset)
{
    return PROFILE[width][labs(offset)];
}

static double power(double base, double times)
{
    return times == 0 ? 1 : times == 1 ? base : pow(base, times);
}

OCO_VECTORISED static void multiply(double *restrict x, const double *restrict factor, size_t n)
{
    for (size_t i = 0; i < n; i++)
        x[i] *= factor[i];
}

/* Relative to a far arm's likelihood, so only the rows near the arm change. */
void oco_belief_weigh(oco_belief *belief, size_t arm, double wins, double losses)
{
    const long columns = (long)belief->columns, row = (long)arm / columns,
               column = (long)arm % columns;
    const double hit = 1 - fmin(MOST_NOISE, LEAST_MISS + 1 - belief->hit);
    const double stray = fmin(MOST_NOISE, LEAST_STRAY + STRAY_WEIGHT * belief->stray);
    for (size_t width = 0; width < WIDTHS; width++) {
        const long reach = PROFILE_LENGTH[width] - 1;
        const long top = row > reach ? row - reach : 0,
                   bottom = row + reach < (long)belief->rows ? row + reach : (long)belief->rows - 1;
        const size_t count = (size_t)((bottom - top + 1) * columns);
        double *factor = belief->work, by_distance[REACH][REACH];
        for (long i = 0; i <= reach; i++)
            for (long j = 0; j <= i && (j == 0 || belief->rows > 1); j++) {
                const double ack = stray + (hit - stray) * profile(width, i) * profile(width, j);
                by_distance[i][j] = by_distance[j][i] =
                    power(ack / stray, wins) * power((1 - ack) / (1 - stray), losses);
            }
        oco_vector_fill(factor, count, 1);
        for (long r = top; r <= bottom; r++)
            for (long c = column > reach ? column - reach : 0; c <= column + reach && c < columns;
                 c++)
                factor[(r - top) * columns + c] = by_distance[labs(r - row)][labs(c - column)];
        for (size_t kind = 0; kind < belief->motions; kind++)
            multiply(map_of(belief, width, kind) + top * columns, factor, count);
    }
}

/* out = x, after hops to the next and the last place, `stride` apart. `open` is 0 where there is no
 * next place; what would leave stays. */
OCO_VECTORISED static void hop(double *restrict out, const double *restrict x,
                               const double *restrict open, size_t n, size_t stride, double back,
                               double forth)
{
    for (size_t i = 0; i < stride; i++)
        out[i] = x[i] - open[i] * (forth * x[i] - back * x[i + stride]);
    for (size_t i = stride; i < n - stride; i++)
        out[i] = x[i] - open[i] * (forth * x[i] - back * x[i + stride]) +
                 open[i - stride] * (forth * x[i - stride] - back * x[i]);
    for (size_t i = n - stride; i < n; i++)
        out[i] = x[i] + open[i - stride] * (forth * x[i - stride] - back * x[i]);
}

/* Leaves each width's map, summed over motions, at the start of the work space. */
static double sum_motions(oco_belief *belief)
{
    const size_t n = belief->arms;
    for (size_t width = 0; width < WIDTHS; width++) {
        double *sum = memcpy(belief->work + width * n, map_of(belief, width, 0), n * sizeof *sum);
        for (size_t kind = 1; kind < belief->motions; kind++)
            oco_vector_mix(sum, 1, sum, 1, map_of(belief, width, kind), n);
    }
    return oco_vector_sum(belief->work, WIDTHS * n);
}

/* Returns the moved map: itself, or one of the two in `spare`. */
static const double *move(const oco_belief *belief, const double *map, size_t kind, double rounds,
                          double *spare)
{
    const size_t n = belief->arms;
    for (size_t axis = 0; axis < AXES; axis++) {
        const double *chance = MOTIONS[kind][axis];
        const size_t stride = stride_of(belief, axis);
        if (chance[0] + chance[1] == 0 || 2 * stride > n)
            continue;
        double *out = map == spare ? spare + n : spare;
        hop(out, map, belief->open + axis * n, n, stride, rounds * chance[0], rounds * chance[1]);
        map = out;
    }
    return map;
}

void oco_belief_advance(oco_belief *belief, double rounds, const double *landing)
{
    const size_t n = belief->arms;
    const double scale = 1 / sum_motions(belief), motions = (double)belief->motions;
    double *all = belief->work + WIDTHS * n;
    oco_vector_mix(all, 1, belief->work, 1, belief->work + n, n);
    oco_vector_mix(all, 1, all, 1, belief->work + 2 * n, n);

    const double kept = 1 - rounds * (JUMP + TURN + RESIZE);
    for (size_t width = 0; width < WIDTHS; width++) {
        double *gained = belief->work + width * n;
        const double share = scale * oco_vector_sum(gained, n);
        oco_vector_mix(gained, rounds * TURN * scale / motions, gained,
                       rounds * RESIZE * scale / motions / WIDTHS, all, n);
        oco_vector_mix(gained, 1, gained, rounds * JUMP * share / motions, landing, n);
        for (size_t kind = 0; kind < belief->motions; kind++) {
            double *map = map_of(belief, width, kind);
            oco_vector_mix(map, kept * scale, move(belief, map, kind, rounds, all + n), 1, gained,
                           n);
        }
    }
}

/* out += x, spread along one axis of `count` lines that are `stride` apart. */
static void spread(double *out, const double *x, size_t width, size_t count, size_t stride)
{
    oco_vector_mix(out, 1, out, 1, x, count * stride);
    for (size_t d = 1; d < (size_t)PROFILE_LENGTH[width] && d < count; d++) {
        const size_t shift = d * stride, n = count * stride - shift;
        oco_vector_mix(out, 1, out, PROFILE[width][d], x + shift, n);
        oco_vector_mix(out + shift, 1, out + shift, PROFILE[width][d], x, n);
    }
}

OCO_VECTORISED static void spread_row(double *restrict out, const double *restrict padded,
                                      const double *weight, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        double sum = padded[i + REACH];
#pragma GCC unroll 8
        for (size_t d = 1; d < REACH; d++)
            sum += weight[d] * (padded[i + REACH - d] + padded[i + REACH + d]);
        out[i] = sum;
    }
}

void oco_belief_predict(oco_belief *belief, double *chance)
{
    const size_t n = belief->arms, columns = belief->columns;
    const double total = sum_motions(belief);
    double *by_row = belief->work + WIDTHS * n, *padded = by_row + n;
    oco_vector_fill(chance, n, 0);
    oco_vector_fill(padded, columns + (size_t)2 * REACH, 0);
    for (size_t width = 0; width < WIDTHS; width++) {
        for (size_t start = 0; start < n; start += columns) {
            memcpy(padded + REACH, belief->work + width * n + start, columns * sizeof *padded);
            spread_row(by_row + start, padded, PROFILE[width], columns);
        }
        spread(chance, by_row, width, belief->rows, columns);
    }
    oco_vector_affine(chance, 1 / total, chance, 0, n);
}
