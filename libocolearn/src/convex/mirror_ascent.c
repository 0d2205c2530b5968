#include "convex/mirror_ascent.h"
#include "core/vector.h"

#include <math.h>
#include <string.h>

enum { NATURAL, EUCLIDEAN, ENTROPIC, BARRIER };

const oco_option oco_option_mirror = {
    .name = "mirror",
    .help = "The regulariser; natural is Euclidean on a box or ball, and else entropic",
    .type = OCO_OPTION_CHOICE,
    .initial = NATURAL,
    .choices = (const char *const[]){"natural", "euclidean", "entropic", "barrier", nullptr},
};
const oco_option oco_option_optimistic = {
    .name = "optimistic",
    .help = "Takes the last gradient as a guess at the next",
    .type = OCO_OPTION_FLAG,
    .initial = 0,
    .min = 0,
    .max = 1,
};

oco_status oco_mirror_choose(const oco_setup *setup, const oco_mirror **out)
{
    const oco_domain *domain = oco_setup_domain(setup);
    const oco_geometry *geometry = domain->geometry;
    const bool is_round = domain->kind & (OCO_DOMAIN_BOX | OCO_DOMAIN_BALL);
    const oco_mirror *const mirrors[] = {
        [NATURAL] = is_round ? &oco_euclidean_mirror : geometry->entropy,
        [EUCLIDEAN] = &oco_euclidean_mirror,
        [ENTROPIC] = geometry->entropy,
        [BARRIER] = geometry->barrier,
    };
    *out = mirrors[(size_t)oco_setup_option(setup, &oco_option_mirror)];
    if (*out)
        return OCO_OK;
    return oco_fail(OCO_ERROR_MISMATCH, "a %s has no entropic mirror; use euclidean or barrier",
                    domain->name);
}

/* An optimistic step grows with the error of its guess, not with the gradient (Rakhlin and
 * Sridharan, 2013). */
static double next_step(oco_mirror_ascent *self, const double *gradient)
{
    const oco_domain *domain = self->ascent.domain;
    if (self->step.fixed > 0)
        return self->step.fixed;
    if (self->last_gradient) {
        oco_vector_mix(self->last_gradient, 1, gradient, -1, self->last_gradient, domain->length);
        gradient = self->last_gradient;
    }
    return oco_step_next(&self->step, self->mirror->dual_norm_squared(domain, gradient));
}

/* x = map(y), or map(y + gamma v) if optimistic. */
static void place(oco_mirror_ascent *self, void (*map)(const oco_domain *, double *), double gamma,
                  const double *guess)
{
    const oco_domain *domain = self->ascent.domain;
    oco_vector_mix(self->ascent.x, 1, self->y, gamma, guess, domain->length);
    map(domain, self->ascent.x);
}

static void remember(oco_mirror_ascent *self, const double *gradient)
{
    if (self->last_gradient)
        memcpy(self->last_gradient, gradient, self->ascent.domain->length * sizeof *gradient);
}

/* Greedy and Euclidean, where y is itself a point. */
static void update_projected(void *state, const double *gradient)
{
    oco_mirror_ascent *self = state;
    const oco_domain *domain = self->ascent.domain;
    const double gamma = next_step(self, gradient);
    oco_vector_mix(self->y, 1, self->y, gamma, gradient, domain->length);
    domain->geometry->project(domain, self->y);
    if (self->last_gradient)
        place(self, domain->geometry->project, gamma, gradient);
    else
        memcpy(self->ascent.x, self->y, domain->length * sizeof *self->y);
    remember(self, gradient);
}

/* A new step rescales the whole score. Without that, a falling step can have linear regret where
 * the divergence is unbounded (Fang, Harvey, Portella and Friedlander, 2020). */
static void update_score(void *state, const double *gradient)
{
    oco_mirror_ascent *self = state;
    const oco_domain *domain = self->ascent.domain;
    const double before = oco_step_now(&self->step);
    const double gamma = next_step(self, gradient);
    const double kept = before > 0 ? self->step.discount * gamma / before : 0;
    oco_vector_mix(self->y, kept, self->y, gamma, gradient, domain->length);
    const bool releases = self->memory == OCO_GREEDY && self->mirror->release;
    if (releases || !self->last_gradient)
        place(self, self->mirror->map, 0, gradient);
    if (releases)
        self->mirror->release(domain, self->y, self->ascent.x);
    if (self->last_gradient)
        place(self, self->mirror->map, gamma, gradient);
    remember(self, gradient);
}

static double find_reach(const oco_mirror_ascent *self, bool projected)
{
    const oco_domain *domain = self->ascent.domain;
    const oco_estimator *estimator = &self->ascent.estimator;
    const double reach = projected ? domain->diameter : self->mirror->reach(domain);
    /* A callback estimate contains the last move, and blows up unless moves stay under about delta.
     * With both falling like 1 / sqrt t, that caps a Euclidean reach. Other mirrors move less.
     * A lazy learner never forgets a blow-up, so it keeps a wider margin. */
    const double stable = (projected ? 2 : 1) * domain->inner_radius;
    const bool shrinking = estimator->kind == OCO_ESTIMATOR_CALLBACK && estimator->fixed_delta == 0;
    return shrinking && self->mirror == &oco_euclidean_mirror ? fmin(reach, stable) : reach;
}

oco_status oco_mirror_ascent_create(void *state, oco_setup *setup, const oco_mirror *mirror,
                                    oco_memory memory)
{
    oco_mirror_ascent *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    const bool projected = memory == OCO_GREEDY && mirror == &oco_euclidean_mirror;
    self->mirror = mirror;
    self->memory = memory;

    OCO_TRY(oco_ascent_create(&self->ascent, setup, projected ? update_projected : update_score));
    OCO_TRY(
        oco_step_create(&self->step, setup, find_reach(self, projected), &self->ascent.estimator));
    OCO_TRY(oco_setup_state(setup, "y", domain->length, &self->y));
    if (oco_setup_option(setup, &oco_option_optimistic) > 0)
        OCO_TRY(oco_setup_state(setup, "last_gradient", domain->length, &self->last_gradient));
    mirror->map(domain, self->ascent.x);
    if (projected)
        memcpy(self->y, self->ascent.x, domain->length * sizeof *self->y);
    else if (memory == OCO_GREEDY && mirror->release)
        mirror->release(domain, self->y, self->ascent.x);
    return OCO_OK;
}
