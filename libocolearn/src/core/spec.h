/* Specs: "name" or "name:key=value,key=value". */
#ifndef OCO_CORE_SPEC_H
#define OCO_CORE_SPEC_H

#include <ocolearn/algorithm.h>

enum { OCO_MAX_OPTIONS = 32, OCO_MAX_NAME = 32, OCO_MAX_SPEC = 4095 };

typedef struct oco_spec {
    const char *name;
    size_t count;
    const oco_option *option[OCO_MAX_OPTIONS];
    double value[OCO_MAX_OPTIONS]; /* NaN where the default holds */
    char text[OCO_MAX_SPEC + 1];   /* with every default written out, since defaults may change */
} oco_spec;

oco_status oco_spec_check_length(const char *text);

/* Reads the options of a spec that names `algorithm`, then the facts of `task`, if there is one. */
oco_status oco_spec_parse(const char *text, const oco_algorithm *algorithm, const oco_task *task,
                          oco_spec *spec);

/* The default, for an option that the algorithm does not list. */
double oco_spec_value(const oco_spec *spec, const oco_option *option);

#endif
