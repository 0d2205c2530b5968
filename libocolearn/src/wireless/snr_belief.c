#include "wireless/snr_belief.h"
#include "core/vector.h"

#include <math.h>

enum { CELLS = OCO_SNR_CELLS, MEANS = 7, PACES = 3, MAPS = MEANS * PACES };

/* Cells and means are evenly spaced in dB over the SINR that a layer needs. */
static const double FIRST_CELL_DB = -6, CELL_DB = 1, FIRST_MEAN_DB = -2, MEAN_DB = 5;
/* The chances, in a round, that the SNR is drawn anew, and that it moves a cell each way. */
static const double REDRAW[PACES] = {0.0001, 0.025, 0.5}, WANDER[PACES] = {0.002, 0.15, 0.2};
static const double CHANGE = 0.0001;   /* the chance, in a round, of another mean and pace */
static const double SOFTNESS = 0.1;    /* of the decoder's threshold, in ln SINR */
static const double SURPRISE = 0.0015; /* the chance of a bit that no SNR explains */

static double from_db(double db)
{
    return pow(10, db / 10);
}

double oco_snr_of_cell(size_t cell)
{
    return from_db(FIRST_CELL_DB + CELL_DB * (double)cell);
}

double oco_snr_decodes(double margin)
{
    return 1 / (1 + pow(margin, -1 / SOFTNESS));
}

oco_status oco_snr_belief_create(oco_snr_belief *belief, oco_setup *setup, size_t links)
{
    const size_t laws = (size_t)MEANS * CELLS;
    belief->links = links;
    OCO_TRY(oco_setup_state(setup, "belief", links * PACES * laws, &belief->maps));
    OCO_TRY(oco_setup_scratch(setup, links * CELLS, &belief->now));
    OCO_TRY(oco_setup_scratch(setup, laws, &belief->fading));
    const double half_cell = from_db(CELL_DB / 2);
    for (size_t mean = 0; mean < MEANS; mean++)
        for (size_t cell = 0; cell < CELLS; cell++) {
            const double x =
                oco_snr_of_cell(cell) / from_db(FIRST_MEAN_DB + MEAN_DB * (double)mean);
            const double from = cell > 0 ? exp(-x / half_cell) : 1;
            const double to = cell + 1 < CELLS ? exp(-x * half_cell) : 0;
            belief->fading[mean * CELLS + cell] = fmax(from - to, 1e-9);
        }
    for (size_t i = 0; i < links * PACES * laws; i++)
        belief->maps[i] = belief->fading[i % laws] / MAPS;
    return OCO_OK;
}

OCO_VECTORISED static void sum_maps(double *restrict now, const double *restrict belief)
{
    double sum[CELLS] = {0};
    for (size_t map = 0; map < MAPS; map++)
        for (size_t cell = 0; cell < CELLS; cell++)
            sum[cell] += belief[map * CELLS + cell];
    for (size_t cell = 0; cell < CELLS; cell++)
        now[cell] = sum[cell];
}

void oco_snr_belief_derive(oco_snr_belief *belief)
{
    for (size_t link = 0; link < belief->links; link++)
        sum_maps(belief->now + link * CELLS, belief->maps + link * MAPS * CELLS);
}

double oco_snr_belief_chance(const oco_snr_belief *belief, size_t link, const double *success)
{
    return oco_vector_dot(belief->now + link * CELLS, success, CELLS);
}

/* Weighs one link's belief by a likelihood that is already normalised, and lets a round pass. */
OCO_VECTORISED static void filter(double *restrict belief, const double *restrict likelihood,
                                  const double *restrict fading)
{
    double padded[MAPS][CELLS + 2];
    for (size_t map = 0; map < MAPS; map++) {
        for (size_t cell = 0; cell < CELLS; cell++)
            padded[map][cell + 1] = belief[map * CELLS + cell] * likelihood[cell];
        padded[map][0] = padded[map][1];
        padded[map][CELLS + 1] = padded[map][CELLS];
    }
    for (size_t map = 0; map < MAPS; map++) {
        const double *x = padded[map] + 1, *law = fading + map % MEANS * CELLS;
        const double redraw = REDRAW[map / MEANS], kept = (1 - CHANGE) * (1 - redraw);
        const double drawn = (1 - CHANGE) * redraw * oco_vector_sum(x, CELLS) + CHANGE / MAPS;
        const double moved = kept * WANDER[map / MEANS];
        for (size_t cell = 0; cell < CELLS; cell++)
            belief[map * CELLS + cell] = (kept - 2 * moved) * x[cell] +
                                         moved * (padded[map][cell] + x[cell + 1]) +
                                         drawn * law[cell];
    }
}

void oco_snr_belief_hear(oco_snr_belief *belief, size_t link, const double *success, double ack)
{
    double likelihood[CELLS], *maps = belief->maps + link * MAPS * CELLS;
    ack = ack < 0 ? 0.5 : ack;
    oco_vector_affine(likelihood, 2 * ack - 1, success, 1 - ack + SURPRISE, CELLS);
    oco_vector_affine(likelihood, 1 / oco_snr_belief_chance(belief, link, likelihood), likelihood,
                      0, CELLS);
    filter(maps, likelihood, belief->fading);
    sum_maps(belief->now + link * CELLS, maps);
}
