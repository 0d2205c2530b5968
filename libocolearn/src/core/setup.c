/* Making and freeing a learner. */
#include "core/error.h"
#include "core/learner.h"
#include "core/options.h"
#include "core/registry.h"
#include "domain/domain.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

struct oco_block {
    oco_block *next;
};

struct oco_setup {
    oco_learner *learner;
    const oco_task *task;
    oco_wants wants;
    const char *only_report[2];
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
                            learner->spec.name, name);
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

unsigned oco_setup_requests(const oco_setup *setup)
{
    return setup->learner->terms.requests;
}

size_t oco_setup_context_length(const oco_setup *setup)
{
    return setup->learner->terms.context_length;
}

size_t oco_setup_picks(const oco_setup *setup)
{
    return setup->learner->terms.picks;
}

oco_status oco_setup_ticket_data(oco_setup *setup, size_t count)
{
    oco_learner *learner = setup->learner;
    if (learner->data)
        return oco_fail(OCO_ERROR_PLUGIN, "%s asks for ticket data twice", learner->spec.name);
    if (count > OCO_MAX_LENGTH / learner->pending)
        return oco_fail(
            OCO_ERROR_SPEC,
            "%s: pending is %zu; with %zu numbers for each ticket it must be at most %zu",
            learner->spec.name, (size_t)learner->pending, count, OCO_MAX_LENGTH / count);
    learner->data_length = count;
    return count ? oco_setup_scratch(setup, learner->slot_count * count, &learner->data) : OCO_OK;
}

void oco_setup_feedback(oco_setup *setup, unsigned feedback)
{
    setup->wants.feedback = feedback;
}

void oco_setup_only_report(oco_setup *setup, const char *name)
{
    setup->only_report[0] = name;
    setup->wants.reports = setup->only_report;
}

bool oco_setup_takes_report(const oco_setup *setup, const char *name)
{
    const char *settled = oco_preferred_report(&setup->wants, setup->task);
    return settled && strcmp(settled, name) == 0;
}

void oco_setup_report(oco_setup *setup, size_t length, double min, double max)
{
    setup->wants.report_length = length;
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
    const bool bounded = learner->algorithm->bounded;
    learner->low = bounded ? oco_spec_value(spec, &oco_option_low) : -OCO_MAX_VALUE;
    learner->high = bounded ? oco_spec_value(spec, &oco_option_high) : OCO_MAX_VALUE;
    learner->rescales = bounded && (learner->low != 0 || learner->high != 1);
    if (learner->low >= learner->high)
        return oco_fail(OCO_ERROR_SPEC, "%s: low (%g) must be less than high (%g)", spec->name,
                        learner->low, learner->high);
    return OCO_OK;
}

static oco_status make_tickets(oco_learner *learner)
{
    const size_t picks = learner->terms.picks;
    learner->pending = (uint64_t)oco_spec_value(&learner->spec, &oco_option_pending);
    if (learner->pending < picks)
        return oco_fail(OCO_ERROR_SPEC, "%s: pending is %zu; it must be at least the %zu picks",
                        learner->spec.name, (size_t)learner->pending, picks);
    learner->slot_count = learner->pending + picks;
    learner->slots = allocate(learner, learner->slot_count, sizeof(oco_slot));
    learner->rounds = allocate(learner, picks, sizeof(oco_round));
    learner->picked = allocate(learner, picks > 1 ? learner->domain->length : 0, sizeof(bool));
    return learner->slots && learner->rounds && learner->picked ? OCO_OK : oco_out_of_memory();
}

/* The rest of a learner that has its algorithm, spec and domain. */
static oco_status build(oco_learner *learner, const oco_task *task)
{
    const oco_algorithm *algorithm = learner->algorithm;
    const oco_domain *domain = learner->domain;
    learner->has_task = task;
    OCO_TRY(set_reward_range(learner));
    OCO_TRY(oco_settle_requests(&learner->terms, algorithm, domain, task));
    OCO_TRY(make_tickets(learner));
    learner->self = allocate(learner, 1, algorithm->size);
    if (!learner->self)
        return oco_out_of_memory();
    oco_setup setup = {.learner = learner,
                       .task = task,
                       .wants = {.feedback = algorithm->feedback, .reports = algorithm->reports}};
    OCO_TRY(oco_setup_state(&setup, "oco_played", domain->length, &learner->played));
    if (algorithm->create)
        OCO_TRY(algorithm->create(learner->self, &setup));
    OCO_TRY(oco_settle_feedback(&learner->terms, algorithm->name, &setup.wants, domain, task));
    const char *usual = oco_preferred_report(&setup.wants, nullptr);
    learner->has_other_report = usual && strcmp(usual, learner->terms.report) != 0;
    learner->is_built_in = oco_algorithm_is_built_in(algorithm);
    learner->is_simple = learner->is_built_in && domain->kind & OCO_DOMAINS_FINITE &&
                         !learner->terms.context_length && !learner->data;
    if (algorithm->derive)
        algorithm->derive(learner->self);
    return OCO_OK;
}

static oco_status build_new(oco_learner *learner, const char *spec, const oco_domain *domain,
                            const oco_task *task)
{
    OCO_TRY(oco_task_check(task));
    OCO_TRY(oco_algorithm_of(spec, &learner->algorithm));
    OCO_TRY(oco_spec_parse(spec, learner->algorithm, task, &learner->spec));
    OCO_TRY(check_domain(learner->algorithm, domain));
    OCO_TRY(oco_domain_new(domain, &learner->domain));
    return build(learner, task);
}

oco_status oco_learner_new_for(const char *spec, const oco_domain *domain, const oco_task *task,
                               uint64_t seed, oco_learner **out)
{
    OCO_REQUIRE(spec);
    OCO_REQUIRE(domain);
    OCO_REQUIRE(out);
    oco_learner *learner = calloc(1, sizeof *learner);
    if (!learner)
        return oco_out_of_memory();
    oco_rng_seed(&learner->rng, seed);
    const oco_status status = build_new(learner, spec, domain, task);
    if (status == OCO_OK)
        *out = learner;
    else
        oco_learner_free(learner);
    return status;
}

oco_status oco_learner_new(const char *spec, const oco_domain *domain, uint64_t seed,
                           oco_learner **out)
{
    return oco_learner_new_for(spec, domain, nullptr, seed, out);
}

static void free_blocks(oco_learner *learner)
{
    while (learner->blocks) {
        oco_block *block = learner->blocks;
        learner->blocks = block->next;
        free(block);
    }
}

void oco_learner_free(oco_learner *learner)
{
    if (!learner)
        return;
    free_blocks(learner);
    oco_domain_free(learner->domain);
    free(learner);
}

oco_status oco_learner_new_twin(const oco_learner *learner, oco_learner **out)
{
    oco_learner *twin = *out = calloc(1, sizeof *twin);
    if (!twin)
        return oco_out_of_memory();
    twin->algorithm = learner->algorithm;
    twin->spec = learner->spec;
    twin->domain = learner->domain;
    oco_report_type report;
    const oco_task task = oco_task_of(&learner->terms, &report);
    return build(twin, learner->has_task ? &task : nullptr);
}

void oco_learner_end_twin(oco_learner *learner, oco_learner *twin, bool adopt)
{
    if (!twin)
        return;
    free_blocks(adopt ? learner : twin);
    if (adopt)
        *learner = *twin;
    free(twin);
}

unsigned oco_learner_feedback(const oco_learner *learner)
{
    return learner->terms.feedback;
}

unsigned oco_learner_requests(const oco_learner *learner)
{
    return learner->terms.requests;
}

size_t oco_learner_context_length(const oco_learner *learner)
{
    return learner->terms.context_length;
}

size_t oco_learner_picks(const oco_learner *learner)
{
    return learner->terms.picks;
}

bool oco_learner_listens(const oco_learner *learner)
{
    const oco_algorithm *algorithm = learner->algorithm;
    const unsigned feedback = learner->terms.feedback;
    return (feedback & OCO_FEEDBACK_REWARD && algorithm->observe_reward) ||
           (feedback & OCO_FEEDBACK_GRADIENT && algorithm->observe_gradient) ||
           (feedback & OCO_FEEDBACK_REPORT && algorithm->observe_report);
}

const char *oco_learner_report(const oco_learner *learner)
{
    return *learner->terms.report ? learner->terms.report : nullptr;
}

size_t oco_learner_report_length(const oco_learner *learner)
{
    return learner->terms.report_length;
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
