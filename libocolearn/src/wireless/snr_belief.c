#include "wireless/snr_belief.h"
#include "core/vector.h"

enum { CELLS = OCO_SNR_CELLS, MEANS = 7, DOPPLERS = OCO_SNR_DOPPLERS, MAPS = MEANS * DOPPLERS };

/* Cells and means are evenly spaced in dB over the SINR that a layer needs. */
static const double FIRST_CELL_DB = -6, CELL_DB = 1, FIRST_MEAN_DB = -2, MEAN_DB = 5;

static const double ROUND_S = 0.0005;
/* For each Doppler class, the mean time until the SNR is drawn anew. The first is also the mean
 * time until the link takes another mean SNR and class. */
static const double COHERENCE_TIME_S[DOPPLERS] = {2, 0.03, 0.0007};
static const double DRIFT_DB = 4.5;          /* the SNR's random walk in a coherence time, rms */
static const double BLER_EXPONENT = 10;      /* the odds of decoding grow as SINR to this power */
static const double FEEDBACK_ERROR = 0.0015; /* the chance of a bit that no SNR explains */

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
    return 1 / (1 + pow(margin, -BLER_EXPONENT));
}

oco_status oco_snr_belief_create(oco_snr_belief *belief, oco_setup *setup, size_t links)
{
    const size_t laws = (size_t)MEANS * CELLS;
    belief->links = links;
    OCO_TRY(oco_clock_create(&belief->clock, setup, ROUND_S));
    OCO_TRY(oco_setup_state(setup, "belief", links * DOPPLERS * laws, &belief->maps));
    OCO_TRY(oco_setup_scratch(setup, links * CELLS, &belief->now));
    OCO_TRY(oco_setup_scratch(setup, laws, &belief->rayleigh));
    const double half_cell = from_db(CELL_DB / 2);
    for (size_t mean = 0; mean < MEANS; mean++)
        for (size_t cell = 0; cell < CELLS; cell++) {
            const double x =
                oco_snr_of_cell(cell) / from_db(FIRST_MEAN_DB + MEAN_DB * (double)mean);
            const double from = cell > 0 ? exp(-x / half_cell) : 1;
            const double to = cell + 1 < CELLS ? exp(-x * half_cell) : 0;
            belief->rayleigh[mean * CELLS + cell] = fmax(from - to, 1e-9);
        }
    for (size_t i = 0; i < links * DOPPLERS * laws; i++)
        belief->maps[i] = belief->rayleigh[i % laws] / MAPS;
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

OCO_VECTORISED static void weigh(double *restrict maps, double *restrict now,
                                 const double *restrict likelihood)
{
    double sum[CELLS] = {0};
    for (size_t map = 0; map < MAPS; map++)
        for (size_t cell = 0; cell < CELLS; cell++)
            sum[cell] += maps[map * CELLS + cell] *= likelihood[cell];
    memcpy(now, sum, sizeof sum);
}

void oco_snr_belief_hear(oco_snr_belief *belief, size_t link, const double *success, double ack)
{
    if (ack < 0)
        return;
    double likelihood[CELLS];
    oco_vector_affine(likelihood, 2 * ack - 1, success, 1 - ack + FEEDBACK_ERROR, CELLS);
    oco_vector_affine(likelihood, 1 / oco_snr_belief_chance(belief, link, likelihood), likelihood,
                      0, CELLS);
    weigh(belief->maps + link * MAPS * CELLS, belief->now + link * CELLS, likelihood);
}

/* Inline, since a call would cost more than so short a sum. */
static inline double mass_of(const double *map)
{
    double part[4] = {0};
    for (size_t cell = 0; cell < CELLS; cell += 4)
        for (size_t i = 0; i < 4; i++)
            part[i] += map[cell + i];
    return (part[0] + part[1]) + (part[2] + part[3]);
}

OCO_VECTORISED static void fade(const oco_snr_belief *belief, double *restrict maps)
{
    double padded[MAPS][CELLS + 2];
    for (size_t map = 0; map < MAPS; map++) {
        for (size_t cell = 0; cell < CELLS; cell++)
            padded[map][cell + 1] = maps[map * CELLS + cell];
        padded[map][0] = padded[map][1];
        padded[map][CELLS + 1] = padded[map][CELLS];
    }
    const double change = belief->redraw[0];
    for (size_t map = 0; map < MAPS; map++) {
        const double *x = padded[map] + 1, *law = belief->rayleigh + map % MEANS * CELLS;
        const double redraw = belief->redraw[map / MEANS], kept = (1 - change) * (1 - redraw);
        const double drawn = (1 - change) * redraw * mass_of(maps + map * CELLS) + change / MAPS;
        const double moved = kept * belief->step[map / MEANS];
        for (size_t cell = 0; cell < CELLS; cell++)
            maps[map * CELLS + cell] = (kept - 2 * moved) * x[cell] +
                                       moved * (padded[map][cell] + x[cell + 1]) +
                                       drawn * law[cell];
    }
}

void oco_snr_belief_advance(oco_snr_belief *belief, const oco_round *round)
{
    const double elapsed_s = oco_clock_tick(&belief->clock, round);
    for (size_t i = 0; i < DOPPLERS && elapsed_s != belief->elapsed_s; i++) {
        const double variance = DRIFT_DB * DRIFT_DB * elapsed_s / COHERENCE_TIME_S[i];
        belief->redraw[i] = oco_chance_within(elapsed_s, COHERENCE_TIME_S[i]);
        belief->step[i] = fmin(variance / (2 * CELL_DB * CELL_DB), 1.0 / 3);
    }
    belief->elapsed_s = elapsed_s;
    for (size_t link = 0; link < belief->links; link++)
        fade(belief, belief->maps + link * MAPS * CELLS);
    oco_snr_belief_derive(belief);
}
