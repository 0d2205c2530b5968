/* Paths, polytopes, and the learners of a linear reward. */
#include "worlds.h"

enum { MAX_EDGES = 200 };

/* `layers` of `width` nodes between the source and the sink, each joined to all of the next. */
static oco_domain *layered(size_t layers, size_t width)
{
    size_t from[MAX_EDGES], to[MAX_EDGES], edges = 0;
    const size_t sink = layers * width + 1;
    for (size_t a = 0; a < sink; a++)
        for (size_t b = 1; b <= sink; b++)
            if ((b + width - 1) / width == (a + width - 1) / width + 1) {
                from[edges] = a;
                to[edges++] = b;
            }
    oco_domain *domain;
    OK(oco_domain_paths(sink + 1, edges, from, to, 0, sink, &domain));
    return keep(domain);
}

/* |x_i| <= 1, as a polytope. */
static oco_domain *square(void)
{
    oco_domain *domain;
    OK(oco_domain_polytope(2, 4, (double[]){1, 0, -1, 0, 0, 1, 0, -1}, (double[]){1, 1, 1, 1},
                           &domain));
    return keep(domain);
}

/* Against edge rewards that are fixed beforehand: means, noise, and a swing that misleads. */
static double regret_of(const char *spec, const oco_domain *domain, int rounds, double swing,
                        uint64_t seed)
{
    const size_t n = oco_domain_length(domain);
    unsigned short world[] = {(unsigned short)seed, 3, 5};
    double mean[MAX_EDGES], rewards[MAX_EDGES], point[MAX_EDGES];
    oco_learner *learner = make(spec, domain, seed);
    oco_meter *meter;
    oco_regret regret;
    OK(oco_meter_new(domain, &meter));
    for (size_t e = 0; e < n; e++)
        mean[e] = 0.03 + 0.1 * erand48(world);
    for (int t = 0; t < rounds; t++) {
        for (size_t e = 0; e < n; e++)
            rewards[e] =
                mean[e] + 0.01 * (erand48(world) - 0.5) + swing * sin(t / 40.0 + (double)e);
        oco_ticket ticket;
        OK(oco_choose_point(learner, point, n, &ticket));
        OK(oco_observe_reward(learner, ticket, dot(point, rewards, n)));
        OK(oco_meter_add(meter, rewards, n, dot(point, rewards, n)));
    }
    OK(oco_meter_read(meter, &regret));
    oco_meter_free(meter);
    return regret.fixed;
}

TEST(random_takes_every_path_equally_often_and_the_best_path_is_the_best_of_them)
{
    const test_world *world = linear_worlds() + 1;
    oco_learner *learner = make("random", world->domain, 1);
    double share[128] = {0}, rewards[7], best[7], most = -INFINITY;
    for (size_t e = 0; e < 7; e++)
        rewards[e] = normal();
    for (int t = 0; t < 20000; t++) {
        const test_choice choice = choose(learner, world);
        share[(size_t)dot(choice.point, (double[]){1, 2, 4, 8, 16, 32, 64}, 7)] += 1 / 20000.0;
        most = fmax(most, dot(choice.point, rewards, 7));
    }
    for (size_t code = 0; code < COUNT(share); code++)
        CHECK(share[code] == 0 || fabs(share[code] - 0.2) < 0.012);
    OK(oco_domain_best_path(world->domain, rewards, best, 7));
    CHECK(world->contains(best) && dot(best, rewards, 7) == most);
}

TEST(the_meter_finds_a_polytopes_best_corner)
{
    for (int trial = 0; trial < 20; trial++) {
        const double rewards[] = {normal(), normal(), normal()};
        oco_meter *meter;
        oco_regret regret;
        OK(oco_meter_new(linear_worlds()->domain, &meter));
        OK(oco_meter_add(meter, rewards, 3, 0));
        OK(oco_meter_read(meter, &regret));
        oco_meter_free(meter);
        CHECK_NEAR(regret.fixed, 2 * fmax(fmax(0, rewards[0]), fmax(rewards[1], rewards[2])), 1e-6);
    }
}

/* On the square it plays x plus or minus a step along one axis, so x is the middle of its points.
 */
static void find_iterate(oco_learner *learner, double x[2], double reach[2])
{
    double low[] = {1, 1}, high[] = {-1, -1};
    for (int t = 0; t < 60; t++) {
        const double *y = peek(learner, 2);
        for (size_t i = 0; i < 2; i++) {
            low[i] = fmin(low[i], y[i]);
            high[i] = fmax(high[i], y[i]);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        x[i] = (low[i] + high[i]) / 2;
        reach[i] = (high[i] - low[i]) / 2;
    }
}

TEST(scribles_estimate_is_unbiased_and_it_plays_on_the_dikin_ellipsoid)
{
    enum { ROUNDS = 40000 };
    const double rewards[] = {1.5, -0.5};
    oco_learner *learner = make(text("scrible:step=%g", 1.0 / ROUNDS), square(), 1);
    for (int t = 0; t < ROUNDS; t++) {
        double y[2];
        oco_ticket ticket;
        OK(oco_choose_point(learner, y, 2, &ticket));
        OK(oco_observe_reward(learner, ticket, 3 + dot(y, rewards, 2)));
    }
    double x[2], reach[2];
    find_iterate(learner, x, reach);
    for (size_t i = 0; i < 2; i++) {
        /* At the leader, the barrier's slope is the step times the sum of the estimates. */
        CHECK_NEAR(1 / (1 - x[i]) - 1 / (1 + x[i]), rewards[i], 0.04);
        CHECK_NEAR(reach[i] * hypot(1 / (1 - x[i]), 1 / (1 + x[i])), 1, 1e-6);
    }
}

TEST(scribles_paths_match_its_flow)
{
    /* The analytic centre of one edge beside a chain of three gives the chain 3/4. */
    oco_domain *domain;
    OK(oco_domain_paths(4, 4, (size_t[]){0, 0, 1, 2}, (size_t[]){3, 1, 2, 3}, 0, 3, &domain));
    oco_learner *learner = make("scrible", keep(domain), 1);
    double share[4];
    for (int t = 0; t < 20000; t++)
        OK(oco_choose_point(learner, share, 4, &(oco_ticket){0}));
    OK(oco_learner_average(learner, share, 4));
    CHECK_AT_MOST(distance(share, (double[]){0.25, 0.75, 0.75, 0.75}, 4), 0.02);
}

TEST(scrible_survives_any_step)
{
    for (const test_world *world = linear_worlds(); world->domain; world++)
        for (int digits = -50; digits <= 50; digits += 10) {
            context("step 1e%d on %s", digits, world->name);
            oco_learner *learner = make(text("scrible:step=1e%d", digits), world->domain, 1);
            for (int t = 0; t < 1000; t++) {
                const test_choice choice = choose(learner, world);
                CHECK(world->contains(choice.point));
                OK(answer(learner, world, &choice));
            }
        }
}

TEST(regret_grows_like_root_t_against_an_oblivious_adversary)
{
    const oco_domain *domain = layered(2, 2);
    static const char *const specs[] = {"scrible", "exp2", "path-exp3:low=-0.1,high=0.6"};
    for (size_t i = 0; i < COUNT(specs); i++) {
        context("%s", specs[i]);
        double early = 0, late = 0;
        for (uint64_t seed = 0; seed < 4; seed++) {
            early += regret_of(specs[i], domain, 2000, 0.03, seed);
            late += regret_of(specs[i], domain, 32000, 0.03, seed);
        }
        CHECK_AT_MOST(log(late / early) / log(16), 0.65);
    }
    const double bound = 3 * sqrt(8 * 8 * 32000 * log(32000)) + 2;
    CHECK_AT_MOST(regret_of("scrible:horizon=32000", domain, 32000, 0.03, 1), bound);
}

static double mean_regret(const char *spec, const oco_domain *domain, int rounds)
{
    double mean = 0;
    for (uint64_t seed = 1; seed <= 3; seed++)
        mean += regret_of(spec, domain, rounds, 0, seed) / 3;
    return mean;
}

TEST(on_1024_paths_lints_has_a_tenth_of_the_regret_of_scrible_and_path_exp3)
{
    const oco_domain *domain = layered(5, 4);
    const double scrible = mean_regret("scrible", domain, 30000);
    CHECK_AT_MOST(scrible, 0.85 * mean_regret("random", domain, 30000));
    CHECK_AT_MOST(mean_regret("lints", domain, 30000),
                  0.1 * fmin(scrible, mean_regret("path-exp3", domain, 30000)));
    CHECK_AT_MOST(mean_regret("exp2", domain, 10000), 0.5 * mean_regret("random", domain, 10000));
}

TEST(a_trillion_paths_work_and_so_does_one)
{
    const oco_domain *huge = layered(40, 2), *single = layered(3, 1);
    static const char *const specs[] = {"lints", "exp2", "scrible"};
    for (size_t i = 0; i < COUNT(specs); i++) {
        context("%s", specs[i]);
        CHECK_AT_MOST(regret_of(specs[i], huge, 600, 0, 1),
                      (i == 0 ? 0.5 : 1.05) * regret_of("random", huge, 600, 0, 1));
        CHECK_NEAR(regret_of(specs[i], single, 50, 0, 1), 0, 1e-12);
    }
    CHECK_NEAR(regret_of("path-exp3", single, 50, 0, 1), 0, 1e-12);
    oco_learner *learner;
    REFUSED(oco_learner_new("path-exp3", huge, 1, &learner), OCO_ERROR_MISMATCH,
            "1.09951e+12 paths");
}

TEST(a_bad_graph_or_polytope_is_refused)
{
    oco_domain *domain;
    const size_t from[] = {0, 1, 2}, to[] = {1, 2, 1};
    REFUSED(oco_domain_paths(3, 3, from, to, 0, 2, &domain), OCO_ERROR_ARGUMENT, "cycle");
    REFUSED(oco_domain_paths(3, 2, from, to, 2, 0, &domain), OCO_ERROR_ARGUMENT,
            "cannot be reached");
    REFUSED(oco_domain_paths(2, 2, from, to, 0, 1, &domain), OCO_ERROR_ARGUMENT,
            "edge 1 goes from 1 to 2");
    REFUSED(oco_domain_paths(3, 2, from, to, 1, 1, &domain), OCO_ERROR_ARGUMENT, "must differ");
    const double g[] = {1, -1};
    REFUSED(oco_domain_polytope(1, 2, g, (double[]){1, -2}, &domain), OCO_ERROR_ARGUMENT, "empty");
    REFUSED(oco_domain_polytope(1, 2, g, (double[]){1, -1}, &domain), OCO_ERROR_ARGUMENT, "flat");
    REFUSED(oco_domain_polytope(1, 2, (double[]){1, 2}, (double[]){1, 1}, &domain),
            OCO_ERROR_ARGUMENT, "unbounded");
    OK(oco_domain_polytope(1, 2, g, (double[]){1001, -1000}, &domain));
    REFUSED(oco_domain_project(keep(domain), numbers(1), 1), OCO_ERROR_MISMATCH, "no projection");
}
