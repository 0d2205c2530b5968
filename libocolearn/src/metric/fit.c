/* Draws the pairs that matter to nearest neighbours. Pairs drawn at random would mostly be far
 * apart, and teach only what separates the classes' means. */
#include "core/error.h"
#include "core/linear_algebra.h"
#include "core/rng.h"
#include "core/vector.h"
#include "domain/domain.h"
#include "metric/examples.h"
#include "metric/metric.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A round draws a pool. Each of its first ANCHORS gets PARTNERS from its nearest few of each kind.
 */
enum { POOL = 4096, ANCHORS = 32, PARTNERS = 8, PAIRS = 2 * ANCHORS * PARTNERS };
static const double NEAR_ALIKE = 40, NEAR_UNLIKE = 12;
static const double LEAST_ROUNDS = 60, MOST_ROUNDS = 1000;
static const double SCALE = 3; /* a pair's mean distance at the start, in margins */

typedef struct {
    const oco_examples *examples;
    oco_rng rng;
    size_t pool, pairs;
    size_t *order; /* of the examples; the pool comes first */
    bool alike[PAIRS];
    double *rows, *mapped, *norms, *products, *differences;
} pairing;

static void draw_pool(pairing *self)
{
    const size_t n = self->examples->length;
    for (size_t i = 0; i < self->pool; i++) {
        const size_t other = i + oco_rng_below(&self->rng, self->examples->count - i);
        const size_t drawn = self->order[other];
        self->order[other] = self->order[i];
        self->order[i] = drawn;
        memcpy(self->rows + i * n, self->examples->features + drawn * n, n * sizeof(double));
    }
}

static void add_partners(pairing *self, size_t anchor)
{
    const size_t n = self->examples->length, *labels = self->examples->labels;
    oco_nearest near[2];
    near[false].wanted = (size_t)NEAR_UNLIKE;
    near[true].wanted = (size_t)NEAR_ALIKE;
    near[false].count = near[true].count = 0;
    for (size_t i = 0; i < self->pool; i++)
        if (i != anchor)
            oco_nearest_offer(&near[labels[self->order[i]] == labels[self->order[anchor]]],
                              self->products[anchor * self->pool + i] + self->norms[i], i);
    for (size_t k = 0; k < (size_t)2 * PARTNERS; k++) {
        const oco_nearest *kind = &near[k % 2];
        if (kind->count == 0)
            continue;
        const size_t partner = kind->index[oco_rng_below(&self->rng, kind->count)];
        oco_vector_mix(self->differences + self->pairs * n, 1, self->rows + anchor * n, -1,
                       self->rows + partner * n, n);
        self->alike[self->pairs++] = k % 2;
    }
}

static void draw_pairs(pairing *self, const double *matrix)
{
    const size_t n = self->examples->length, anchors = self->pool < ANCHORS ? self->pool : ANCHORS;
    draw_pool(self);
    oco_map_examples(matrix, self->rows, self->pool, n, self->mapped, self->norms);
    oco_row_products(self->products, self->rows, anchors, self->mapped, self->pool, n);
    self->pairs = 0;
    for (size_t anchor = 0; anchor < anchors; anchor++)
        add_partners(self, anchor);
}

static oco_status learn(pairing *self, const char *spec, uint64_t seed, double *matrix)
{
    const size_t n = self->examples->length;
    draw_pairs(self, nullptr);
    const double spread = oco_vector_dot(self->differences, self->differences, self->pairs * n) /
                          (double)(self->pairs * n);
    oco_metric *metric;
    OCO_TRY(oco_metric_new(spec, n, fmin(SCALE / spread, OCO_MAX_SIZE), seed, &metric));
    const size_t rounds =
        (size_t)fmin(fmax((double)self->examples->count / ANCHORS, LEAST_ROUNDS), MOST_ROUNDS);
    oco_status status = OCO_OK;
    for (size_t round = 0; round < rounds && status == OCO_OK; round++) {
        draw_pairs(self, oco_metric_now(metric));
        status = oco_metric_observe(metric, self->differences, self->alike, self->pairs);
    }
    if (status == OCO_OK)
        status = oco_metric_matrix(metric, matrix);
    oco_metric_free(metric);
    return status;
}

static oco_status check_classes(const oco_examples *examples)
{
    for (size_t i = 1; i < examples->count; i++)
        if (examples->labels[i] != examples->labels[0])
            return OCO_OK;
    return oco_fail(OCO_ERROR_ARGUMENT, "the examples have one label; a metric needs two or more");
}

oco_status oco_metric_fit(const char *spec, const oco_examples *examples, uint64_t seed,
                          double *matrix)
{
    OCO_REQUIRE(matrix);
    OCO_TRY(oco_check_examples(examples));
    OCO_TRY(check_classes(examples));
    const size_t n = examples->length, pool = examples->count < POOL ? examples->count : POOL;
    pairing self = {.examples = examples, .pool = pool};
    oco_rng_seed(&self.rng, ~seed);
    self.order = calloc(examples->count, sizeof *self.order);
    self.rows = calloc(pool * (2 * n + 1 + ANCHORS) + PAIRS * n, sizeof *self.rows);
    oco_status status = self.order && self.rows ? OCO_OK : oco_out_of_memory();
    if (status == OCO_OK) {
        self.mapped = self.rows + pool * n;
        self.norms = self.mapped + pool * n;
        self.products = self.norms + pool;
        self.differences = self.products + ANCHORS * pool;
        for (size_t i = 0; i < examples->count; i++)
            self.order[i] = i;
        status = learn(&self, spec, seed, matrix);
    }
    free(self.order);
    free(self.rows);
    return status;
}
