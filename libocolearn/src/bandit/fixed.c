/* fixed: the same arm in every round. */
#include "bandit/picks.h"

static const oco_option arm = {
    .name = "arm",
    .help = "The arm to play, counted from 0",
    .type = OCO_OPTION_INTEGER,
    .initial = 0,
    .min = 0,
    .max = OCO_MAX_LENGTH - 1,
};

static oco_status create(void *state, oco_setup *setup)
{
    size_t *chosen = state;
    *chosen = (size_t)oco_setup_option(setup, &arm);
    const size_t arms = oco_domain_length(oco_setup_domain(setup));
    if (*chosen >= arms)
        return oco_fail(OCO_ERROR_SPEC, "fixed: arm is %zu; it must be in [0, %zu]", *chosen,
                        arms - 1);
    return OCO_OK;
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    round->arm = *(size_t *)state;
    if (!oco_is_available(round, round->arm))
        *round->status =
            oco_fail(OCO_ERROR_MISMATCH, "fixed: its arm, %zu, is not available", round->arm);
}

const oco_algorithm oco_fixed = {
    .name = "fixed",
    .summary = "One arm, always",
    .options = (const oco_option *const[]){&arm, nullptr},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_GRADIENT,
    .size = sizeof(size_t),
    .create = create,
    .choose = choose,
    .requests = OCO_REQUEST_AVAILABLE,
};
