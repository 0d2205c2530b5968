/* A Gaussian belief about the logarithms of sub-bands' gains, as they fade. It infers from its own
 * errors how fast they move, and how noisy its evidence is. */
#ifndef OCO_WIRELESS_GAIN_BELIEF_H
#define OCO_WIRELESS_GAIN_BELIEF_H

#include <ocolearn/algorithm.h>

typedef struct oco_gain_belief {
    size_t bands;
    double *mean, *trend, *covariance;
    double drift, noise; /* the share of the fading's variance that a round renews; of a rate */
    double trust;        /* the weight of a new report of gains */
    double last_error;   /* of a rate */
    double *errors;      /* of each band, in the last few reports, the latest first */
    double *kinship;     /* the correlation of two bands' fading, by their offset */
    double *slope, *pull;
} oco_gain_belief;

oco_status oco_gain_belief_create(oco_gain_belief *belief, oco_setup *setup, double gain);

/* These powers gave this Shannon rate. Rates well under `least` are not told apart. */
void oco_gain_belief_hear_rate(oco_gain_belief *belief, const double *power, double rate,
                               double least);

/* The report is about a round that is `lag` before the next to be played. Returns the variance
 * that it takes each measured logarithm's error to have. */
double oco_gain_belief_hear_gains(oco_gain_belief *belief, const double *gains, double lag);

#endif
