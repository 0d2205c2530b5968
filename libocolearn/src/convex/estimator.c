#include "convex/estimator.h"
#include "core/options.h"
#include "core/rng.h"
#include "core/vector.h"

#include <math.h>
#include <string.h>

/* A round remembers its direction's seed, not the direction: two numbers in any dimension. */
enum { MEMO_SEED, MEMO_DELTA };

const oco_option oco_option_estimator = {
    .name = "estimator",
    .help = "Takes gradients, or estimates them from rewards",
    .type = OCO_OPTION_CHOICE,
    .initial = OCO_ESTIMATOR_GRADIENT,
    .choices = (const char *const[]){"gradient", "one-point", "callback", nullptr}};
const oco_option oco_option_delta = {
    .name = "delta",
    .help = "A fixed radius of exploration, less than the domain's inner radius",
    .initial = 0,
    .min = 1e-40,
    .max = 1e30};

/* Learners that share one reward are each other's noise, and so may take turns. */
const oco_option oco_option_updating = {
    .name = "updating",
    .help = "The chance that a round explores and learns, and does not just repeat the last point",
    .initial = 1,
    .min = 1e-6,
    .max = 1};

/* One point's variance costs n / delta where its bias costs delta, so in more dimensions its radius
 * stays wide for longer. */
static double scheduled_delta(const oco_estimator *estimator, double rounds)
{
    const oco_domain *domain = estimator->domain;
    if (estimator->kind == OCO_ESTIMATOR_CALLBACK)
        return domain->inner_radius / sqrt(2 + rounds);
    const double n = fmax(1, (double)domain->dimension);
    return domain->inner_radius / sqrt(sqrt(2 + rounds / (n * n * n)));
}

oco_status oco_estimator_create(oco_estimator *estimator, oco_setup *setup)
{
    const oco_domain *domain = estimator->domain = oco_setup_domain(setup);
    estimator->kind = (oco_estimator_kind)oco_setup_option(setup, &oco_option_estimator);
    estimator->fixed_delta = oco_setup_option(setup, &oco_option_delta);
    estimator->updating = oco_setup_option(setup, &oco_option_updating);
    if (estimator->kind == OCO_ESTIMATOR_GRADIENT) {
        oco_setup_feedback(setup, OCO_FEEDBACK_GRADIENT);
        if (estimator->fixed_delta > 0 || estimator->updating < 1)
            return oco_fail(OCO_ERROR_SPEC, "%s needs estimator=one-point or estimator=callback",
                            estimator->fixed_delta > 0 ? "delta" : "updating");
        return OCO_OK;
    }
    oco_setup_feedback(setup, OCO_FEEDBACK_REWARD);
    if (estimator->fixed_delta >= domain->inner_radius)
        return oco_fail(OCO_ERROR_SPEC,
                        "delta is %g; it must be less than the domain's inner radius, %g",
                        estimator->fixed_delta, domain->inner_radius);
    const double horizon = oco_setup_option(setup, &oco_option_horizon);
    if (estimator->fixed_delta == 0 && horizon > 0)
        estimator->fixed_delta = scheduled_delta(estimator, horizon);
    estimator->discount = oco_setup_option(setup, &oco_option_discount);
    OCO_TRY(oco_setup_scratch(setup, domain->length, &estimator->centre));
    domain->geometry->add_centre(domain, estimator->centre);
    OCO_TRY(oco_setup_keep(setup, "rewards", &estimator->rounds));
    OCO_TRY(oco_setup_keep(setup, "last_reward", &estimator->last_reward));
    if (estimator->updating < 1) {
        OCO_TRY(oco_setup_state(setup, "last_point", domain->length, &estimator->last_point));
        domain->geometry->add_centre(domain, estimator->last_point);
    }
    return oco_setup_scratch(setup, domain->length, &estimator->direction);
}

static void draw_direction(oco_estimator *estimator, double seed)
{
    oco_rng rng;
    uint64_t bits;
    memcpy(&bits, &seed, sizeof bits);
    oco_rng_seed(&rng, bits);
    oco_domain_direction(estimator->domain, &rng, estimator->direction);
    estimator->direction_seed = seed;
}

void oco_estimator_play(oco_estimator *estimator, const double *x, oco_rng *rng, oco_round *round,
                        double *point)
{
    const size_t length = estimator->domain->length;
    if (estimator->kind == OCO_ESTIMATOR_GRADIENT) {
        memcpy(point, x, length * sizeof *x);
        return;
    }
    if (estimator->last_point && oco_rng_uniform(rng) > estimator->updating) {
        memcpy(point, estimator->last_point, length * sizeof *x);
        return;
    }
    const double delta = estimator->fixed_delta > 0 ? estimator->fixed_delta
                                                    : scheduled_delta(estimator, estimator->rounds);
    round->memo[MEMO_SEED] = oco_rng_uniform(rng);
    round->memo[MEMO_DELTA] = delta;
    draw_direction(estimator, round->memo[MEMO_SEED]);

    /* A mix of x and a point of the inner ball, and so feasible; by a margin, for rounding. */
    const double share = fmin(1, delta / estimator->domain->inner_radius * (1 + 1e-12));
    oco_vector_mix(point, 1 - share, x, share, estimator->centre, length);
    oco_vector_mix(point, 1, point, delta, estimator->direction, length);
    if (estimator->last_point)
        memcpy(estimator->last_point, point, length * sizeof *x);
}

const double *oco_estimator_gradient(oco_estimator *estimator, const oco_round *round,
                                     double reward)
{
    double baseline = 0;
    if (estimator->kind == OCO_ESTIMATOR_CALLBACK)
        baseline = estimator->rounds > 0 ? estimator->last_reward : reward;
    estimator->last_reward = reward;
    if (round->memo[MEMO_DELTA] == 0)
        return nullptr;
    estimator->rounds = estimator->discount * estimator->rounds + 1;

    if (estimator->direction_seed != round->memo[MEMO_SEED])
        draw_direction(estimator, round->memo[MEMO_SEED]);
    const oco_domain *domain = estimator->domain;
    const double size = (double)domain->dimension / round->memo[MEMO_DELTA] * (reward - baseline);
    oco_vector_affine(estimator->direction, fmax(-OCO_MAX_VALUE, fmin(size, OCO_MAX_VALUE)),
                      estimator->direction, 0, domain->length);
    estimator->direction_seed = 0;
    return estimator->direction;
}
