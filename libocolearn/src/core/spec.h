/* Specs: "name" or "name:key=value,key=value". */
#ifndef OCO_CORE_SPEC_H
#define OCO_CORE_SPEC_H

#include <ocolearn/algorithm.h>

enum { OCO_MAX_OPTIONS = 32, OCO_MAX_NAME = 32, OCO_MAX_SPEC = 4095 };

typedef struct oco_spec {
    const oco_algorithm *algorithm;
    double value[OCO_MAX_OPTIONS]; /* in the order of oco_algorithm_option() */
    char text[OCO_MAX_SPEC + 1];   /* with every default written out, since defaults may change */
} oco_spec;

/* The options that the library adds to an algorithm's own. */
extern const oco_option oco_option_pending, oco_option_low, oco_option_high;

oco_status oco_spec_parse(const char *text, oco_spec *spec);

/* The default, for an option that the algorithm does not list. */
double oco_spec_value(const oco_spec *spec, const oco_option *option);

#endif
