/* Checkpoints; docs/c-api.md gives the format. Every release must open every earlier one's, so a
 * change to the layout, or to what a named field means, needs a new version and a migration. */
#include "core/error.h"
#include "core/learner.h"
#include "core/words.h"
#include "domain/stored.h"
#include "wireless/rate_filter.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    TASK_FORMAT = 3,
    NEWEST_FORMAT = 3,
    FRAME_WORDS = 4 /* the magic word, version, size and checksum */
};
static const uint64_t MAGIC = 0x4e5241454c4f434f; /* "OCOLEARN" */

/* What comes before the learner's state. */
typedef struct {
    uint64_t format;
    const char *spec;
    oco_domain *domain;
    bool has_task;
    oco_terms terms;
    size_t data_length;
} heading;

/* The format in which an algorithm's arrays last changed. */
static uint64_t state_format(const oco_algorithm *algorithm)
{
    if (strcmp(algorithm->name, "track") == 0 || strcmp(algorithm->name, "gain-filter") == 0)
        return 3; /* they dropped arrays, and the rest kept their names and meanings */
    return algorithm == &oco_rate_filter ? 2 : 1;
}

/* The oldest that can hold the learner, so that earlier releases open all that they can. */
static uint64_t format_of(const oco_learner *learner)
{
    const bool needs_task = learner->terms.requests || learner->has_other_report || learner->data;
    return needs_task ? TASK_FORMAT : state_format(learner->algorithm);
}

static oco_status damaged(const char *part)
{
    oco_fail(OCO_ERROR_CHECKPOINT, "the checkpoint is damaged: %s", part);
    return OCO_ERROR_CHECKPOINT;
}

static void write_task(oco_writer *writer, const oco_learner *learner)
{
    const oco_terms *terms = &learner->terms;
    oco_write_word(writer, terms->requests);
    oco_write_word(writer, terms->context_length);
    oco_write_word(writer, terms->picks);
    oco_write_word(writer, learner->has_task ? terms->feedback : 0);
    oco_write_text(writer, terms->report);
    oco_write_word(writer, terms->report_length);
    oco_write_word(writer, learner->data_length);
}

static oco_status read_task(oco_reader *reader, heading *saved)
{
    oco_terms *terms = &saved->terms;
    terms->requests = (unsigned)oco_read_word(reader);
    terms->context_length = oco_read_word(reader);
    terms->picks = oco_read_word(reader);
    terms->feedback = (unsigned)oco_read_word(reader);
    snprintf(terms->report, sizeof terms->report, "%s", oco_read_text(reader));
    terms->report_length = oco_read_word(reader);
    saved->data_length = oco_read_word(reader);
    saved->has_task = terms->feedback != 0;
    oco_report_type report;
    const oco_task task = oco_task_of(terms, &report);
    return reader->bad || oco_task_check(&task) != OCO_OK ? damaged("its task") : OCO_OK;
}

static uint64_t count_kept(const oco_learner *learner)
{
    return learner->issued < learner->pending ? learner->issued : learner->pending;
}

/* Open tickets, oldest first, then a zero. */
static void write_tickets(oco_writer *writer, const oco_learner *learner)
{
    oco_write_word(writer, learner->issued);
    for (uint64_t age = count_kept(learner); age-- > 0;) {
        const oco_slot *slot = oco_slot_of(learner, learner->issued - age);
        if (slot->ticket == 0)
            continue;
        oco_write_word(writer, slot->ticket);
        oco_write_word(writer, slot->round.arm);
        oco_write_numbers(writer, slot->round.memo, 2);
        oco_write_numbers(writer, oco_slot_data(learner, slot), learner->data_length);
    }
    oco_write_word(writer, 0);
}

static oco_status read_tickets(oco_reader *reader, size_t data_length, oco_learner *learner)
{
    learner->issued = oco_read_word(reader);
    for (oco_ticket ticket; (ticket = oco_read_word(reader));) {
        oco_round round = {.arm = oco_read_word(reader)};
        oco_read_numbers(reader, round.memo, 2);
        if (ticket > learner->issued || learner->issued - ticket >= learner->pending ||
            round.arm >= learner->domain->length)
            return damaged("its tickets");
        /* A ticket from another task cannot be answered without the data that this one keeps. */
        if (data_length != learner->data_length) {
            oco_skip_words(reader, data_length);
            continue;
        }
        oco_slot *slot = oco_slot_of(learner, ticket);
        round.data = oco_slot_data(learner, slot);
        round.status = &slot->status;
        oco_read_numbers(reader, round.data, data_length);
        *slot = (oco_slot){.ticket = ticket, .round = round};
    }
    return OCO_OK;
}

static void write_all(oco_writer *writer, const oco_learner *learner, size_t size)
{
    oco_write_word(writer, MAGIC);
    oco_write_word(writer, format_of(learner));
    oco_write_word(writer, size);
    oco_write_text(writer, learner->spec.text);
    oco_domain_write(writer, learner->domain);
    if (format_of(learner) >= TASK_FORMAT)
        write_task(writer, learner);
    for (size_t i = 0; i < 4; i++)
        oco_write_word(writer, learner->rng.word[i]);
    write_tickets(writer, learner);
    for (const oco_field *field = learner->fields; field; field = field->next) {
        oco_write_text(writer, field->name);
        oco_write_word(writer, field->count);
        oco_write_numbers(writer, field->values, field->count);
    }
    oco_write_word(writer, writer->bytes ? crc32_z(0, writer->bytes, writer->size) : 0);
}

static oco_status misfit(const oco_learner *learner, const oco_field *field)
{
    return oco_fail(OCO_ERROR_CHECKPOINT,
                    "the checkpoint does not fit %s, which needs %zu numbers named '%s'",
                    learner->spec.name, field->count, field->name);
}

static oco_status read_fields(oco_reader *reader, uint64_t format, oco_learner *learner)
{
    for (const oco_field *field = learner->fields; field; field = field->next) {
        if (format < state_format(learner->algorithm) && field->values != learner->played) {
            reader->bad |= !oco_rate_filter_read_format_1(learner->self, reader);
            break;
        }
        if (!oco_read_heading(reader, field->name, field->count))
            return misfit(learner, field);
        oco_read_numbers(reader, field->values, field->count);
    }
    return OCO_OK;
}

/* In another task an algorithm may keep other arrays. Those that only one side has are left. */
static oco_status read_shared_fields(oco_reader *reader, oco_learner *learner)
{
    while (reader->left > 0 && !reader->bad) {
        const char *name = oco_read_text(reader);
        const uint64_t count = oco_read_word(reader);
        const oco_field *field = learner->fields;
        while (field && strcmp(field->name, name) != 0)
            field = field->next;
        if (!field)
            oco_skip_words(reader, count);
        else if (field->count == count)
            oco_read_numbers(reader, field->values, count);
        else
            return misfit(learner, field);
    }
    return OCO_OK;
}

static bool has_other_task(const heading *saved, const oco_learner *learner)
{
    if (saved->format < TASK_FORMAT)
        return learner->terms.requests || learner->has_other_report;
    return saved->terms.requests != learner->terms.requests ||
           strcmp(saved->terms.report, learner->terms.report) != 0;
}

static oco_status read_state(oco_reader *reader, const heading *saved, oco_learner *learner)
{
    const oco_algorithm *algorithm = learner->algorithm;
    if (saved->format < TASK_FORMAT && saved->format > state_format(algorithm))
        return oco_fail(OCO_ERROR_CHECKPOINT,
                        "the checkpoint has format %" PRIu64 ", which no release writes for %s",
                        saved->format, algorithm->name);
    uint64_t any_bit = 0;
    for (size_t i = 0; i < 4; i++)
        any_bit |= learner->rng.word[i] = oco_read_word(reader);
    OCO_TRY(read_tickets(reader, saved->data_length, learner));
    if (saved->format < state_format(algorithm) ? algorithm != &oco_rate_filter
                                                : has_other_task(saved, learner))
        OCO_TRY(read_shared_fields(reader, learner));
    else
        OCO_TRY(read_fields(reader, saved->format, learner));
    if (reader->bad || reader->left > 0 || !any_bit)
        return damaged("its state");
    if (algorithm->derive)
        algorithm->derive(learner->self);
    return OCO_OK;
}

/* Refuses now what could not be loaded later. */
static oco_status check_finite(const oco_learner *learner)
{
    for (const oco_field *field = learner->fields; field; field = field->next)
        OCO_TRY(oco_check_values(field->name, field->values, field->count, -DBL_MAX, DBL_MAX));
    for (uint64_t age = 0; learner->data && age < count_kept(learner); age++) {
        const oco_slot *slot = oco_slot_of(learner, learner->issued - age);
        if (slot->ticket)
            OCO_TRY(oco_check_values("a ticket's data", oco_slot_data(learner, slot),
                                     learner->data_length, -DBL_MAX, DBL_MAX));
    }
    return OCO_OK;
}

oco_status oco_learner_save(const oco_learner *learner, void **bytes, size_t *size)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(bytes);
    OCO_REQUIRE(size);
    OCO_TRY(check_finite(learner));
    oco_writer counter = {};
    write_all(&counter, learner, 0);
    oco_writer writer = {malloc(counter.size), 0};
    if (!writer.bytes)
        return oco_out_of_memory();
    write_all(&writer, learner, counter.size);
    *bytes = writer.bytes;
    *size = writer.size;
    return OCO_OK;
}

/* Leaves the reader on what lies between the header and the checksum. */
static oco_status read_frame(oco_reader *reader, uint64_t *format)
{
    const oco_reader whole = *reader;
    if (!oco_reader_has(reader, FRAME_WORDS))
        return oco_fail(OCO_ERROR_CHECKPOINT, "the checkpoint is cut short: it has %zu bytes",
                        whole.left);
    if (oco_read_word(reader) != MAGIC)
        return oco_fail(OCO_ERROR_CHECKPOINT, "this is not an ocolearn checkpoint");
    *format = oco_read_word(reader);
    const uint64_t size = oco_read_word(reader);
    if (size != whole.left)
        return oco_fail(OCO_ERROR_CHECKPOINT,
                        "the checkpoint is %s: it has %zu bytes, not %" PRIu64,
                        size > whole.left ? "cut short" : "damaged", whole.left, size);
    reader->left -= OCO_WORD;
    oco_reader tail = {reader->bytes + reader->left, OCO_WORD, false};
    if (oco_read_word(&tail) != crc32_z(0, whole.bytes, whole.left - OCO_WORD))
        return damaged("its checksum is wrong");
    if (*format < 1 || *format > NEWEST_FORMAT)
        return oco_fail(OCO_ERROR_CHECKPOINT,
                        "the checkpoint has format %" PRIu64 "; this release reads formats 1 to %d",
                        *format, NEWEST_FORMAT);
    return OCO_OK;
}

/* The caller frees saved->domain, even after a failure. */
static oco_status read_heading(oco_reader *reader, heading *saved)
{
    OCO_TRY(read_frame(reader, &saved->format));
    saved->spec = oco_read_text(reader);
    const oco_status status = oco_domain_read(reader, &saved->domain);
    if (status != OCO_OK)
        return status == OCO_ERROR_MEMORY ? status : damaged("its domain");
    return saved->format >= TASK_FORMAT ? read_task(reader, saved) : OCO_OK;
}

static oco_status load(oco_reader *reader, heading *saved, oco_learner **learner)
{
    OCO_TRY(read_heading(reader, saved));
    oco_report_type report;
    const oco_task task = oco_task_of(&saved->terms, &report);
    OCO_TRY(oco_learner_new_for(saved->spec, saved->domain, saved->has_task ? &task : nullptr, 0,
                                learner));
    return read_state(reader, saved, *learner);
}

oco_status oco_learner_load(const void *bytes, size_t size, oco_learner **out)
{
    OCO_REQUIRE(bytes);
    OCO_REQUIRE(out);
    heading saved = {};
    oco_learner *learner = nullptr;
    const oco_status status = load(&(oco_reader){bytes, size, false}, &saved, &learner);
    oco_domain_free(saved.domain);
    if (status == OCO_OK)
        *out = learner;
    else
        oco_learner_free(learner);
    return status;
}

/* An earlier release wrote out only the options that it had, so the spec is read again. */
static oco_status check_alike(const heading *saved, const oco_learner *learner)
{
    oco_spec spec;
    if (oco_algorithm_find(saved->spec) != learner->algorithm ||
        oco_spec_parse(saved->spec, learner->algorithm, nullptr, &spec) != OCO_OK ||
        strcmp(spec.text, learner->spec.text) != 0)
        return oco_fail(OCO_ERROR_MISMATCH, "the checkpoint was saved by the policy '%s', not '%s'",
                        saved->spec, learner->spec.text);
    if (!oco_domain_equal(saved->domain, learner->domain)) {
        oco_fail(OCO_ERROR_MISMATCH, "the checkpoint was saved on another layout of choices: ");
        oco_domain_append_difference(saved->domain, learner->domain);
        return OCO_ERROR_MISMATCH;
    }
    const size_t there = saved->terms.context_length, here = learner->terms.context_length;
    if (there != here)
        return oco_fail(OCO_ERROR_MISMATCH,
                        "the checkpoint was saved with another context: its length is %zu there, "
                        "%zu here",
                        there, here);
    return OCO_OK;
}

static oco_status load_twin(oco_reader *reader, heading *saved, const oco_learner *learner,
                            oco_learner **twin)
{
    OCO_TRY(read_heading(reader, saved));
    OCO_TRY(check_alike(saved, learner));
    OCO_TRY(oco_learner_new_twin(learner, twin));
    return read_state(reader, saved, *twin);
}

oco_status oco_learner_warm_start(oco_learner *learner, const void *bytes, size_t size)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(bytes);
    heading saved = {};
    oco_learner *twin = nullptr;
    const oco_status status = load_twin(&(oco_reader){bytes, size, false}, &saved, learner, &twin);
    oco_domain_free(saved.domain);
    oco_learner_end_twin(learner, twin, status == OCO_OK);
    return status;
}

void oco_free(void *bytes)
{
    free(bytes);
}
