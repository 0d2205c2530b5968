#include "domain/shares.h"
#include "core/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void oco_shares_project(oco_shares shares, double *x)
{
    if (shares.slack) {
        for (size_t i = 0; i < shares.count; i++)
            x[i] = x[i] > 0 ? x[i] : 0;
        if (oco_vector_sum(x, shares.count) <= shares.total)
            return;
    }
    oco_vector_cut_to_sum(x, shares.count, shares.total);
}

void oco_shares_normalise(oco_shares shares, double *weight, double slack_weight)
{
    const double sum = oco_vector_sum(weight, shares.count) + (shares.slack ? slack_weight : 0);
    oco_vector_affine(weight, shares.total / sum, weight, 0, shares.count);
}

static double with_slack(oco_shares shares, double top)
{
    return shares.slack && top < 0 ? 0 : top;
}

void oco_shares_softmax(oco_shares shares, double *x)
{
    const double top = with_slack(shares, oco_vector_max(x, shares.count));
    const double sum = oco_vector_exp(x, shares.count, top) + (shares.slack ? exp(-top) : 0);
    oco_vector_affine(x, shares.total / sum, x, 0, shares.count);
}

/* A share is 1 / (z + top - score). 1 / (their sum) is concave and rising in z, so Newton's method
 * climbs from z = 1 / total straight to the root. */
void oco_shares_barrier(oco_shares shares, double *x)
{
    const double top = with_slack(shares, oco_vector_max(x, shares.count));
    oco_vector_affine(x, -1, x, top, shares.count);
    double z = 1 / shares.total;
    for (int iteration = 0; iteration < 100; iteration++) {
        double sum = shares.slack ? 1 / (z + top) : 0;
        double squares = sum * sum;
        for (size_t i = 0; i < shares.count; i++) {
            const double share = 1 / (z + x[i]);
            sum += share;
            squares += share * share;
        }
        const double step = (sum / shares.total - 1) * sum / squares;
        z += step;
        if (!(step > 1e-9 * z))
            break;
    }
    for (size_t i = 0; i < shares.count; i++)
        x[i] = 1 / (z + x[i]);
    oco_shares_normalise(shares, x, 1 / (z + top));
}

/* Solves without caps, pegs whatever passes its cap, and repeats on the rest. Pegging only leaves
 * more for the others, so nothing pegged ever comes loose. */
void oco_shares_map_capped(oco_shares shares, oco_share_map *map, const double *caps, size_t group,
                           double *x, double *work)
{
    if (!caps) {
        map(shares, x);
        return;
    }
    static const double LOOSE = -1;
    const size_t n = shares.count;
    double *score = memcpy(work, x, n * sizeof *x), *trial = score + n;
    oco_vector_fill(x, n, LOOSE);
    for (bool pegged = true; pegged;) {
        shares.count = 0;
        for (size_t i = 0; i < n; i++)
            if (x[i] == LOOSE)
                trial[shares.count++] = score[i];
        if (shares.count > 0 && shares.total > 0)
            map(shares, trial);
        else
            oco_vector_fill(trial, shares.count, 0);
        pegged = false;
        for (size_t i = 0, k = 0, g = 0; i < n; i += group, g++) {
            if (x[i] != LOOSE)
                continue;
            k += group;
            if ((group > 1 ? oco_vector_sum(trial + k - group, group) : trial[k - 1]) <= caps[g])
                continue;
            x[i] = caps[g];
            if (group > 1)
                map((oco_shares){group, caps[g], false},
                    memcpy(x + i, score + i, group * sizeof *x));
            shares.total -= caps[g];
            pegged = true;
        }
    }
    for (size_t i = 0, k = 0; i < n; i++)
        if (x[i] == LOOSE)
            x[i] = trial[k++];
}

double oco_shares_support(oco_shares shares, double top)
{
    return shares.total * with_slack(shares, top);
}

static int by_falling_first(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x < y) - (x > y);
}

double oco_shares_capped_support(size_t count, double total, const double *caps,
                                 const double *scores, double *work)
{
    double (*offer)[2] = (double (*)[2])work;
    for (size_t i = 0; i < count; i++) {
        offer[i][0] = scores[i];
        offer[i][1] = caps[i];
    }
    qsort(offer, count, sizeof *offer, by_falling_first);
    double value = 0, left = total;
    for (size_t i = 0; i < count && offer[i][0] > 0; i++) {
        value += offer[i][0] * fmin(left, offer[i][1]);
        left -= fmin(left, offer[i][1]);
    }
    return value;
}

double oco_shares_centre(oco_shares shares)
{
    const double n = (double)shares.count;
    return shares.total / (shares.slack ? n + sqrt(n) : n);
}

void oco_shares_measure(oco_shares shares, oco_domain *domain)
{
    const double n = (double)shares.count;
    const double centre = oco_shares_centre(shares);
    domain->constraints = shares.count + shares.slack;
    domain->diameter = n > 1 ? M_SQRT2 * shares.total : shares.total;
    domain->inner_radius = shares.slack || n == 1 ? centre : shares.total / sqrt(n * (n - 1));
    domain->outer_radius = hypot(shares.total - centre, sqrt(n - 1) * centre);
}

double oco_shares_entropy_reach(oco_shares shares)
{
    return sqrt(2 * log((double)(shares.count + shares.slack)));
}

double oco_max_norm_squared(const oco_domain *domain, const double *gradient)
{
    const double norm = oco_vector_max_abs(gradient, domain->length);
    return norm * norm;
}
