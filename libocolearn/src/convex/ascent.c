#include "convex/ascent.h"

oco_status oco_ascent_create(oco_ascent *ascent, oco_setup *setup, oco_update_rule *update)
{
    ascent->domain = oco_setup_domain(setup);
    ascent->update = update;

    OCO_TRY(oco_estimator_create(&ascent->estimator, setup));
    return oco_setup_state(setup, "x", ascent->domain->length, &ascent->x);
}

void oco_ascent_choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    oco_ascent *ascent = state;
    oco_estimator_play(&ascent->estimator, ascent->x, rng, round, point);
}

void oco_ascent_observe_reward(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    oco_ascent *ascent = state;
    const double *gradient = oco_estimator_gradient(&ascent->estimator, round, reward);
    if (gradient)
        ascent->update(ascent, gradient);
}

void oco_ascent_observe_gradient(void *state, const oco_round *round, const double *gradient)
{
    oco_ascent *ascent = state;
    ascent->update(ascent, gradient);
}
