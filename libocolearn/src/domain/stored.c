/* Every kind is stored in the same places: its kind, three whole numbers, a double and two arrays.
 *
 *                  first        second   third    number  arrays
 *   grid           rows         columns
 *   spectrahedron  blocks       order    flags    trace   none, caps
 *   polytope       constraints  length                    g, h
 *   paths          nodes        edges    source   sink    from, to
 *   the others     1            length            scale   lower, upper */
#include "domain/stored.h"
#include "core/error.h"

#include <stdlib.h>

typedef struct {
    oco_domain_kind kind;
    size_t first, second, third;
    double number;
} header;

static header header_of(const oco_domain *d)
{
    switch (d->kind) {
    case OCO_DOMAIN_GRID:
        return (header){d->kind, d->length / d->columns, d->columns, 0, 0};
    case OCO_DOMAIN_SPECTRAHEDRON:
        return (header){d->kind, d->blocks, d->order, d->flags, d->scale};
    case OCO_DOMAIN_POLYTOPE:
        return (header){d->kind, d->constraints, d->length, 0, 0};
    case OCO_DOMAIN_PATHS:
        return (header){d->kind, d->nodes, d->length, d->source, (double)d->sink};
    default:
        return (header){d->kind, 1, d->length, 0, d->scale};
    }
}

static size_t array_length(const header *h, size_t which)
{
    if (h->kind == OCO_DOMAIN_POLYTOPE)
        return h->first * (which == 0 ? h->second : 1);
    return h->kind == OCO_DOMAIN_SPECTRAHEDRON ? h->first : h->second;
}

void oco_domain_write(oco_writer *writer, const oco_domain *domain)
{
    const header h = header_of(domain);
    oco_write_word(writer, h.kind);
    oco_write_word(writer, h.first);
    oco_write_word(writer, h.second);
    oco_write_word(writer, h.third);
    oco_write_numbers(writer, &h.number, 1);
    const double *const numbers[] = {domain->g ? domain->g : domain->lower,
                                     domain->h ? domain->h : domain->upper};
    const size_t *const nodes[] = {domain->from, domain->to};
    for (size_t which = 0; which < 2; which++) {
        const size_t count = numbers[which] || nodes[which] ? array_length(&h, which) : 0;
        oco_write_word(writer, count);
        for (size_t i = 0; i < count; i++)
            oco_write_numbers(
                writer, &(double){nodes[which] ? (double)nodes[which][i] : numbers[which][i]}, 1);
    }
}

static oco_status remake_paths(const header *h, const double *from, const double *to,
                               oco_domain **out)
{
    const size_t edges = h->second;
    OCO_TRY(oco_check_values("from", from, edges, 0, OCO_MAX_LENGTH));
    OCO_TRY(oco_check_values("to", to, edges, 0, OCO_MAX_LENGTH));
    OCO_TRY(oco_check_values("sink", &h->number, 1, 0, OCO_MAX_LENGTH));
    size_t *ends = calloc(2 * edges + 1, sizeof *ends);
    if (!ends)
        return oco_out_of_memory();
    for (size_t e = 0; e < edges; e++) {
        ends[e] = (size_t)from[e];
        ends[edges + e] = (size_t)to[e];
    }
    const oco_status status =
        oco_domain_paths(h->first, edges, ends, ends + edges, h->third, (size_t)h->number, out);
    free(ends);
    return status;
}

/* Through the public constructors, which check everything. */
static oco_status remake(const header *h, double *const arrays[2], oco_domain **out)
{
    const size_t n = h->second;
    const double *caps = arrays[1];
    switch (h->kind) {
    case OCO_DOMAIN_ARMS:
        return oco_domain_arms(n, out);
    case OCO_DOMAIN_GRID:
        return oco_domain_grid(h->first, n, out);
    case OCO_DOMAIN_SIMPLEX:
        return oco_domain_simplex(n, out);
    case OCO_DOMAIN_BUDGET:
        return caps ? oco_domain_capped_budget(n, h->number, caps, out)
                    : oco_domain_budget(n, h->number, out);
    case OCO_DOMAIN_BOX:
        return oco_domain_box(n, arrays[0], arrays[1], out);
    case OCO_DOMAIN_BALL:
        return oco_domain_ball(n, h->number, out);
    case OCO_DOMAIN_POLYTOPE:
        return oco_domain_polytope(n, h->first, arrays[0], arrays[1], out);
    case OCO_DOMAIN_PATHS:
        return remake_paths(h, arrays[0], arrays[1], out);
    case OCO_DOMAIN_SPECTRAHEDRON:
        return caps ? oco_domain_capped_spectrahedron(h->first, n, h->number, caps,
                                                      (unsigned)h->third, out)
                    : oco_domain_block_spectrahedron(h->first, n, h->number, (unsigned)h->third,
                                                     out);
    }
    return OCO_ERROR_CHECKPOINT;
}

static oco_status read_array(oco_reader *reader, size_t length, double **array)
{
    const uint64_t count = oco_read_word(reader);
    if (count == 0)
        return OCO_OK;
    if (count != length || !oco_reader_has(reader, count))
        return OCO_ERROR_CHECKPOINT;
    *array = malloc(length * sizeof **array);
    if (!*array)
        return oco_out_of_memory();
    oco_read_numbers(reader, *array, length);
    return OCO_OK;
}

oco_status oco_domain_read(oco_reader *reader, oco_domain **out)
{
    header h = {.kind = (oco_domain_kind)oco_read_word(reader)};
    h.first = oco_read_word(reader);
    h.second = oco_read_word(reader);
    h.third = oco_read_word(reader);
    oco_read_numbers(reader, &h.number, 1);
    double *arrays[] = {nullptr, nullptr};
    oco_status status = OCO_OK;
    for (size_t which = 0; which < 2 && status == OCO_OK; which++)
        status = read_array(reader, array_length(&h, which), &arrays[which]);
    /* The learner's own state has a word for each arm or number, so a larger domain is false. */
    const size_t parts = h.kind & (OCO_DOMAIN_POLYTOPE | OCO_DOMAIN_PATHS) ? 1 : h.first;
    const bool fits = oco_reader_has(reader, parts) && oco_reader_has(reader, h.second) &&
                      oco_reader_has(reader, parts * h.second);
    if (status == OCO_OK)
        status = fits ? remake(&h, arrays, out) : OCO_ERROR_CHECKPOINT;
    free(arrays[0]);
    free(arrays[1]);
    return status;
}
