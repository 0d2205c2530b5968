#include "domain/domain.h"
#include "core/error.h"
#include "core/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

oco_status oco_domain_check_length(const char *name, size_t length)
{
    if (length > 0 && length <= OCO_MAX_LENGTH)
        return OCO_OK;
    return oco_fail(OCO_ERROR_ARGUMENT, "%s: the size is %zu; it must be in [1, %zu]", name, length,
                    OCO_MAX_LENGTH);
}

size_t oco_domain_bound_count(const oco_domain *domain)
{
    return domain->kind == OCO_DOMAIN_SPECTRAHEDRON ? domain->blocks : domain->length;
}

/* The arrays that define a domain, then the one that is derived from them. */
enum { LOWER, UPPER, G, H, FROM, TO, DATA, ARRAYS };

typedef struct {
    const void *start;
    size_t bytes;
} array;

static void list_arrays(const oco_domain *d, array arrays[ARRAYS])
{
    const size_t bounds = oco_domain_bound_count(d) * sizeof(double);
    arrays[LOWER] = (array){d->lower, bounds};
    arrays[UPPER] = (array){d->upper, bounds};
    arrays[G] = (array){d->g, d->constraints * d->length * sizeof *d->g};
    arrays[H] = (array){d->h, d->constraints * sizeof *d->h};
    arrays[FROM] = (array){d->from, d->length * sizeof *d->from};
    arrays[TO] = (array){d->to, d->length * sizeof *d->to};
    arrays[DATA] = (array){d->data, d->data_length * sizeof(double)};
    for (size_t i = 0; i < ARRAYS; i++)
        arrays[i].bytes = arrays[i].start ? arrays[i].bytes : 0;
}

static const void *copy_array(array original, char **space)
{
    if (!original.start)
        return nullptr;
    *space += original.bytes;
    return memcpy(*space - original.bytes, original.start, original.bytes);
}

oco_status oco_domain_new(const oco_domain *model, oco_domain **out)
{
    if (!out)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: out is NULL", model->name);
    OCO_TRY(oco_domain_check_length(model->name, model->length));
    array arrays[ARRAYS];
    list_arrays(model, arrays);
    size_t bytes = sizeof *model + model->work_length * sizeof(double);
    for (size_t i = 0; i < ARRAYS; i++)
        bytes += arrays[i].bytes;
    oco_domain *domain = malloc(bytes);
    if (!domain)
        return oco_out_of_memory();
    *domain = *model;
    char *space = (char *)(domain + 1);
    domain->lower = copy_array(arrays[LOWER], &space);
    domain->upper = copy_array(arrays[UPPER], &space);
    domain->g = copy_array(arrays[G], &space);
    domain->h = copy_array(arrays[H], &space);
    domain->from = copy_array(arrays[FROM], &space);
    domain->to = copy_array(arrays[TO], &space);
    domain->data = copy_array(arrays[DATA], &space);
    domain->work = (double *)space;
    *out = domain;
    return OCO_OK;
}

void oco_domain_free(oco_domain *domain)
{
    free(domain);
}

oco_domain_kind oco_domain_kind_of(const oco_domain *domain)
{
    return domain->kind;
}

size_t oco_domain_length(const oco_domain *domain)
{
    return domain->length;
}

size_t oco_domain_columns(const oco_domain *domain)
{
    return domain->columns;
}

oco_matrix_shape oco_domain_matrix_shape(const oco_domain *domain)
{
    return (oco_matrix_shape){domain->blocks, domain->order, domain->flags};
}

static bool same_numbers(const double *a, const double *b, size_t length)
{
    if (!a || !b)
        return a == b;
    for (size_t i = 0; i < length; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static bool same_graph(const oco_domain *a, const oco_domain *b)
{
    const size_t bytes = a->length * sizeof *a->from;
    return a->nodes == b->nodes && a->source == b->source && a->sink == b->sink &&
           memcmp(a->from, b->from, bytes) == 0 && memcmp(a->to, b->to, bytes) == 0;
}

bool oco_domain_equal(const oco_domain *a, const oco_domain *b)
{
    return a->kind == b->kind && a->length == b->length && a->columns == b->columns &&
           a->blocks == b->blocks && a->order == b->order && a->flags == b->flags &&
           a->scale == b->scale && a->constraints == b->constraints &&
           same_numbers(a->lower, b->lower, oco_domain_bound_count(a)) &&
           same_numbers(a->upper, b->upper, oco_domain_bound_count(a)) &&
           same_numbers(a->g, b->g, a->constraints * a->length) &&
           same_numbers(a->h, b->h, a->constraints) &&
           (a->kind != OCO_DOMAIN_PATHS || same_graph(a, b));
}

void oco_domain_append_difference(const oco_domain *there, const oco_domain *here)
{
    if (there->kind != here->kind)
        oco_error_append("its kind is '%s' there, '%s' here", there->name, here->name);
    else if (there->length != here->length)
        oco_error_append("its size is %zu there, %zu here", there->length, here->length);
    else if (there->columns != here->columns)
        oco_error_append("its shape is %zu x %zu there, %zu x %zu here",
                         there->length / there->columns, there->columns,
                         here->length / here->columns, here->columns);
    else if (there->order != here->order)
        oco_error_append("its blocks have %zu rows there, %zu here", there->order, here->order);
    else if (here->kind == OCO_DOMAIN_PATHS)
        oco_error_append("its graph differs");
    else if (there->scale != here->scale)
        oco_error_append("its %s is %.15g there, %.15g here",
                         here->kind == OCO_DOMAIN_BALL ? "radius" : "total", there->scale,
                         here->scale);
    else
        oco_error_append("its constraints differ");
}

oco_status oco_domain_project(const oco_domain *domain, double *point, size_t length)
{
    OCO_REQUIRE(domain);
    if (!domain->geometry)
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no points", domain->name);
    if (!domain->geometry->project)
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no projection", domain->name);
    if (length != domain->length)
        return oco_fail(OCO_ERROR_ARGUMENT, "the point has length %zu; the domain's is %zu", length,
                        domain->length);
    OCO_TRY(oco_check_values("point", point, length, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    domain->geometry->project(domain, point);
    return OCO_OK;
}

void oco_domain_direction(const oco_domain *domain, oco_rng *rng, double *direction)
{
    const size_t n = domain->length;
    for (size_t i = 0; i < n; i++)
        direction[i] = oco_rng_normal(rng);
    if (domain->geometry->flatten)
        domain->geometry->flatten(domain, direction);
    const double norm = sqrt(oco_vector_dot(direction, direction, n));
    oco_vector_affine(direction, domain->dimension > 0 && norm > 0 ? 1 / norm : 0, direction, 0, n);
}
