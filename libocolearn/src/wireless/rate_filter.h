#ifndef OCO_WIRELESS_RATE_FILTER_H
#define OCO_WIRELESS_RATE_FILTER_H

#include "core/words.h"

#include <ocolearn/algorithm.h>

extern const oco_algorithm oco_rate_filter;

/* Replaces a new learner's state by what a checkpoint of format 1 holds. Returns whether it fits.
 */
bool oco_rate_filter_read_format_1(void *state, oco_reader *reader);

#endif
