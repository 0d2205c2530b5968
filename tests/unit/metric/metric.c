/* Metric learning and nearest neighbours, against brute force and known answers. */
#include "harness.h"

enum { ROWS = 600, LENGTH = 6 };

/* Only the difference of the first two features tells the classes apart. */
static oco_examples draw_examples(void)
{
    double *features = numbers((size_t)ROWS * LENGTH);
    size_t *labels = (size_t *)numbers(ROWS);
    for (size_t i = 0; i < ROWS; i++) {
        double *row = features + i * LENGTH;
        labels[i] = 7 + i % 3;
        for (size_t k = 0; k < LENGTH; k++)
            row[k] = normal();
        row[1] = row[0] + 0.4 * (double)(i % 3) + 0.05 * normal();
    }
    return (oco_examples){features, labels, ROWS, LENGTH};
}

static double apart(const double *x, const double *p, const double *q)
{
    double total = 0;
    for (size_t i = 0; i < LENGTH; i++)
        for (size_t j = 0; j < LENGTH; j++)
            total += (p[i] - q[i]) * (x ? x[i * LENGTH + j] : i == j) * (p[j] - q[j]);
    return total;
}

static double error_of(const double *x, const oco_examples *known, const oco_examples *unknown)
{
    size_t labels[ROWS];
    OK(oco_metric_classify(x, known, 3, unknown->features, ROWS, labels));
    double error = 0;
    for (size_t q = 0; q < ROWS; q++) {
        double distances[ROWS];
        size_t near[3];
        for (size_t i = 0; i < ROWS; i++)
            distances[i] = apart(x, known->features + i * LENGTH, unknown->features + q * LENGTH);
        for (size_t k = 0; k < 3; k++) {
            size_t nearest = 0;
            for (size_t i = 0; i < ROWS; i++)
                nearest = distances[i] < distances[nearest] ? i : nearest;
            near[k] = known->labels[nearest];
            distances[nearest] = INFINITY;
        }
        CHECK(labels[q] == (near[1] == near[2] ? near[1] : near[0]));
        error += (labels[q] != unknown->labels[q]) / (double)ROWS;
    }
    return error;
}

TEST(both_learners_find_the_one_direction_that_matters_and_neighbours_match_brute_force)
{
    const oco_examples known = draw_examples(), unknown = draw_examples();
    CHECK_AT_LEAST(error_of(nullptr, &known, &unknown), 0.3);
    static const char *const specs[] = {"mxl", "mdml"};
    for (size_t s = 0; s < COUNT(specs); s++) {
        context("%s", specs[s]);
        double x[LENGTH * LENGTH];
        OK(oco_metric_fit(specs[s], &known, 1, x));
        CHECK_AT_MOST(error_of(x, &known, &unknown), 0.1);
        CHECK_AT_MOST(x[1] / sqrt(x[0] * x[LENGTH + 1]), -0.85);
    }
}

TEST(mdml_steps_then_shrinks_each_eigenvalue_down_to_zero)
{
    oco_learner *learner = make("mdml:step=0.5,rho=2", matrices(1, 2, 100, OCO_MATRIX_REAL), 1);
    const double c = peek(learner, 4)[0];
    double played[4];
    /* Eigenvalues 6 on (1, 1), and 1 - 2 c on (1, -1), where the step leaves 0.5. */
    const double up = 6, down = 1 - 2 * c;
    push(learner, (double[]){(up + down) / 2, (up - down) / 2, (up - down) / 2, (up + down) / 2}, 4,
         played);
    const double half = (c + 3 - 1) / 2;
    CHECK_AT_MOST(distance(peek(learner, 4), (double[]){half, half, half, half}, 4), 1e-9);
}

TEST(one_pair_at_a_time_is_enough)
{
    oco_metric *metric;
    OK(oco_metric_new("mxl", 2, 10, 1, &metric));
    for (int t = 0; t < 2000; t++) {
        const bool alike = t % 2;
        OK(oco_metric_observe(metric, (double[]){normal(), alike ? 0.1 * normal() : 1}, &alike, 1));
    }
    double x[4];
    OK(oco_metric_matrix(metric, x));
    oco_metric_free(metric);
    CHECK(x[3] > 2 && x[0] < 0.1 * x[3]);
}

TEST(examples_that_cannot_teach_are_refused_and_equal_ones_are_harmless)
{
    double x[4], *features = numbers(8);
    size_t labels[] = {0, 0, 0, 0};
    const oco_examples examples = {features, labels, 4, 2};
    REFUSED(oco_metric_fit("mxl", &examples, 1, x), OCO_ERROR_ARGUMENT, "one label");
    labels[0] = 1;
    OK(oco_metric_fit("mxl", &examples, 1, x));
    CHECK(isfinite(sum(x, 4)));
    REFUSED(oco_metric_fit("ucb", &examples, 1, x), OCO_ERROR_MISMATCH, "mdml");
    REFUSED(oco_metric_fit("mxl:estimator=callback", &examples, 1, x), OCO_ERROR_MISMATCH,
            "gradients");
    REFUSED(oco_metric_classify(nullptr, &examples, 5, features, 1, labels), OCO_ERROR_ARGUMENT,
            "k is 5");
    features[3] = NAN;
    REFUSED(oco_metric_fit("mxl", &examples, 1, x), OCO_ERROR_ARGUMENT, "features[3]");
}
