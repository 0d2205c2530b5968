/* Online metric learning: d(p, q) = (p - q)' X (p - q), for a symmetric X >= 0. A pair that is
 * alike (y = 1) or not (y = -1) loses max(0, 1 - y (mu - d)), where mu >= 1 is learned too. */
#ifndef OCOLEARN_METRIC_H
#define OCOLEARN_METRIC_H

#include <ocolearn/learner.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oco_metric oco_metric;

/* The spec names any learner of matrices from gradients, such as mxl or mdml. It keeps
 * tr X <= trace, and starts near trace / length times the identity. */
OCO_API oco_status oco_metric_new(const char *spec, size_t length, double trace, uint64_t seed,
                                  oco_metric **out);
OCO_API void oco_metric_free(oco_metric *metric);

/* One round, on the mean loss of `count` pairs. Each row of `differences` is a pair's p - q. */
OCO_API oco_status oco_metric_observe(oco_metric *metric, const double *differences,
                                      const bool *alike, size_t count);

/* The mean of X over the rounds so far: length by length. */
OCO_API oco_status oco_metric_matrix(const oco_metric *metric, double *matrix);

typedef struct oco_examples {
    const double *features; /* a row of `length` for each; at most 1,024 */
    const size_t *labels;
    size_t count, length;
} oco_examples;

/* Learns X from examples of two or more classes. Each round pairs a few examples with near ones of
 * their own class, and of others. */
OCO_API oco_status oco_metric_fit(const char *spec, const oco_examples *examples, uint64_t seed,
                                  double *matrix);

/* Gives each query the commonest label among its k nearest examples, k at most 256; of labels that
 * tie, the nearest. A NULL matrix is the Euclidean metric. */
OCO_API oco_status oco_metric_classify(const double *matrix, const oco_examples *examples, size_t k,
                                       const double *queries, size_t count, size_t *labels);

#ifdef __cplusplus
}
#endif
#endif
