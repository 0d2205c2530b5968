/* The continuous learners against their equations. */
#include "harness.h"

#include <complex.h>

enum { N = 5 };

static void step(oco_learner *learner, const double *gradient, size_t n, double *next)
{
    push(learner, gradient, n, next);
    memcpy(next, peek(learner, n), n * sizeof *next);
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
    step(make("hedge:step=1", simplex(2), 1), (double[]){1000, 0}, 2, x);
    CHECK(x[0] == 1 && x[1] == 0);

    /* Y = diag(1000, 0), in every learner that takes a matrix exponential. */
    static const char *const specs[] = {"mxl:step=1", "omd:step=1", "ftrl:step=1"};
    for (size_t i = 0; i < COUNT(specs); i++) {
        double matrix[8];
        step(make(specs[i], matrices(1, 2, 3, 0), 1), (double[8]){1000}, 8, matrix);
        CHECK_AT_MOST(distance(matrix, (double[8]){3}, 8), 1e-14);
    }
}

TEST(mxl_follows_a_power_series)
{
    enum { D = 4 };
    oco_learner *learner = make("mxl:step=0.2", matrices(1, D, 3, 0), 1);
    double complex y[D][D] = {0}, v[D][D], x[D][D];
    for (int t = 0; t < 10; t++) {
        for (size_t i = 0; i < (size_t)D * D; i++)
            v[i / D][i % D] = normal() + normal() * I;
        step(learner, (double *)v, (size_t)2 * D * D, (double *)x);
        double complex term[D][D] = {0}, series[D][D] = {0}, trace = 0;
        for (size_t i = 0; i < D; i++) {
            term[i][i] = 1;
            for (size_t j = 0; j < D; j++)
                y[i][j] += 0.2 * (v[i][j] + conj(v[j][i])) / 2;
        }
        for (int k = 1; k < 50; k++) {
            double complex next[D][D] = {0};
            for (size_t i = 0; i < (size_t)D * D; i++) {
                series[i / D][i % D] += term[i / D][i % D];
                for (size_t m = 0; m < D; m++)
                    next[i / D][i % D] += term[i / D][m] * y[m][i % D] / k;
            }
            memcpy(term, next, sizeof term);
        }
        for (size_t i = 0; i < D; i++)
            trace += series[i][i];
        for (size_t i = 0; i < (size_t)D * D; i++)
            CHECK_AT_MOST(cabs(x[i / D][i % D] - 3 * series[i / D][i % D] / (1 + trace)), 1e-12);
    }
}

TEST(greedy_learners_leave_an_edge_at_once_and_lazy_ones_do_not)
{
    oco_domain *capped;
    OK(oco_domain_capped_budget(1, 1, (double[]){0.5}, &capped));
    const oco_domain *const domains[] = {ball(1, 0.5), keep(capped)};
    const double expected[] = {0.5 - 0.25, 1 / (1 + exp(0.25))};
    for (size_t i = 0; i < 2 * COUNT(domains); i++) {
        oco_learner *learner = make(i % 2 ? "ftrl:step=1" : "omd:step=1", domains[i / 2], 1);
        double x;
        step(learner, (double[]){2000}, 1, &x);
        step(learner, (double[]){-0.25}, 1, &x);
        CHECK_NEAR(x, i % 2 ? 0.5 : expected[i / 2], 1e-12);
    }
}

TEST(each_step_rule_takes_its_stated_step)
{
    const double v[] = {3, 4};
    double x[2];
    step(make("ogd:horizon=100,lipschitz=5", ball(2, 10), 1), v, 2, x);
    CHECK_NEAR(x[0], 3 * 20 / (5 * sqrt(100)), 1e-12);
    step(make("ogd:step=0.5,optimistic=1", ball(2, 10), 1), v, 2, x);
    CHECK_NEAR(x[0], 2 * 0.5 * 3, 1e-12);

    oco_learner *adaptive = make("ogd", ball(2, 10), 1);
    step(adaptive, v, 2, x);
    step(adaptive, (double[]){-3, -4}, 2, x);
    CHECK_NEAR(x[0], 6 - 3 * 20 / sqrt(2 * 50), 1e-12);

    oco_learner *discounted = make("ftrl:step=0.5,discount=0.8", ball(2, 10), 1);
    step(discounted, v, 2, x);
    step(discounted, v, 2, x);
    CHECK_NEAR(x[0], 0.5 * (0.8 * 3 + 3), 1e-12);
}

TEST(ons_projects_in_its_own_norm)
{
    /* On a square, by a search over a fine grid. */
    const double diameter = 2 * M_SQRT2, gamma = 1 / (2 * 3 * diameter);
    oco_learner *learner = make("ons:lipschitz=3", box(2, (double[]){-1, -1}, (double[]){1, 1}), 1);
    double a[] = {1 / pow(gamma * diameter, 2), 0, 1 / pow(gamma * diameter, 2)}, x[2];
    for (int t = 0; t < 30; t++) {
        const double along = 1.5 * uniform() - 0.4,
                     v[] = {2 * along + 0.2 * uniform(), (t < 20 ? 1 : -1) * along};
        push(learner, v, 2, x);
        a[0] += v[0] * v[0];
        a[1] += v[0] * v[1];
        a[2] += v[1] * v[1];
        double best = -INFINITY, where[2] = {0};
        for (int i = 0; i <= 400; i++)
            for (int j = 0; j <= 400; j++) {
                const double u[] = {i / 200.0 - 1, j / 200.0 - 1}, d[] = {u[0] - x[0], u[1] - x[1]};
                const double value =
                    dot(v, d, 2) / gamma -
                    (a[0] * d[0] * d[0] + 2 * a[1] * d[0] * d[1] + a[2] * d[1] * d[1]) / 2;
                if (value > best) {
                    best = value;
                    memcpy(where, u, sizeof u);
                }
            }
        CHECK_AT_MOST(distance(peek(learner, 2), where, 2), 0.005);
    }
}

TEST(weighted_majority_falls_out_of_ftrl)
{
    /* Each wrong expert's weight is halved. */
    oco_learner *learner = make(text("ftrl:mirror=entropic,step=%.17g", M_LN2), simplex(N), 1);
    double weight[] = {1, 1, 1, 1, 1}, wrong[N], x[N];
    for (int t = 0; t < 100; t++) {
        for (size_t i = 0; i < N; i++)
            wrong[i] = uniform() < 0.1 * (double)(i + 1) ? -1 : 0;
        push(learner, wrong, N, x);
        const double total = sum(weight, N);
        for (size_t i = 0; i < N; i++) {
            CHECK_NEAR(x[i] * total / weight[i], 1, 1e-10);
            weight[i] *= wrong[i] < 0 ? 0.5 : 1;
        }
    }
}

/* Labels are the majority of the first three of n features, each +1 or -1. The gradient is
 * label * features after a mistake, and else zero. `update` is the classic rule. */
static double count_mistakes(oco_learner *learner, size_t n, double *weight,
                             void (*update)(double *, const double *, size_t))
{
    double *example = numbers(n), *none = numbers(n), *x = numbers(n), mistakes = 0;
    for (int t = 0; t < 3000; t++) {
        for (size_t i = 0; i < n; i++)
            example[i] = uniform() < 0.5 ? 1 : -1;
        const double label = sum(example, 3) > 0 ? 1 : -1;
        for (size_t i = 0; i < n; i++)
            example[i] *= label;
        const bool mistake = dot(weight, example, n) <= 0;
        push(learner, mistake ? example : none, n, x);
        CHECK_AT_MOST(distance(x, weight, n), 1e-10);
        if (mistake)
            update(weight, example, n);
        mistakes += mistake;
    }
    return mistakes;
}

static void perceptron(double *weight, const double *example, size_t n)
{
    for (size_t i = 0; i < n; i++)
        weight[i] += example[i];
}

static void winnow(double *weight, const double *example, size_t n)
{
    for (size_t i = 0; i < n; i++)
        weight[i] *= exp(example[i] / 3);
    const double total = sum(weight, n);
    for (size_t i = 0; i < n; i++)
        weight[i] /= total;
}

TEST(the_perceptron_and_winnow_fall_out_of_ftrl_with_their_mistake_bounds)
{
    enum { FEATURES = 200 };
    double *weight = numbers(FEATURES);
    const double additive = count_mistakes(
        make("ftrl:mirror=euclidean,step=1", ball(FEATURES, 1e6), 1), FEATURES, weight, perceptron);
    CHECK_AT_MOST(additive, 3 * FEATURES); /* (radius / margin)^2 */

    for (size_t i = 0; i < FEATURES; i++)
        weight[i] = 1.0 / FEATURES;
    oco_learner *learner =
        make(text("ftrl:mirror=entropic,step=%.17g", 1 / 3.0), simplex(FEATURES), 1);
    CHECK_WITHIN(count_mistakes(learner, FEATURES, weight, winnow), 1,
                 fmin(additive, 2 * 9 * log(FEATURES)));
}
