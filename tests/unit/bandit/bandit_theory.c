/* The bandits against their regret bounds, and where theory says that they fail. */
#include "harness.h"

enum { ARMS = 8 };

/* Sets each arm's mean for round t of `rounds`. */
typedef void schedule(int t, int rounds, double *means);

static void steady(int t, int rounds, double *means)
{
    for (size_t arm = 0; arm < ARMS; arm++)
        means[arm] = arm == 3 ? 0.7 : 0.5;
}

/* The gap of the minimax lower bound. */
static void hardest_gap(int t, int rounds, double *means)
{
    for (size_t arm = 0; arm < ARMS; arm++)
        means[arm] = 0.5 + (arm == 3 ? 2 * sqrt((double)ARMS / rounds) : 0);
}

/* The best arm is the worst for the first third. */
static void late_winner(int t, int rounds, double *means)
{
    for (size_t arm = 0; arm < ARMS; arm++)
        means[arm] = arm == 3 ? t > rounds / 3 : 0.5;
}

static void five_switches(int t, int rounds, double *means)
{
    for (size_t arm = 0; arm < ARMS; arm++)
        means[arm] = arm == (size_t)(6 * t / rounds) ? 0.9 : 0.2;
}

/* Each stays as good as it was, so only exploration can find the newly better one. */
static void hidden_switch(int t, int rounds, double *means)
{
    for (size_t arm = 0; arm < ARMS; arm++)
        means[arm] = arm == 0 ? 0.5 : arm == 1 && t > rounds / 4 ? 0.95 : 0.1;
}

/* In means, and averaged over runs. */
static oco_regret measure(const char *spec, schedule *set, int rounds, int runs)
{
    context("%s, %d rounds", spec, rounds);
    oco_regret mean = {0};
    for (int run = 0; run < runs; run++) {
        oco_learner *learner = make(spec, arms(ARMS), (uint64_t)run);
        oco_meter *meter;
        OK(oco_meter_new(arms(ARMS), &meter));
        for (int t = 0; t < rounds; t++) {
            double means[ARMS];
            set(t, rounds, means);
            OK(oco_meter_add(meter, means, ARMS, means[pull(learner, means)]));
        }
        oco_regret regret;
        OK(oco_meter_read(meter, &regret));
        oco_meter_free(meter);
        mean.fixed += regret.fixed / runs;
        mean.dynamic += regret.dynamic / runs;
    }
    return mean;
}

TEST(adversarial_bandits_stay_under_their_bounds)
{
    enum { T = 20000 };
    schedule *const schedules[] = {steady, hardest_gap, late_winner, five_switches};
    for (size_t i = 0; i < COUNT(schedules); i++) {
        CHECK_AT_MOST(measure("exp3:horizon=20000", schedules[i], T, 10).fixed,
                      sqrt(2 * ARMS * T * log(ARMS)));
        CHECK_AT_MOST(measure("exp3", schedules[i], T, 10).fixed, 2 * sqrt(ARMS * T * log(ARMS)));
        CHECK_AT_MOST(measure("tsallis-inf", schedules[i], T, 10).fixed, 4 * sqrt(ARMS * T) + 1);
    }
}

TEST(worst_case_regret_grows_like_the_root_of_t)
{
    static const char *const specs[] = {"exp3", "tsallis-inf"};
    for (size_t i = 0; i < COUNT(specs); i++) {
        const double early = measure(specs[i], hardest_gap, 500, 20).fixed;
        CHECK_NEAR(log(measure(specs[i], hardest_gap, 32000, 20).fixed / early) / log(64), 0.5,
                   0.08);
    }
}

TEST(stochastic_bandits_have_logarithmic_regret)
{
    enum { T = 100000 };
    const double gap = 0.2, kl = 0.5 * log(0.5 / 0.7) + 0.5 * log(0.5 / 0.3);
    const double lai_robbins = (ARMS - 1) * gap / kl * log(T);
    CHECK_AT_MOST(measure("ucb", steady, T, 5).fixed,
                  (ARMS - 1) * (2 * 2.5 / gap * log(T) + 2.5 / 0.5));
    CHECK_WITHIN(measure("klucb", steady, T, 5).fixed, 0.3 * lai_robbins, 1.2 * lai_robbins);
    CHECK_WITHIN(measure("thompson", steady, T, 5).fixed, 0.2 * lai_robbins, 1.2 * lai_robbins);
    CHECK_AT_MOST(measure("tsallis-inf", steady, T, 5).fixed, (ARMS - 1) * (4 * log(T) + 12) / gap);
}

TEST(ftl_gets_stuck)
{
    const double early = measure("ftl", steady, 500, 100).fixed,
                 late = measure("ftl", steady, 8000, 100).fixed;
    CHECK_NEAR(log(late / early) / log(16), 1, 0.1);
    CHECK_AT_LEAST(late, 0.05 * 8000);
}

TEST(an_adversary_who_knows_ucb_makes_its_regret_linear_but_not_exp3s)
{
    for (int rounds = 2000; rounds <= 32000; rounds *= 4) {
        oco_learner *victim = make("ucb", arms(2), 1), *exp3 = make("exp3", arms(2), 1);
        double offered[2] = {0}, earned_by_ucb = 0, earned_by_exp3 = 0;
        for (int t = 0; t < rounds; t++) {
            /* It runs a copy of ucb one round ahead, and pays only the other arm. */
            void *bytes;
            size_t size, foreseen;
            oco_learner *copy;
            oco_ticket ticket;
            OK(oco_learner_save(victim, &bytes, &size));
            OK(oco_learner_load(bytes, size, &copy));
            OK(oco_choose_arm(copy, &foreseen, &ticket));
            oco_learner_free(copy);
            oco_free(bytes);
            const double rewards[] = {foreseen != 0, foreseen != 1};
            offered[1 - foreseen]++;
            earned_by_ucb += rewards[pull(victim, rewards)];
            earned_by_exp3 += rewards[pull(exp3, rewards)];
        }
        const double best = fmax(offered[0], offered[1]);
        CHECK_AT_LEAST(best - earned_by_ucb, rounds / 2.0);
        CHECK_AT_MOST(best - earned_by_exp3, 2 * sqrt(2 * rounds * M_LN2));
    }
}

TEST(learners_for_change_follow_it)
{
    enum { T = 60000 };
    static const char *const pairs[][2] = {
        {"glr-klucb", "thompson"},
        {"exp3:share=0.0001", "exp3"},
        {"thompson:discount=0.999", "thompson"},
    };
    for (size_t i = 0; i < COUNT(pairs); i++)
        CHECK_AT_MOST(measure(pairs[i][0], five_switches, T, 3).dynamic,
                      0.3 * measure(pairs[i][1], five_switches, T, 3).dynamic);
    CHECK_AT_MOST(measure("glr-klucb", five_switches, T, 3).dynamic,
                  sqrt(5 * ARMS * T * log(T)) / 4);
    CHECK_AT_MOST(measure("glr-klucb", hidden_switch, T, 5).dynamic,
                  0.75 * measure("klucb", hidden_switch, T, 5).dynamic);
    /* With no change, it raises so few alarms that it costs little more than klucb. */
    CHECK_AT_MOST(measure("glr-klucb", steady, T, 5).fixed,
                  2 * measure("klucb", steady, T, 5).fixed);
}

/* After the first 4,000 rounds, on a row whose rewards fall by 30% an arm from one end. */
static double row_regret(const char *spec, size_t count, double side_lobe, uint64_t seed)
{
    oco_domain *row;
    OK(oco_domain_grid(1, count, &row));
    oco_learner *learner = make(spec, keep(row), seed);
    double *means = numbers(count), regret = 0;
    for (size_t arm = 0; arm < count; arm++)
        means[arm] = arm == count - 3 && side_lobe > 0 ? side_lobe : 0.9 * pow(0.7, (double)arm);
    for (int t = 0; t < 40000; t++) {
        const double loss = 0.9 - means[pull(learner, means)];
        regret += t >= 4000 ? loss : 0;
    }
    return regret;
}

TEST(osubs_long_run_regret_is_free_of_the_number_of_arms_until_there_is_a_side_lobe)
{
    double few = 0, many = 0, unstructured = 0, lobed = 0;
    for (uint64_t run = 0; run < 40; run++) {
        few += row_regret("osub", 8, 0, run);
        many += row_regret("osub", 200, 0, run);
        unstructured += row_regret("klucb", 200, 0, run);
        lobed = fmax(lobed, row_regret("osub", 20, 0.6, run));
    }
    CHECK_AT_MOST(many, 2 * few);
    CHECK_AT_MOST(many, 0.1 * unstructured);
    CHECK_AT_LEAST(lobed, 0.29 * 36000);
}

TEST(a_regret_bound_is_given_only_where_a_proof_covers_the_spec)
{
    const double means[] = {0.25, 0.75, 0.5, 0.75};
    /* Worked out by hand, for 100 rounds. */
    const struct {
        const char *spec;
        double bound;
    } cases[] = {{"ucb:alpha=4", 225.048},
                 {"exp3:horizon=100", 33.302},
                 {"hedge:horizon=100", 16.651},
                 {"hedge:horizon=100,lipschitz=1", 16.651},
                 {"tsallis-inf", 81}};
    double bound;
    for (size_t i = 0; i < COUNT(cases); i++) {
        OK(oco_learner_regret_bound(make(cases[i].spec, arms(4), 1), means, 4, 100, &bound));
        CHECK_NEAR(bound, cases[i].bound, 1e-3);
    }
    const char *const uncovered[] = {"ucb:alpha=2",
                                     "ucb:discount=0.9",
                                     "ucb:high=2",
                                     "exp3",
                                     "exp3:horizon=99",
                                     "exp3:horizon=100,share=0.1",
                                     "hedge:horizon=100,lipschitz=2",
                                     "hedge:horizon=100,share=0.1",
                                     "thompson"};
    for (size_t i = 0; i < COUNT(uncovered); i++) {
        OK(oco_learner_regret_bound(make(uncovered[i], arms(4), 1), means, 4, 100, &bound));
        CHECK(bound == INFINITY);
    }
    const oco_task task = {.requests = OCO_REQUEST_AVAILABLE, .feedback = OCO_FEEDBACK_REWARD};
    const oco_learner *learner = make_for("ucb", arms(4), &task, 1);
    OK(oco_learner_regret_bound(learner, means, 4, 100, &bound));
    CHECK(bound == INFINITY);
    REFUSED(oco_learner_regret_bound(learner, means, 3, 100, &bound), OCO_ERROR_ARGUMENT, "length");
    REFUSED(oco_learner_regret_bound(learner, means, 4, 0, &bound), OCO_ERROR_ARGUMENT,
            "one round");
    REFUSED(oco_learner_regret_bound(learner, (double[]){0, 2, 0, 0}, 4, 1, &bound),
            OCO_ERROR_ARGUMENT, "means[1]");
}
