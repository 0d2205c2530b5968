#include "domain/domain.h"
#include "core/error.h"
#include "core/vector.h"

#include <math.h>
#include <stdlib.h>

oco_status oco_domain_new(const oco_domain *model, oco_domain **out)
{
    if (!out)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: out is NULL", model->name);
    if (model->length == 0 || model->length > OCO_MAX_LENGTH)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s: the size is %zu; it must be in [1, %zu]",
                        model->name, model->length, OCO_MAX_LENGTH);
    oco_domain *domain = malloc(sizeof *domain);
    if (!domain)
        return oco_out_of_memory();
    *domain = *model;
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

void oco_domain_direction(const oco_domain *domain, oco_rng *rng, double *direction)
{
    const size_t n = domain->length;
    for (size_t i = 0; i < n; i++)
        direction[i] = oco_rng_normal(rng);
    if (domain->geometry->flatten)
        domain->geometry->flatten(domain, direction);
    const double norm = sqrt(oco_vector_dot(direction, direction, n));
    oco_vector_affine(direction, norm > 0 ? 1 / norm : 0, direction, 0, n);
}
