#include "bandit/track_belief.h"
#include "core/clock.h"
#include "core/vector.h"

#include <stdlib.h>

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

enum { STILL, SLOW, MEDIUM, FAST, FASTEST, SPEEDS };
static const double SPEED[SPEEDS] = {2, 20, 80, 200, 400}; /* in arms a second */

/* The centre's mean speed in each direction. One that skips moves two arms along its row at once,
 * as it does on a channel that is sampled now and then. The last two motions need rows. */
static const struct {
    unsigned char left, right, up, down;
    bool skips;
} MOTIONS[] = {
    {.left = STILL},
    {.left = SLOW, .right = SLOW, .up = SLOW, .down = SLOW},
    {.left = FAST, .right = FAST, .up = MEDIUM, .down = MEDIUM},
    {.left = SLOW},
    {.right = SLOW},
    {.left = MEDIUM},
    {.right = MEDIUM},
    {.left = FASTEST},
    {.right = FASTEST},
    {.left = FAST, .skips = true},
    {.right = FAST, .skips = true},
    {.up = MEDIUM},
    {.down = MEDIUM},
};
enum { ALL_MOTIONS = sizeof MOTIONS / sizeof MOTIONS[0] };

/* The mean time between jumps of the patch, and also between changes of its motion. */
static const double CHANGE_TIME_S = 0.06;
static const double RESIZING = 0.1; /* the share of jumps after which the width is drawn anew */
/* The chance of a NACK inside the patch, and of an ACK outside it, from a side lobe or HARQ. */
static const double FEEDBACK_ERROR = 0.07;

static double *open_of(const oco_belief *belief, size_t stride)
{
    return belief->open + 2 * (stride - 1) * belief->arms;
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
    OCO_TRY(oco_setup_scratch(setup, 4 * belief->arms, &belief->open));
    for (size_t stride = 1; stride <= 2; stride++)
        for (size_t arm = 0; arm < belief->arms; arm++) {
            double *open = open_of(belief, stride) + arm;
            open[0] = arm % belief->columns + stride < belief->columns;
            open[belief->arms] = arm % belief->columns >= stride;
        }
    OCO_TRY(oco_setup_scratch(setup, WIDTHS * belief->arms, &belief->sums));
    return oco_setup_scratch(setup, 2 * (belief->arms + REACH), &belief->work);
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
void oco_belief_weigh(oco_belief *belief, size_t arm, double acks, double nacks)
{
    const long columns = (long)belief->columns, row = (long)arm / columns,
               column = (long)arm % columns;
    const double hit = 1 - FEEDBACK_ERROR, stray = FEEDBACK_ERROR;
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
                    power(ack / stray, acks) * power((1 - ack) / (1 - stray), nacks);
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

/* out = x, after hops along rows. `open` is 0 where there is no place to the right, and open + n
 * where there is none to the left; what would leave stays. */
OCO_VECTORISED static void hop(double *restrict out, const double *restrict x,
                               const double *restrict open, size_t n, size_t stride, double left,
                               double right)
{
    const double *next = x + stride, *last = x - stride;
    for (size_t i = 0; i < n; i++)
        out[i] = x[i] - open[i] * (right * x[i] - left * next[i]) +
                 open[n + i] * (right * last[i] - left * x[i]);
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

/* Turns a speed along an axis into the chance of a hop. There is at most one hop at a time, so
 * over long intervals the faster motions saturate. */
static double hop_time(size_t one_way, size_t other_way, double elapsed_s)
{
    return elapsed_s / fmax(1, (SPEED[one_way] + SPEED[other_way]) * elapsed_s);
}

void oco_belief_advance(oco_belief *belief, double elapsed_s, const double *location_prior)
{
    const size_t n = belief->arms;
    const double motions = (double)belief->motions;
    const double scale = 1 / oco_vector_sum(belief->sums, WIDTHS * n);
    const double change = oco_chance_within(elapsed_s, CHANGE_TIME_S);
    double *gained = belief->work, *hopped = gained + n;
    double along_s[ALL_MOTIONS], across_s[ALL_MOTIONS];
    for (size_t kind = 0; kind < belief->motions; kind++) {
        along_s[kind] = hop_time(MOTIONS[kind].left, MOTIONS[kind].right,
                                 MOTIONS[kind].skips ? elapsed_s / 2 : elapsed_s);
        across_s[kind] = hop_time(MOTIONS[kind].up, MOTIONS[kind].down, elapsed_s);
    }
    for (size_t width = 0; width < WIDTHS; width++) {
        double *sum = belief->sums + width * n;
        const double share = (1 - RESIZING) * scale * oco_vector_sum(sum, n) + RESIZING / WIDTHS;
        oco_vector_mix(gained, scale * (1 - change) * change / motions, sum,
                       change * share / motions, location_prior, n);
        oco_vector_fill(sum, n, 0);
        for (size_t kind = 0; kind < belief->motions; kind++) {
            auto const motion = MOTIONS[kind];
            const size_t stride = motion.skips ? 2 : 1;
            double *map = map_of(belief, width, kind);
            hop(hopped, map, open_of(belief, stride), n, stride, SPEED[motion.left] * along_s[kind],
                SPEED[motion.right] * along_s[kind]);
            settle(map, sum, hopped, gained, n, belief->columns,
                   scale * (1 - change) * (1 - change), SPEED[motion.up] * across_s[kind],
                   SPEED[motion.down] * across_s[kind]);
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
