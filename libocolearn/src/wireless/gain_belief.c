#include "wireless/gain_belief.h"
#include "core/vector.h"
#include "wireless/power.h"

enum { MAX_BANDS = 1024, MAX_LAG = 16, MAX_LOG_GAIN = 65 };

static const double ROUND_S = 0.0005;
/* The coherence time is inferred. It stays between these, and starts at the first. */
static const double MIN_COHERENCE_TIME_S = 0.01, MAX_COHERENCE_TIME_S = 50;
static const double MAX_STEP = 1.2;      /* the most that one rate moves a log gain */
static const double COMMON_FADING = 0.1; /* the share of the fading that all bands have in common */
static const double BAND_CORRELATION = 0.5; /* of the rest, between neighbours */
/* In a coherence time, a band's mean moves this share of the way to the mean of all bands. So a
 * band that seemed weak is tried again. */
static const double REVERSION = 0.02;

static const double VARIANCE = M_PI * M_PI / 6; /* of a log gain under Rayleigh fading */
static const double ADAPTATION = 1.0 / OCO_GAIN_ADAPTATION_REPORTS;
static const double FLOOR = 1e-4; /* keeps what adapts by factors away from zero */

static double clamp(double x, double low, double high)
{
    return x > low ? (x < high ? x : high) : low;
}

static double clamp_log_gain(double x)
{
    return clamp(x, -MAX_LOG_GAIN, MAX_LOG_GAIN);
}

/* The names in checkpoints are those of format 1. */
oco_status oco_gain_belief_create(oco_gain_belief *belief, oco_setup *setup, double gain)
{
    const size_t n = belief->bands = oco_domain_length(oco_setup_domain(setup));
    if (n > MAX_BANDS)
        return oco_fail(OCO_ERROR_MISMATCH, "gain-filter: there are %zu bands; the most is %d", n,
                        MAX_BANDS);
    OCO_TRY(oco_setup_state(setup, "mean", n, &belief->mean));
    OCO_TRY(oco_setup_state(setup, "covariance", n * n, &belief->covariance));
    OCO_TRY(oco_setup_state(setup, "errors", MAX_LAG * n, &belief->innovations));
    OCO_TRY(oco_setup_keep(setup, "last_error", &belief->last_innovation));
    OCO_TRY(oco_setup_keep(setup, "drift", &belief->fading));
    OCO_TRY(oco_setup_keep(setup, "noise", &belief->noise));
    OCO_TRY(oco_setup_keep(setup, "trust", &belief->csi_weight));
    OCO_TRY(oco_setup_keep(setup, "unfaded_s", &belief->unfaded_s));
    OCO_TRY(oco_clock_create(&belief->clock, setup, ROUND_S));
    OCO_TRY(oco_setup_scratch(setup, 4 * n, &belief->slope));
    belief->direction = belief->slope + n;
    belief->rayleigh = belief->slope + 3 * n;
    for (size_t d = 0; d < n; d++)
        belief->rayleigh[d] = *(belief->rayleigh - d) =
            VARIANCE * (COMMON_FADING + (1 - COMMON_FADING) * pow(BAND_CORRELATION, (double)d));
    /* The path loss, which all bands share, is at first as uncertain as the fading of each. */
    for (size_t s = 0; s < n; s++)
        oco_vector_affine(belief->covariance + s * n, 1, belief->rayleigh - s, VARIANCE, n);
    oco_vector_fill(belief->mean, n, clamp_log_gain(log(gain)));
    belief->fading = ROUND_S / MIN_COHERENCE_TIME_S;
    belief->noise = 0.003;
    belief->csi_weight = 0.5;
    return OCO_OK;
}

void oco_gain_belief_advance(oco_gain_belief *belief, const oco_round *round)
{
    belief->unfaded_s += oco_clock_tick(&belief->clock, round);
}

static void correct_mean(oco_gain_belief *belief, double step)
{
    for (size_t s = 0; s < belief->bands; s++)
        belief->mean[s] = clamp_log_gain(belief->mean[s] + step * belief->direction[s]);
}

/* Takes off what was learnt, and renews a share by fading. */
OCO_VECTORISED static void correct_covariance(double *restrict covariance,
                                              const double *restrict direction,
                                              const double *restrict rayleigh, size_t n,
                                              double learnt, double renewed)
{
    for (size_t i = 0; i < n; i++) {
        double *row = covariance + i * n;
        const double *fresh = rayleigh - i;
        for (size_t j = 0; j < n; j++)
            row[j] = (1 - renewed) * (row[j] - learnt * (direction[i] * direction[j])) +
                     renewed * fresh[j];
    }
}

/* An extended Kalman filter on the rate's logarithm, which is nearly linear at any SINR. */
void oco_gain_belief_hear_rate(oco_gain_belief *belief, const double *power, double rate,
                               double least)
{
    const size_t n = belief->bands;
    /* The share of each gain's variance that fading has renewed since the last report. */
    const double renewed =
        clamp(oco_chance_within(belief->unfaded_s, ROUND_S / belief->fading), 0, 1);
    belief->unfaded_s = 0;
    double *slope = belief->slope, *direction = belief->direction;
    for (size_t s = 0; s < n; s++)
        slope[s] = exp(belief->mean[s]);
    const double expected = oco_shannon_rate(slope, power, n) + least;
    for (size_t s = 0; s < n; s++)
        slope[s] = slope[s] * power[s] / ((1 + slope[s] * power[s]) * expected);
    for (size_t s = 0; s < n; s++)
        direction[s] = oco_vector_dot(belief->covariance + s * n, slope, n);
    const double variance = fmax(0, oco_vector_dot(slope, direction, n)) + belief->noise;
    const double error = log((rate + least) / expected), innovation = error / sqrt(variance);

    /* Errors larger than foreseen mean faster fading; errors that alternate mean more noise. */
    const double excess = fmin(ADAPTATION * (innovation * innovation - 1), 1);
    const double alternation = clamp(-innovation * belief->last_innovation, -2, 2);
    belief->last_innovation = innovation;
    belief->fading = clamp(belief->fading * (1 + excess), ROUND_S / MAX_COHERENCE_TIME_S,
                           ROUND_S / MIN_COHERENCE_TIME_S);
    belief->noise = clamp(belief->noise * (1 + ADAPTATION * alternation), FLOOR, 1);

    const double most = MAX_STEP / (oco_vector_max_abs(direction, n) + 1e-100);
    correct_mean(belief, clamp(error / variance, -most, most));
    correct_covariance(belief->covariance, direction, belief->rayleigh, n, 1 / variance, renewed);
    const double reverted = REVERSION * renewed;
    const double middle = oco_vector_sum(belief->mean, n) / (double)n;
    oco_vector_affine(belief->mean, 1 - reverted, belief->mean, reverted * middle, n);
}

/* A steady Kalman filter on each band, whose weight adapts until errors a feedback loop apart are
 * uncorrelated. That also damps devices that would all chase the same band at once. */
double oco_gain_belief_hear_gains(oco_gain_belief *belief, const double *gains, double lag)
{
    const size_t n = belief->bands;
    double *error = belief->direction;
    for (size_t s = 0; s < n; s++)
        error[s] = clamp_log_gain(log(gains[s])) - belief->mean[s];
    const double energy = oco_vector_dot(error, error, n);
    const double *earlier = belief->innovations + ((size_t)clamp(lag, 1, MAX_LAG) - 1) * n;
    const double before = oco_vector_dot(earlier, earlier, n);
    const double correlation = oco_vector_dot(error, earlier, n) / (sqrt(energy * before) + 1e-30);
    belief->csi_weight = clamp(belief->csi_weight * (1 + ADAPTATION * correlation), FLOOR, 1);
    belief->unfaded_s = 0;
    memmove(belief->innovations + n, belief->innovations, (MAX_LAG - 1) * n * sizeof *error);
    memcpy(belief->innovations, error, n * sizeof *error);
    correct_mean(belief, belief->csi_weight);
    return (1 - belief->csi_weight) * energy / (double)n;
}
