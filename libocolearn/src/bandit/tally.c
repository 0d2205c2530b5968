#include "bandit/tally.h"
#include "bandit/picks.h"
#include "core/options.h"
#include "core/vector.h"

#include <math.h>

static const double RESCALE_AT = 1e60;

oco_status oco_tally_create(oco_tally *tally, oco_setup *setup)
{
    tally->arms = oco_domain_length(oco_setup_domain(setup));
    tally->discount = oco_setup_option(setup, &oco_option_discount);
    tally->unit = 1;
    OCO_TRY(oco_setup_state(setup, "wins", tally->arms, &tally->wins));
    OCO_TRY(oco_setup_state(setup, "losses", tally->arms, &tally->losses));
    OCO_TRY(oco_setup_keep(setup, "unit", &tally->unit));
    OCO_TRY(oco_setup_keep(setup, "rounds", &tally->rounds));
    OCO_TRY(oco_picks_scratch(setup, &tally->rank));
    return oco_setup_scratch(setup, tally->arms, &tally->mean);
}

static bool is_untried(const oco_tally *tally, size_t arm)
{
    return oco_tally_count(tally, arm) == 0;
}

static void derive_arm(oco_tally *tally, size_t arm)
{
    const bool untried = is_untried(tally, arm);
    tally->untried += untried;
    tally->mean[arm] = untried ? 0 : tally->wins[arm] / oco_tally_count(tally, arm);
}

oco_span oco_tally_derive(oco_tally *tally)
{
    tally->untried = 0;
    for (size_t arm = 0; arm < tally->arms; arm++)
        derive_arm(tally, arm);
    return (oco_span){0, tally->arms};
}

/* Forgets a count before it can turn subnormal, which is slow. */
static double rescaled(double count, double unit)
{
    return count > 1e-100 * unit ? count / unit : 0;
}

oco_span oco_tally_add(oco_tally *tally, size_t arm, double reward)
{
    tally->untried -= is_untried(tally, arm);
    tally->rounds = tally->discount * tally->rounds + 1;
    tally->unit /= tally->discount;
    tally->wins[arm] += tally->unit * reward;
    tally->losses[arm] += tally->unit * (1 - reward);
    derive_arm(tally, arm);
    if (tally->unit < RESCALE_AT)
        return (oco_span){arm, arm + 1};
    for (size_t a = 0; a < tally->arms; a++) {
        tally->wins[a] = rescaled(tally->wins[a], tally->unit);
        tally->losses[a] = rescaled(tally->losses[a], tally->unit);
    }
    tally->unit = 1;
    return oco_tally_derive(tally);
}

oco_span oco_tally_clear(oco_tally *tally)
{
    oco_vector_fill(tally->wins, tally->arms, 0);
    oco_vector_fill(tally->losses, tally->arms, 0);
    tally->rounds = 0;
    return oco_tally_derive(tally);
}

/* By rejection, so trying all A arms takes A ln A draws, not A scans. */
bool oco_tally_untried(const oco_tally *tally, oco_rng *rng, size_t *arm)
{
    if (tally->untried == 0)
        return false;
    do
        *arm = oco_rng_below(rng, tally->arms);
    while (!is_untried(tally, *arm));
    return true;
}

void oco_tally_rank(oco_tally *tally, const double *index)
{
    for (size_t arm = 0; arm < tally->arms; arm++)
        tally->rank[arm] = is_untried(tally, arm) ? -OCO_CLOSED : index[arm];
}

double oco_tally_ln_rounds(const oco_tally *tally)
{
    return tally->rounds > 1 ? log(tally->rounds) : 0;
}
