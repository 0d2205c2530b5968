/* Power control over parallel sub-bands. gains[s] is the SINR that unit power gives on band s,
 * so Shannon's rate is R = sum ln(1 + gains[s] power[s]), in nats. */
#ifndef OCOLEARN_POWER_H
#define OCOLEARN_POWER_H

#include <ocolearn/status.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* reward = -(sum power + penalty * max(0, min_rate - R)), on power >= 0, sum power <= budget. */
typedef struct oco_power_problem {
    size_t bands;
    double budget;
    double min_rate;
    double penalty;
    /* A real receiver's rate, or NULL for Shannon's. With one, slopes are Shannon's, scaled to
     * its rate, and optima come from a short search, so they are close but not exact. */
    double (*rate)(const void *receiver, const double *gains, const double *power);
    const void *receiver;
} oco_power_problem;

OCO_API oco_status oco_power_rate(const oco_power_problem *problem, const double *gains,
                                  const double *power, double *rate);

/* Takes the rate, not the gains, since one reported rate is all that some devices learn. */
OCO_API oco_status oco_power_reward(const oco_power_problem *problem, const double *power,
                                    double rate, double *reward);

OCO_API oco_status oco_power_gradient(const oco_power_problem *problem, const double *gains,
                                      const double *power, double *gradient);

/* The powers of greatest rate that sum to `total`; all zero if no band has gain. */
OCO_API oco_status oco_water_fill(const double *gains, size_t bands, double total, double *power);

/* The powers of greatest reward: water-filling up to the minimum rate, the budget, or the level
 * at which the penalty is cheaper, whichever comes first. */
OCO_API oco_status oco_power_optimum(const oco_power_problem *problem, const double *gains,
                                     double *power);

/* The one allocation of greatest mean reward over `rounds` rows of gains, to within 1e-5 of the
 * budget: the comparator of static regret. At most 1,024 bands. Allocates. */
OCO_API oco_status oco_power_best_fixed(const oco_power_problem *problem, const double *gains,
                                        size_t rounds, double *power);

/* Senders that share the bands, and interfere. A band's gain is the mean SINR of its resource
 * blocks. Each count is at most 4,096. */
typedef struct oco_power_network {
    size_t senders;
    size_t receivers;
    size_t width;                      /* resource blocks in each band */
    const oco_power_problem *problems; /* for each sender, all with the same bands */
    const size_t *receiver_of;         /* for each sender */
    /* What unit power on a band gives, with no other sender: [receiver][sender][band][block]. */
    const double *snr;
} oco_power_network;

/* Raises the sum of the senders' rewards from `power`, a row for each, by a local search. It never
 * lowers that sum, but need not find the greatest. Its work is bounded: in a large network it
 * refines only some senders, from after `first`, so call it again with another. Allocates. */
OCO_API oco_status oco_power_joint(const oco_power_network *network, size_t first, double *power);

#ifdef __cplusplus
}
#endif
#endif
