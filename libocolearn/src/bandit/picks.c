#include "bandit/picks.h"
#include "core/vector.h"

#include <math.h>

enum { BITS = 52 }; /* of a whole number that a double holds exactly */

oco_status oco_picks_scratch(oco_setup *setup, double **out)
{
    if (!(oco_setup_requests(setup) & (OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS)))
        return OCO_OK;
    return oco_setup_scratch(setup, oco_domain_length(oco_setup_domain(setup)), out);
}

/* An open arm must rank above a closed one, whatever a forged checkpoint makes of its index. */
static inline double open_index(double index)
{
    return index > -1e300 ? (index < 1e300 ? index : 1e300) : -1e300;
}

OCO_VECTORISED static void close_unavailable(double *restrict index, size_t arms,
                                             const bool *available)
{
    const unsigned char *bytes = (const unsigned char *)available; /* bools do not vectorise */
    for (size_t arm = 0; arm < arms; arm++)
        index[arm] = !bytes || bytes[arm] ? open_index(index[arm]) : OCO_CLOSED;
}

void oco_close_arms(double *index, size_t arms, const oco_round *rounds, size_t taken)
{
    close_unavailable(index, arms, rounds->request->available);
    for (size_t i = 0; i < taken; i++)
        index[rounds[i].arm] = OCO_CLOSED;
}

/* A reservoir, shuffled as it fills. */
void oco_pick_uniformly(size_t arms, oco_rng *rng, oco_round *rounds)
{
    const size_t picks = rounds->request->picks;
    for (size_t arm = 0, seen = 0; arm < arms; arm++) {
        if (!oco_is_available(rounds, arm))
            continue;
        const size_t place = oco_rng_below(rng, seen + 1);
        if (seen < picks)
            rounds[seen].arm = rounds[place].arm;
        if (place < picks)
            rounds[place].arm = arm;
        seen++;
    }
}

void oco_pick_greatest(double *index, size_t arms, oco_rng *rng, oco_round *rounds)
{
    oco_close_arms(index, arms, rounds, 0);
    for (size_t i = 0; i < rounds->request->picks; i++) {
        rounds[i].arm = oco_vector_argmax(index, arms, rng);
        index[rounds[i].arm] = OCO_CLOSED;
    }
}

/* One arm at a time holds what is left over. It meets each other arm in turn, and one of the two
 * leaves with a chance of 0 or 1. */
void oco_pick_by_chance(const double *chance, size_t arms, oco_rng *rng, oco_round *rounds)
{
    const size_t picks = rounds->request->picks;
    size_t taken = 0, holder = 0;
    double held = 0;
    for (size_t arm = 0; arm < arms && taken < picks; arm++) {
        const double p = chance[arm], both = held + p;
        if (p >= 1) {
            rounds[taken++].arm = arm;
        } else if (p > 0 && both < 1) {
            holder = held == 0 || oco_rng_uniform(rng) * both < p ? arm : holder;
            held = both;
        } else if (p > 0) {
            const bool holder_wins = oco_rng_uniform(rng) * (2 - both) < 1 - p;
            rounds[taken++].arm = holder_wins ? holder : arm;
            holder = holder_wins ? arm : holder;
            held = both - 1;
        }
    }
    if (taken < picks) /* rounding left it just short of 1 */
        rounds[taken].arm = holder;
}

oco_status oco_absences_create(oco_setup *setup)
{
    if (!(oco_setup_requests(setup) & OCO_REQUEST_AVAILABLE))
        return OCO_OK;
    const size_t arms = oco_domain_length(oco_setup_domain(setup));
    return oco_setup_ticket_data(setup, (arms + BITS - 1) / BITS);
}

void oco_absences_note(oco_round *rounds, size_t arms)
{
    const oco_request *request = rounds->request;
    for (size_t first = 0; request->available && first < arms; first += BITS) {
        uint64_t absent = 0;
        for (size_t bit = 0; bit < BITS && first + bit < arms; bit++)
            absent |= (uint64_t)!request->available[first + bit] << bit;
        for (size_t i = 0; i < request->picks; i++)
            rounds[i].data[first / BITS] = (double)absent;
    }
}

size_t oco_next_absent(const oco_round *round, size_t arm, size_t arms)
{
    for (; round->data && arm < arms; arm += BITS - arm % BITS) {
        const double word = fabs(round->data[arm / BITS]);
        const uint64_t absent = word < 0x1p52 ? (uint64_t)word >> arm % BITS : 0;
        if (absent) {
            arm += (size_t)__builtin_ctzll(absent);
            return arm < arms ? arm : arms;
        }
    }
    return arms;
}
