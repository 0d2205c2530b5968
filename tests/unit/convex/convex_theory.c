/* The continuous learners against their regret bounds and rates. */
#include "worlds.h"

typedef enum { STEADY, RANDOM_SIGNS, ALTERNATING, ADVERSARY, SEQUENCES } sequence;

/* Gradients of Euclidean norm 1, and so of maximum and spectral norm at most 1. The adversary
 * points away from wherever the learner stands. */
static double linear_regret(const char *spec, const oco_domain *domain, sequence kind, int rounds,
                            double noise)
{
    const size_t n = oco_domain_length(domain);
    oco_learner *learner = make(spec, domain, 1);
    const double *centre = peek(make("ogd", domain, 1), n);
    double *x = numbers(n), *v = numbers(n), *heard = numbers(n);
    oco_meter *meter;
    OK(oco_meter_new(domain, &meter));
    for (int t = 0; t < rounds; t++) {
        oco_ticket ticket;
        OK(oco_choose_point(learner, x, n, &ticket));
        for (size_t i = 0; i < n; i++) {
            const double pattern = i == 0 ? 1 : i == n - 2 ? -1 : 0;
            const double options[] = {pattern + 0.3 * normal(), uniform() < 0.5 ? 1 : -1,
                                      t % 2 ? -pattern : pattern,
                                      centre[i] - x[i] + 1e-9 * normal()};
            v[i] = options[kind];
        }
        /* A half step first is what makes following the leader wrong in every round. */
        const double norm = sqrt(dot(v, v, n)) * (kind == ALTERNATING && t == 0 ? 2 : 1);
        for (size_t i = 0; i < n; i++)
            heard[i] = (v[i] /= norm) + noise * normal();
        OK(oco_observe_gradient(learner, ticket, heard, n));
        OK(oco_meter_add(meter, v, n, dot(v, x, n)));
    }
    oco_regret regret;
    OK(oco_meter_read(meter, &regret));
    oco_meter_free(meter);
    return regret.fixed;
}

TEST(regret_is_under_each_stated_bound)
{
    enum { T = 2500 };
    const oco_domain *cube = box(4, (double[]){0, 0, 0, 0}, (double[]){1, 1, 1, 1});
    oco_domain *capped;
    OK(oco_domain_capped_budget(4, 2, (double[]){0.2, 1, 1, 3}, &capped));
    /* The textbook step's bound is `factor` L sqrt T; the adaptive one's is sqrt 2 times that. */
    const struct {
        const char *spec;
        const oco_domain *domain;
        double factor;
    } cases[] = {
        {"ogd:", cube, 2},
        {"ogd:", ball(4, 3), 6},
        {"ogd:", simplex(8), M_SQRT2},
        {"ogd:", budget(8, 2), 2 * M_SQRT2},
        {"ogd:", matrices(1, 3, 2, 0), 2 * M_SQRT2},
        {"omd:", cube, 2},
        {"omd:", simplex(8), sqrt(2 * log(8))},
        {"omd:", keep(capped), 2 * sqrt(2 * log(5))},
        {"omd:mirror=entropic", cube, sqrt(2 * 4 * M_LN2 / 4)},
        {"ftrl:", ball(4, 3), 3},
        {"ftrl:", simplex(8), sqrt(2 * log(8))},
        {"ftrl:", capped, 2 * sqrt(2 * log(5))},
        {"ftrl:mirror=barrier", simplex(8), M_SQRT2 * sqrt(8) * log(T) / 4},
        {"oxl:", budget(8, 2), 2 * sqrt(2 * log(9))},
        {"mxl:", matrices(1, 3, 2, 0), 2 * sqrt(2 * log(4))},
        {"mxl:", matrices(2, 2, 1, OCO_MATRIX_EXACT_TRACE), sqrt(2 * log(4))},
        {"hedge:", simplex(8), sqrt(2 * log(8))},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        for (sequence kind = 0; kind < SEQUENCES; kind++) {
            context("%s, case %zu, sequence %d", cases[i].spec, i, kind);
            const double bound = cases[i].factor * sqrt(T);
            CHECK_AT_MOST(linear_regret(text("%s,horizon=%d,lipschitz=1", cases[i].spec, T),
                                        cases[i].domain, kind, T, 0),
                          bound);
            CHECK_AT_MOST(linear_regret(cases[i].spec, cases[i].domain, kind, T, 0),
                          M_SQRT2 * bound);
        }
    /* The sequences are hard: a huge step, which follows the leader, loses in every round. */
    CHECK_AT_LEAST(linear_regret("ftrl:step=1e6", ball(4, 1), ALTERNATING, T, 0), 0.9 * T);
}

static double slope(double early, double late, double ratio)
{
    return log(late / early) / log(ratio);
}

static double mean_regret(const char *spec, const oco_domain *domain, sequence kind, int rounds,
                          double noise)
{
    double total = 0;
    for (int run = 0; run < 30; run++)
        total += linear_regret(spec, domain, kind, rounds, noise);
    return total / 30;
}

TEST(with_gradients_regret_grows_like_the_root_of_t_even_under_noise)
{
    const struct {
        const char *spec;
        const oco_domain *domain;
    } cases[] = {
        {"ogd", ball(4, 1)},   {"omd", simplex(4)},   {"ftrl:mirror=barrier", budget(4, 1)},
        {"oxl", budget(4, 1)}, {"hedge", simplex(4)}, {"mxl", matrices(1, 2, 1, OCO_MATRIX_REAL)},
    };
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        const char *spec = cases[i / 2].spec;
        const double noise = (double)(i % 2);
        context("%s, noise %g", spec, noise);
        const double early = mean_regret(spec, cases[i / 2].domain, RANDOM_SIGNS, 50, noise);
        CHECK_NEAR(
            slope(early, mean_regret(spec, cases[i / 2].domain, RANDOM_SIGNS, 3200, noise), 64),
            0.5, 0.13);
    }
    /* With noise, the bound holds with the second moment V^2 = 1 + 4 in place of L^2. */
    CHECK_AT_MOST(mean_regret("ogd", ball(4, 1), STEADY, 3200, 1), 2 * sqrt(2 * 5 * 3200));
}

/* Against a static reward, -|x - target|, whose kink makes exploration cost its full delta. */
static double bandit_regret(const char *spec, const test_world *world, int rounds)
{
    double regret = 0;
    for (uint64_t run = 0; run < 4; run++) {
        oco_learner *learner = make(spec, world->domain, run);
        for (int t = 0; t < rounds; t++) {
            const test_choice choice = choose(learner, world);
            const double loss = distance(choice.point, world->target, world->length);
            OK(oco_observe_reward(learner, choice.ticket, 0.5 - loss));
            regret += loss;
        }
    }
    return regret;
}

TEST(one_point_regret_grows_at_most_like_t_to_three_quarters_and_callback_like_the_root)
{
    const test_world *worlds = all_worlds();
    const struct {
        const char *name;
        const test_world *world;
    } cases[] = {{"ogd", worlds + 6}, {"oxl", worlds + 3}, {"mxl", worlds + 7}};
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        const char *spec =
            text("%s:estimator=%s", cases[i / 2].name, i % 2 ? "callback" : "one-point");
        context("%s", spec);
        const double early = bandit_regret(spec, cases[i / 2].world, 1000);
        CHECK_AT_MOST(slope(early, bandit_regret(spec, cases[i / 2].world, 32000), 32),
                      i % 2 ? 0.58 : 0.8);
    }
}

TEST(the_estimators_keep_their_rates_with_the_textbook_step)
{
    const test_world *world = all_worlds() + 6;
    for (int callback = 0; callback < 2; callback++) {
        const char *spec = callback ? "ogd:estimator=callback" : "ogd:estimator=one-point";
        context("%s", spec);
        const double early = bandit_regret(text("%s,horizon=1000,lipschitz=1", spec), world, 1000);
        const double late = bandit_regret(text("%s,horizon=32000,lipschitz=1", spec), world, 32000);
        CHECK_AT_MOST(slope(early, late, 32), callback ? 0.58 : 0.8);
    }
}

TEST(the_callback_stays_stable_on_every_seed_where_the_domain_is_thin)
{
    const test_world world = {"", budget(8, 1), 8, all_worlds()[3].contains, {0.7, 0.1}};
    static const char *const specs[] = {"ogd:estimator=callback",
                                        "ftrl:estimator=callback,mirror=euclidean"};
    for (uint64_t run = 0; run < 20; run++) {
        oco_learner *learner = make(specs[run % 2], world.domain, run);
        double late = 0;
        for (int t = 0; t < 10000; t++) {
            const test_choice choice = choose(learner, &world);
            const double loss = distance(choice.point, world.target, 8);
            OK(oco_observe_reward(learner, choice.ticket, -loss));
            late += t >= 9000 ? loss / 1000 : 0;
        }
        CHECK_AT_MOST(late, 0.02);
    }
}

/* One expert of many is a little better than the rest, whose rewards are coin flips. */
static double expert_regret(const char *name, size_t experts, int rounds)
{
    const double lipschitz = strcmp(name, "ogd") == 0 ? sqrt((double)experts) : 1;
    oco_learner *learner =
        make(text("%s:horizon=%d,lipschitz=%g", name, rounds, lipschitz), simplex(experts), 1);
    double *v = numbers(experts), *x = numbers(experts), regret = 0;
    for (int t = 0; t < rounds; t++) {
        for (size_t i = 1; i < experts; i++)
            v[i] = uniform() < 0.5 ? 1 : -1;
        v[0] = 1;
        push(learner, v, experts, x);
        regret += 1 - dot(v, x, experts);
    }
    return regret;
}

TEST(hedge_scales_with_ln_a_where_ogd_scales_with_a)
{
    /* Squared regret, from 16 to 1,024 experts: 64 times as many, with 2.5 times the logarithm. */
    enum { T = 10000 };
    CHECK_WITHIN(pow(expert_regret("hedge", 1024, T) / expert_regret("hedge", 16, T), 2), 1.5, 3.5);
    CHECK_AT_LEAST(pow(expert_regret("ogd", 1024, T) / expert_regret("ogd", 16, T), 2), 50);
}

TEST(ons_has_logarithmic_regret_on_exp_concave_rewards)
{
    /* Portfolios: the reward is ln(r . x). Two assets swing against each other, so that an even mix
     * of them is best in any even number of rounds; the third is poor. */
    double regret[3] = {0};
    oco_learner *learner = make("ons:concavity=1", simplex(3), 1);
    for (int t = 0; t < 40000; t++) {
        const double r[] = {t % 2 ? 2 : 0.5, t % 2 ? 0.5 : 2, 0.8};
        double x[3], v[3];
        oco_ticket ticket;
        OK(oco_choose_point(learner, x, 3, &ticket));
        for (size_t i = 0; i < 3; i++)
            v[i] = r[i] / dot(r, x, 3);
        OK(oco_observe_gradient(learner, ticket, v, 3));
        regret[(t >= 400) + (t >= 4000)] += log(1.25) - log(dot(r, x, 3));
    }
    /* 5 (1 / concavity + L D) n ln T, with L <= 4.5. */
    CHECK_AT_MOST(sum(regret, 3), 5 * (1 + 4.5 * M_SQRT2) * 3 * log(40000));
    /* Each tenfold of T adds as much as the last; at the rate sqrt T it would add 3.2 times that.
     */
    CHECK_NEAR(regret[2] / regret[1], 1, 0.2);
}

TEST(the_average_is_within_regret_over_t_of_the_optimum)
{
    for (const test_world *world = all_worlds() + 2; world->domain; world++) {
        context("%s", world->name);
        oco_learner *learner = make("ogd:estimator=one-point", world->domain, 1);
        const double mean_reward = play(learner, world, 5000);
        test_choice average = {0};
        OK(oco_learner_average(learner, average.point, world->length));
        CHECK(world->contains(average.point));
        CHECK_WITHIN(reward_of(world, &average), mean_reward, 0);
    }
}

/* The best point goes once round a circle in every 2,000 rounds. */
static double tracking_loss(const char *spec)
{
    oco_learner *learner = make(spec, simplex(3), 1);
    test_world world = all_worlds()[2];
    double loss = 0;
    for (int t = 0; t < 20000; t++) {
        for (int i = 0; i < 3; i++)
            world.target[i] = (1 + 0.9 * cos(2 * M_PI * (t / 2000.0 + i / 3.0))) / 3;
        const test_choice choice = choose(learner, &world);
        double v[3];
        for (int i = 0; i < 3; i++)
            v[i] = world.target[i] - 1 / 3.0;
        OK(oco_observe_gradient(learner, choice.ticket, v, 3));
        loss += fmax(v[0], fmax(v[1], v[2])) - dot(v, choice.point, 3);
    }
    return loss;
}

TEST(discount_share_and_optimism_help_to_track)
{
    CHECK_AT_MOST(tracking_loss("oxl:discount=0.99"), 0.25 * tracking_loss("oxl"));
    CHECK_AT_MOST(tracking_loss("ogd:discount=0.99"), 0.5 * tracking_loss("ogd"));
    CHECK_AT_MOST(tracking_loss("hedge:share=0.01"), 0.25 * tracking_loss("hedge"));
    CHECK_AT_MOST(tracking_loss("ogd:optimistic=1"), 0.25 * tracking_loss("ogd"));
}
