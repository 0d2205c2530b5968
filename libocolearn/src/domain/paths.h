#ifndef OCO_DOMAIN_PATHS_H
#define OCO_DOMAIN_PATHS_H

#include "domain/domain.h"
#include "domain/graph.h"

static inline const oco_graph *oco_graph_of(const oco_domain *domain)
{
    return domain->data;
}

#endif
