/* Every registered learner, with each of its choices of option, on each domain that it takes. */
#ifndef TESTS_WORLDS_H
#define TESTS_WORLDS_H

#include "harness.h"

enum { MAX_LENGTH = 32, CONTEXT_LENGTH = 2 };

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

/* To a learner that takes a report, its radio's worth (radios.h); to any other, the reward. */
double worth_to(const oco_learner *learner, const test_world *world, const test_choice *choice);

/* Gives a report, the reward or its gradient: the first of them that the learner takes. */
oco_status answer(oco_learner *learner, const test_world *world, const test_choice *choice);

/* Plays, and returns the mean worth. */
double play(oco_learner *learner, const test_world *world, int rounds);

/* Whether two learners make the same choices, bit for bit, when both are answered. */
bool in_step(oco_learner *a, oco_learner *b, const test_world *world, int rounds);

bool same_choice(const test_choice *a, const test_choice *b);

/* Whether the spec is of `random` or `fixed`, which learn nothing. */
bool is_baseline(const char *spec);

/* A task that asks this, and offers every kind of feedback and report. */
oco_task task_for(const test_world *world, unsigned requests, size_t picks);

/* Every part of a request that the learner can use in this world. */
unsigned most_requests(const char *spec, const test_world *world);

/* A learner for the task that has all those parts. */
oco_learner *make_asking(const char *spec, const test_world *world, uint64_t seed);

typedef struct {
    oco_request request;
    bool available[MAX_LENGTH];
    double context[CONTEXT_LENGTH];
} test_question;

/* A request for round t, with each part that the learner uses drawn at random. */
void draw_question(const oco_learner *learner, const test_world *world, int t,
                   test_question *question);

/* Leaves a choice for each pick. */
oco_status ask(oco_learner *learner, const test_world *world, const oco_request *request,
               test_choice *choices);

/* Plays drawn requests, which are the same for the same seed. */
void play_asking(oco_learner *learner, const test_world *world, int rounds, unsigned short seed);

#endif
