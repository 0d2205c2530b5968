#include "convex/step.h"
#include "core/options.h"

#include <math.h>

const oco_option oco_option_lipschitz = {
    .name = "lipschitz",
    .help = "A bound on the gradient's dual norm, for the textbook step",
    .initial = 0,
    .min = 1e-50,
    .max = 1e50};

oco_status oco_step_create(oco_step *step, oco_setup *setup, double reach)
{
    const double horizon = oco_setup_option(setup, &oco_option_horizon);
    const double lipschitz = oco_setup_option(setup, &oco_option_lipschitz);
    step->fixed = oco_setup_option(setup, &oco_option_step);
    step->reach = reach;
    step->discount = oco_setup_option(setup, &oco_option_discount);
    if ((horizon > 0) != (lipschitz > 0))
        return oco_fail(OCO_ERROR_SPEC, "the textbook step needs both horizon and lipschitz");
    if (horizon > 0 && step->fixed > 0)
        return oco_fail(OCO_ERROR_SPEC, "give either step, or horizon and lipschitz");
    if (horizon > 0)
        step->fixed = reach / (lipschitz * sqrt(horizon));
    return OCO_OK;
}

double oco_step_next(oco_step *step, double norm_squared)
{
    if (step->fixed > 0)
        return step->fixed;
    step->energy = step->discount * step->energy + norm_squared;
    return step->energy > 0 ? step->reach / sqrt(2 * step->energy) : 0;
}
