#ifndef OCO_METRIC_METRIC_H
#define OCO_METRIC_METRIC_H

#include <ocolearn/metric.h>

/* The X that the next round plays. */
const double *oco_metric_now(const oco_metric *metric);

#endif
