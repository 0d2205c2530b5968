/* MIMO objectives, the receiver, and the theory's results on Gaussian channels. */
#include "harness.h"

#include <complex.h>

enum { MAX_USERS = 16, MAX_N = 16 };

typedef double complex number;

typedef struct {
    size_t bands, rows, order, users, length;
    oco_mimo *mimo;
    oco_uplink *uplink;
    double *h[MAX_USERS], *q[MAX_USERS], *g, *v;
} cell;

static void send(cell *c, size_t user)
{
    OK(oco_uplink_send(c->uplink, user, c->h[user], c->q[user], true, nullptr));
}

static oco_domain *domain_of(const cell *c)
{
    oco_domain *domain;
    OK(oco_mimo_domain(c->mimo, &domain));
    return keep(domain);
}

static void choose(cell *c, size_t user, oco_learner *learner, oco_ticket *ticket)
{
    OK(oco_choose_point(learner, c->q[user], c->length, ticket));
    OK(oco_mimo_covariance(c->mimo, c->q[user], c->q[user]));
    send(c, user);
}

/* Each entry of each channel has this mean power. All start at random covariances. */
static cell open_cell(oco_mimo_problem problem, size_t rows, size_t users, double snr)
{
    cell c = {.bands = problem.bands, .rows = rows, .order = problem.antennas, .users = users};
    c.length = 2 * c.bands * c.order * c.order;
    c.g = numbers(c.length);
    c.v = numbers(c.length);
    OK(oco_mimo_new(&problem, &c.mimo));
    OK(oco_uplink_new(c.bands, rows, c.order, users, &c.uplink));
    for (size_t k = 0; k < users; k++) {
        c.h[k] = numbers(2 * c.bands * rows * c.order);
        c.q[k] = numbers(c.length);
        for (size_t i = 0; i < 2 * c.bands * rows * c.order; i++)
            c.h[k][i] = sqrt(snr / 2) * normal();
        choose(&c, k, make("random", domain_of(&c), k), &(oco_ticket){0});
    }
    return c;
}

static void close_cell(cell *c)
{
    oco_mimo_free(c->mimo);
    oco_uplink_free(c->uplink);
}

static number at(const double *x, size_t i)
{
    return x[2 * i] + I * x[2 * i + 1];
}

/* ln det(I + sum H Q H') over users from `first` on, by plain elimination. */
static double plain_rate(const cell *c, size_t first)
{
    const size_t n = c->rows, d = c->order;
    double rate = 0;
    for (size_t b = 0; b < c->bands; b++) {
        number w[MAX_N][MAX_N] = {0};
        for (size_t k = first; k < c->users; k++)
            for (size_t i = 0; i < n * n; i++)
                for (size_t j = 0; j < d * d; j++)
                    w[i / n][i % n] += at(c->h[k], (b * d + j / d) * n + i / n) *
                                       at(c->q[k], b * d * d + j) *
                                       conj(at(c->h[k], (b * d + j % d) * n + i % n));
        for (size_t p = 0; p < n; p++) {
            rate += log(creal(++w[p][p]));
            for (size_t i = p + 1; i < n; i++)
                for (size_t j = p + 1; j < n; j++)
                    w[i][j] -= w[i][p] * w[p][j] / w[p][p];
        }
    }
    return rate;
}

static double sum_rate(cell *c)
{
    double rate;
    OK(oco_uplink_sum_rate(c->uplink, &rate));
    return rate;
}

/* Leaves the user's channel in g, and the reward's gradient in v. Returns the reward. */
static double measure(cell *c, size_t user)
{
    double rate, reward;
    OK(oco_uplink_channel(c->uplink, user, c->g));
    OK(oco_mimo_rate(c->mimo, c->g, c->q[user], &rate, c->v));
    OK(oco_mimo_gradient(c->mimo, c->q[user], rate, c->v));
    OK(oco_mimo_reward(c->mimo, c->q[user], rate, &reward));
    return reward;
}

/* The sum rate, which is concave, can rise by no more than its linear model can. */
static double duality_gap(cell *c)
{
    double gap = 0;
    for (size_t k = 0; k < c->users; k++) {
        oco_meter *meter;
        oco_regret regret;
        measure(c, k);
        OK(oco_meter_new(domain_of(c), &meter));
        OK(oco_meter_add(meter, c->v, c->length, dot(c->v, c->q[k], c->length)));
        OK(oco_meter_read(meter, &regret));
        oco_meter_free(meter);
        gap += regret.dynamic;
    }
    return gap;
}

static void add_noise(double *x, size_t length, double share)
{
    const double deviation = share * sqrt(dot(x, x, length) / (double)length);
    for (size_t i = 0; i < length && share > 0; i++)
        x[i] += deviation * normal();
}

/* The users from `first` on answer the same moment. */
static void water_fill(cell *c, size_t first, size_t count, double noise)
{
    for (size_t k = first; k < first + count; k++) {
        measure(c, k);
        add_noise(c->g, c->length, noise);
        OK(oco_mimo_optimum(c->mimo, c->g, c->q[k]));
    }
    for (size_t k = first; k < first + count; k++)
        send(c, k);
}

static double capacity(cell *c)
{
    for (size_t t = 0; t < 200 * c->users; t++)
        water_fill(c, t % c->users, 1, 0);
    CHECK_WITHIN(duality_gap(c), -1e-9, 1e-3 * sum_rate(c));
    return sum_rate(c);
}

/* The sum rate in each round, with every user under this learner. */
static double *learn(cell *c, const char *spec, int rounds, double noise)
{
    oco_learner *learners[MAX_USERS];
    oco_ticket tickets[MAX_USERS];
    double *rates = numbers((size_t)rounds);
    for (size_t k = 0; k < c->users; k++)
        learners[k] = make(spec, domain_of(c), k);
    for (int t = 0; t < rounds; t++) {
        for (size_t k = 0; k < c->users; k++)
            choose(c, k, learners[k], &tickets[k]);
        rates[t] = sum_rate(c);
        for (size_t k = 0; k < c->users; k++) {
            if (oco_learner_feedback(learners[k]) & OCO_FEEDBACK_REWARD) {
                OK(oco_observe_reward(learners[k], tickets[k], rates[t]));
                continue;
            }
            measure(c, k);
            add_noise(c->v, c->length, noise);
            OK(oco_observe_gradient(learners[k], tickets[k], c->v, c->length));
        }
    }
    return rates;
}

static const double CAPS[] = {0.2, 0.9};
static const oco_mimo_problem OBJECTIVES[] = {
    {2, 3, 1, nullptr, 0}, {2, 3, 1, CAPS, 0}, {2, 3, 2, nullptr, 0.3}};

TEST(cancelled_layers_add_up_to_the_sum_rate)
{
    for (size_t rows = 1; rows <= 16; rows *= 4) {
        cell c = open_cell(OBJECTIVES[0], rows, 4, 10);
        for (size_t k = 0; k < c.users; k++) {
            double sinr[6], rate = 0;
            OK(oco_uplink_sinr(c.uplink, k, sinr));
            for (size_t layer = 0; layer < 6; layer++)
                rate += log1p(sinr[layer]);
            CHECK_NEAR(sum_rate(&c), plain_rate(&c, k), 1e-9);
            CHECK_NEAR(rate, plain_rate(&c, k) - plain_rate(&c, k + 1), 1e-9);
            CHECK_NEAR(measure(&c, k), rate, 1e-9);
            OK(oco_uplink_silence(c.uplink, k));
        }
        close_cell(&c);
    }
}

TEST(an_unwanted_user_only_interferes)
{
    cell c = open_cell(OBJECTIVES[0], 4, 3, 10);
    OK(oco_uplink_send(c.uplink, 2, c.h[2], c.q[2], false, nullptr));
    CHECK_NEAR(sum_rate(&c), plain_rate(&c, 0) - plain_rate(&c, 2), 1e-9);
    close_cell(&c);
}

TEST(each_objective_is_concave_has_its_gradient_and_peaks_at_water_filling)
{
    for (size_t trial = 0; trial < 30; trial++) {
        context("objective %zu", trial % 3);
        cell c = open_cell(OBJECTIVES[trial % 3], 4, 2, pow(10, 3 * uniform() - 1));
        oco_learner *chance = make("random", domain_of(&c), trial);
        const double *a = peek(chance, c.length), *b = peek(chance, c.length);
        double rewards[4], slope = 0;
        static const double WAY[] = {0, 1e-7, 0.5, 1};
        for (size_t i = 0; i < 4; i++) {
            for (size_t j = 0; j < c.length; j++)
                c.q[0][j] = a[j] + WAY[i] * (b[j] - a[j]);
            OK(oco_mimo_covariance(c.mimo, c.q[0], c.q[0]));
            rewards[i] = measure(&c, 0);
            slope = i ? slope : dot(c.v, b, c.length) - dot(c.v, a, c.length);
        }
        CHECK_NEAR(slope, (rewards[1] - rewards[0]) / 1e-7, 1e-4 * rewards[0]);
        CHECK_AT_LEAST(rewards[2], (rewards[0] + rewards[3]) / 2);

        /* Gradient ascent and water-filling share no logic. */
        OK(oco_mimo_best_fixed(c.mimo, c.g, 1, c.q[0]));
        const double climbed = measure(&c, 0);
        OK(oco_mimo_optimum(c.mimo, c.g, c.q[0]));
        CHECK_WITHIN(measure(&c, 0) / climbed, 1 - 1e-9, 1 + 2e-4);
        close_cell(&c);
    }
}

TEST(mxl_nears_capacity_in_tens_of_rounds_where_iwf_needs_a_turn_for_each_user)
{
    for (size_t users = 4; users <= MAX_USERS; users *= 2) {
        context("%zu users", users);
        cell c = open_cell((oco_mimo_problem){1, 4, 1, nullptr, 0}, 8, users, 1);
        const double best = capacity(&c);
        CHECK_AT_LEAST(learn(&c, "mxl:step=1", 30, 0)[29], 0.99 * best);
        CHECK_AT_MOST(learn(&c, "mxl", 1, 0)[0], 0.95 * best);
        size_t rounds = 0;
        for (; sum_rate(&c) < 0.99 * best; rounds++)
            water_fill(&c, rounds % users, 1, 0);
        CHECK_WITHIN((double)rounds, 0.75 * (double)users, 3 * (double)users);
        close_cell(&c);
    }
}

TEST(simultaneous_water_filling_can_cycle_where_mxl_converges)
{
    cell c = open_cell((oco_mimo_problem){2, 4, 1, nullptr, 0}, 4, MAX_USERS, 10);
    const double best = capacity(&c);
    learn(&c, "mxl", 1, 0);
    double late = 0;
    for (int t = 0; t < 300; t++) {
        water_fill(&c, 0, c.users, 0);
        late += t >= 200 ? sum_rate(&c) / 100 : 0;
    }
    CHECK_AT_MOST(late, 0.8 * best);
    CHECK_AT_LEAST(learn(&c, "mxl", 300, 0)[299], 0.99 * best);
    close_cell(&c);
}

TEST(under_noise_mxl_still_converges_and_water_filling_does_not)
{
    cell c = open_cell((oco_mimo_problem){1, 4, 1, nullptr, 0}, 8, 8, 1);
    const double best = capacity(&c);
    CHECK_AT_LEAST(sum(learn(&c, "mxl", 2000, 1) + 1900, 100) / 100, 0.99 * best);
    double late = 0;
    for (size_t t = 0; t < 2000; t++) {
        water_fill(&c, t % c.users, 1, 1);
        late += t >= 1900 ? sum_rate(&c) / 100 : 0;
    }
    CHECK_AT_MOST(late, 0.95 * best);
    close_cell(&c);
}

TEST(from_the_sum_rate_callback_has_half_the_regret_of_one_point)
{
    enum { ROUNDS = 3000 };
    double last = 0;
    for (size_t antennas = 2; antennas <= 8; antennas *= 2) {
        context("%zu antennas", antennas);
        cell c = open_cell((oco_mimo_problem){1, antennas, 1, nullptr, 0}, 8, 3, 0.3);
        const double most = ROUNDS * capacity(&c);
        const double plain = most - sum(learn(&c, "ogd:estimator=one-point", ROUNDS, 0), ROUNDS);
        const double all = most - sum(learn(&c, "ogd:estimator=callback", ROUNDS, 0), ROUNDS);
        const double some =
            most - sum(learn(&c, "ogd:estimator=callback,updating=0.5", ROUNDS, 0), ROUNDS);
        CHECK_WITHIN(all, last, 0.5 * plain);
        CHECK_WITHIN(some, 0, 0.75 * plain);
        last = all;
        close_cell(&c);
    }
}

TEST(a_fixed_step_tracks_a_fading_optimum)
{
    cell c = open_cell((oco_mimo_problem){1, 4, 1, nullptr, 0}, 8, 3, 0.3);
    oco_learner *learners[3];
    oco_ticket tickets[3];
    double earned = 0, most = 0;
    for (size_t k = 0; k < 3; k++)
        learners[k] = make("ogd:step=0.3", domain_of(&c), k);
    for (int t = 0; t < 300; t++) {
        for (size_t k = 0; k < 3; k++) {
            for (size_t i = 0; i < 64; i++)
                c.h[k][i] = 0.99 * c.h[k][i] + sqrt((1 - 0.99 * 0.99) * 0.15) * normal();
            choose(&c, k, learners[k], &tickets[k]);
        }
        earned += sum_rate(&c);
        for (size_t k = 0; k < 3; k++) {
            measure(&c, k);
            OK(oco_observe_gradient(learners[k], tickets[k], c.v, c.length));
        }
        for (size_t turn = 0; turn < 15; turn++)
            water_fill(&c, turn % 3, 1, 0);
        most += sum_rate(&c);
    }
    CHECK_WITHIN(earned / most, 0.95, 1);
    close_cell(&c);
}

/* Hermitian, semidefinite by its principal minors, and within the budget and the caps. */
static void check_covariance(const oco_mimo_problem *problem, const double *q)
{
    double total = 0;
    for (size_t b = 0; b < 2; b++, q += 18) {
        number m[3][3];
        for (size_t i = 0; i < 9; i++) {
            m[i / 3][i % 3] = at(q, i);
            CHECK_AT_MOST(cabs(at(q, i) - conj(at(q, i % 3 * 3 + i / 3))), 1e-15);
        }
        double trace = 0, determinant = 0;
        for (size_t i = 0; i < 3; i++) {
            const size_t j = (i + 1) % 3, k = (i + 2) % 3;
            CHECK_AT_LEAST(fmin(creal(m[i][i]), creal(m[i][i] * m[j][j] - m[i][j] * m[j][i])),
                           -1e-12);
            determinant += creal(m[0][i] * (m[1][j] * m[2][k] - m[1][k] * m[2][j]));
            trace += creal(m[i][i]);
        }
        CHECK_AT_LEAST(determinant, -1e-12);
        CHECK_AT_MOST(trace, (problem->caps ? problem->caps[b] : problem->budget) + 1e-12);
        total += trace;
    }
    CHECK_AT_MOST(total, problem->budget + 1e-12);
}

TEST(covariances_stay_feasible_on_dead_rank_one_and_huge_channels)
{
    static const char *const specs[] = {"mxl", "mxl:step=1000", "ogd", "mxl:estimator=callback",
                                        "ogd:estimator=one-point"};
    for (size_t trial = 0; trial < 9; trial++) {
        const oco_mimo_problem *problem = &OBJECTIVES[trial % 3];
        cell c = open_cell(*problem, 4, 2, (double[]){0, 1, 1e16}[trial / 3]);
        for (size_t i = 8; i < 48; i++) /* every antenna alike */
            c.h[0][i] = c.h[0][i % 8];
        for (size_t s = 0; s < COUNT(specs); s++) {
            context("case %zu, %s", trial, specs[s]);
            CHECK(isfinite(learn(&c, specs[s], 40, (double)(s % 2))[39]));
            check_covariance(problem, c.q[0]);
            water_fill(&c, 0, 2, (double)(s % 2));
            check_covariance(problem, c.q[0]);
            measure(&c, 0);
            OK(oco_mimo_best_fixed(c.mimo, c.g, 1, c.q[0]));
            check_covariance(problem, c.q[0]);
        }
        close_cell(&c);
    }
}

TEST(bad_mimo_input_is_refused)
{
    cell c = open_cell(OBJECTIVES[0], 4, 2, 1);
    oco_domain *domain;
    REFUSED(oco_mimo_new(&(oco_mimo_problem){2, 0, 1, nullptr, 0}, &c.mimo), OCO_ERROR_ARGUMENT,
            "0 antennas");
    REFUSED(oco_mimo_new(&(oco_mimo_problem){2, 2, 1, CAPS, 1}, &c.mimo), OCO_ERROR_ARGUMENT,
            "no caps");
    REFUSED(oco_uplink_new(4096, 1024, 256, 1024, &c.uplink), OCO_ERROR_ARGUMENT, "1 GB");
    REFUSED(oco_uplink_sinr(c.uplink, 2, c.g), OCO_ERROR_ARGUMENT, "less than 2");
    REFUSED(oco_domain_capped_spectrahedron(2, 2, 1, CAPS, OCO_MATRIX_EXACT_TRACE, &domain),
            OCO_ERROR_ARGUMENT, "exact");
    c.g[3] = NAN;
    REFUSED(oco_mimo_optimum(c.mimo, c.g, c.v), OCO_ERROR_ARGUMENT, "channel[3] is nan");
    close_cell(&c);
}
