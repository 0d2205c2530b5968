/* Time, for the learners that model how a channel changes. */
#ifndef OCO_CORE_CLOCK_H
#define OCO_CORE_CLOCK_H

#include <math.h>
#include <ocolearn/algorithm.h>

/* Measures the time from one choice to the next. */
typedef struct oco_clock {
    double round_s; /* what it assumes where the caller gives no time */
    double last_s;  /* the time of the last choice; 0 if it is not known */
} oco_clock;

static inline oco_status oco_clock_create(oco_clock *clock, oco_setup *setup, double round_s)
{
    clock->round_s = round_s;
    if (oco_setup_requests(setup) & OCO_REQUEST_TIME)
        return oco_setup_keep(setup, "time_s", &clock->last_s);
    return OCO_OK;
}

/* The seconds since the last choice. A time of 0 is none, and a clock that goes back has been
 * restarted; either counts as one round. A longer gap than 16 rounds counts as 16, or a learner
 * that is seldom asked would forget faster than it learns. */
static inline double oco_clock_tick(oco_clock *clock, const oco_round *round)
{
    const double last_s = clock->last_s, now_s = clock->last_s = round->request->time_s;
    if (last_s == 0 || now_s == 0 || now_s < last_s)
        return clock->round_s;
    /* Whole nanoseconds make equal intervals equal doubles, so what follows from them can be
     * cached. The floor keeps a belief from ever ruling a state out. */
    return fmin(fmax(rint((now_s - last_s) * 1e9), 1e3) / 1e9, 16 * clock->round_s);
}

/* The chance that an event with this mean time between occurrences has occurred. */
static inline double oco_chance_within(double elapsed_s, double mean_s)
{
    return -expm1(-elapsed_s / mean_s);
}

#endif
