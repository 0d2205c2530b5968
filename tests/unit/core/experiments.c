/* A whole experiment in one call, against the same rounds played by hand. */
#include "worlds.h"

enum { ROWS = 7, ROUNDS = 90, HOLD = 4, DELAY = 3 };

BATTERY(an_experiment_is_the_loop_that_a_user_would_write)
{
    const size_t n = world->length;
    oco_learner *learner = make(spec, world->domain, 5), *twin = make(spec, world->domain, 5);
    double *table = numbers(ROWS * n), *points = numbers(ROUNDS * n), rewards[ROUNDS];
    for (size_t i = 0; i < ROWS * n; i++)
        table[i] = uniform() / (world->contains ? 8 : 1);
    size_t chosen[ROUNDS];
    oco_mark marks[4];
    const oco_experiment experiment = {table, ROWS, n, ROUNDS, HOLD, DELAY, false, 0};
    const oco_record record = {chosen, points, rewards, marks, COUNT(marks)};
    const unsigned feedback = oco_learner_feedback(learner);
    if (feedback == OCO_FEEDBACK_REPORT) {
        REFUSED(oco_experiment_run(&experiment, learner, &record), OCO_ERROR_MISMATCH, "reports");
        return;
    }
    OK(oco_experiment_run(&experiment, learner, &record));

    oco_meter *meter;
    OK(oco_meter_new(world->domain, &meter));
    oco_ticket tickets[ROUNDS];
    for (size_t t = 0; t < ROUNDS + DELAY; t++) {
        if (t < ROUNDS) {
            const double *row = table + t / HOLD % ROWS * n;
            const test_choice choice = choose(twin, world);
            tickets[t] = choice.ticket;
            CHECK(world->contains ? distance(choice.point, points + t * n, n) == 0
                                  : choice.arm == chosen[t]);
            CHECK_NEAR(rewards[t], world->contains ? dot(choice.point, row, n) : row[choice.arm],
                       1e-12);
            OK(oco_meter_add(meter, row, n, rewards[t]));
        }
        if (t >= DELAY)
            OK(feedback & OCO_FEEDBACK_REWARD
                   ? oco_observe_reward(twin, tickets[t - DELAY], rewards[t - DELAY])
                   : oco_observe_gradient(twin, tickets[t - DELAY],
                                          table + (t - DELAY) / HOLD % ROWS * n, n));
    }
    oco_regret regret;
    OK(oco_meter_read(meter, &regret));
    oco_meter_free(meter);
    CHECK(marks[1].rounds == 45 && marks[3].rounds == ROUNDS);
    CHECK_NEAR(marks[3].earned, sum(rewards, ROUNDS), 1e-9);
    CHECK_NEAR(marks[3].regret, regret.fixed, 1e-9);
    CHECK_NEAR(marks[3].dynamic_regret, regret.dynamic, 1e-9);
    CHECK(in_step(learner, twin, world, 10));
}

TEST(coins_are_fair_and_fall_the_same_for_every_learner)
{
    enum { T = 40000 };
    const oco_experiment experiment = {(double[]){0.2, 0.7}, 1, 2, T, 1, 0, true, 9};
    double *best = numbers(T), *own = numbers(T);
    size_t *chosen = (size_t *)numbers(T);
    oco_mark mark;
    OK(oco_experiment_oracle(&experiment, &(oco_record){.rewards = best}));
    OK(oco_experiment_run(&experiment, make("random", arms(2), 9),
                          &(oco_record){chosen, nullptr, own, &mark, 1}));
    double worse = 0;
    for (size_t t = 0; t < T; t++) {
        CHECK(chosen[t] == 0 || own[t] == best[t]);
        worse += chosen[t] == 0;
    }
    CHECK_NEAR(sum(best, T) / T, 0.7, 0.008);
    CHECK_NEAR(mark.earned / T, 0.45, 0.009);
    CHECK_NEAR(mark.regret, 0.5 * worse, 1e-6);
}

TEST(a_refused_experiment_leaves_the_learner_as_it_was)
{
    const test_world *world = all_worlds();
    const size_t n = world->length;
    oco_learner *learner = make("thompson:pending=4", world->domain, 1);
    double *table = numbers(3 * n);
    const oco_record none = {};
    oco_experiment experiment = {table, 3, n, 10, 1, 4, false, 0};
    REFUSED(oco_experiment_run(&experiment, learner, &none), OCO_ERROR_ARGUMENT, "pending");
    experiment.delay = 0;
    table[2 * n + 1] = 1.5;
    REFUSED(oco_experiment_run(&experiment, learner, &none), OCO_ERROR_ARGUMENT, "in row 2");
    table[2 * n + 1] = NAN;
    REFUSED(oco_experiment_oracle(&experiment, &none), OCO_ERROR_ARGUMENT, "row[1] is nan");
    experiment.hold = 0;
    REFUSED(oco_experiment_run(&experiment, learner, &none), OCO_ERROR_ARGUMENT, "hold is 0");
    CHECK(in_step(learner, make("thompson:pending=4", world->domain, 1), world, 20));

    const test_world *graph = linear_worlds() + 1;
    experiment = (oco_experiment){(double[]){1, 1, 1, 1, 1, 1, 1}, 1, 7, 10, 1, 0, false, 0};
    REFUSED(oco_experiment_run(&experiment, make("path-exp3", graph->domain, 1), &none),
            OCO_ERROR_ARGUMENT, "low and high");
}
