/* Checkpoints; docs/c-api.md gives the format. Every release must open every earlier one's, so a
 * change to the layout, or to what a named field means, needs a new version and a migration. */
#include "core/error.h"
#include "core/learner.h"
#include "core/words.h"
#include "domain/domain.h"
#include "wireless/rate_filter.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { NEWEST_FORMAT = 2, FRAME_WORDS = 4 /* the magic word, version, size and checksum */ };
static const uint64_t MAGIC = 0x4e5241454c4f434f; /* "OCOLEARN" */

/* Format 2 changed only rate-filter's state, so the first release can still open the others'. */
static uint64_t format_of(const oco_learner *learner)
{
    return learner->spec.algorithm == &oco_rate_filter ? 2 : 1;
}

static oco_status damaged(const char *part)
{
    oco_fail(OCO_ERROR_CHECKPOINT, "the checkpoint is damaged: %s", part);
    return OCO_ERROR_CHECKPOINT;
}

static void write_domain(oco_writer *writer, const oco_domain *domain)
{
    oco_write_word(writer, domain->kind);
    oco_write_word(writer, domain->blocks);
    oco_write_word(writer, domain->order);
    oco_write_word(writer, domain->flags);
    oco_write_numbers(writer, &domain->scale, 1);
    const double *const bounds[] = {domain->lower, domain->upper};
    for (size_t i = 0; i < 2; i++) {
        oco_write_word(writer, bounds[i] ? oco_domain_bound_count(domain, i) : 0);
        oco_write_numbers(writer, bounds[i], bounds[i] ? oco_domain_bound_count(domain, i) : 0);
    }
}

/* Through the public constructors, which check everything. */
static oco_status remake_domain(const oco_domain *d, oco_domain **out)
{
    switch (d->kind) {
    case OCO_DOMAIN_ARMS:
        return oco_domain_arms(d->order, out);
    case OCO_DOMAIN_GRID:
        return oco_domain_grid(d->blocks, d->order, out);
    case OCO_DOMAIN_SIMPLEX:
        return oco_domain_simplex(d->order, out);
    case OCO_DOMAIN_BUDGET:
        return d->upper ? oco_domain_capped_budget(d->order, d->scale, d->upper, out)
                        : oco_domain_budget(d->order, d->scale, out);
    case OCO_DOMAIN_BOX:
        return oco_domain_box(d->order, d->lower, d->upper, out);
    case OCO_DOMAIN_BALL:
        return oco_domain_ball(d->order, d->scale, out);
    case OCO_DOMAIN_POLYTOPE:
        return oco_domain_polytope(d->order, d->blocks, d->lower, d->upper, out);
    case OCO_DOMAIN_PATHS:
        return oco_domain_remake_paths(d, out);
    case OCO_DOMAIN_SPECTRAHEDRON:
        return d->upper
                   ? oco_domain_capped_spectrahedron(d->blocks, d->order, d->scale, d->upper,
                                                     d->flags, out)
                   : oco_domain_block_spectrahedron(d->blocks, d->order, d->scale, d->flags, out);
    }
    return OCO_ERROR_CHECKPOINT;
}

static oco_status read_bounds(oco_reader *reader, size_t length, double **bounds)
{
    const uint64_t count = oco_read_word(reader);
    if (count == 0)
        return OCO_OK;
    if (count != length || !oco_reader_has(reader, count))
        return OCO_ERROR_CHECKPOINT;
    *bounds = malloc(length * sizeof **bounds);
    if (!*bounds)
        return oco_out_of_memory();
    oco_read_numbers(reader, *bounds, length);
    return OCO_OK;
}

static oco_status read_domain(oco_reader *reader, oco_domain **out)
{
    oco_domain saved = {.kind = (oco_domain_kind)oco_read_word(reader)};
    saved.blocks = oco_read_word(reader);
    saved.order = oco_read_word(reader);
    saved.flags = (unsigned)oco_read_word(reader);
    oco_read_numbers(reader, &saved.scale, 1);
    double *bounds[] = {nullptr, nullptr};
    oco_status status = OCO_OK;
    for (size_t i = 0; i < 2 && status == OCO_OK; i++)
        status = read_bounds(reader, oco_domain_bound_count(&saved, i), &bounds[i]);
    saved.lower = bounds[0];
    saved.upper = bounds[1];
    /* The learner's own state has a word for each arm or number, so a larger domain is false. */
    const size_t blocks = saved.kind & (OCO_DOMAIN_POLYTOPE | OCO_DOMAIN_PATHS) ? 1 : saved.blocks;
    const bool fits = oco_reader_has(reader, blocks) && oco_reader_has(reader, saved.order) &&
                      oco_reader_has(reader, blocks * saved.order);
    if (status == OCO_OK)
        status = fits ? remake_domain(&saved, out) : OCO_ERROR_CHECKPOINT;
    free(bounds[0]);
    free(bounds[1]);
    return status == OCO_OK || status == OCO_ERROR_MEMORY ? status : damaged("its domain");
}

/* Open tickets, oldest first, then a zero. */
static void write_tickets(oco_writer *writer, const oco_learner *learner)
{
    oco_write_word(writer, learner->issued);
    const uint64_t kept = learner->issued < learner->pending ? learner->issued : learner->pending;
    for (uint64_t age = kept; age-- > 0;) {
        const oco_slot *slot = &learner->slots[(learner->issued - age) & learner->slot_mask];
        if (slot->ticket == 0)
            continue;
        oco_write_word(writer, slot->ticket);
        oco_write_word(writer, slot->round.arm);
        oco_write_numbers(writer, slot->round.memo, 2);
    }
    oco_write_word(writer, 0);
}

static oco_status read_tickets(oco_reader *reader, oco_learner *learner)
{
    learner->issued = oco_read_word(reader);
    for (oco_ticket ticket; (ticket = oco_read_word(reader));) {
        oco_slot *slot = &learner->slots[ticket & learner->slot_mask];
        slot->ticket = ticket;
        slot->round.arm = oco_read_word(reader);
        oco_read_numbers(reader, slot->round.memo, 2);
        if (ticket > learner->issued || learner->issued - ticket >= learner->pending ||
            slot->round.arm >= learner->domain->length)
            return damaged("its tickets");
    }
    return OCO_OK;
}

static void write_all(oco_writer *writer, const oco_learner *learner, size_t size)
{
    oco_write_word(writer, MAGIC);
    oco_write_word(writer, format_of(learner));
    oco_write_word(writer, size);
    oco_write_text(writer, learner->spec.text);
    write_domain(writer, learner->domain);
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

static oco_status read_state(oco_reader *reader, uint64_t format, oco_learner *learner)
{
    if (format > format_of(learner))
        return oco_fail(OCO_ERROR_CHECKPOINT,
                        "the checkpoint has format %" PRIu64
                        "; this release reads %s's up to format %" PRIu64,
                        format, learner->spec.algorithm->name, format_of(learner));
    uint64_t any_bit = 0;
    for (size_t i = 0; i < 4; i++)
        any_bit |= learner->rng.word[i] = oco_read_word(reader);
    OCO_TRY(read_tickets(reader, learner));
    const oco_algorithm *algorithm = learner->spec.algorithm;
    for (const oco_field *field = learner->fields; field; field = field->next) {
        if (format < format_of(learner) && field->values != learner->played) {
            reader->bad |= !oco_rate_filter_read_format_1(learner->self, reader);
            break;
        }
        if (!oco_read_heading(reader, field->name, field->count))
            return oco_fail(OCO_ERROR_CHECKPOINT,
                            "the checkpoint does not fit %s, which needs %zu numbers named '%s'",
                            algorithm->name, field->count, field->name);
        oco_read_numbers(reader, field->values, field->count);
    }
    if (reader->bad || reader->left > 0 || !any_bit)
        return damaged("its state");
    if (algorithm->derive)
        algorithm->derive(learner->self);
    return OCO_OK;
}

oco_status oco_learner_save(const oco_learner *learner, void **bytes, size_t *size)
{
    OCO_REQUIRE(learner);
    OCO_REQUIRE(bytes);
    OCO_REQUIRE(size);
    /* Refuses now what could not be loaded later. */
    for (const oco_field *field = learner->fields; field; field = field->next)
        OCO_TRY(oco_check_values(field->name, field->values, field->count, -DBL_MAX, DBL_MAX));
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

oco_status oco_learner_load(const void *bytes, size_t size, oco_learner **out)
{
    OCO_REQUIRE(bytes);
    OCO_REQUIRE(out);
    oco_reader reader = {bytes, size, false};
    uint64_t format = 0;
    OCO_TRY(read_frame(&reader, &format));
    const char *spec = oco_read_text(&reader);
    oco_domain *domain = nullptr;
    OCO_TRY(read_domain(&reader, &domain));
    oco_learner *learner = nullptr;
    oco_status status = oco_learner_new(spec, domain, 0, &learner);
    oco_domain_free(domain);
    if (status == OCO_OK)
        status = read_state(&reader, format, learner);
    if (status == OCO_OK)
        *out = learner;
    else
        oco_learner_free(learner);
    return status;
}

void oco_free(void *bytes)
{
    free(bytes);
}
