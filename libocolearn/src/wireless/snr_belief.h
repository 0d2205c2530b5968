/* A belief about one link's SNR, from ACK bits: its mean, how fast it fades, and its value now. It
 * is a hidden Markov model, whose cells are SNRs relative to what a block needs. */
#ifndef OCO_WIRELESS_SNR_BELIEF_H
#define OCO_WIRELESS_SNR_BELIEF_H

#include <ocolearn/algorithm.h>

enum { OCO_SNR_CELLS = 32 };

/* Of several links, each on its own. */
typedef struct oco_snr_belief {
    size_t links;
    double *maps;   /* by link, pace, mean and cell */
    double *now;    /* by link and cell */
    double *fading; /* by mean and cell: Rayleigh's law */
} oco_snr_belief;

oco_status oco_snr_belief_create(oco_snr_belief *belief, oco_setup *setup, size_t links);
void oco_snr_belief_derive(oco_snr_belief *belief);

double oco_snr_of_cell(size_t cell);

/* The chance that a block decodes, by its SINR over what it needs. */
double oco_snr_decodes(double margin);

/* `success` is a block's chance in each cell. */
double oco_snr_belief_chance(const oco_snr_belief *belief, size_t link, const double *success);

/* Takes in an ACK (1), a NACK (0) or nothing (negative), and lets a round pass. */
void oco_snr_belief_hear(oco_snr_belief *belief, size_t link, const double *success, double ack);

#endif
