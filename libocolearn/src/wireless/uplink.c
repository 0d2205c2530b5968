/* A multi-antenna receiver: whitening, MMSE detection and successive cancellation.
 *
 * Read by columns, a row-major Hermitian matrix is its own conjugate. So it keeps each channel's
 * conjugate, and then works by columns throughout. */
#include "core/error.h"
#include "core/linear_algebra.h"
#include "core/vector.h"
#include "wireless/mimo.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COUNT = 1024, MAX_DOUBLES = 1 << 27 };
static const double MAX_AMPLITUDE = 1e10;

typedef enum { SILENT, UNWANTED, WANTED } role;

struct oco_uplink {
    size_t bands, rows, order, users;
    bool summed; /* whether `air` is up to date */
    role *roles;
    double *channels, *arrivals; /* by band, then user: H, and H F with F F' = Q */
    double *air;                 /* by band: noise, and all who are on the air */
    double *factor, *whitened, *gram, *values, *work;
    double memory[];
};

oco_status oco_uplink_new(size_t bands, size_t receive_antennas, size_t antennas, size_t users,
                          oco_uplink **out)
{
    OCO_REQUIRE(out);
    OCO_TRY(oco_mimo_check_sizes(bands, antennas));
    const size_t n = receive_antennas, d = antennas, tall = 2 * n * d, square = 2 * d * d;
    if (n == 0 || n > MAX_COUNT || users == 0 || users > MAX_COUNT ||
        bands * (users * 2 * tall + 2 * n * n) > MAX_DOUBLES)
        return oco_fail(
            OCO_ERROR_ARGUMENT,
            "%zu receive antennas and %zu users; there must be 1 to %d of each, in at most 1 GB", n,
            users, MAX_COUNT);
    const size_t sizes[] = {
        bands * users * tall, bands * users * tall, bands * 2 * n * n, 2 * n * n, tall, square, d,
        oco_eigen_work(d)};
    size_t doubles = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        doubles += sizes[i];
    oco_uplink *up = calloc(1, sizeof *up + doubles * sizeof(double) + users * sizeof(role));
    if (!up)
        return oco_out_of_memory();
    *up = (oco_uplink){.bands = bands,
                       .rows = n,
                       .order = d,
                       .users = users,
                       .roles = (role *)(up->memory + doubles)};
    double **const arrays[] = {&up->channels, &up->arrivals, &up->air,    &up->factor,
                               &up->whitened, &up->gram,     &up->values, &up->work};
    for (size_t i = 0, used = 0; i < sizeof sizes / sizeof *sizes; used += sizes[i++])
        *arrays[i] = up->memory + used;
    *out = up;
    return OCO_OK;
}

void oco_uplink_free(oco_uplink *uplink)
{
    free(uplink);
}

static oco_status check_user(const oco_uplink *uplink, size_t user)
{
    OCO_REQUIRE(uplink);
    if (user < uplink->users)
        return OCO_OK;
    return oco_fail(OCO_ERROR_ARGUMENT, "the user is %zu; it must be less than %zu", user,
                    uplink->users);
}

/* Where a user's H or H F starts. */
static size_t place(const oco_uplink *up, size_t band, size_t user)
{
    return (band * up->users + user) * 2 * up->rows * up->order;
}

static double *air_of(const oco_uplink *up, size_t band)
{
    return up->air + band * 2 * up->rows * up->rows;
}

oco_status oco_uplink_send(oco_uplink *uplink, size_t user, const double *channel,
                           const double *covariance, bool wanted, double *powers)
{
    OCO_TRY(check_user(uplink, user));
    const size_t n = uplink->rows, d = uplink->order, tall = 2 * n * d, square = 2 * d * d;
    OCO_TRY(
        oco_check_values("channel", channel, uplink->bands * tall, -MAX_AMPLITUDE, MAX_AMPLITUDE));
    OCO_TRY(oco_check_values("covariance", covariance, uplink->bands * square, -MAX_AMPLITUDE,
                             MAX_AMPLITUDE));
    for (size_t band = 0; band < uplink->bands; band++) {
        double *h = uplink->channels + place(uplink, band, user);
        for (size_t i = 0; i < tall; i += 2) {
            h[i] = channel[band * tall + i];
            h[i + 1] = -channel[band * tall + i + 1];
        }
        double *precoder = memcpy(uplink->gram, covariance + band * square, square * sizeof *h);
        double *values = powers ? powers + band * d : uplink->values;
        oco_eigen(precoder, d, true, true, values, uplink->work);
        for (size_t k = 0; k < d; k++) {
            values[k] = fmax(0, values[k]);
            oco_vector_affine(precoder + 2 * d * k, sqrt(values[k]), precoder + 2 * d * k, 0,
                              2 * d);
        }
        oco_complex_product(uplink->arrivals + place(uplink, band, user), h, false, precoder, n, d,
                            d);
    }
    uplink->roles[user] = wanted ? WANTED : UNWANTED;
    uplink->summed = false;
    return OCO_OK;
}

oco_status oco_uplink_silence(oco_uplink *uplink, size_t user)
{
    OCO_TRY(check_user(uplink, user));
    for (size_t band = 0; band < uplink->bands && uplink->roles[user] != SILENT; band++) {
        double *arrival = uplink->arrivals + place(uplink, band, user);
        if (uplink->summed)
            oco_add_outer(air_of(uplink, band), -1, arrival, uplink->rows, uplink->order);
        oco_vector_fill(arrival, 2 * uplink->rows * uplink->order, 0);
    }
    uplink->roles[user] = SILENT;
    return OCO_OK;
}

/* Rounding in what is later taken off must not outweigh the noise, so the noise rises with a signal
 * past about 130 dB. */
static void sum_air(oco_uplink *up)
{
    const size_t n = up->rows;
    for (size_t band = 0; band < up->bands && !up->summed; band++) {
        double *air = air_of(up, band);
        oco_vector_fill(air, 2 * n * n, 0);
        oco_add_outer(air, 1, up->arrivals + place(up, band, 0), n, up->users * up->order);
        oco_add_to_diagonal(air, n, fmax(1, 1e-13 * oco_vector_max_abs(air, 2 * n * n)));
    }
    up->summed = true;
}

/* out = X' W^-1 X, where W is the air without the user. */
static void whiten(oco_uplink *up, size_t band, size_t user, const double *x, double *out)
{
    const size_t n = up->rows, d = up->order;
    memcpy(up->factor, air_of(up, band), 2 * n * n * sizeof *x);
    oco_add_outer(up->factor, -1, up->arrivals + place(up, band, user), n, d);
    oco_complex_cholesky(up->factor, n);
    memcpy(up->whitened, x + place(up, band, user), 2 * n * d * sizeof *x);
    oco_complex_forward(up->factor, up->whitened, n, d);
    oco_complex_product(out, up->whitened, true, up->whitened, d, n, d);
}

oco_status oco_uplink_channel(oco_uplink *uplink, size_t user, double *channel)
{
    OCO_TRY(check_user(uplink, user));
    OCO_REQUIRE(channel);
    sum_air(uplink);
    for (size_t band = 0; band < uplink->bands; band++)
        whiten(uplink, band, user, uplink->channels,
               channel + band * 2 * uplink->order * uplink->order);
    return OCO_OK;
}

/* A squared pivot of I + F' G F is one plus a layer's SINR, with the layers before it as
 * interference. */
oco_status oco_uplink_sinr(oco_uplink *uplink, size_t user, double *sinr)
{
    OCO_TRY(check_user(uplink, user));
    OCO_REQUIRE(sinr);
    sum_air(uplink);
    const size_t d = uplink->order;
    for (size_t band = 0; band < uplink->bands; band++) {
        whiten(uplink, band, user, uplink->arrivals, uplink->gram);
        oco_add_to_diagonal(uplink->gram, d, 1);
        oco_complex_cholesky(uplink->gram, d);
        for (size_t k = 0; k < d; k++) {
            const double pivot = uplink->gram[2 * k * (d + 1)];
            sinr[band * d + k] = fmax(0, pivot * pivot - 1);
        }
    }
    return OCO_OK;
}

static double log_determinant(double *matrix, size_t n)
{
    oco_complex_cholesky(matrix, n);
    double sum = 0;
    for (size_t k = 0; k < n; k++)
        sum += 2 * log(matrix[2 * k * (n + 1)]);
    return sum;
}

oco_status oco_uplink_sum_rate(oco_uplink *uplink, double *rate)
{
    OCO_REQUIRE(uplink);
    OCO_REQUIRE(rate);
    sum_air(uplink);
    const size_t n = uplink->rows, bytes = 2 * n * n * sizeof(double);
    double sum = 0;
    for (size_t band = 0; band < uplink->bands; band++) {
        sum += log_determinant(memcpy(uplink->factor, air_of(uplink, band), bytes), n);
        memcpy(uplink->factor, air_of(uplink, band), bytes);
        for (size_t user = 0; user < uplink->users; user++)
            if (uplink->roles[user] == WANTED)
                oco_add_outer(uplink->factor, -1, uplink->arrivals + place(uplink, band, user), n,
                              uplink->order);
        sum -= log_determinant(uplink->factor, n);
    }
    *rate = fmax(0, sum);
    return OCO_OK;
}
