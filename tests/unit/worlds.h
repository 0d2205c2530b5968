/* Every registered learner, with each of its choices of option, on each domain that it takes. */
#ifndef TESTS_WORLDS_H
#define TESTS_WORLDS_H

#include "harness.h"

enum { MAX_LENGTH = 32 };

/* A domain, and a reward on it. */
typedef struct {
    const char *name;
    const oco_domain *domain;
    size_t length;
    /* Whether a point is in the domain, by the test's own reckoning. NULL on arms. */
    bool (*contains)(const double *point);
    /* On arms, each one's mean reward. Else a point of the domain: the reward is
     * -|point - target|^2 / 16. */
    double target[MAX_LENGTH];
} test_world;

typedef struct {
    oco_ticket ticket;
    size_t arm;
    double point[MAX_LENGTH];
} test_choice;

/* One of each kind, ending with one whose domain is NULL. Valid until the test ends. */
const test_world *all_worlds(void);

/* The same, for the domains that have no projection. */
const test_world *linear_worlds(void);

void for_each_learner(void (*body)(const char *spec, const test_world *world));

/* Defines a test whose body runs for each `spec` and `world`. */
#define BATTERY(name)                                                                              \
    static void name##_body(const char *spec, const test_world *world);                            \
    TEST(name)                                                                                     \
    {                                                                                              \
        for_each_learner(name##_body);                                                             \
    }                                                                                              \
    static void name##_body(const char *spec, const test_world *world)

/* Whether the learner accepts this spec on this domain. */
bool accepts(const char *spec, const oco_domain *domain);

test_choice choose(oco_learner *learner, const test_world *world);
double reward_of(const test_world *world, const test_choice *choice);

/* Gives the reward or its gradient, whichever the learner takes. */
oco_status answer(oco_learner *learner, const test_world *world, const test_choice *choice);

/* Plays, and returns the mean reward. */
double play(oco_learner *learner, const test_world *world, int rounds);

/* Whether two learners make the same choices, bit for bit, when both are answered. */
bool in_step(oco_learner *a, oco_learner *b, const test_world *world, int rounds);

#endif
