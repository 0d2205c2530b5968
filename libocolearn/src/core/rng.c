#include "core/rng.h"

#include <math.h>

static uint64_t rotate(uint64_t x, int bits)
{
    return (x << bits) | (x >> (64 - bits));
}

static inline uint64_t next(oco_rng *rng)
{
    uint64_t *w = rng->word;
    const uint64_t result = rotate(w[0] + w[3], 23) + w[0];
    const uint64_t carried = w[1] << 17;
    w[2] ^= w[0];
    w[3] ^= w[1];
    w[1] ^= w[2];
    w[0] ^= w[3];
    w[2] ^= carried;
    w[3] = rotate(w[3], 45);
    return result;
}

void oco_rng_seed(oco_rng *rng, uint64_t seed)
{
    for (uint64_t i = 0; i < 4; i++)
        rng->word[i] = oco_split_mix(seed, i);
}

uint64_t oco_rng_bits(oco_rng *rng)
{
    return next(rng);
}

double oco_rng_uniform(oco_rng *rng)
{
    return ((double)(int64_t)(next(rng) >> 12) + 0.5) * 0x1p-52;
}

size_t oco_rng_below(oco_rng *rng, size_t count)
{
    /* The bias is under count / 2^64. */
    return (size_t)(__extension__(unsigned __int128) next(rng) * count >> 64);
}

/* The ziggurat method (Marsaglia and Tsang, 2000): layers of equal area cover the density. */
enum { LAYERS = 256 };
static const double TAIL_START = 3.6541528853610088;
static const double LAYER_AREA = 0.00492867323399;
static double edge[LAYERS + 1];

static double bell(double x)
{
    return exp(-0.5 * x * x);
}

__attribute__((constructor)) static void stack_layers(void)
{
    edge[0] = LAYER_AREA / bell(TAIL_START);
    edge[1] = TAIL_START;
    for (int i = 2; i < LAYERS; i++)
        edge[i] = sqrt(-2 * log(LAYER_AREA / edge[i - 1] + bell(edge[i - 1])));
}

static double normal_tail(oco_rng *rng)
{
    for (;;) {
        const double beyond = -log(oco_rng_uniform(rng)) / TAIL_START;
        if (-2 * log(oco_rng_uniform(rng)) > beyond * beyond)
            return TAIL_START + beyond;
    }
}

/* For a point x of a layer that is not wholly under the density. NaN if it is rejected. */
static double normal_at_edge(oco_rng *rng, size_t layer, double x)
{
    if (layer == 0)
        return copysign(normal_tail(rng), x);
    const double bottom = bell(edge[layer]);
    return bottom + oco_rng_uniform(rng) * (bell(edge[layer + 1]) - bottom) < bell(x) ? x : NAN;
}

static inline __attribute__((always_inline)) double draw_normal(oco_rng *rng)
{
    for (;;) {
        const uint64_t bits = next(rng);
        const size_t layer = bits % LAYERS;
        double x = ((double)(int64_t)(bits >> 11) * 0x1p-52 - 1) * edge[layer];
        if (__builtin_expect(fabs(x) < edge[layer + 1], 1))
            return x;
        x = normal_at_edge(rng, layer, x);
        if (!isnan(x))
            return x;
    }
}

/* A cubed normal, with rejection (Marsaglia and Tsang, 2000). For root > 1/2, the series of the
 * logarithm bounds the chance of rejection by x^4 / (54 d), so the logarithms are seldom needed. */
static inline __attribute__((always_inline)) double draw_gamma(oco_rng *rng, double shape)
{
    const double d = shape - 1.0 / 3;
    const double spread = 1 / sqrt(9 * d);
    for (;;) {
        const double x = draw_normal(rng);
        const double root = 1 + spread * x;
        if (root <= 0)
            continue;
        const double cube = root * root * root;
        const double u = oco_rng_uniform(rng);
        if (__builtin_expect(root > 0.5 && 54 * d * (1 - u) > (x * x) * (x * x), 1))
            return d * cube;
        if (!(log(u) >= x * x / 2 + d * (1 - cube + log(cube)))) /* a NaN ends the loop too */
            return d * cube;
    }
}

double oco_rng_normal(oco_rng *rng)
{
    return draw_normal(rng);
}

double oco_rng_gamma(oco_rng *rng, double shape)
{
    return draw_gamma(rng, shape);
}
