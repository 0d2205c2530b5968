/* Tests register themselves with CUnit, in a suite named after their file. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <math.h>
#include <ocolearn/ocolearn.h>
#include <stdlib.h>
#include <string.h>

void register_test(const char *file, const char *name, void (*test)(void));

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(__FILE__, #name, name);                                                      \
    }                                                                                              \
    static void name(void)

/* Names the case at hand in any failure's message, as printf would. */
void context(const char *format, ...) __attribute__((format(printf, 1, 2)));

void check(bool passed, const char *text, const char *file, int line);
void check_within(double value, double min, double max, const char *text, const char *file,
                  int line);
void check_status(oco_status status, const char *text, const char *file, int line);
void check_refused(oco_status status, oco_status expected, const char *words, const char *file,
                   int line);

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define CHECK_WITHIN(value, min, max) check_within(value, min, max, #value, __FILE__, __LINE__)
#define CHECK_AT_MOST(value, max) CHECK_WITHIN(value, -INFINITY, max)
#define CHECK_AT_LEAST(value, min) CHECK_WITHIN(value, min, INFINITY)
#define CHECK_NEAR(value, expected, tolerance)                                                     \
    CHECK_WITHIN(value, (expected) - (tolerance), (expected) + (tolerance))

/* Ends the test if the call fails. */
#define OK(call) check_status(call, #call, __FILE__, __LINE__)

/* The call fails with this status, and a message that has these words. */
#define REFUSED(call, status, words) check_refused(call, status, words, __FILE__, __LINE__)

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The tests' own generator, apart from the library's. Each test starts from the same seed. */
double uniform(void);
double normal(void);
void seed_uniform(unsigned short seed);

/* What these return is freed when the test ends. */
oco_domain *keep(oco_domain *domain);
oco_domain *arms(size_t count);
oco_domain *simplex(size_t n);
oco_domain *budget(size_t n, double total);
oco_domain *box(size_t n, const double *low, const double *high);
oco_domain *ball(size_t n, double radius);
oco_domain *matrices(size_t blocks, size_t d, double trace, unsigned flags);
oco_learner *keep_learner(oco_learner *learner);
oco_learner *make(const char *spec, const oco_domain *domain, uint64_t seed);
oco_learner *make_for(const char *spec, const oco_domain *domain, const oco_task *task,
                      uint64_t seed);
double *numbers(size_t count);

typedef struct {
    unsigned char *bytes;
    size_t size;
} test_checkpoint;

test_checkpoint save(const oco_learner *learner);
oco_learner *load(test_checkpoint saved);
bool same_bytes(test_checkpoint a, test_checkpoint b);

/* Valid until the fourth call after. */
const char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* One round on arms with these Bernoulli means. Returns the arm. */
size_t pull(oco_learner *learner, const double *means);

/* Plays a point, which it leaves in `played`, and gives this gradient. */
void push(oco_learner *learner, const double *gradient, size_t n, double *played);

/* The next point, which gets no feedback. */
double *peek(oco_learner *learner, size_t n);

double sum(const double *x, size_t n);
double dot(const double *x, const double *y, size_t n);
double distance(const double *x, const double *y, size_t n);

#endif
