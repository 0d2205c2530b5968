/* The names and layouts of the reports that the built-in learners take. A name is any string that
 * a task and an algorithm agree on, so a user can add others. */
#ifndef OCOLEARN_REPORT_H
#define OCOLEARN_REPORT_H

/** One number: 1 for an ACK, 0 for a NACK, or -1 if nothing was heard. For level-filter. */
#define OCO_REPORT_ACK "ack"

/** Two numbers, one for each NOMA user, each as in OCO_REPORT_ACK. For split-filter. */
#define OCO_REPORT_ACK_PAIR "ack-pair"

/** Each sub-band's gain (its SNR at unit power), then the rate in nats. For gain-filter. */
#define OCO_REPORT_GAINS "gains"

/** One number: the rate in nats. For gain-filter, where the gains are not reported. */
#define OCO_REPORT_RATE "rate"

/** Two numbers in [0, 1]: the share of a burst's frames that were acknowledged, then the arm's
 * normalised rate when all of them are. For rate-filter. */
#define OCO_REPORT_BURST "burst"

/** Four numbers in [0, 1]: those of OCO_REPORT_BURST, then 1 / the burst's frames, then the share
 * of its air time that is overhead. For rate-filter:airtime=1. */
#define OCO_REPORT_BURST_AIRTIME "burst-airtime"

#endif
