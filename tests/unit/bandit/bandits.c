/* Each bandit against a plain version of its rule, and against independent figures. */
#include "harness.h"

enum { ARMS = 37 }; /* not a multiple of any vector's width */

typedef struct {
    double wins[ARMS], count[ARMS];
} record;

static double ucb_index(double mean, double count, double t)
{
    return mean + sqrt(2.5 * log(t) / (2 * count));
}

static double kl_index(double mean, double count, double t)
{
    double low = mean, high = 1;
    for (int i = 0; i < 40; i++) {
        const double q = (low + high) / 2;
        const double kl = (mean > 0 ? mean * log(mean / q) : 0) +
                          (mean < 1 ? (1 - mean) * log((1 - mean) / (1 - q)) : 0);
        *(count * kl <= log(t) ? &low : &high) = q;
    }
    return low;
}

/* Decays every arm in every round, and scans them all. */
static void check_index_policy(const char *name, double discount,
                               double (*index)(double, double, double), int rounds)
{
    context("%s, discount %g", name, discount);
    oco_learner *learner = make(text("%s:discount=%g", name, discount), arms(ARMS), 1);
    record seen = {0};
    double shortfall = 0;
    for (int t = 0; t < rounds; t++) {
        size_t arm;
        oco_ticket ticket;
        OK(oco_choose_arm(learner, &arm, &ticket));
        if (t < ARMS)
            CHECK(seen.count[arm] == 0);
        const double total = sum(seen.count, ARMS);
        const double chosen =
            t < ARMS ? 0 : index(seen.wins[arm] / seen.count[arm], seen.count[arm], total);
        for (size_t a = 0; t >= ARMS && a < ARMS; a++)
            shortfall =
                fmax(shortfall, index(seen.wins[a] / seen.count[a], seen.count[a], total) - chosen);
        const double reward = t % 3 ? uniform() < (double)arm / ARMS : uniform();
        OK(oco_observe_reward(learner, ticket, reward));
        for (size_t a = 0; a < ARMS; a++) {
            seen.wins[a] = discount * seen.wins[a] + (a == arm ? reward : 0);
            seen.count[a] = discount * seen.count[a] + (a == arm);
        }
    }
    CHECK_AT_MOST(shortfall, 1e-9);
}

TEST(ucb_picks_the_arm_that_a_plain_scan_would)
{
    check_index_policy("ucb", 1, ucb_index, 5000);
    check_index_policy("ucb", 0.95, ucb_index, 6000); /* long enough to be rescaled twice */
}

TEST(klucb_picks_the_arm_that_a_plain_scan_would)
{
    check_index_policy("klucb", 1, kl_index, 2000);
    check_index_policy("klucb", 0.99, kl_index, 2000);
}

/* Gives each arm exactly these wins and losses, by leaving other tickets unanswered. */
static void teach(oco_learner *learner, size_t count, const int wanted[][2])
{
    oco_ticket tickets[8][40];
    int held[8] = {0};
    for (int t = 0; t < 1000; t++) {
        size_t arm;
        oco_ticket ticket;
        OK(oco_choose_arm(learner, &arm, &ticket));
        if (held[arm] < 40)
            tickets[arm][held[arm]++] = ticket;
    }
    for (size_t arm = 0; arm < count; arm++)
        for (int k = 0; k < wanted[arm][0] + wanted[arm][1]; k++)
            OK(oco_observe_reward(learner, tickets[arm][k], k < wanted[arm][0]));
}

static void check_shares(oco_learner *learner, const double *expected, size_t count)
{
    enum { DRAWS = 400000 };
    double *share = numbers(count);
    for (int t = 0; t < DRAWS; t++) {
        size_t arm;
        oco_ticket ticket;
        OK(oco_choose_arm(learner, &arm, &ticket));
        share[arm] += 1.0 / DRAWS;
    }
    for (size_t arm = 0; arm < count; arm++)
        CHECK_NEAR(share[arm], expected[arm], 4.5 * sqrt(expected[arm] / DRAWS) + 1e-5);
}

TEST(thompson_plays_each_arm_with_its_chance_of_being_best)
{
    static const int results[][2] = {{0, 0}, {0, 3}, {0, 1}, {2, 5}, {20, 15}, {1, 0}};
    enum { N = COUNT(results), STEPS = 20000 };
    oco_learner *learner = make("thompson", arms(N), 1);
    teach(learner, N, results);

    double below[N] = {0}, chance[N] = {0};
    for (int step = 0; step < STEPS; step++) {
        const double x = (step + 0.5) / STEPS;
        double mass[N], all_below = 1;
        for (size_t a = 0; a < N; a++) {
            const double w = results[a][0], l = results[a][1];
            mass[a] = pow(x, w) * pow(1 - x, l) * tgamma(w + l + 2) /
                      (tgamma(w + 1) * tgamma(l + 1)) / STEPS;
            all_below *= below[a] + mass[a] / 2;
        }
        for (size_t a = 0; a < N; a++) {
            chance[a] += mass[a] * all_below / (below[a] + mass[a] / 2);
            below[a] += mass[a];
        }
    }
    check_shares(learner, chance, N);
}

TEST(exp3_weighs_each_loss_by_its_own_probability)
{
    enum { N = 70 }; /* three levels of the tree */
    oco_learner *learner = make("exp3:step=0.004", arms(N), 1);
    double weight[N];
    for (size_t a = 0; a < N; a++)
        weight[a] = 1;
    for (int batch = 0; batch < 200; batch++) {
        size_t arm[3];
        oco_ticket ticket[3];
        double probability[3];
        for (int k = 0; k < 3; k++) {
            OK(oco_choose_arm(learner, &arm[k], &ticket[k]));
            probability[k] = weight[arm[k]] / sum(weight, N);
        }
        for (int k = 2; k >= 0; k--) {
            const double reward = uniform();
            OK(oco_observe_reward(learner, ticket[k], reward));
            weight[arm[k]] *= exp(-0.004 * (1 - reward) / probability[k]);
        }
    }
    const double total = sum(weight, N);
    for (size_t a = 0; a < N; a++)
        weight[a] /= total;
    check_shares(learner, weight, N);
}

TEST(pseudo_regret_agrees_with_smpybandits)
{
    static const double spread[] = {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9};
    static const double rare[] = {0.1, 0.05, 0.05, 0.05, 0.02, 0.02, 0.02, 0.01, 0.01, 0.01};
    /* Its mean and standard error over 100 runs of 10,000 rounds. */
    static const struct {
        const char *spec;
        const double *means;
        size_t arms;
        double best, regret, error;
    } cases[] = {
        {"ucb:alpha=4", spread, 9, 0.9, 331.3, 2.5}, {"ucb:alpha=4", rare, 10, 0.1, 500.4, 1.7},
        {"klucb", spread, 9, 0.9, 57.6, 1.2},        {"klucb", rare, 10, 0.1, 110.8, 1.5},
        {"thompson", spread, 9, 0.9, 42.1, 1.0},     {"thompson", rare, 10, 0.1, 80.7, 1.5},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        context("%s on %zu arms", cases[i].spec, cases[i].arms);
        double regret = 0;
        for (uint64_t run = 0; run < 100; run++) {
            oco_learner *learner = make(cases[i].spec, arms(cases[i].arms), run);
            for (int t = 0; t < 10000; t++)
                regret += (cases[i].best - cases[i].means[pull(learner, cases[i].means)]) / 100;
        }
        CHECK_NEAR(regret, cases[i].regret, 3 * M_SQRT2 * cases[i].error);
    }
}

TEST(thompson_uses_a_fractional_reward)
{
    oco_learner *learner = make("thompson", arms(2), 1);
    double better = 0;
    for (int t = 0; t < 4000; t++) {
        size_t arm;
        oco_ticket ticket;
        OK(oco_choose_arm(learner, &arm, &ticket));
        OK(oco_observe_reward(learner, ticket, arm ? 0.3 : 0.15));
        better += (double)arm / 4000;
    }
    CHECK_AT_LEAST(better, 0.9);
}

TEST(a_discounted_arm_decays_while_idle)
{
    /* Arm 0 fails 20 times, then idles while arm 1 earns a half in each of 100 rounds. */
    static const char *const names[] = {"ucb:alpha=0.2,", "klucb:", "thompson:", "osub:"};
    oco_domain *row;
    OK(oco_domain_grid(1, 2, &row));
    keep(row);
    for (size_t i = 0; i < 2 * COUNT(names); i++) {
        const char *spec = text("%sdiscount=%g", names[i / 2], i % 2 ? 0.9 : 1);
        context("%s", spec);
        oco_learner *learner = make(spec, row, 1);
        oco_ticket tickets[2][400];
        size_t held[2] = {0}, arm;
        for (int t = 0; t < 400; t++) {
            oco_ticket ticket;
            OK(oco_choose_arm(learner, &arm, &ticket));
            tickets[arm][held[arm]++] = ticket;
        }
        for (int k = 0; k < 120; k++)
            OK(oco_observe_reward(learner, k < 20 ? tickets[0][k] : tickets[1][k - 20],
                                  k < 20 ? 0 : k % 2));
        double retried = 0;
        for (int t = 0; t < 400; t++) {
            OK(oco_choose_arm(learner, &arm, &tickets[0][0]));
            retried += (arm == 0) / 400.0;
        }
        CHECK(i % 2 ? retried > 0.35 : retried < 0.01);
    }
}

TEST(tsallis_inf_weighs_each_loss_by_its_own_probability)
{
    enum { N = 11 };
    oco_learner *learner = make("tsallis-inf", arms(N), 1);
    double loss[N] = {0}, p[N];
    for (int t = 1; t <= 301; t += 3) {
        double low = -1e4, high = INFINITY;
        for (size_t a = 0; a < N; a++)
            high = fmin(high, loss[a]);
        for (int i = 0; i < 80; i++) {
            const double x = (low + high) / 2;
            for (size_t a = 0; a < N; a++)
                p[a] = 4 / pow(2 / sqrt(t) * (loss[a] - x), 2);
            *(sum(p, N) < 1 ? &low : &high) = x;
        }
        size_t arm[3];
        oco_ticket ticket[3];
        for (int k = 0; k < 3 && t < 301; k++)
            OK(oco_choose_arm(learner, &arm[k], &ticket[k]));
        for (int k = 2; k >= 0 && t < 301; k--) {
            const double reward = uniform() * (double)arm[k] / N;
            OK(oco_observe_reward(learner, ticket[k], reward));
            loss[arm[k]] += (1 - reward) / p[arm[k]];
        }
    }
    check_shares(learner, p, N);
}

TEST(hedge_follows_its_equation_with_fixed_share)
{
    enum { N = 6 };
    oco_learner *on_simplex = make("hedge:step=0.7,share=0.05", simplex(N), 1);
    oco_learner *on_arms = make("hedge:step=0.7,share=0.05", arms(N), 1);
    double p[N], played[N], rewards[N];
    for (size_t a = 0; a < N; a++)
        p[a] = 1.0 / N;
    for (int t = 0; t < 50; t++) {
        for (size_t a = 0; a < N; a++)
            rewards[a] = normal();
        push(on_simplex, rewards, N, played);
        CHECK_AT_MOST(distance(played, p, N), 1e-12);
        size_t arm;
        oco_ticket ticket;
        OK(oco_choose_arm(on_arms, &arm, &ticket));
        OK(oco_observe_gradient(on_arms, ticket, rewards, N));
        for (size_t a = 0; a < N; a++)
            p[a] *= exp(0.7 * rewards[a]);
        const double total = sum(p, N);
        for (size_t a = 0; a < N; a++)
            p[a] = 0.95 * p[a] / total + 0.05 / N;
    }
    check_shares(on_arms, p, N);
}

TEST(fixed_plays_its_arm)
{
    oco_learner *learner = make("fixed:arm=2", arms(4), 1);
    for (int t = 0; t < 20; t++)
        CHECK(pull(learner, (double[]){1, 1, 0, 1}) == 2);
}
