#include "bandit/tally.h"
#include "core/options.h"

static const double RESCALE_AT = 1e60;

oco_status oco_tally_create(oco_tally *tally, oco_setup *setup)
{
    tally->arms = oco_domain_length(oco_setup_domain(setup));
    tally->discount = oco_setup_option(setup, &oco_option_discount);
    tally->unit = 1;
    OCO_TRY(oco_setup_array(setup, tally->arms, &tally->wins));
    return oco_setup_array(setup, tally->arms, &tally->losses);
}

/* Forgets a count before it can turn subnormal, which is slow. */
static double rescaled(double count, double unit)
{
    return count > 1e-100 * unit ? count / unit : 0;
}

oco_span oco_tally_add(oco_tally *tally, size_t arm, double reward)
{
    tally->rounds = tally->discount * tally->rounds + 1;
    tally->unit /= tally->discount;
    tally->wins[arm] += tally->unit * reward;
    tally->losses[arm] += tally->unit * (1 - reward);
    if (tally->unit < RESCALE_AT)
        return (oco_span){arm, arm + 1};
    for (size_t a = 0; a < tally->arms; a++) {
        tally->wins[a] = rescaled(tally->wins[a], tally->unit);
        tally->losses[a] = rescaled(tally->losses[a], tally->unit);
    }
    tally->unit = 1;
    return (oco_span){0, tally->arms};
}
