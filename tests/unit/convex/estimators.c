/* The gradient estimators. With a fixed step, far from any edge, a learner's move shows its
 * estimate. */
#include "worlds.h"

enum { N = 3 };

static const double WIDE_LOW[] = {-1e9, -1e9, -1e9}, WIDE_HIGH[] = {1e9, 1e9, 1e9};

TEST(each_late_reward_uses_its_own_perturbation)
{
    for (int callback = 0; callback < 2; callback++) {
        const char *spec = callback ? "ogd:estimator=callback,delta=0.5,step=0.1"
                                    : "ogd:estimator=one-point,delta=0.5,step=0.1";
        oco_learner *learner = make(spec, box(N, WIDE_LOW, WIDE_HIGH), 1),
                    *twin = make(spec, box(N, WIDE_LOW, WIDE_HIGH), 1);
        double played[3][N], expected[N] = {0};
        const double rewards[] = {1, -2, 5};
        oco_ticket tickets[3];
        for (int k = 0; k < 3; k++) {
            OK(oco_choose_point(learner, played[k], N, &tickets[k]));
            peek(twin, N);
        }
        for (int k = 2; k >= 0; k--) {
            OK(oco_observe_reward(learner, tickets[k], rewards[k]));
            const double baseline = callback ? rewards[k < 2 ? k + 1 : k] : 0;
            for (size_t i = 0; i < N; i++)
                expected[i] += 0.1 * (N / 0.5) * (rewards[k] - baseline) * played[k][i] / 0.5;
        }
        /* The twin stays at the origin, and draws the same perturbations. */
        const double *moved = peek(learner, N), *still = peek(twin, N);
        for (size_t i = 0; i < N; i++)
            CHECK_NEAR(moved[i] - still[i], expected[i], 1e-7);
    }
}

typedef struct {
    double mean[MAX_LENGTH];
    double second_moment;
} moments;

/* Of the estimates at the centre, with a step too small to matter. A played point carries
 * `shrink`, or 1 - delta / (the inner radius), of the iterate's move. */
static moments estimate(const test_world *world, const char *estimator, double delta, double shrink,
                        int rounds, double (*reward)(const test_world *, const double *))
{
    const double step = 1e-9;
    const char *spec = text("ogd:estimator=%s,delta=%.17g,step=%g", estimator, delta, step);
    oco_learner *learner = make(spec, world->domain, 1), *twin = make(spec, world->domain, 1);
    moments result = {0};
    double last[MAX_LENGTH] = {0};
    for (int t = 0; t < rounds; t++) {
        const test_choice moved = choose(learner, world), still = choose(twin, world);
        for (size_t i = 0; i < world->length; i++) {
            const double shift = (moved.point[i] - still.point[i]) / shrink / step;
            result.second_moment += pow(shift - last[i], 2) / rounds;
            result.mean[i] = (last[i] = shift) / rounds;
        }
        OK(oco_observe_reward(learner, moved.ticket, reward(world, moved.point)));
    }
    return result;
}

static double cubic(const test_world *world, const double *x)
{
    return 0.3 + x[0] * x[0] * x[0] + x[1] / 2;
}

TEST(the_estimators_are_unbiased_for_the_smoothed_gradient)
{
    /* The gradient at the origin is (0, 1/2, 0). Over a ball of radius delta, x^3 has mean slope
     * 3 delta^2 / (n + 2). */
    const test_world *world = all_worlds() + 6;
    const double smoothed[] = {3.0 / 5, 0.5, 0};
    CHECK_AT_MOST(distance(estimate(world, "one-point", 1, 0.5, 200000, cubic).mean, smoothed, N),
                  0.02);
    CHECK_AT_MOST(distance(estimate(world, "callback", 1, 0.5, 200000, cubic).mean, smoothed, N),
                  0.02);
}

static double linear(const test_world *world, const double *x)
{
    return 1 + dot(world->target, x, world->length);
}

TEST(the_estimators_find_a_linear_rewards_gradient_in_every_geometry)
{
    for (const test_world *world = all_worlds() + 2; world->domain; world++) {
        context("%s", world->name);
        /* The part of the gradient that lies along the domain: a tiny exact step. */
        const size_t n = world->length;
        oco_learner *exact = make("ogd:step=1e-6", world->domain, 1);
        double centre[MAX_LENGTH];
        push(exact, world->target, n, centre);
        double *along = peek(exact, n);
        for (size_t i = 0; i < n; i++)
            along[i] = (along[i] - centre[i]) / 1e-6;
        const double error =
            distance(estimate(world, "callback", 1e-4, 1, 60000, linear).mean, along, n);
        CHECK_AT_MOST(error, 0.04 * sqrt(dot(along, along, n)));
    }
}

TEST(callback_variance_stays_bounded_as_delta_shrinks_and_one_points_does_not)
{
    const test_world *world = all_worlds() + 6;
    const double slope_squared = dot(world->target, world->target, N);
    for (int digits = 1; digits <= 4; digits++) {
        const double delta = pow(10, -digits), shrink = 1 - delta / 2;
        /* n^2 E[(v . (z - z'))^2] = 2 n |v|^2 */
        CHECK_NEAR(estimate(world, "callback", delta, shrink, 20000, linear).second_moment /
                       (2 * N * slope_squared),
                   1, 0.05);
        CHECK_NEAR(estimate(world, "one-point", delta, shrink, 20000, linear).second_moment /
                       pow(N / delta, 2),
                   1, 0.05);
    }
}
