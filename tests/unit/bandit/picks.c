/* Availability and several picks, against plain versions of each rule and against bounds. */
#include "harness.h"

enum { ARMS = 7, PICKS = 3 };

static oco_learner *make_picker(const char *spec, const oco_domain *domain, size_t picks)
{
    const oco_task task = {.requests = OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS,
                           .picks = picks,
                           .feedback = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_GRADIENT};
    context("%s", spec);
    return make_for(spec, domain, &task, 1);
}

static void draw_available(bool *available, size_t count, size_t least)
{
    for (size_t found = 0; found < least;) {
        found = 0;
        for (size_t arm = 0; arm < count; arm++)
            found += available[arm] = uniform() < 0.7;
    }
}

/* Each arm's share of the requests that pick it, without feedback. */
static double *measure_chances(oco_learner *learner, const oco_request *request, size_t count)
{
    enum { DRAWS = 40000 };
    double *chance = numbers(count);
    for (int t = 0; t < DRAWS; t++) {
        size_t picked[PICKS];
        oco_ticket tickets[PICKS];
        OK(oco_choose_arms(learner, request, picked, tickets));
        for (size_t i = 0; i < request->picks; i++)
            chance[picked[i]] += 1.0 / DRAWS;
    }
    return chance;
}

static double ucb_index(double mean, double count, double rounds)
{
    return mean + sqrt(2.5 * log(rounds) / (2 * count));
}

static double kl_index(double mean, double count, double rounds)
{
    double low = mean, high = 1;
    for (int i = 0; i < 50; i++) {
        const double q = (low + high) / 2;
        const double kl = (mean > 0 ? mean * log(mean / q) : 0) +
                          (mean < 1 ? (1 - mean) * log((1 - mean) / (1 - q)) : 0);
        *(count * kl <= log(rounds) ? &low : &high) = q;
    }
    return low;
}

static double mean_index(double mean, double count, double rounds)
{
    return mean;
}

TEST(an_index_learner_picks_the_available_arms_of_greatest_index)
{
    const struct {
        const char *spec;
        double (*index)(double mean, double count, double rounds);
        size_t picks;
    } cases[] = {{"ucb", ucb_index, PICKS},
                 {"klucb", kl_index, PICKS},
                 {"ftl", mean_index, 1},
                 {"glr-klucb:exploration=0", kl_index, 1}};
    for (size_t c = 0; c < COUNT(cases); c++) {
        oco_learner *learner = make_picker(cases[c].spec, arms(ARMS), cases[c].picks);
        double wins[ARMS] = {}, count[ARMS] = {};
        for (size_t t = 0; t < 600; t++) {
            bool available[ARMS];
            const oco_request request = {.available = available, .picks = 1 + t % cases[c].picks};
            draw_available(available, ARMS, request.picks);
            double index[ARMS];
            for (size_t a = 0; a < ARMS; a++)
                index[a] = !available[a] ? -1
                           : count[a] == 0
                               ? 100
                               : cases[c].index(wins[a] / count[a], count[a], sum(count, ARMS));
            size_t picked[PICKS];
            oco_ticket tickets[PICKS];
            OK(oco_choose_arms(learner, &request, picked, tickets));
            for (size_t i = 0; i < request.picks; i++) {
                const size_t arm = picked[i];
                for (size_t other = 0; other < ARMS; other++)
                    CHECK_AT_LEAST(index[arm], index[other] - 1e-6);
                index[arm] = -1;
                const double reward = (double)arm / 8 + uniform() / 4;
                OK(oco_observe_reward(learner, tickets[i], arm == ARMS - 1 ? 1 : reward));
                wins[arm] += arm == ARMS - 1 ? 1 : reward;
                count[arm]++;
            }
        }
    }
}

/* Gives one arm a reward, by making it the only one available. */
static void teach(oco_learner *learner, size_t arm, double reward)
{
    bool available[ARMS] = {};
    available[arm] = true;
    oco_ticket ticket;
    OK(oco_choose_arms(learner, &(oco_request){.available = available}, &arm, &ticket));
    OK(oco_observe_reward(learner, ticket, reward));
}

/* The share of wins + 1 exponential numbers in the sum of wins + losses + 2. */
static double draw_beta(size_t wins, size_t losses)
{
    double up = 0, down = 0;
    for (size_t i = 0; i < wins + losses + 2; i++)
        *(i <= wins ? &up : &down) -= log(1 - uniform());
    return up / (up + down);
}

TEST(thompson_picks_each_arm_as_often_as_its_draw_is_among_the_largest)
{
    static const size_t WINS[ARMS] = {0, 3, 9, 2, 5, 1, 6}, LOSSES[ARMS] = {0, 2, 1, 4, 5, 0, 2};
    static const bool AVAILABLE[ARMS] = {true, true, false, true, true, true, true};
    oco_learner *learner = make_picker("thompson", arms(ARMS), PICKS);
    for (size_t arm = 0; arm < ARMS; arm++)
        for (size_t i = 0; i < WINS[arm] + LOSSES[arm]; i++)
            teach(learner, arm, i < WINS[arm]);
    for (size_t picks = 1; picks <= PICKS; picks += 2) {
        double expected[ARMS] = {};
        for (int t = 0; t < 40000; t++) {
            double x[ARMS];
            for (size_t arm = 0; arm < ARMS; arm++)
                x[arm] = AVAILABLE[arm] ? draw_beta(WINS[arm], LOSSES[arm]) : -1;
            for (size_t arm = 0; arm < ARMS; arm++) {
                size_t above = 0;
                for (size_t other = 0; other < ARMS; other++)
                    above += x[other] > x[arm];
                expected[arm] += (above < picks) / 40000.0;
            }
        }
        const double *chance =
            measure_chances(learner, &(oco_request){.available = AVAILABLE, .picks = picks}, ARMS);
        for (size_t arm = 0; arm < ARMS; arm++)
            CHECK_NEAR(chance[arm], expected[arm], 0.015);
    }
}

TEST(random_picks_each_available_arm_equally_often)
{
    static const bool AVAILABLE[ARMS] = {false, true, true, false, true, true, true};
    oco_learner *learner = make_picker("random", arms(ARMS), PICKS);
    for (size_t picks = 1; picks <= PICKS; picks++) {
        const double *chance =
            measure_chances(learner, &(oco_request){.available = AVAILABLE, .picks = picks}, ARMS);
        for (size_t arm = 0; arm < ARMS; arm++)
            CHECK_NEAR(chance[arm], AVAILABLE[arm] * (double)picks / 5, 0.01);
    }
}

/* min(1, c weight), with c found by bisection so that they sum to `picks`. */
static void cap(const double *weight, const bool *available, size_t picks, double *chance)
{
    double low = -200, high = 200;
    for (int i = 0; i < 80; i++) {
        const double middle = (low + high) / 2;
        for (size_t arm = 0; arm < ARMS; arm++)
            chance[arm] = available[arm] * fmin(1, exp(middle) * weight[arm]);
        *(sum(chance, ARMS) < (double)picks ? &low : &high) = middle;
    }
}

TEST(exp3_caps_its_weights_and_divides_each_loss_by_the_chance_that_it_played)
{
    for (size_t picks = 1; picks <= PICKS; picks += 2)
        for (int sharing = 0; sharing < 2; sharing++) {
            const double step = 0.05, share = sharing * 0.002;
            oco_learner *learner =
                make_picker(text("exp3:step=%g,share=%g", step, share), arms(ARMS), picks);
            double weight[ARMS] = {1, 1, 1, 1, 1, 1, 1}, chance[ARMS];
            bool available[ARMS];
            const oco_request request = {.available = available, .picks = picks};
            for (int t = 0; t < 60; t++) {
                draw_available(available, ARMS, picks + 1);
                cap(weight, available, picks, chance);
                size_t picked[PICKS], uncapped = picks;
                oco_ticket tickets[PICKS];
                OK(oco_choose_arms(learner, &request, picked, tickets));
                for (size_t arm = 0; arm < ARMS; arm++)
                    uncapped -= chance[arm] == 1;
                for (size_t i = 0; i < picks; i++) {
                    const size_t arm = picked[i];
                    const double loss = arm == 0 ? 0 : 0.4 + 0.1 * (double)arm;
                    OK(oco_observe_reward(learner, tickets[i], 1 - loss));
                    weight[arm] *= exp(-step * loss / chance[arm]);
                    for (size_t other = 0; other < ARMS; other++)
                        if (!available[other] && chance[arm] < 1)
                            weight[other] *= exp(-step * loss / (double)uncapped);
                    const double total = sum(weight, ARMS);
                    for (size_t other = 0; other < ARMS; other++)
                        weight[other] = (1 - share) * weight[other] / total + share / ARMS;
                }
            }
            memcpy(available, (bool[]){true, true, true, false, true, true, true},
                   sizeof available);
            cap(weight, available, picks, chance);
            CHECK(picks == 1 || chance[0] == 1);
            const double *measured = measure_chances(learner, &request, ARMS);
            for (size_t arm = 0; arm < ARMS; arm++)
                CHECK_NEAR(measured[arm], chance[arm], 0.01);
        }
}

TEST(tsallis_inf_divides_a_loss_by_its_chance_among_the_available_arms)
{
    /* Of two equal arms that are available, one loses 1 / (1 / 2); each absent arm loses 1. */
    oco_learner *learner = make_picker("tsallis-inf", arms(4), 1);
    size_t loser;
    oco_ticket ticket;
    OK(oco_choose_arms(learner, &(oco_request){.available = (bool[]){true, true, false, false}},
                       &loser, &ticket));
    OK(oco_observe_reward(learner, ticket, 0));
    double loss[] = {0, 0, 1, 1}, p[4], low = -10, high = 0;
    loss[loser] = 2;
    for (int i = 0; i < 60; i++) {
        const double x = (low + high) / 2;
        for (size_t arm = 0; arm < 4; arm++)
            p[arm] = 2 / pow(loss[arm] - x, 2);
        *(sum(p, 4) < 1 ? &low : &high) = x;
    }
    const oco_request request = {.available = (bool[]){true, true, true, false}, .picks = 1};
    const double *chance = measure_chances(learner, &request, 4);
    for (size_t arm = 0; arm < 3; arm++)
        CHECK_NEAR(chance[arm], p[arm] / (1 - p[3]), 0.008);
}

TEST(several_picks_stay_within_exp3s_bound_against_the_best_set)
{
    enum { ROUNDS = 20000, MANY = 12 };
    static const char *const SPECS[] = {"exp3:horizon=20000", "exp3", "ucb", "klucb", "thompson"};
    for (size_t s = 0; s < COUNT(SPECS); s++) {
        oco_learner *learner = make_picker(SPECS[s], arms(MANY), PICKS);
        double offered[MANY] = {}, earned = 0, best = 0;
        for (int t = 0; t < ROUNDS; t++) {
            double reward[MANY];
            for (size_t arm = 0; arm < MANY; arm++) {
                /* Against exp3, the worst arms look best at first. */
                const size_t rank = s < 2 && t < ROUNDS / 10 ? MANY - 1 - arm : arm;
                offered[arm] += reward[arm] = uniform() < 0.1 + 0.07 * (double)rank;
            }
            size_t picked[PICKS];
            oco_ticket tickets[PICKS];
            OK(oco_choose_arms(learner, &(oco_request){.picks = PICKS}, picked, tickets));
            for (size_t i = 0; i < PICKS; i++) {
                earned += reward[picked[i]];
                OK(oco_observe_reward(learner, tickets[i], reward[picked[i]]));
            }
        }
        for (size_t a = 0; a < MANY; a++)
            for (size_t b = 0; b < a; b++)
                for (size_t c = 0; c < b; c++)
                    best = fmax(best, offered[a] + offered[b] + offered[c]);
        CHECK_AT_MOST(best - earned, sqrt(2.0 * PICKS * MANY * ROUNDS * log(MANY)));
    }
}

/* More arms than one number of ticket data has bits for. */
TEST(a_poor_arm_is_not_favoured_for_being_mostly_away)
{
    enum { ROUNDS = 30000, MANY = 60, POOR = 57 };
    const struct {
        const char *spec;
        size_t picks;
    } cases[] = {{"exp3", 1},  {"exp3:share=0.0001", 1}, {"exp3", PICKS}, {"tsallis-inf", 1},
                 {"hedge", 1}, {"thompson", PICKS},      {"klucb", PICKS}};
    for (size_t c = 0; c < COUNT(cases); c++) {
        const size_t picks = cases[c].picks;
        oco_learner *learner = make_picker(cases[c].spec, arms(MANY), picks);
        double mean[MANY] = {0.5, 0.9, 0.95}, offers = 0, taken = 0;
        bool available[MANY] = {true, picks > 1, picks > 1};
        for (int t = 0; t < ROUNDS; t++) {
            available[POOR] = uniform() < 0.1;
            /* What is said of an absent arm must not count. */
            mean[POOR] = available[POOR] ? 0.1 : 1;
            offers += t > ROUNDS / 2 && available[POOR];
            size_t picked[PICKS];
            oco_ticket tickets[PICKS];
            OK(oco_choose_arms(learner, &(oco_request){.available = available, .picks = picks},
                               picked, tickets));
            for (size_t i = 0; i < picks; i++) {
                taken += t > ROUNDS / 2 && picked[i] == POOR;
                OK(oco_learner_feedback(learner) == OCO_FEEDBACK_REWARD
                       ? oco_observe_reward(learner, tickets[i], uniform() < mean[picked[i]])
                       : oco_observe_gradient(learner, tickets[i], mean, MANY));
            }
        }
        CHECK_AT_MOST(taken / offers, 0.3);
    }
}

TEST(a_search_by_neighbours_crosses_arms_that_are_away)
{
    /* Only two opposite corners are available, and the one that works comes late. */
    static const char *const SPECS[] = {"osub", "neighbour"};
    oco_domain *grid;
    OK(oco_domain_grid(3, 4, &grid));
    keep(grid);
    for (size_t s = 0; s < COUNT(SPECS); s++) {
        oco_learner *learner = make_picker(SPECS[s], grid, 1);
        bool available[12] = {[3] = true};
        double found = 0;
        for (int t = 0; t < 400; t++) {
            available[8] = t >= 50;
            size_t arm;
            oco_ticket ticket;
            OK(oco_choose_arms(learner, &(oco_request){.available = available}, &arm, &ticket));
            OK(oco_observe_reward(learner, ticket, arm == 8 || t < 5));
            found += t >= 200 && arm == 8;
        }
        CHECK_AT_LEAST(found, 190);
    }
}
