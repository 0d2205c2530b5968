/* For each built-in type of report, a small radio without noise that gives it. */
#ifndef TESTS_RADIOS_H
#define TESTS_RADIOS_H

#include "worlds.h"

typedef struct {
    const char *report;
    size_t length; /* 0 for one more than the domain's */
    /* Fills in the report of a choice, and returns what the choice was worth. */
    double (*hear)(const test_world *world, const test_choice *choice, double *report);
} test_radio;

/* Ends with one whose report is NULL. */
extern const test_radio RADIOS[];

/* Ends the test if there is none, so a new type of report needs a radio here. */
const test_radio *radio_for(const char *report);

size_t length_on(const test_radio *radio, const test_world *world);

#endif
