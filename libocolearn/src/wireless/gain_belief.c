#include "wireless/gain_belief.h"
#include "core/vector.h"
#include "wireless/power.h"

#include <math.h>
#include <string.h>

enum { MAX_BANDS = 1024, MAX_LAG = 16 };

/* Of the fading of a log gain: its variance, the share that all bands have in common, and the
 * correlation of the rest between neighbours. */
static const double VARIANCE = 2.8, COMMON = 0.1, NEIGHBOURLY = 0.5;
static const double PRIOR_VARIANCE = 4, RETURN = 0.1;
/* How fast the drift, the noise and the trust adapt, and their ranges. */
static const double DRIFT_RATE = 0.04, NOISE_RATE = 0.035, TRUST_RATE = 0.04;
static const double LEAST_DRIFT = 1e-5, MOST_DRIFT = 0.15, LEAST_NOISE = 1e-4, LEAST_TRUST = 0.01;
/* A correction carries on into later rounds: this share of it, fading by this factor. */
static const double MOMENTUM = 0.09, TREND_KEPT = 0.6;
static const double MAX_STEP = 2.5, MAX_LOG_GAIN = 65, MAX_SURPRISE = 12;

static double clamp(double x, double low, double high)
{
    return x > low ? (x < high ? x : high) : low;
}

oco_status oco_gain_belief_create(oco_gain_belief *belief, oco_setup *setup, double gain)
{
    const size_t n = belief->bands = oco_domain_length(oco_setup_domain(setup));
    if (n > MAX_BANDS)
        return oco_fail(OCO_ERROR_MISMATCH, "gain-filter: there are %zu bands; the most is %d", n,
                        MAX_BANDS);
    OCO_TRY(oco_setup_state(setup, "mean", n, &belief->mean));
    OCO_TRY(oco_setup_state(setup, "trend", n, &belief->trend));
    OCO_TRY(oco_setup_state(setup, "covariance", n * n, &belief->covariance));
    OCO_TRY(oco_setup_state(setup, "errors", MAX_LAG * n, &belief->errors));
    OCO_TRY(oco_setup_keep(setup, "last_error", &belief->last_error));
    OCO_TRY(oco_setup_keep(setup, "drift", &belief->drift));
    OCO_TRY(oco_setup_keep(setup, "noise", &belief->noise));
    OCO_TRY(oco_setup_keep(setup, "trust", &belief->trust));
    OCO_TRY(oco_setup_scratch(setup, 4 * n, &belief->slope));
    belief->pull = belief->slope + n;
    belief->kinship = belief->slope + 3 * n;
    for (size_t d = 0; d < n; d++)
        belief->kinship[d] = *(belief->kinship - d) =
            VARIANCE * (COMMON + (1 - COMMON) * fmax(1e-30, pow(NEIGHBOURLY, (double)d)));
    for (size_t i = 0; i < n; i++)
        oco_vector_affine(belief->covariance + i * n, 1, belief->kinship - i, PRIOR_VARIANCE, n);
    oco_vector_fill(belief->mean, n, clamp(log(gain), -MAX_LOG_GAIN, MAX_LOG_GAIN));
    belief->drift = belief->noise = 0.003;
    belief->trust = 0.7;
    return OCO_OK;
}

/* Adds `step` times `pull` to the mean. Bands that nothing speaks of return to the others. */
static void move(oco_gain_belief *belief, double step, double returned)
{
    const size_t n = belief->bands;
    const double middle = oco_vector_sum(belief->mean, n) / (double)n;
    for (size_t s = 0; s < n; s++) {
        const double correction = step * belief->pull[s];
        const double trend =
            TREND_KEPT * belief->trend[s] + MOMENTUM * clamp(correction, -0.3, 0.3);
        belief->trend[s] = fabs(trend) > 1e-30 ? trend : 0;
        const double moved = correction + trend + returned * (middle - belief->mean[s]);
        belief->mean[s] = clamp(belief->mean[s] + moved, -MAX_LOG_GAIN, MAX_LOG_GAIN);
    }
}

/* Takes off what was learnt, and renews a share by fading. */
OCO_VECTORISED static void renew(double *restrict covariance, const double *restrict pull,
                                 const double *restrict kinship, size_t n, double learnt,
                                 double drift)
{
    for (size_t i = 0; i < n; i++) {
        double *row = covariance + i * n;
        const double *fading = kinship - i;
        for (size_t j = 0; j < n; j++)
            row[j] = (1 - drift) * (row[j] - learnt * (pull[i] * pull[j])) + drift * fading[j];
    }
}

/* An extended Kalman filter on the rate's logarithm, which is nearly linear at any SINR. */
void oco_gain_belief_hear_rate(oco_gain_belief *belief, const double *power, double rate,
                               double least)
{
    const size_t n = belief->bands;
    double *slope = belief->slope;
    for (size_t s = 0; s < n; s++)
        slope[s] = exp(belief->mean[s]);
    const double expected = oco_shannon_rate(slope, power, n) + least;
    for (size_t s = 0; s < n; s++)
        slope[s] = slope[s] * power[s] / ((1 + slope[s] * power[s]) * expected);
    for (size_t s = 0; s < n; s++)
        belief->pull[s] = oco_vector_dot(belief->covariance + s * n, slope, n);
    const double variance = fmax(0, oco_vector_dot(slope, belief->pull, n)) + belief->noise;
    const double error = log((rate + least) / expected), scaled = error / sqrt(variance);

    /* Errors larger than foreseen mean more drift; errors that alternate mean more noise. */
    const double surprise = fmin(scaled * scaled, MAX_SURPRISE) - 1;
    const double alternation = clamp(-scaled * belief->last_error, -2, 2);
    belief->last_error = scaled;
    belief->drift = clamp(belief->drift * (1 + DRIFT_RATE * surprise), LEAST_DRIFT, MOST_DRIFT);
    belief->noise = clamp(belief->noise * (1 + NOISE_RATE * alternation), LEAST_NOISE, 1);

    const double most = MAX_STEP / (oco_vector_max_abs(belief->pull, n) + 1e-100);
    move(belief, clamp(error / variance, -most, most), RETURN * belief->drift);
    renew(belief->covariance, belief->pull, belief->kinship, n, 1 / variance, belief->drift);
}

/* A steady Kalman filter on each band, whose weight adapts until errors a feedback loop apart are
 * uncorrelated. That also damps devices that would all chase the same band at once. */
double oco_gain_belief_hear_gains(oco_gain_belief *belief, const double *gains, double lag)
{
    const size_t n = belief->bands;
    double *error = belief->pull;
    for (size_t s = 0; s < n; s++)
        error[s] = clamp(log(gains[s]), -MAX_LOG_GAIN, MAX_LOG_GAIN) - belief->mean[s];
    const double energy = oco_vector_dot(error, error, n);
    const double *earlier = belief->errors + ((size_t)clamp(lag, 1, MAX_LAG) - 1) * n;
    const double before = oco_vector_dot(earlier, earlier, n);
    const double correlation = oco_vector_dot(error, earlier, n) / (sqrt(energy * before) + 1e-30);
    belief->trust = clamp(belief->trust * (1 + TRUST_RATE * correlation), LEAST_TRUST, 1);
    memmove(belief->errors + n, belief->errors, (MAX_LAG - 1) * n * sizeof *error);
    memcpy(belief->errors, error, n * sizeof *error);
    move(belief, belief->trust, 0);
    return (1 - belief->trust) * energy / (double)n;
}
