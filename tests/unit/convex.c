/* The continuous learners against their equations. */
#include "harness.h"

enum { N = 5 };

static void step(oco_learner *learner, const double *gradient, size_t n, double *next)
{
    oco_ticket ticket;
    OK(oco_choose_point(learner, next, n, &ticket));
    OK(oco_observe_gradient(learner, ticket, gradient, n));
    OK(oco_choose_point(learner, next, n, &ticket));
}

TEST(ogd_lands_on_the_nearest_feasible_point)
{
    /* x is the projection of y if no vertex v has (y - x) . (v - x) > 0. */
    for (size_t n = 1; n < 40; n += 3)
        for (int slack = 0; slack < 2; slack++) {
            const double total = slack ? 3 : 1;
            oco_learner *learner = make("ogd:step=0.5", slack ? budget(n, total) : simplex(n), 1);
            double *x = numbers(n), *gap = numbers(n), *gradient = numbers(n);
            step(learner, gradient, n, x);
            for (int t = 0; t < 50; t++) {
                for (size_t i = 0; i < n; i++) {
                    gradient[i] = normal() * (t % 2 ? 0.1 : 3);
                    gap[i] = x[i] + 0.5 * gradient[i];
                }
                step(learner, gradient, n, x);
                double farthest = slack ? 0 : -INFINITY;
                for (size_t i = 0; i < n; i++) {
                    gap[i] -= x[i];
                    farthest = fmax(farthest, total * gap[i]);
                }
                CHECK_NEAR(farthest, dot(gap, x, n), 1e-10);
            }
        }
}

TEST(oxl_follows_its_equation)
{
    oco_learner *learner = make("oxl:step=0.3", budget(N, 2), 1);
    double y[N] = {0}, x[N], gradient[N], expected[N];
    for (int t = 0; t < 100; t++) {
        for (size_t s = 0; s < N; s++) {
            gradient[s] = normal();
            y[s] += 0.3 * gradient[s];
            expected[s] = exp(y[s]);
        }
        step(learner, gradient, N, x);
        for (size_t s = 0; s < N; s++)
            CHECK_NEAR(x[s], 2 * expected[s] / (1 + sum(expected, N)), 1e-12);
    }
}

TEST(huge_scores_stay_finite_and_right)
{
    double x[2];
    step(make("oxl:step=1", budget(2, 3), 1), (double[]){1000, 0}, 2, x);
    CHECK(x[0] == 3 && x[1] == 0);
    step(make("oxl:step=1", budget(2, 3), 1), (double[]){-1000, -1000}, 2, x);
    CHECK(x[0] == 0 && x[1] == 0);
    step(make("oxl:step=1", simplex(2), 1), (double[]){-1000, -1000}, 2, x);
    CHECK(x[0] == 0.5 && x[1] == 0.5);
    step(make("ogd:step=1", simplex(2), 1), (double[]){1e90, 0}, 2, x);
    CHECK(x[0] == 1 && x[1] == 0);
}

TEST(random_points_are_uniform)
{
    /* On a budget of n coordinates, each is Beta(1, n), times the total. */
    oco_learner *learner = make("random", budget(3, 2), 1);
    double small = 0;
    for (int t = 0; t < 100000; t++) {
        double x[3];
        oco_ticket ticket;
        OK(oco_choose_point(learner, x, 3, &ticket));
        small += (x[1] < 1) / 1e5;
    }
    CHECK_NEAR(small, 1 - pow(0.5, 3), 0.004);
}
