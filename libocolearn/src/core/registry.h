#ifndef OCO_CORE_REGISTRY_H
#define OCO_CORE_REGISTRY_H

#include <ocolearn/algorithm.h>

/* As oco_algorithm_find(), but a failure lists the names that exist. */
oco_status oco_algorithm_of(const char *spec, const oco_algorithm **out);

#endif
