/* Options that mean the same to every algorithm that lists them. */
#ifndef OCO_CORE_OPTIONS_H
#define OCO_CORE_OPTIONS_H

#include <ocolearn/algorithm.h>

extern const oco_option oco_option_discount, oco_option_step, oco_option_horizon,
    oco_option_lipschitz, oco_option_share;

/* The options that the library adds to an algorithm's own. */
extern const oco_option oco_option_pending, oco_option_low, oco_option_high;

#endif
