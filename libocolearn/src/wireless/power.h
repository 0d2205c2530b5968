#ifndef OCO_WIRELESS_POWER_H
#define OCO_WIRELESS_POWER_H

#include <ocolearn/power.h>

/* Checks the problem and `rounds` rows of gains. */
oco_status oco_power_check(const oco_power_problem *problem, const double *gains, size_t rounds);

double oco_power_rate_unchecked(const double *gains, const double *power, size_t bands);

#endif
