/* gain-filter, split-filter and rate-filter, on channels that owe nothing to the radio model. */
#include "harness.h"

#include <complex.h>

enum { MAX_BANDS = 16, ROUNDS = 6000 };

typedef struct {
    size_t bands;
    double memory; /* of each band's complex gain, from round to round */
    double error;  /* of a reported gain's logarithm; negative if gains are not reported */
} fading;

static double complex gaussian(unsigned short *world)
{
    return sqrt(-log(1 - erand48(world))) * cexp(2 * I * M_PI * erand48(world));
}

/* The mean loss over the clairvoyant's, in the second half of a run on Rayleigh bands. */
static double loss_ratio(const char *name, fading channel)
{
    const size_t n = channel.bands;
    const oco_power_problem problem = {n, 1, 0.4 * (double)n, 5 / (double)n, nullptr, nullptr};
    const bool told = strcmp(name, "gain-filter") == 0;
    const char *spec =
        told ? text("%s:min_rate=%g,penalty=%g", name, problem.min_rate, problem.penalty) : name;
    oco_learner *learner = make(spec, budget(n, 1), 1);
    unsigned short world[] = {1, 2, 3};
    double complex h[MAX_BANDS];
    double gains[MAX_BANDS + 1], power[MAX_BANDS], lost = 0, least = 0;
    for (int t = 0; t < ROUNDS; t++) {
        const double kept = t ? channel.memory : 0;
        for (size_t s = 0; s < n; s++) {
            h[s] = (t ? kept * h[s] : 0) + sqrt(1 - kept * kept) * gaussian(world);
            gains[s] = 4 * (double)n * creal(h[s] * conj(h[s]));
        }
        double rate, best, reward;
        OK(oco_power_optimum(&problem, gains, power));
        OK(oco_power_rate(&problem, gains, power, &rate));
        OK(oco_power_reward(&problem, power, rate, &best));
        oco_ticket ticket;
        OK(oco_choose_point(learner, power, n, &ticket));
        OK(oco_power_rate(&problem, gains, power, &rate));
        OK(oco_power_reward(&problem, power, rate, &reward));
        lost -= t >= ROUNDS / 2 ? reward : 0;
        least -= t >= ROUNDS / 2 ? best : 0;
        if (channel.error < 0) {
            OK(oco_observe_reward(learner, ticket, told ? rate : reward));
            continue;
        }
        for (size_t s = 0; s < n; s++)
            gains[s] *= exp(channel.error * normal());
        OK(oco_power_rate(&problem, gains, power, &gains[n]));
        OK(oco_observe_report(learner, ticket, gains, n + 1));
    }
    return lost / least;
}

TEST(gain_filter_finds_water_filling_on_a_still_channel)
{
    for (size_t bands = 1; bands <= MAX_BANDS; bands *= 4) {
        context("%zu bands", bands);
        CHECK_WITHIN(loss_ratio("gain-filter", (fading){bands, 1, -1}), 1, 1.1);
        CHECK_WITHIN(loss_ratio("gain-filter", (fading){bands, 1, 0}), 1, 1.03);
        CHECK_WITHIN(loss_ratio("gain-filter", (fading){bands, 1, 0.7}), 1, 1.35);
    }
}

TEST(gain_filter_follows_fading_better_than_gradient_estimates)
{
    for (size_t bands = 4; bands <= MAX_BANDS; bands *= 4) {
        context("%zu bands", bands);
        const fading slow = {bands, 0.9999, -1};
        const double regret = loss_ratio("gain-filter", slow) - 1;
        CHECK_AT_MOST(regret, 0.5 * (loss_ratio("oxl:estimator=one-point", slow) - 1));
        CHECK_AT_MOST(regret, loss_ratio("ogd:estimator=callback", slow) - 1);
        CHECK_AT_MOST(loss_ratio("gain-filter", (fading){bands, 0.9999, 0}) - 1, regret);
    }
}

/* Returns the last rate. */
static double play_gains(oco_learner *learner, const double gains[4], int rounds)
{
    const oco_power_problem shannon = {4, 1, 0, 0, nullptr, nullptr};
    double power[4], rate = 0;
    for (int t = 0; t < rounds; t++) {
        oco_ticket ticket;
        OK(oco_choose_point(learner, power, 4, &ticket));
        OK(oco_power_rate(&shannon, gains, power, &rate));
        OK(oco_observe_reward(learner, ticket, rate));
    }
    return rate;
}

TEST(without_a_minimum_gain_filter_maximises_the_rate)
{
    /* The water stands at 0.75, and covers two bands. */
    const double rate =
        play_gains(make("gain-filter", budget(4, 1), 1), (double[]){6, 3, 0.5, 0.1}, 3000);
    CHECK_WITHIN(rate, 0.99 * log(4.5 * 2.25), log(4.5 * 2.25));
}

TEST(gain_filter_returns_after_a_dead_channel)
{
    oco_learner *learner = make("gain-filter:min_rate=2,penalty=1", budget(4, 1), 1);
    play_gains(learner, numbers(4), 5000);
    CHECK_AT_MOST(sum(peek(learner, 4), 4), 0.05);
    CHECK_NEAR(play_gains(learner, (double[]){1, 30, 20, 1}, 500), 2, 0.3);
}

TEST(wild_reports_leave_gain_filter_feasible)
{
    oco_learner *learner = make("gain-filter:min_rate=2,penalty=1", budget(4, 3), 1);
    for (int t = 0; t < 5000; t++) {
        double power[4], report[5];
        oco_ticket ticket;
        OK(oco_choose_point(learner, power, 4, &ticket));
        CHECK(fmin(fmin(power[0], power[1]), fmin(power[2], power[3])) >= 0);
        CHECK_AT_MOST(sum(power, 4), 3 + 1e-12);
        for (size_t i = 0; i < 5; i++)
            report[i] = uniform() < 0.2 ? 0 : pow(10, 60 * uniform() - 30);
        OK(t / 500 % 2 ? oco_observe_report(learner, ticket, report, 5)
                       : oco_observe_reward(learner, ticket, report[4]));
    }
    void *bytes;
    size_t size;
    OK(oco_learner_save(learner, &bytes, &size));
    oco_free(bytes);
}

static const oco_domain *splits(size_t orders, size_t levels)
{
    oco_domain *grid;
    OK(oco_domain_grid(orders, levels, &grid));
    return keep(grid);
}

/* Pseudo-regret under Rayleigh fading, where a layer needs an SINR of 1. The users' mean SNRs are
 * 300 and 10, and they swap at the given round. */
static double noma_regret(const char *spec, int swap)
{
    enum { LEVELS = 8, ARMS = 2 * LEVELS };
    double regret = 0;
    for (uint64_t seed = 0; seed < 5; seed++) {
        oco_learner *learner = make(spec, splits(2, LEVELS), seed);
        for (int t = 0; t < ROUNDS; t++) {
            const double mean[] = {t < swap ? 300 : 10, t < swap ? 10 : 300};
            double needed[ARMS][2], chance[ARMS], best = 0, acks[2];
            for (size_t arm = 0; arm < ARMS; arm++) {
                const double share = (double)(arm % LEVELS + 1) / (2 * LEVELS + 2);
                needed[arm][1 - arm / LEVELS] = 1 / (1 - 2 * share);
                needed[arm][arm / LEVELS] = fmax(1 / (1 - 2 * share), 1 / share);
                chance[arm] = exp(-needed[arm][0] / mean[0] - needed[arm][1] / mean[1]);
                best = fmax(best, chance[arm]);
            }
            size_t arm;
            oco_ticket ticket;
            OK(oco_choose_arm(learner, &arm, &ticket));
            regret += (best - chance[arm]) / 5;
            for (size_t user = 0; user < 2; user++)
                acks[user] = -mean[user] * log(1 - uniform()) >= needed[arm][user];
            OK(oco_learner_feedback(learner) == OCO_FEEDBACK_REPORT
                   ? oco_observe_report(learner, ticket, acks, 2)
                   : oco_observe_reward(learner, ticket, acks[0] * acks[1]));
        }
    }
    return regret;
}

TEST(split_filter_has_half_the_regret_of_plain_bandits_even_if_users_swap)
{
    for (int swap = ROUNDS / 2; swap <= ROUNDS; swap += ROUNDS / 2) {
        const double plain =
            fmin(noma_regret("ucb:alpha=0.3", swap), noma_regret("exp3:step=0.03", swap));
        CHECK_AT_MOST(noma_regret("split-filter", swap), 0.5 * plain);
    }
}

/* Eight rates, of which those below an edge work. Returns the share lost of the best goodput. */
static double rate_loss(const char *spec, double swing, double collisions)
{
    oco_learner *learner = make(spec, arms(8), 1);
    double earned = 0, best = 0;
    for (int t = 0; t < ROUNDS; t++) {
        const double edge = floor(4.5 + swing * sin(t / 60.0)), clear = uniform() >= collisions;
        size_t arm;
        oco_ticket ticket;
        OK(oco_choose_arm(learner, &arm, &ticket));
        const double report[] = {clear * ((double)arm < edge), (double)(arm + 1) / 8};
        OK(oco_learner_feedback(learner) == OCO_FEEDBACK_REPORT
               ? oco_observe_report(learner, ticket, report, 2)
               : oco_observe_reward(learner, ticket, report[0] * report[1]));
        earned += report[0] * report[1];
        best += clear * edge / 8;
    }
    return 1 - earned / best;
}

TEST(rate_filter_follows_an_edge_and_is_not_misled_by_collisions)
{
    const char *rival = "thompson:discount=0.99";
    CHECK_AT_MOST(rate_loss("rate-filter", 0, 0), 1 / 16.0);
    CHECK_AT_MOST(rate_loss("rate-filter", 0, 0.3), rate_loss(rival, 0, 0.3));
    CHECK_AT_MOST(rate_loss("rate-filter", 3, 0), 0.5 * rate_loss(rival, 3, 0));
}

/* The slower of two rates never fails. Returns the share lost of the better one's goodput. */
static double partial_loss(double slower, double chance, int frames)
{
    oco_learner *learner = make("rate-filter:airtime=1", arms(2), 1);
    double earned = 0;
    for (int t = 0; t < ROUNDS; t++) {
        size_t arm;
        oco_ticket ticket;
        OK(oco_choose_arm(learner, &arm, &ticket));
        double arrived = 0;
        for (int frame = 0; frame < frames; frame++)
            arrived += arm == 0 || uniform() < chance;
        const double report[] = {arrived / frames, arm ? 1 : slower, 1.0 / frames, 0};
        OK(oco_observe_report(learner, ticket, report, 4));
        earned += arm ? chance : slower;
    }
    return 1 - earned / ROUNDS / fmax(slower, chance);
}

TEST(rate_filter_leaves_a_rate_that_works_only_in_part)
{
    for (int frames = 1; frames <= 32; frames *= 32)
        for (int percent = 5; percent < 100; percent += 5) {
            context("%d frames, of which %d%% arrive", frames, percent);
            CHECK_AT_MOST(partial_loss(2 / 3.0, percent / 100.0, frames), frames > 1 ? 0.04 : 0.1);
        }
}

TEST(a_report_that_does_not_fit_is_refused_and_keeps_its_ticket)
{
    oco_learner *learner = make("split-filter", splits(2, 4), 1), *plain = make("ucb", arms(2), 1);
    size_t arm;
    oco_ticket ticket;
    OK(oco_choose_arm(plain, &arm, &ticket));
    REFUSED(oco_observe_report(plain, ticket, numbers(2), 2), OCO_ERROR_MISMATCH,
            "takes a reward, not a report");
    OK(oco_choose_arm(learner, &arm, &ticket));
    REFUSED(oco_observe_report(learner, ticket, numbers(3), 3), OCO_ERROR_ARGUMENT, "must be 2");
    REFUSED(oco_observe_report(learner, ticket, (double[]){1, NAN}, 2), OCO_ERROR_ARGUMENT, "nan");
    REFUSED(oco_observe_report(learner, ticket, nullptr, 2), OCO_ERROR_ARGUMENT, "NULL");
    OK(oco_observe_report(learner, ticket, (double[]){1, -1}, 2));
    REFUSED(oco_observe_report(learner, ticket, numbers(2), 2), OCO_ERROR_TICKET, "already");
    REFUSED(oco_learner_new("split-filter", splits(3, 4), 1, &plain), OCO_ERROR_MISMATCH, "3 by 4");
    REFUSED(oco_learner_new("gain-filter", budget(2000, 1), 1, &plain), OCO_ERROR_MISMATCH, "1024");
}
