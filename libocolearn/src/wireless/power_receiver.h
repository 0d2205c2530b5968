#ifndef OCO_WIRELESS_POWER_RECEIVER_H
#define OCO_WIRELESS_POWER_RECEIVER_H

#include "wireless/power.h"

/* The optimum for Shannon's rate, or the best powers that a short search finds for a problem with a
 * rate of its own. It checks nothing. */
void oco_best_response(const oco_power_problem *problem, const double *gains, double *power);

#endif
