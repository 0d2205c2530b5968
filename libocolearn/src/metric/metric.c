/* The hinge loss of labelled pairs, as the reward of a learner of matrices. */
#include "metric/metric.h"
#include "core/error.h"
#include "core/linear_algebra.h"
#include "core/vector.h"
#include "metric/examples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAIRS = 128 }; /* at a time */

struct oco_metric {
    oco_learner *learner;
    oco_ticket ticket;
    size_t length;
    double rounds, threshold;
    double *x, *gradient, *mapped, *weighted;
    double memory[];
};

static oco_status choose(oco_metric *metric)
{
    return oco_choose_point(metric->learner, metric->x, metric->length * metric->length,
                            &metric->ticket);
}

static oco_status start(oco_metric *metric, const char *spec, double trace, uint64_t seed)
{
    oco_domain *domain;
    OCO_TRY(oco_domain_block_spectrahedron(1, metric->length, trace, OCO_MATRIX_REAL, &domain));
    const oco_status status = oco_learner_new(spec, domain, seed, &metric->learner);
    oco_domain_free(domain);
    OCO_TRY(status);
    if (!(oco_learner_feedback(metric->learner) & OCO_FEEDBACK_GRADIENT))
        return oco_fail(OCO_ERROR_MISMATCH, "a metric's learner must take gradients; '%s' does not",
                        spec);
    return choose(metric);
}

oco_status oco_metric_new(const char *spec, size_t length, double trace, uint64_t seed,
                          oco_metric **out)
{
    OCO_REQUIRE(out);
    OCO_TRY(oco_check_values("length", &(double){(double)length}, 1, 1, OCO_MAX_FEATURES));
    oco_metric *metric = calloc(1, sizeof *metric + 2 * length * (length + PAIRS) * sizeof(double));
    if (!metric)
        return oco_out_of_memory();
    metric->length = length;
    metric->x = metric->memory;
    metric->gradient = metric->x + length * length;
    metric->mapped = metric->gradient + length * length;
    metric->weighted = metric->mapped + PAIRS * length;
    const oco_status status = start(metric, spec, trace, seed);
    if (status == OCO_OK)
        *out = metric;
    else
        oco_metric_free(metric);
    return status;
}

void oco_metric_free(oco_metric *metric)
{
    if (metric)
        oco_learner_free(metric->learner);
    free(metric);
}

/* Adds to the gradient, and returns the slope in mu. */
static double add_pairs(oco_metric *metric, const double *differences, const bool *alike,
                        size_t count, double weight)
{
    const size_t n = metric->length;
    double distances[PAIRS], slope = 0;
    oco_map_examples(metric->x, differences, count, n, metric->mapped, distances);
    if (metric->threshold == 0)
        metric->threshold = fmax(1, oco_vector_sum(distances, count) / (double)count);
    for (size_t i = 0; i < count; i++) {
        const double y = alike[i] ? 1 : -1;
        const double pull = y * (metric->threshold - distances[i]) < 1 ? y * weight : 0;
        oco_vector_affine(metric->weighted + i * n, -pull, differences + i * n, 0, n);
        slope += pull;
    }
    oco_add_column_products(metric->gradient, metric->weighted, differences, count, n);
    return slope;
}

oco_status oco_metric_observe(oco_metric *metric, const double *differences, const bool *alike,
                              size_t count)
{
    OCO_REQUIRE(metric);
    OCO_REQUIRE(alike);
    const size_t n = metric->length;
    OCO_TRY(oco_check_features("differences", differences, count, n));
    oco_vector_fill(metric->gradient, n * n, 0);
    double slope = 0;
    for (size_t first = 0; first < count; first += PAIRS)
        slope += add_pairs(metric, differences + first * n, alike + first,
                           count - first < PAIRS ? count - first : PAIRS, 1 / (double)count);
    /* Each step is a share of mu, whose scale is not known beforehand. */
    metric->threshold = fmax(1, metric->threshold * exp(slope / sqrt(++metric->rounds)));
    OCO_TRY(oco_observe_gradient(metric->learner, metric->ticket, metric->gradient, n * n));
    return choose(metric);
}

const double *oco_metric_now(const oco_metric *metric)
{
    return metric->x;
}

oco_status oco_metric_matrix(const oco_metric *metric, double *matrix)
{
    OCO_REQUIRE(metric);
    return oco_learner_average(metric->learner, matrix, metric->length * metric->length);
}
