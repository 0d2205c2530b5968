/* A Gaussian belief about the logarithms of sub-bands' gains, as they fade. It infers from its own
 * errors how fast they move, and how noisy its evidence is. */
#ifndef OCO_WIRELESS_GAIN_BELIEF_H
#define OCO_WIRELESS_GAIN_BELIEF_H

#include "core/clock.h"

/* Everything that adapts does so over about this many reports. */
enum { OCO_GAIN_ADAPTATION_REPORTS = 25 };

typedef struct oco_gain_belief {
    size_t bands;
    double *mean, *covariance;
    double fading;          /* the default round's length, over the coherence time */
    double noise;           /* the variance of the logarithm of a reported rate */
    double csi_weight;      /* the weight of a new report of gains */
    double last_innovation; /* of a rate, in standard deviations */
    double *innovations;    /* of each band, in the last few reports of gains, the latest first */
    oco_clock clock;
    double unfaded_s; /* time that has passed, and that the belief has yet to allow for */

    double *rayleigh;          /* the covariance of two bands' fading, by their offset either way */
    double *slope, *direction; /* of the log rate by each log gain, and of the mean's correction */
} oco_gain_belief;

oco_status oco_gain_belief_create(oco_gain_belief *belief, oco_setup *setup, double gain);

/* Notes the time of this choice. */
void oco_gain_belief_advance(oco_gain_belief *belief, const oco_round *round);

/* These powers gave this Shannon rate. Rates well under `least` are not told apart. */
void oco_gain_belief_hear_rate(oco_gain_belief *belief, const double *power, double rate,
                               double least);

/* The report is about a round that is `lag` before the next to be played. Returns the variance
 * that it takes each measured logarithm's error to have. */
double oco_gain_belief_hear_gains(oco_gain_belief *belief, const double *gains, double lag);

#endif
