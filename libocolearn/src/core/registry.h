#ifndef OCO_CORE_REGISTRY_H
#define OCO_CORE_REGISTRY_H

#include <ocolearn/algorithm.h>

/* As oco_algorithm_find(), but a failure lists the names that exist. */
oco_status oco_algorithm_of(const char *spec, const oco_algorithm **out);

bool oco_algorithm_is_built_in(const oco_algorithm *algorithm);

#endif
