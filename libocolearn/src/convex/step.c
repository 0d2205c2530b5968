#include "convex/step.h"
#include "core/options.h"

#include <math.h>

/* With one point, an estimate's size is n / delta times a reward, taken to be at most L times the
 * diameter. The callback needs a step of order delta / n to stay stable. */
static double textbook_step(const oco_estimator *estimator, double reach, double lipschitz,
                            double horizon)
{
    const oco_domain *domain = estimator->domain;
    const double exact = reach / (lipschitz * sqrt(horizon));
    if (estimator->kind == OCO_ESTIMATOR_GRADIENT)
        return exact;
    const double shrink =
        estimator->fixed_delta / (fmax(1, (double)domain->dimension) * domain->diameter);
    return exact * shrink * (estimator->kind == OCO_ESTIMATOR_CALLBACK ? sqrt(horizon) : 1);
}

oco_status oco_step_create(oco_step *step, oco_setup *setup, double reach,
                           const oco_estimator *estimator)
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
        step->fixed = textbook_step(estimator, reach, lipschitz, horizon);
    return oco_setup_keep(setup, "energy", &step->energy);
}

double oco_step_now(const oco_step *step)
{
    if (step->fixed > 0)
        return step->fixed;
    return step->energy > 1e-300 ? step->reach / sqrt(2 * step->energy) : 0;
}

double oco_step_next(oco_step *step, double norm_squared)
{
    step->energy = step->discount * step->energy + norm_squared;
    return oco_step_now(step);
}
