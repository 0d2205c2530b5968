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

size_t oco_domain_bound_count(const oco_domain *domain, bool upper)
{
    if (domain->kind == OCO_DOMAIN_POLYTOPE)
        return domain->blocks * (upper ? 1 : domain->order);
    return domain->kind == OCO_DOMAIN_SPECTRAHEDRON ? domain->blocks : domain->order;
}

static const double *copy_numbers(const double *bounds, size_t length, double **space)
{
    if (!bounds)
        return nullptr;
    *space += length;
    return memcpy(*space - length, bounds, length * sizeof *bounds);
}

oco_status oco_domain_new(const oco_domain *model, oco_domain **out)
{
    if (!out)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: out is NULL", model->name);
    OCO_TRY(oco_domain_check_length(model->name, model->length));
    const size_t lower = model->lower ? oco_domain_bound_count(model, false) : 0;
    const size_t upper = model->upper ? oco_domain_bound_count(model, true) : 0;
    oco_domain *domain =
        malloc(sizeof *domain +
               (lower + upper + model->data_length + model->work_length) * sizeof(double));
    if (!domain)
        return oco_out_of_memory();
    *domain = *model;
    domain->work = (double *)(domain + 1);
    domain->lower = copy_numbers(model->lower, lower, &domain->work);
    domain->upper = copy_numbers(model->upper, upper, &domain->work);
    domain->data = copy_numbers(model->data, model->data_length, &domain->work);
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
    return domain->kind == OCO_DOMAIN_GRID ? domain->order : 0;
}

oco_matrix_shape oco_domain_matrix_shape(const oco_domain *domain)
{
    if (domain->kind != OCO_DOMAIN_SPECTRAHEDRON)
        return (oco_matrix_shape){0};
    return (oco_matrix_shape){domain->blocks, domain->order, domain->flags};
}

static bool same_bounds(const double *a, const double *b, size_t length)
{
    if (!a || !b)
        return a == b;
    for (size_t i = 0; i < length; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

bool oco_domain_equal(const oco_domain *a, const oco_domain *b)
{
    return a->kind == b->kind && a->blocks == b->blocks && a->order == b->order &&
           a->flags == b->flags && a->scale == b->scale &&
           same_bounds(a->lower, b->lower, oco_domain_bound_count(a, false)) &&
           same_bounds(a->upper, b->upper, oco_domain_bound_count(a, true));
}

void oco_domain_append_difference(const oco_domain *there, const oco_domain *here)
{
    const bool has_shape = here->kind & (OCO_DOMAIN_GRID | OCO_DOMAIN_SPECTRAHEDRON);
    if (there->kind != here->kind)
        oco_error_append("its kind is '%s' there, '%s' here", there->name, here->name);
    else if (there->length != here->length)
        oco_error_append("its size is %zu there, %zu here", there->length, here->length);
    else if (has_shape && there->order != here->order)
        oco_error_append("its shape is %zu x %zu there, %zu x %zu here", there->blocks,
                         there->order, here->blocks, here->order);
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
