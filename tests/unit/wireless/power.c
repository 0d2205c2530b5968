/* The power objective against closed forms and brute force. */
#include "harness.h"

static double reward_at(const oco_power_problem *problem, const double *gains, const double *power)
{
    double rate = 0;
    for (size_t s = 0; s < problem->bands; s++)
        rate += log(1 + gains[s] * power[s]);
    rate = problem->rate ? problem->rate(nullptr, gains, power) : rate;
    return -sum(power, problem->bands) - problem->penalty * fmax(0, problem->min_rate - rate);
}

static double mean_reward(const oco_power_problem *problem, const double *gains, size_t rounds,
                          const double *power)
{
    double total = 0;
    for (size_t t = 0; t < rounds; t++)
        total += reward_at(problem, gains + t * problem->bands, power);
    return total / (double)rounds;
}

/* The best of a grid over two bands. */
static double search(const oco_power_problem *problem, const double *gains, size_t rounds)
{
    enum { STEPS = 120 };
    double best = -INFINITY;
    for (int i = 0; i <= STEPS; i++)
        for (int j = 0; i + j <= STEPS; j++) {
            const double power[] = {problem->budget * i / STEPS, problem->budget * j / STEPS};
            best = fmax(best, mean_reward(problem, gains, rounds, power));
        }
    return best;
}

static double *draw_gains(size_t count, double mean)
{
    double *gains = numbers(count);
    for (size_t i = 0; i < count; i++)
        gains[i] = uniform() < 0.1 ? 0 : -mean * log(1 - uniform());
    return gains;
}

TEST(rate_reward_and_gradient_agree_with_the_formula)
{
    for (int trial = 0; trial < 200; trial++) {
        const oco_power_problem problem = {9, 1, 8 * uniform(), 3, nullptr, nullptr};
        const double *gains = draw_gains(9, 10);
        double *power = draw_gains(9, 0.1), gradient[9], rate, reward;
        OK(oco_power_rate(&problem, gains, power, &rate));
        OK(oco_power_reward(&problem, power, rate, &reward));
        CHECK_NEAR(reward, reward_at(&problem, gains, power), 1e-12);
        OK(oco_power_gradient(&problem, gains, power, gradient));
        power[trial % 9] += 1e-8;
        CHECK_NEAR(gradient[trial % 9], (reward_at(&problem, gains, power) - reward) / 1e-8, 1e-3);
    }
}

TEST(the_rate_neither_overflows_nor_loses_small_terms)
{
    double gains[400], rate;
    for (size_t s = 0; s < COUNT(gains); s++)
        gains[s] = 1e10;
    OK(oco_power_rate(&(oco_power_problem){.bands = COUNT(gains), .budget = 1}, gains, gains,
                      &rate));
    CHECK_NEAR(rate, 400 * log(1e20), 1e-9);
    OK(oco_power_rate(&(oco_power_problem){.bands = 2, .budget = 1}, (double[]){1e-20, 1e-20},
                      (double[]){1, 2}, &rate));
    CHECK_NEAR(rate, 3e-20, 1e-34);
}

TEST(water_stands_at_one_level)
{
    for (size_t bands = 1; bands < 100; bands += 7) {
        double *gains = draw_gains(bands, 3), *power = numbers(bands);
        gains[0] = 1;
        OK(oco_water_fill(gains, bands, 2, power));
        CHECK_NEAR(sum(power, bands), 2, 1e-12);
        double level = INFINITY;
        for (size_t s = 0; s < bands; s++)
            level = fmin(level, power[s] + 1 / gains[s]);
        for (size_t s = 0; s < bands; s++)
            CHECK_NEAR(power[s], fmax(0, level - 1 / gains[s]), 1e-12);
    }
    double power[] = {1, 1};
    OK(oco_water_fill((double[]){0, 0}, 2, 2, power));
    CHECK(power[0] == 0 && power[1] == 0);
}

TEST(no_search_beats_the_optimum_or_the_best_fixed_powers)
{
    /* Among these, the rate, the budget and the penalty each set the water level. */
    for (int trial = 0; trial < 60; trial++) {
        const oco_power_problem problem = {
            2, 0.2 + 2 * uniform(), 3 * uniform(), 3 * uniform(), nullptr, nullptr};
        const size_t rounds = trial % 2 ? 1 : 12;
        const double *gains = draw_gains(2 * rounds, 5);
        double power[2];
        OK(oco_power_best_fixed(&problem, gains, rounds, power));
        CHECK(power[0] >= 0 && power[1] >= 0 && sum(power, 2) <= problem.budget);
        const double fixed = mean_reward(&problem, gains, rounds, power);
        CHECK_WITHIN(fixed - search(&problem, gains, rounds), -3e-5, 0.03);
        if (rounds == 1) {
            OK(oco_power_optimum(&problem, gains, power));
            CHECK(power[0] >= 0 && power[1] >= 0 && sum(power, 2) <= problem.budget * (1 + 1e-12));
            CHECK_WITHIN(reward_at(&problem, gains, power) - fixed, -1e-12, 3e-5);
        }
    }
}

/* Of two bands, with a gap and a ceiling. */
static double lossy_rate(const void *receiver, const double *gains, const double *power)
{
    return 0.8 * (log1p(fmin(gains[0] * power[0], 60) / 1.3) +
                  log1p(fmin(gains[1] * power[1], 60) / 1.3));
}

TEST(with_a_receivers_own_rate_both_optima_come_close_to_a_search)
{
    for (int trial = 0; trial < 40; trial++) {
        const oco_power_problem problem = {2, 1, 0.5 + 1.5 * uniform(), 2, lossy_rate, nullptr};
        const size_t rounds = trial % 2 ? 1 : 12;
        const double *gains = draw_gains(2 * rounds, 15);
        double power[2];
        OK(rounds == 1 ? oco_power_optimum(&problem, gains, power)
                       : oco_power_best_fixed(&problem, gains, rounds, power));
        CHECK_AT_MOST(sum(power, 2), 1 + 1e-12);
        CHECK_AT_MOST(mean_reward(&problem, gains, rounds, power) / search(&problem, gains, rounds),
                      1.02);
    }
}

TEST(the_barrier_method_finds_water_filling_at_any_scale)
{
    for (int trial = 0; trial < 60; trial++) {
        const size_t bands = 1 + (size_t)(64 * uniform());
        const oco_power_problem problem = {
            bands, 1, 0.3 * (double)bands, pow(10, 4 * uniform() - 2), nullptr, nullptr};
        const double *gains = draw_gains(bands, pow(10, 7 * uniform() - 1));
        double *best = numbers(bands), *fixed = numbers(bands);
        OK(oco_power_optimum(&problem, gains, best));
        OK(oco_power_best_fixed(&problem, gains, 1, fixed));
        CHECK_WITHIN(reward_at(&problem, gains, best) - reward_at(&problem, gains, fixed), -1e-9,
                     1e-5);
    }
}

TEST(learners_approach_water_filling_on_a_static_channel)
{
    const oco_power_problem problem = {4, 1, 2, 0.5, nullptr, nullptr};
    const double gains[] = {12, 8, 5, 1};
    double power[4], gradient[4];
    OK(oco_power_optimum(&problem, gains, power));
    const double best = reward_at(&problem, gains, power);
    static const char *const specs[] = {"oxl", "ogd", "oxl:estimator=callback",
                                        "ogd:estimator=callback"};
    for (size_t i = 0; i < COUNT(specs); i++) {
        context("%s", specs[i]);
        oco_learner *learner = make(specs[i], budget(4, 1), 1);
        double late = 0;
        for (int t = 0; t < 20000; t++) {
            oco_ticket ticket;
            OK(oco_choose_point(learner, power, 4, &ticket));
            OK(oco_power_gradient(&problem, gains, power, gradient));
            OK(i < 2 ? oco_observe_gradient(learner, ticket, gradient, 4)
                     : oco_observe_reward(learner, ticket, reward_at(&problem, gains, power)));
            late += t >= 19000 ? reward_at(&problem, gains, power) / 1000 : 0;
        }
        CHECK_WITHIN(best - late, 0, 0.01);
    }
}

/* Of three senders on two bands, each with its own receiver. */
static double total_of(const oco_power_network *network, const double *power)
{
    double total = 0;
    for (size_t i = 0; i < 3; i++) {
        double gains[2];
        for (size_t band = 0; band < 2; band++) {
            double disturbance = 1;
            for (size_t j = 0; j < 3; j++)
                disturbance +=
                    j == i ? 0 : network->snr[6 * i + 2 * j + band] * power[2 * j + band];
            gains[band] = network->snr[8 * i + band] / disturbance;
        }
        total += reward_at(&network->problems[i], gains, power + 2 * i);
    }
    return total;
}

TEST(the_joint_search_comes_close_to_brute_force_and_never_falls)
{
    static const double levels[] = {0, 0.01, 0.03, 0.08, 0.2, 0.5};
    const oco_power_problem problem = {2, 1, 1.5, 1.5, nullptr, nullptr};
    double found = 0, brute = 0;
    for (int trial = 0; trial < 20; trial++) {
        double *snr = draw_gains(18, 100);
        const oco_power_network network = {
            3, 3, 1, (oco_power_problem[]){problem, problem, problem}, (size_t[]){0, 1, 2}, snr};
        double power[6], most = -INFINITY;
        for (size_t code = 0; code < 46656; code++) {
            for (size_t k = 0, rest = code; k < 6; k++, rest /= 6)
                power[k] = levels[rest % 6];
            most = fmax(most, total_of(&network, power));
        }
        for (size_t call = 0; call < 4; call++) {
            const double before = total_of(&network, power);
            OK(oco_power_joint(&network, call, power));
            CHECK_WITHIN(total_of(&network, power), before - 1e-9, 0);
        }
        found += total_of(&network, power);
        brute += most;
    }
    CHECK_WITHIN(found / brute, 0, 1.15);
}

TEST(bad_power_input_is_refused)
{
    const oco_power_problem problem = {2, 1, 1, 1, nullptr, nullptr};
    double out[2];
    REFUSED(oco_power_optimum(&problem, (double[]){1, -1}, out), OCO_ERROR_ARGUMENT,
            "gains[1] is -1");
    REFUSED(oco_power_optimum(&(oco_power_problem){2, 0, 1, 1, nullptr, nullptr}, (double[]){1, 1},
                              out),
            OCO_ERROR_ARGUMENT, "budget");
    REFUSED(oco_water_fill((double[]){1, NAN}, 2, 1, out), OCO_ERROR_ARGUMENT, "gains[1] is nan");
    REFUSED(oco_water_fill(out, 0, 1, out), OCO_ERROR_ARGUMENT, "bands is 0");
    REFUSED(oco_power_best_fixed(&problem, out, 0, out), OCO_ERROR_ARGUMENT, "0 rounds");
    REFUSED(
        oco_power_joint(&(oco_power_network){1, 1, 1, &problem, (size_t[]){1}, (double[]){1, 1}}, 0,
                        (double[]){0, 0}),
        OCO_ERROR_ARGUMENT, "a receiver below 1");
}
