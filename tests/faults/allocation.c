/* Fails each allocation of each call in turn. The linker sends the library's allocations here. */
#include "worlds.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

static long until_failure = -1, live;

static bool fails(void)
{
    const bool now = until_failure-- == 0;
    live += !now;
    return now;
}

void *__wrap_malloc(size_t size)
{
    return fails() ? nullptr : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? nullptr : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    if (fails())
        return nullptr;
    live -= memory != nullptr;
    return __real_realloc(memory, size);
}

void __wrap_free(void *memory)
{
    live -= memory != nullptr;
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Repeats a call, with its first allocation failing, then its second, until it has all it needs.
 * Each failure must be reported, free what it took, and leave `out` alone. */
#define STARVE(out, call)                                                                          \
    for (long turn = 0;; turn++) {                                                                 \
        const long before = live;                                                                  \
        memset(&(out), 0, sizeof(out));                                                            \
        until_failure = turn;                                                                      \
        const oco_status status = (call);                                                          \
        const bool starved = until_failure < 0;                                                    \
        until_failure = -1;                                                                        \
        if (!starved) {                                                                            \
            OK(status);                                                                            \
            CHECK(turn > 0);                                                                       \
            break;                                                                                 \
        }                                                                                          \
        REFUSED(status, OCO_ERROR_MEMORY, "memory");                                               \
        CHECK(live == before && is_zero(&(out), sizeof(out)));                                     \
    }

static bool is_zero(const void *bytes, size_t size)
{
    static const char ZEROS[256];
    return memcmp(bytes, ZEROS, size) == 0;
}

/* NOLINTBEGIN(bugprone-sizeof-expression): what is left alone is often a pointer */
BATTERY(making_saving_and_loading)
{
    oco_learner *learner, *twin = make(spec, world->domain, 1), *loaded;
    STARVE(learner, oco_learner_new(spec, world->domain, 1, &learner));
    CHECK(in_step(keep_learner(learner), twin, world, 5));
    void *bytes;
    size_t size;
    STARVE(bytes, oco_learner_save(learner, &bytes, &size));
    STARVE(loaded, oco_learner_load(bytes, size, &loaded));
    oco_free(bytes);
    keep_learner(loaded);
    CHECK(in_step(learner, twin, world, 5));
}

BATTERY(making_for_a_task_and_a_warm_start)
{
    const unsigned requests = most_requests(spec, world);
    const oco_task task = task_for(world, requests, requests & OCO_REQUEST_PICKS ? 3 : 1);
    oco_learner *learner, *loaded, *taught = make_asking(spec, world, 2);
    STARVE(learner, oco_learner_new_for(spec, world->domain, &task, 1, &learner));
    keep_learner(learner);
    play_asking(taught, world, 5, 1);
    const test_checkpoint own = save(learner), saved = save(taught);
    STARVE(loaded, oco_learner_load(saved.bytes, saved.size, &loaded));
    keep_learner(loaded);
    for (long turn = 0;; turn++) {
        const long before = live;
        until_failure = turn;
        const oco_status status = oco_learner_warm_start(learner, saved.bytes, saved.size);
        until_failure = -1;
        CHECK(live == before);
        CHECK(same_bytes(save(learner), status == OCO_OK ? saved : own));
        if (status != OCO_ERROR_MEMORY) {
            CHECK(status == OCO_OK && turn > 0);
            break;
        }
    }
}

BATTERY(playing_allocates_nothing)
{
    oco_learner *learner = make(spec, world->domain, 1), *asked = make_asking(spec, world, 1);
    until_failure = 1000000;
    play(learner, world, 100);
    play_asking(asked, world, 100, 1);
    const bool untouched = until_failure == 1000000;
    until_failure = -1;
    CHECK(untouched);
}

BATTERY(an_experiment_that_cannot_start_leaves_its_learner_alone)
{
    oco_learner *learner = make(spec, world->domain, 1), *twin = make(spec, world->domain, 1);
    if (oco_learner_feedback(learner) == OCO_FEEDBACK_REPORT || strstr(spec, "-filter"))
        return;
    const oco_experiment experiment = {world->target, 1, world->length, 8, 1, 1, false, 1};
    oco_mark mark;
    const oco_record record = {.marks = &mark, .mark_count = 1};
    STARVE(mark, oco_experiment_run(&experiment, learner, &record));
    OK(oco_experiment_run(&experiment, twin, &record));
    CHECK(in_step(learner, twin, world, 5));
}

TEST(domains_and_meters)
{
    const double low[] = {0, 0}, high[] = {1, 2}, g[] = {1, -1};
    const size_t from[] = {0, 0}, to[] = {1, 1};
    oco_domain *made[11];
    STARVE(made[0], oco_domain_arms(2, &made[0]));
    STARVE(made[1], oco_domain_grid(2, 2, &made[1]));
    STARVE(made[2], oco_domain_simplex(2, &made[2]));
    STARVE(made[3], oco_domain_budget(2, 1, &made[3]));
    STARVE(made[4], oco_domain_capped_budget(2, 2, high, &made[4]));
    STARVE(made[5], oco_domain_box(2, low, high, &made[5]));
    STARVE(made[6], oco_domain_ball(2, 1, &made[6]));
    STARVE(made[7], oco_domain_spectrahedron(2, 1, &made[7]));
    STARVE(made[8], oco_domain_capped_spectrahedron(2, 2, 2, high, 0, &made[8]));
    STARVE(made[9], oco_domain_polytope(1, 2, g, high, &made[9]));
    STARVE(made[10], oco_domain_paths(2, 2, from, to, 0, 1, &made[10]));
    for (size_t i = 0; i < COUNT(made); i++) {
        oco_meter *meter;
        keep(made[i]);
        STARVE(meter, oco_meter_new(made[i], &meter));
        oco_meter_free(meter);
    }
    oco_mark mark;
    STARVE(mark, oco_experiment_oracle(&(oco_experiment){high, 1, 2, 8, 1, 0, false, 1},
                                       &(oco_record){.marks = &mark, .mark_count = 1}));
}

static double no_reward(void *user, const double *state, const double *point)
{
    return 0;
}

static oco_status any_point(void *user, const double *states, size_t count, double *point)
{
    return OCO_OK;
}

static double half(void *user)
{
    return 0.5;
}

TEST(searches_and_meters_that_grow)
{
    oco_search *search;
    STARVE(search, oco_search_new(&(oco_search_plan){.beams = 4, .peer_beams = 2}, &search));
    oco_search_free(search);

    oco_point_meter *points;
    oco_regret regret;
    const oco_point_problem problem = {1, 1, no_reward, any_point, half, nullptr};
    STARVE(points, oco_point_meter_new(&problem, 2, &points));
    STARVE(regret, oco_point_meter_mark(points));
    STARVE(regret, oco_point_meter_curve(points, &regret, 1));
    oco_point_meter_free(points);

    oco_path_meter *paths;
    const test_world *world = linear_worlds() + 1;
    STARVE(paths, oco_path_meter_new(world->domain, &paths));
    STARVE(regret, oco_path_meter_add(paths, 0, 1, (double[MAX_LENGTH]){}, world->length, 0.25));
    OK(oco_path_meter_read(paths, &regret));
    CHECK(regret.dynamic == 0.75);
    oco_path_meter_free(paths);
}

TEST(objectives)
{
    oco_mimo *mimo;
    oco_domain *domain;
    oco_uplink *uplink;
    double power[2];
    STARVE(mimo, oco_mimo_new(&(oco_mimo_problem){2, 2, 1, nullptr, 0}, &mimo));
    STARVE(domain, oco_mimo_domain(mimo, &domain));
    STARVE(uplink, oco_uplink_new(2, 2, 2, 2, &uplink));
    STARVE(power, oco_power_best_fixed(&(oco_power_problem){2, 1, 1, 2, nullptr, nullptr},
                                       (double[]){1, 5, 4, 2}, 2, power));
    const oco_power_problem alone = {2, 1, 1, 2, nullptr, nullptr};
    STARVE(power,
           oco_power_joint(&(oco_power_network){1, 1, 1, &alone, (size_t[]){0}, (double[]){1, 5}},
                           0, power));
    oco_mimo_free(mimo);
    oco_domain_free(domain);
    oco_uplink_free(uplink);
}

TEST(metrics)
{
    const double features[] = {0, 0, 0, 1, 5, 0, 5, 1};
    const oco_examples examples = {features, (size_t[]){1, 1, 2, 2}, 4, 2};
    oco_metric *metric;
    double matrix[4];
    size_t labels[4];
    STARVE(metric, oco_metric_new("mxl", 2, 1, 1, &metric));
    oco_metric_free(metric);
    STARVE(matrix, oco_metric_fit("mdml", &examples, 1, matrix));
    STARVE(labels, oco_metric_classify(matrix, &examples, 1, features, 4, labels));
}
/* NOLINTEND(bugprone-sizeof-expression) */
