#ifndef OCO_WIRELESS_POWER_H
#define OCO_WIRELESS_POWER_H

#include <ocolearn/power.h>

/* Checks the problem and `rounds` rows of gains. */
oco_status oco_power_check(const oco_power_problem *problem, const double *gains, size_t rounds);

/* The rest check nothing. */

double oco_shannon_rate(const double *gains, const double *power, size_t bands);

/* The problem's own rate, and its reward. */
double oco_rate_of(const oco_power_problem *problem, const double *gains, const double *power);
double oco_reward_of(const oco_power_problem *problem, const double *power, double rate);

/* The rate's share of Shannon's. */
double oco_efficiency_of(const oco_power_problem *problem, const double *gains, const double *power,
                         double rate);

/* Water-filling of `total`. */
void oco_pour(const double *gains, size_t bands, double total, double *power);

/* The optimum as if the rate were Shannon's. Returns its water level before the budget's limit:
 * the power that one more nat would cost. */
double oco_shannon_optimum(const oco_power_problem *problem, const double *gains, double *power);

/* The problem in which Shannon's rate stands for one that is `efficiency` times it. */
oco_power_problem oco_as_shannon(const oco_power_problem *problem, double efficiency);

#endif
