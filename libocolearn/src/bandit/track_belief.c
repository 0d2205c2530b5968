#include "bandit/track_belief.h"
#include "core/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTHS = 3, REACH = 6, MAX_ARMS = 1 << 16 };
/* Room around the maps, so that a hop is one aligned loop with no edges. */
static const size_t MARGIN = 8;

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

static size_t stride_of(size_t axis)
{
    return axis == HOP ? 1 : 2;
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
    OCO_TRY(oco_setup_state(setup, "belief", cells + 2 * MARGIN, &belief->maps));
    belief->maps += MARGIN;
    oco_vector_fill(belief->maps, cells, 1 / (double)cells);
    belief->hit = 0.96;
    belief->stray = 0.1;
    OCO_TRY(oco_setup_keep(setup, "hit", &belief->hit));
    OCO_TRY(oco_setup_keep(setup, "stray", &belief->stray));
    OCO_TRY(oco_setup_scratch(setup, 2 * belief->arms * ROW, &belief->open));
    for (size_t axis = 0; axis < ROW; axis++)
        for (size_t arm = 0; arm < belief->arms; arm++) {
            double *open = belief->open + 2 * axis * belief->arms + arm;
            open[0] = arm % belief->columns + stride_of(axis) < belief->columns;
            open[belief->arms] = arm % belief->columns >= stride_of(axis);
        }
    OCO_TRY(oco_setup_scratch(setup, WIDTHS * belief->arms, &belief->sums));
    return oco_setup_scratch(setup, 4 * belief->arms + 2 * MARGIN, &belief->work);
}

static double *map_of(const oco_belief *belief, size_t width, size_t kind)
{
    return belief->maps + (width * belief->motions + kind) * belief->arms;
}

void oco_belief_derive(oco_belief *belief)
{
    const size_t n = belief->arms;
    oco_vector_fill(belief->sums, WIDTHS * n, 0);
    for (size_t width = 0; width < WIDTHS; width++) {
        double *sum = belief->sums + width * n;
        for (size_t kind = 0; kind < belief->motions; kind++)
            oco_vector_mix(sum, 1, sum, 1, map_of(belief, width, kind), n);
    }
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
        multiply(belief->sums + width * belief->arms + top * columns, factor, count);
    }
}

/* out = x, after hops along rows to the next and the last place, `stride` apart. `open` is 0 where
 * there is no next place, and open + n where there is no last one; what would leave stays. */
OCO_VECTORISED static void hop(double *restrict out, const double *restrict x,
                               const double *restrict open, size_t n, size_t stride, double back,
                               double forth)
{
    const double *next = x + stride, *last = x - stride;
    for (size_t i = 0; i < n; i++)
        out[i] = x[i] - open[i] * (forth * x[i] - back * next[i]) +
                 open[n + i] * (forth * last[i] - back * x[i]);
}

/* Returns the map after its moves along rows, in one of the two in `spare`. */
static const double *move_in_rows(const oco_belief *belief, const double *map, size_t kind,
                                  double rounds, double *spare)
{
    const size_t n = belief->arms;
    for (size_t axis = 0; axis < ROW; axis++) {
        const double *chance = MOTIONS[kind][axis];
        if (axis == LEAP && chance[0] + chance[1] == 0)
            break;
        hop(spare, map, belief->open + 2 * axis * n, n, stride_of(axis), rounds * chance[0],
            rounds * chance[1]);
        map = spare;
        spare += n + MARGIN;
    }
    return map;
}

/* One pass: map = kept (x, after hops between rows) + gained, which is also added to `sum`. */
OCO_VECTORISED static void settle(double *restrict map, double *restrict sum,
                                  const double *restrict x, const double *restrict gained, size_t n,
                                  size_t columns, double kept, double back, double forth)
{
    const double down = kept * back, up = kept * forth;
    if (n == columns) {
        for (size_t i = 0; i < n; i++)
            sum[i] += map[i] = kept * x[i] + gained[i];
        return;
    }
    for (size_t i = 0; i < columns; i++)
        sum[i] += map[i] = (kept - up) * x[i] + down * x[i + columns] + gained[i];
    for (size_t i = columns; i < n - columns; i++)
        sum[i] += map[i] =
            (kept - up - down) * x[i] + down * x[i + columns] + up * x[i - columns] + gained[i];
    for (size_t i = n - columns; i < n; i++)
        sum[i] += map[i] = (kept - down) * x[i] + up * x[i - columns] + gained[i];
}

void oco_belief_advance(oco_belief *belief, double rounds, const double *landing)
{
    const size_t n = belief->arms;
    const double scale = 1 / oco_vector_sum(belief->sums, WIDTHS * n);
    const double motions = (double)belief->motions;
    double *all = belief->work, *gained = all + n, *spare = gained + n;
    oco_vector_mix(all, 1, belief->sums, 1, belief->sums + n, n);
    oco_vector_mix(all, 1, all, 1, belief->sums + 2 * n, n);

    const double kept = scale * (1 - rounds * (JUMP + TURN + RESIZE));
    for (size_t width = 0; width < WIDTHS; width++) {
        double *sum = belief->sums + width * n;
        const double share = scale * oco_vector_sum(sum, n);
        oco_vector_mix(gained, rounds * TURN * scale / motions, sum,
                       rounds * RESIZE * scale / motions / WIDTHS, all, n);
        oco_vector_mix(gained, 1, gained, rounds * JUMP * share / motions, landing, n);
        oco_vector_fill(sum, n, 0);
        for (size_t kind = 0; kind < belief->motions; kind++) {
            double *map = map_of(belief, width, kind);
            const double *chance = MOTIONS[kind][ROW];
            settle(map, sum, move_in_rows(belief, map, kind, rounds, spare), gained, n,
                   belief->columns, kept, rounds * chance[0], rounds * chance[1]);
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
    const double total = oco_vector_sum(belief->sums, WIDTHS * n);
    double *by_row = belief->work, *padded = by_row + n;
    oco_vector_fill(chance, n, 0);
    oco_vector_fill(padded, columns + (size_t)2 * REACH, 0);
    for (size_t width = 0; width < WIDTHS; width++) {
        for (size_t start = 0; start < n; start += columns) {
            memcpy(padded + REACH, belief->sums + width * n + start, columns * sizeof *padded);
            spread_row(by_row + start, padded, PROFILE[width], columns);
        }
        spread(chance, by_row, width, belief->rows, columns);
    }
    oco_vector_affine(chance, 1 / total, chance, 0, n);
}
