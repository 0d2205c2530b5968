#include "harness.h"

#include <CUnit/Basic.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct owned {
    struct owned *next;
    oco_domain *domain;
    oco_learner *learner;
    double *numbers;
} owned;

static owned *everything;
static char situation[256];
static unsigned short generator[3];

static void set_up(void)
{
    situation[0] = '\0';
    seed_uniform(1);
}

static void tear_down(void)
{
    while (everything) {
        owned *first = everything;
        everything = first->next;
        oco_domain_free(first->domain);
        oco_learner_free(first->learner);
        free(first->numbers);
        free(first);
    }
}

static void own(owned item)
{
    owned *copy = malloc(sizeof *copy);
    if (!copy)
        abort();
    item.next = everything;
    *copy = item;
    everything = copy;
}

void register_test(const char *file, const char *name, void (*test)(void))
{
    if (!CU_registry_initialized())
        CU_initialize_registry();
    const char *suite_name = basename(file);
    CU_pSuite suite = CU_get_suite(suite_name);
    if (!suite)
        suite =
            CU_add_suite_with_setup_and_teardown(suite_name, nullptr, nullptr, set_up, tear_down);
    CU_add_test(suite, name, test);
}

/* Runs every suite, or the one named. */
int main(int argc, char **argv)
{
    CU_basic_set_mode(CU_BRM_VERBOSE);
    const CU_ErrorCode error =
        argc > 1 ? CU_basic_run_suite(CU_get_suite(argv[1])) : CU_basic_run_tests();
    const bool passed = error == CUE_SUCCESS && CU_get_number_of_failures() == 0;
    CU_cleanup_registry();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

void context(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(situation, sizeof situation, format, arguments);
    va_end(arguments);
}

const char *text(const char *format, ...)
{
    static char buffers[4][1400];
    static size_t next;
    char *buffer = buffers[next++ % COUNT(buffers)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer, sizeof buffers[0], format, arguments);
    va_end(arguments);
    return buffer;
}

/* Only a test's first failures are worth reading. */
static void record(bool passed, const char *message, const char *file, int line, bool fatal)
{
    if (!passed)
        message = text("%s [%s]", message, situation);
    fatal = fatal || CU_get_number_of_failures() % 8 == 7;
    CU_assertImplementation(passed, (unsigned)line, message, file, "", fatal);
}

void check(bool passed, const char *source, const char *file, int line)
{
    record(passed, source, file, line, false);
}

void check_within(double value, double min, double max, const char *source, const char *file,
                  int line)
{
    const bool passed = value >= min && value <= max;
    check(passed,
          passed ? "" : text("%s is %.12g, outside [%.12g, %.12g]", source, value, min, max), file,
          line);
}

void check_status(oco_status status, const char *source, const char *file, int line)
{
    if (status != OCO_OK) {
        record(false, text("%s: %s", source, oco_last_error()), file, line, true);
        abort(); /* not reached: CUnit has left the test */
    }
}

void check_refused(oco_status status, oco_status expected, const char *words, const char *file,
                   int line)
{
    check(status == expected && strstr(oco_last_error(), words),
          text("status %d, \"%s\"; expected %d, \"%s\"", status, oco_last_error(), expected, words),
          file, line);
}

void seed_uniform(unsigned short seed)
{
    memcpy(generator, (unsigned short[]){seed, 2, 3}, sizeof generator);
}

double uniform(void)
{
    return erand48(generator);
}

double normal(void)
{
    const double radius = sqrt(-2 * log(1 - uniform()));
    return radius * cos(2 * M_PI * uniform());
}

oco_domain *keep(oco_domain *domain)
{
    own((owned){.domain = domain});
    return domain;
}

oco_domain *arms(size_t count)
{
    oco_domain *domain;
    OK(oco_domain_arms(count, &domain));
    return keep(domain);
}

oco_domain *simplex(size_t n)
{
    oco_domain *domain;
    OK(oco_domain_simplex(n, &domain));
    return keep(domain);
}

oco_domain *budget(size_t n, double total)
{
    oco_domain *domain;
    OK(oco_domain_budget(n, total, &domain));
    return keep(domain);
}

oco_domain *box(size_t n, const double *low, const double *high)
{
    oco_domain *domain;
    OK(oco_domain_box(n, low, high, &domain));
    return keep(domain);
}

oco_domain *ball(size_t n, double radius)
{
    oco_domain *domain;
    OK(oco_domain_ball(n, radius, &domain));
    return keep(domain);
}

oco_domain *matrices(size_t blocks, size_t d, double trace, unsigned flags)
{
    oco_domain *domain;
    OK(oco_domain_block_spectrahedron(blocks, d, trace, flags, &domain));
    return keep(domain);
}

oco_learner *keep_learner(oco_learner *learner)
{
    own((owned){.learner = learner});
    return learner;
}

oco_learner *make(const char *spec, const oco_domain *domain, uint64_t seed)
{
    oco_learner *learner;
    OK(oco_learner_new(spec, domain, seed, &learner));
    return keep_learner(learner);
}

oco_learner *make_for(const char *spec, const oco_domain *domain, const oco_task *task,
                      uint64_t seed)
{
    oco_learner *learner;
    OK(oco_learner_new_for(spec, domain, task, seed, &learner));
    return keep_learner(learner);
}

test_checkpoint save(const oco_learner *learner)
{
    void *bytes;
    size_t size;
    OK(oco_learner_save(learner, &bytes, &size));
    const test_checkpoint copy = {memcpy(numbers(size / 8 + 1), bytes, size), size};
    oco_free(bytes);
    return copy;
}

oco_learner *load(test_checkpoint saved)
{
    oco_learner *learner;
    OK(oco_learner_load(saved.bytes, saved.size, &learner));
    return keep_learner(learner);
}

bool same_bytes(test_checkpoint a, test_checkpoint b)
{
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

double *numbers(size_t count)
{
    double *zeros = calloc(count + 1, sizeof *zeros);
    own((owned){.numbers = zeros});
    return zeros;
}

size_t pull(oco_learner *learner, const double *means)
{
    size_t arm;
    oco_ticket ticket;
    OK(oco_choose_arm(learner, &arm, &ticket));
    OK(oco_observe_reward(learner, ticket, uniform() < means[arm]));
    return arm;
}

void push(oco_learner *learner, const double *gradient, size_t n, double *played)
{
    oco_ticket ticket;
    OK(oco_choose_point(learner, played, n, &ticket));
    OK(oco_observe_gradient(learner, ticket, gradient, n));
}

double *peek(oco_learner *learner, size_t n)
{
    double *point = numbers(n);
    oco_ticket ticket;
    OK(oco_choose_point(learner, point, n, &ticket));
    return point;
}

double sum(const double *x, size_t n)
{
    double total = 0;
    for (size_t i = 0; i < n; i++)
        total += x[i];
    return total;
}

double dot(const double *x, const double *y, size_t n)
{
    double total = 0;
    for (size_t i = 0; i < n; i++)
        total += x[i] * y[i];
    return total;
}

double distance(const double *x, const double *y, size_t n)
{
    double total = 0;
    for (size_t i = 0; i < n; i++)
        total += (x[i] - y[i]) * (x[i] - y[i]);
    return sqrt(total);
}
