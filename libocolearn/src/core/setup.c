/* Making and freeing a learner. */
#include "core/error.h"
#include "core/learner.h"
#include "domain/domain.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

struct oco_block {
    oco_block *next;
};

struct oco_setup {
    oco_learner *learner;
};

/* Zeros, aligned for vector loads. */
static void *allocate(oco_learner *learner, size_t count, size_t size)
{
    const size_t margin = sizeof(oco_block) + CACHE_LINE;
    if (size && count > (SIZE_MAX - margin) / size)
        return nullptr;
    oco_block *block = calloc(1, margin + count * size);
    if (!block)
        return nullptr;
    block->next = learner->blocks;
    learner->blocks = block;
    char *start = (char *)(block + 1);
    return start + -(uintptr_t)start % CACHE_LINE;
}

const oco_domain *oco_setup_domain(const oco_setup *setup)
{
    return setup->learner->domain;
}

double oco_setup_option(const oco_setup *setup, const oco_option *option)
{
    return oco_spec_value(&setup->learner->spec, option);
}

oco_status oco_setup_scratch(oco_setup *setup, size_t count, double **out)
{
    *out = allocate(setup->learner, count, sizeof(double));
    return *out ? OCO_OK : oco_out_of_memory();
}

static oco_status add_field(oco_learner *learner, const char *name, double *values, size_t count)
{
    oco_field **last = &learner->fields;
    for (; *last; last = &(*last)->next)
        if (strcmp((*last)->name, name) == 0)
            return oco_fail(OCO_ERROR_PLUGIN, "%s: the state name '%s' is taken",
                            learner->spec.algorithm->name, name);
    *last = allocate(learner, 1, sizeof **last);
    if (!*last)
        return oco_out_of_memory();
    **last = (oco_field){nullptr, name, values, count};
    return OCO_OK;
}

oco_status oco_setup_state(oco_setup *setup, const char *name, size_t count, double **out)
{
    OCO_TRY(oco_setup_scratch(setup, count, out));
    return add_field(setup->learner, name, *out, count);
}

oco_status oco_setup_keep(oco_setup *setup, const char *name, double *number)
{
    return add_field(setup->learner, name, number, 1);
}

void oco_setup_feedback(oco_setup *setup, unsigned feedback)
{
    setup->learner->feedback = feedback;
}

void oco_setup_report(oco_setup *setup, size_t length, double min, double max)
{
    setup->learner->report_length = length;
    setup->learner->report_min = min;
    setup->learner->report_max = max;
}

static oco_status check_domain(const oco_algorithm *algorithm, const oco_domain *domain)
{
    if (algorithm->domains & domain->kind)
        return OCO_OK;
    oco_fail(OCO_ERROR_MISMATCH, "%s does not work on the domain '%s'; the learners that do are",
             algorithm->name, domain->name);
    const char *separator = " ";
    const oco_algorithm *other;
    for (size_t i = 0; (other = oco_algorithm_at(i)); i++)
        if (other->domains & domain->kind) {
            oco_error_append("%s%s", separator, other->name);
            separator = ", ";
        }
    return OCO_ERROR_MISMATCH;
}

static oco_status set_reward_range(oco_learner *learner)
{
    const oco_spec *spec = &learner->spec;
    const bool bounded = spec->algorithm->bounded;
    learner->low = bounded ? oco_spec_value(spec, &oco_option_low) : -OCO_MAX_VALUE;
    learner->high = bounded ? oco_spec_value(spec, &oco_option_high) : OCO_MAX_VALUE;
    if (learner->low >= learner->high)
        return oco_fail(OCO_ERROR_SPEC, "%s: low (%g) must be less than high (%g)",
                        spec->algorithm->name, learner->low, learner->high);
    return OCO_OK;
}

static oco_status build(oco_learner *learner, const char *spec, const oco_domain *domain)
{
    OCO_TRY(oco_spec_parse(spec, &learner->spec));
    const oco_algorithm *algorithm = learner->spec.algorithm;
    OCO_TRY(check_domain(algorithm, domain));
    OCO_TRY(set_reward_range(learner));
    learner->feedback = algorithm->feedback;
    learner->pending = (uint64_t)oco_spec_value(&learner->spec, &oco_option_pending);
    while (learner->slot_mask + 1 < learner->pending)
        learner->slot_mask = 2 * learner->slot_mask + 1;

    learner->slots = allocate(learner, learner->slot_mask + 1, sizeof(oco_slot));

    learner->self = allocate(learner, 1, algorithm->size);
    if (!learner->slots || !learner->self)
        return oco_out_of_memory();
    OCO_TRY(oco_domain_new(domain, &learner->domain));
    oco_setup setup = {learner};
    OCO_TRY(oco_setup_state(&setup, "oco_played", domain->length, &learner->played));
    if (algorithm->create)
        OCO_TRY(algorithm->create(learner->self, &setup));
    if (algorithm->derive)
        algorithm->derive(learner->self);
    return OCO_OK;
}

oco_status oco_learner_new(const char *spec, const oco_domain *domain, uint64_t seed,
                           oco_learner **out)
{
    OCO_REQUIRE(spec);
    OCO_REQUIRE(domain);
    OCO_REQUIRE(out);
    oco_learner *learner = calloc(1, sizeof *learner);
    if (!learner)
        return oco_out_of_memory();
    oco_rng_seed(&learner->rng, seed);
    const oco_status status = build(learner, spec, domain);
    if (status == OCO_OK)
        *out = learner;
    else
        oco_learner_free(learner);
    return status;
}

void oco_learner_free(oco_learner *learner)
{
    if (!learner)
        return;
    while (learner->blocks) {
        oco_block *block = learner->blocks;
        learner->blocks = block->next;
        free(block);
    }
    oco_domain_free(learner->domain);
    free(learner);
}

size_t oco_learner_report_length(const oco_learner *learner)
{
    return learner->report_length;
}

unsigned oco_learner_feedback(const oco_learner *learner)
{
    return learner->feedback;
}

const char *oco_learner_spec(const oco_learner *learner)
{
    return learner->spec.text;
}

const oco_domain *oco_learner_domain(const oco_learner *learner)
{
    return learner->domain;
}

void oco_learner_reseed(oco_learner *learner, uint64_t seed)
{
    oco_rng_seed(&learner->rng, seed);
}
