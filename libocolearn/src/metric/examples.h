/* What fitting and classifying share: ranking examples by their distance from a query. */
#ifndef OCO_METRIC_EXAMPLES_H
#define OCO_METRIC_EXAMPLES_H

#include <ocolearn/metric.h>

enum { OCO_MAX_FEATURES = 1024, OCO_MAX_NEAREST = 256 };

oco_status oco_check_features(const char *name, const double *rows, size_t count, size_t length);
oco_status oco_check_examples(const oco_examples *examples);

/* Gives each row p as -2 X p, and as p' X p. Then q . mapped + norm is the distance from q, less a
 * term that is the same for every row. */
void oco_map_examples(const double *matrix, const double *rows, size_t count, size_t length,
                      double *mapped, double *norms);

/* The least `wanted` of the distances offered, in rising order. */
typedef struct oco_nearest {
    size_t wanted, count;
    double distance[OCO_MAX_NEAREST];
    size_t index[OCO_MAX_NEAREST];
} oco_nearest;

static inline bool oco_nearest_takes(const oco_nearest *nearest, double distance)
{
    return nearest->count < nearest->wanted || distance < nearest->distance[nearest->count - 1];
}

static inline void oco_nearest_offer(oco_nearest *nearest, double distance, size_t index)
{
    if (!oco_nearest_takes(nearest, distance))
        return;
    nearest->count += nearest->count < nearest->wanted;
    size_t place = nearest->count - 1;
    for (; place > 0 && nearest->distance[place - 1] > distance; place--) {
        nearest->distance[place] = nearest->distance[place - 1];
        nearest->index[place] = nearest->index[place - 1];
    }
    nearest->distance[place] = distance;
    nearest->index[place] = index;
}

#endif
