/* The meters that sample, against sums over every round. */
#include "harness.h"

static double draw(void *count)
{
    ++*(size_t *)count;
    return uniform();
}

TEST(each_round_has_a_weight_of_one_on_average_and_each_stretch_takes_one_draw)
{
    enum { ROUNDS = 600, TRIALS = 4000, STRIDE = 5 };
    double mean[ROUNDS] = {};
    for (int trial = 0; trial < TRIALS; trial++) {
        oco_sampler sampler = {};
        size_t draws = 0, picked = 0;
        for (size_t t = 0; t < ROUNDS; t++) {
            uint32_t weight;
            OK(oco_sampler_pick(&sampler, STRIDE, draw, &draws, &weight));
            mean[t] += (double)weight / TRIALS;
            picked += weight > 0;
            if (trial == 0)
                CHECK(t < 64 ? weight == 1 : t < 300 || weight % STRIDE == 0);
        }
        CHECK(draws - picked <= 1);
    }
    for (size_t t = 0; t < ROUNDS; t++)
        CHECK_NEAR(mean[t], 1, 0.15);
    uint32_t weight;
    REFUSED(oco_sampler_pick(&(oco_sampler){}, 0, draw, nullptr, &weight), OCO_ERROR_ARGUMENT,
            "stride");
}

static double closeness(void *user, const double *state, const double *point)
{
    return -pow(state[1] - point[0], 2);
}

static oco_status fit_mean(void *user, const double *states, size_t count, double *point)
{
    *point = 0;
    for (size_t i = 0; i < count; i++)
        *point += states[2 * i + 1] / (double)count;
    return OCO_OK;
}

static oco_status fit_zero(void *user, const double *states, size_t count, double *point)
{
    *point = 0;
    return OCO_OK;
}

enum { ROUNDS = 300, MARKS = 100 };

static double target(size_t t)
{
    return (double)t / 100 + sin((double)t);
}

/* The learner always plays 1. */
static void measure(const oco_point_problem *problem, size_t samples, oco_regret curve[MARKS])
{
    oco_point_meter *meter;
    OK(oco_point_meter_new(problem, samples, &meter));
    for (size_t t = 0; t < ROUNDS; t++) {
        OK(oco_point_meter_add(meter, 2, (double[]){-7, target(t)}, (double[]){1},
                               (double[]){target(t)}));
        if (t % 3 == 2)
            OK(oco_point_meter_mark(meter));
    }
    OK(oco_point_meter_curve(meter, curve, oco_point_meter_marks(meter)));
    oco_point_meter_free(meter);
}

static double loss_of(double point, size_t rounds)
{
    double loss = 0;
    for (size_t t = 0; t < rounds; t++)
        loss += 2 * pow(target(t) - point, 2);
    return loss;
}

TEST(with_room_for_every_round_the_point_meter_is_exact)
{
    size_t draws = 0;
    oco_regret curve[MARKS];
    measure(&(oco_point_problem){2, 1, closeness, fit_mean, draw, &draws}, ROUNDS, curve);
    double mean = 0;
    for (size_t t = 0; t < ROUNDS; t++)
        mean += target(t) / ROUNDS;
    for (size_t mark = 0; mark < MARKS; mark++) {
        const double lost = loss_of(1, 3 * mark + 3);
        CHECK_NEAR(curve[mark].dynamic, lost, 1e-9);
        CHECK_NEAR(curve[mark].fixed, lost - loss_of(mean, 3 * mark + 3), 1e-9);
    }
}

TEST(with_a_small_sample_regret_against_a_fixed_point_is_unbiased)
{
    enum { TRIALS = 3000 };
    size_t draws = 0;
    double mean[MARKS] = {};
    for (int trial = 0; trial < TRIALS; trial++) {
        oco_regret curve[MARKS];
        measure(&(oco_point_problem){2, 1, closeness, fit_zero, draw, &draws}, 16, curve);
        for (size_t mark = 0; mark < MARKS; mark++)
            mean[mark] += (curve[mark].dynamic - curve[mark].fixed) / TRIALS;
    }
    for (size_t mark = 24; mark < MARKS; mark += 25)
        CHECK_NEAR(mean[mark] / loss_of(0, 3 * mark + 3), 1, 0.04);
}

static oco_status fit_nothing(void *user, const double *states, size_t count, double *point)
{
    return oco_fail(OCO_ERROR_MISMATCH, "no point fits");
}

TEST(the_point_meter_refuses_bad_input_and_passes_on_a_failure)
{
    size_t draws = 0;
    oco_point_problem problem = {2, 1, closeness, fit_nothing, draw, &draws};
    oco_point_meter *meter;
    REFUSED(oco_point_meter_new(&problem, 3, &meter), OCO_ERROR_ARGUMENT, "even");
    REFUSED(oco_point_meter_new(&problem, 0, &meter), OCO_ERROR_ARGUMENT, "max_samples is 0");
    OK(oco_point_meter_new(&problem, 2, &meter));
    const double state[] = {0, 1}, near = 1, far = 3;
    REFUSED(oco_point_meter_add(meter, 0, state, &near, &near), OCO_ERROR_ARGUMENT, "rounds");
    REFUSED(oco_point_meter_add(meter, 1, (double[]){0, NAN}, &near, &near), OCO_ERROR_ARGUMENT,
            "the reward");
    OK(oco_point_meter_mark(meter));
    oco_regret regret;
    OK(oco_point_meter_curve(meter, &regret, 1));
    CHECK(draws == 0 && regret.dynamic == 0 && regret.fixed == 0);
    OK(oco_point_meter_add(meter, 1, state, &near, &far));
    REFUSED(oco_point_meter_curve(meter, &regret, 2), OCO_ERROR_ARGUMENT, "1 marks");
    REFUSED(oco_point_meter_curve(meter, &regret, 1), OCO_ERROR_MISMATCH, "no point fits");
    oco_point_meter_free(meter);
    problem.draw = nullptr;
    REFUSED(oco_point_meter_new(&problem, 2, &meter), OCO_ERROR_ARGUMENT, "draw is NULL");
}
