/* k nearest neighbours, by one matrix product for each tile of queries and examples. */
#include "core/error.h"
#include "core/linear_algebra.h"
#include "core/vector.h"
#include "metric/examples.h"

#include <stdlib.h>

enum { QUERIES = 128, EXAMPLES = 256 }; /* a tile, which stays in the cache */

typedef struct {
    oco_nearest nearest[QUERIES];
    double tile[QUERIES * EXAMPLES];
    double memory[];
} search;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t vote(const oco_nearest *nearest, const size_t *labels)
{
    size_t winner = 0, most = 0;
    for (size_t i = 0; i < nearest->count; i++) {
        size_t votes = 0;
        for (size_t j = i; j < nearest->count; j++)
            votes += labels[nearest->index[j]] == labels[nearest->index[i]];
        winner = votes > most ? labels[nearest->index[i]] : winner;
        most = votes > most ? votes : most;
    }
    return winner;
}

static void find_nearest(search *self, const oco_examples *examples, const double *queries,
                         size_t count)
{
    const size_t length = examples->length;
    const double *norms = self->memory, *mapped = norms + examples->count;
    for (size_t first = 0; first < examples->count; first += EXAMPLES) {
        const size_t width = least(EXAMPLES, examples->count - first);
        oco_row_products(self->tile, queries, count, mapped + first * length, width, length);
        for (size_t q = 0; q < count; q++) {
            double *nearness = self->tile + q * width;
            oco_vector_mix(nearness, -1, nearness, -1, norms + first, width);
            if (oco_nearest_takes(&self->nearest[q], -oco_vector_max(nearness, width)))
                for (size_t i = 0; i < width; i++)
                    oco_nearest_offer(&self->nearest[q], -nearness[i], first + i);
        }
    }
}

oco_status oco_metric_classify(const double *matrix, const oco_examples *examples, size_t k,
                               const double *queries, size_t count, size_t *labels)
{
    OCO_TRY(oco_check_examples(examples));
    OCO_REQUIRE(labels);
    const size_t known = examples->count, length = examples->length;
    OCO_TRY(oco_check_features("queries", queries, count, length));
    OCO_TRY(
        oco_check_values("k", &(double){(double)k}, 1, 1, (double)least(known, OCO_MAX_NEAREST)));
    if (matrix)
        OCO_TRY(oco_check_values("matrix", matrix, length * length, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    search *self = malloc(sizeof *self + known * (length + 1) * sizeof(double));
    if (!self)
        return oco_out_of_memory();
    oco_map_examples(matrix, examples->features, known, length, self->memory + known, self->memory);
    for (size_t first = 0; first < count; first += QUERIES) {
        const size_t batch = least(QUERIES, count - first);
        for (size_t q = 0; q < batch; q++) {
            self->nearest[q].wanted = k;
            self->nearest[q].count = 0;
        }
        find_nearest(self, examples, queries + first * length, batch);
        for (size_t q = 0; q < batch; q++)
            labels[first + q] = vote(&self->nearest[q], examples->labels);
    }
    free(self);
    return OCO_OK;
}
