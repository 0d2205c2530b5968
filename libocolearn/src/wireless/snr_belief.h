/* A belief about one link's SNR, from ACK bits: its mean, its Doppler class, and its value now. It
 * is a hidden Markov model, whose cells are SNRs relative to what a block needs. */
#ifndef OCO_WIRELESS_SNR_BELIEF_H
#define OCO_WIRELESS_SNR_BELIEF_H

#include "core/clock.h"

enum { OCO_SNR_CELLS = 32, OCO_SNR_DOPPLERS = 3 };

/* Of several links, each on its own. */
typedef struct oco_snr_belief {
    size_t links;
    double *maps;     /* by link, Doppler class, mean and cell */
    double *now;      /* by link and cell */
    double *rayleigh; /* by mean and cell: the distribution of a faded SNR */
    oco_clock clock;

    /* By Doppler class, the chances within `elapsed_s` of a new SNR, and of a step each way. */
    double elapsed_s, redraw[OCO_SNR_DOPPLERS], step[OCO_SNR_DOPPLERS];
} oco_snr_belief;

oco_status oco_snr_belief_create(oco_snr_belief *belief, oco_setup *setup, size_t links);
void oco_snr_belief_derive(oco_snr_belief *belief);

double oco_snr_of_cell(size_t cell);

/* The chance that a block decodes, by its SINR over what it needs. */
double oco_snr_decodes(double margin);

/* `success` is a block's chance in each cell. */
double oco_snr_belief_chance(const oco_snr_belief *belief, size_t link, const double *success);

/* Lets every link fade until the time of this choice. */
void oco_snr_belief_advance(oco_snr_belief *belief, const oco_round *round);

/* Takes in an ACK (1), a NACK (0) or nothing (negative). */
void oco_snr_belief_hear(oco_snr_belief *belief, size_t link, const double *success, double ack);

#endif
