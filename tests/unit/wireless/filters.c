/* The filters, on channels that owe nothing to the radio model. tracking.c has more on track. */
#include "radios.h"

#include <complex.h>
#include <stdio.h>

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

/* It may settle on a band that barely repays its power, if it probes that one first. */
TEST(gain_filter_mostly_returns_to_the_good_bands_after_a_dead_channel)
{
    int returns = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        oco_learner *learner = make("gain-filter:min_rate=2,penalty=1", budget(4, 1), seed);
        play_gains(learner, numbers(4), 5000);
        CHECK_AT_MOST(sum(peek(learner, 4), 4), 0.05);
        returns += fabs(play_gains(learner, (double[]){1, 30, 20, 1}, 500) - 2) < 0.3;
    }
    CHECK_AT_LEAST(returns, 15);
}

TEST(gain_filter_learns_the_same_from_a_rate_as_a_report_or_as_a_reward)
{
    const oco_task task = {.reports = &(oco_report_type){OCO_REPORT_RATE, 1}, .report_count = 1};
    oco_learner *rewarded = make("gain-filter", budget(4, 1), 1);
    oco_learner *told = make_for("gain-filter", budget(4, 1), &task, 1);
    for (int t = 0; t < 100; t++) {
        double power[2][4];
        oco_ticket ticket;
        OK(oco_choose_point(rewarded, power[0], 4, &ticket));
        OK(oco_observe_reward(rewarded, ticket, log1p(9 * power[0][2])));
        OK(oco_choose_point(told, power[1], 4, &ticket));
        OK(oco_observe_report(told, ticket, (double[]){log1p(9 * power[1][2])}, 1));
        CHECK(distance(power[0], power[1], 4) == 0);
    }
    CHECK_AT_LEAST(peek(told, 4)[2], 0.9);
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

static const oco_domain *grid_of(size_t rows, size_t columns)
{
    oco_domain *grid;
    OK(oco_domain_grid(rows, columns, &grid));
    return keep(grid);
}

enum { PARTS = 4, POWERS = 6, LEVEL_ARMS = PARTS * POWERS };

/* level-filter's mean cost over that of the best fixed arm in hindsight, where no rate at all costs
 * 2. The SNRs are at full power, over what a block needs, and they fade with this coherence time.
 */
static double level_cost_ratio(const double mean_snr[PARTS], double coherence_s, double round_s)
{
    const oco_task task = {.requests = OCO_REQUEST_TIME,
                           .reports = &(oco_report_type){OCO_REPORT_ACK, 1},
                           .report_count = 1};
    oco_learner *learner = make_for("level-filter:outage_cost=2", grid_of(PARTS, POWERS), &task, 1);
    unsigned short world[] = {4, 5, 6};
    double complex h[PARTS] = {1, 1, 1, 1};
    double fixed[LEVEL_ARMS] = {}, own = 0, least = INFINITY;
    /* The channel moves each millisecond, so that every round length meets the same one. */
    const double kept = exp(-0.001 / coherence_s);
    const int rounds_per_ms = (int)round(0.001 / round_s);
    for (int t = 0; t < 8000 * rounds_per_ms; t++) {
        for (size_t part = 0; part < PARTS && t % rounds_per_ms == 0; part++)
            h[part] = kept * h[part] + sqrt(1 - kept * kept) * gaussian(world);
        size_t chosen;
        oco_ticket ticket;
        OK(oco_choose_arms(learner, &(oco_request){.time_s = t * round_s}, &chosen, &ticket));
        for (size_t arm = 0; arm < LEVEL_ARMS; arm++) {
            const double power = ldexp(1, -(int)(arm % POWERS));
            const double snr = power * mean_snr[arm / POWERS] * pow(cabs(h[arm / POWERS]), 2);
            const double cost = power + 2 * fmax(0, 1 - log2(1 + snr));
            fixed[arm] += cost;
            if (arm == chosen) {
                own += cost;
                OK(oco_observe_report(learner, ticket, (double[]){snr >= 1}, 1));
            }
        }
    }
    for (size_t arm = 0; arm < LEVEL_ARMS; arm++)
        least = fmin(least, fixed[arm]);
    return own / least;
}

TEST(level_filter_finds_the_best_part_and_power_on_a_still_channel)
{
    CHECK_WITHIN(level_cost_ratio((double[]){0.3, 1.5, 12, 0.8}, INFINITY, 0.0005), 1, 1.15);
    CHECK_WITHIN(level_cost_ratio((double[]){3, 0.1, 0.1, 0.6}, INFINITY, 0.0005), 1, 1.15);
}

TEST(level_filter_beats_every_fixed_arm_under_slow_fading_at_either_round_length)
{
    const double snr[] = {8, 8, 8, 8};
    const double often = level_cost_ratio(snr, 0.5, 0.00025);
    CHECK_AT_MOST(often, 0.6);
    CHECK_NEAR(level_cost_ratio(snr, 0.5, 0.001), often, 0.15 * often);
}

/* Pseudo-regret under Rayleigh fading, where a layer needs an SINR of 1. The users' mean SNRs are
 * 300 and 10, and they swap at the given round. */
static double noma_regret(const char *spec, int swap)
{
    enum { LEVELS = 8, ARMS = 2 * LEVELS };
    double regret = 0;
    for (uint64_t seed = 0; seed < 5; seed++) {
        oco_learner *learner = make(spec, grid_of(2, LEVELS), seed);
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
    oco_learner *learner = make("split-filter", grid_of(2, 4), 1), *plain = make("ucb", arms(2), 1);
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
    REFUSED(oco_learner_new("split-filter", grid_of(3, 4), 1, &plain), OCO_ERROR_MISMATCH,
            "3 by 4");
    REFUSED(oco_learner_new("gain-filter", budget(2000, 1), 1, &plain), OCO_ERROR_MISMATCH, "1024");
}

/* A filter on a small channel that never changes. */
typedef struct {
    const char *spec;
    const char *report;   /* NULL for track, whose arms 10 to 14 work */
    size_t rows, columns; /* no rows for a budget */
    double round_s;       /* as the manual gives it */
} still_link;

static const still_link LINKS[] = {
    {"level-filter", OCO_REPORT_ACK, 2, 4, 0.0005},
    {"split-filter", OCO_REPORT_ACK_PAIR, 2, 8, 0.0005},
    {"rate-filter:airtime=1", OCO_REPORT_BURST_AIRTIME, 1, 8, 0.005},
    {"gain-filter", OCO_REPORT_RATE, 0, 3, 0.0005},
    {"track", nullptr, 1, 32, 0.000125},
};
enum { GAIN_LINK = 3, TRACK_LINK };

typedef struct {
    const test_radio *radio;
    test_world world;
    oco_learner *learner;
    double now_s;
} trial;

static trial open_link(const still_link *link, unsigned requests)
{
    trial s = {.radio = link->report ? radio_for(link->report) : nullptr};
    s.world.domain = link->rows ? grid_of(link->rows, link->columns) : budget(link->columns, 1);
    s.world.length = oco_domain_length(s.world.domain);
    const oco_report_type report = {link->report, s.radio ? s.radio->length : 0};
    const oco_task task = {.requests = requests,
                           .feedback = OCO_FEEDBACK_REWARD,
                           .reports = &report,
                           .report_count = s.radio != nullptr};
    s.learner = make_for(link->spec, s.world.domain, &task, 1);
    context("%s", link->spec);
    return s;
}

static bool has_arms(const trial *s)
{
    return oco_domain_kind_of(s->world.domain) & OCO_DOMAINS_FINITE;
}

static test_choice choose_after(trial *s, double elapsed_s)
{
    const oco_request request = {.time_s = s->now_s += elapsed_s};
    test_choice choice = {};
    OK(has_arms(s) ? oco_choose_arms(s->learner, &request, &choice.arm, &choice.ticket)
                   : oco_choose_point_for(s->learner, &request, choice.point, s->world.length,
                                          &choice.ticket));
    return choice;
}

static double utility_of(const trial *s, const test_choice *choice, double report[4])
{
    return s->radio ? s->radio->hear(&s->world, choice, report) : choice->arm / 5 == 2;
}

/* Returns the mean utility. */
static double play_every(trial *s, double elapsed_s, int rounds)
{
    double earned = 0, report[4];
    for (int t = 0; t < rounds; t++) {
        const test_choice choice = choose_after(s, elapsed_s);
        const double utility = utility_of(s, &choice, report);
        OK(s->radio ? oco_observe_report(s->learner, choice.ticket, report, s->radio->length)
                    : oco_observe_reward(s->learner, choice.ticket, utility));
        earned += utility;
    }
    return earned / rounds;
}

/* By brute force. On the budget, water-filling puts all the power on one band. */
static double best_utility(const trial *s)
{
    double best = -INFINITY, report[4];
    for (size_t i = 0; i < s->world.length; i++) {
        test_choice choice = {.arm = i};
        if (!has_arms(s))
            choice.point[i] = 1;
        best = fmax(best, utility_of(s, &choice, report));
    }
    return best;
}

TEST(without_a_time_each_filter_assumes_the_round_length_in_the_manual)
{
    for (const still_link *link = LINKS; link < LINKS + COUNT(LINKS); link++) {
        trial plain = open_link(link, 0), timed = open_link(link, OCO_REQUEST_TIME),
              unset = open_link(link, OCO_REQUEST_TIME);
        for (int t = 0; t < 500; t++) {
            const double utility = play_every(&plain, 0, 1);
            CHECK(play_every(&timed, link->round_s, 1) == utility);
            CHECK(play_every(&unset, 0, 1) == utility);
        }
    }
}

TEST(each_filter_learns_whether_its_clock_stops_races_or_goes_back)
{
    static const double ELAPSED_S[] = {0, 1e-12, 1e-5, 1, 1e30, -1};
    for (const still_link *link = LINKS; link < LINKS + COUNT(LINKS); link++)
        for (size_t i = 0; i <= COUNT(ELAPSED_S); i++) {
            trial s = open_link(link, OCO_REQUEST_TIME);
            context("%s, clock %zu", link->spec, i);
            s.now_s = 5;
            double earned = 0;
            for (int t = 0; t < 3000; t++) {
                const double irregular_s = link->round_s * pow(10, 4 * uniform() - 3);
                earned += play_every(&s, i < COUNT(ELAPSED_S) ? ELAPSED_S[i] : irregular_s, 1);
            }
            CHECK_AT_LEAST(earned / 3000, 0.85 * best_utility(&s));
            load(save(s.learner)); /* which refuses a number that is not finite */
        }
}

TEST(after_a_warm_start_each_filter_goes_on_from_a_clock_that_restarts)
{
    for (const still_link *link = LINKS; link < LINKS + COUNT(LINKS); link++) {
        trial before = open_link(link, OCO_REQUEST_TIME), after = open_link(link, OCO_REQUEST_TIME);
        play_every(&before, link->round_s, 1000);
        const test_checkpoint saved = save(before.learner);
        OK(oco_learner_warm_start(after.learner, saved.bytes, saved.size));
        CHECK(play_every(&after, link->round_s, 20) == play_every(&before, link->round_s, 20));
    }
}

/* A filter learns its link, and then hears nothing in rounds of this length. Returns the shortest
 * silence after which it chooses another arm. That choice has a round of the usual length, since
 * what an attempt costs depends on the round. */
static double seconds_until_doubt(const still_link *link, double round_s)
{
    for (int step = 0;; step++) {
        const double silence_s = 4 * link->round_s * pow(1.25, step);
        trial s = open_link(link, OCO_REQUEST_TIME);
        play_every(&s, link->round_s, 300);
        const size_t arm = choose_after(&s, link->round_s).arm;
        for (int t = 0; t < (int)(silence_s / round_s); t++)
            choose_after(&s, round_s);
        if (choose_after(&s, link->round_s).arm != arm || silence_s > 20)
            return silence_s;
    }
}

TEST(a_belief_goes_stale_in_the_same_seconds_at_any_round_length)
{
    for (const still_link *link = LINKS; link < LINKS + GAIN_LINK; link++) {
        const double often_s = seconds_until_doubt(link, link->round_s / 4);
        CHECK_WITHIN(often_s, 10 * link->round_s, 20);
        CHECK_WITHIN(seconds_until_doubt(link, link->round_s), often_s / 1.3, often_s * 1.3);
    }
}

/* A filter learns its link, and then hears nothing for some rounds. Returns its next choices, when
 * every one of them fails. */
static const double *reaction_after_silence(const still_link *link, int rounds, double round_s)
{
    trial s = open_link(link, OCO_REQUEST_TIME);
    play_every(&s, link->round_s, 1000);
    for (int t = 0; t < rounds; t++)
        choose_after(&s, round_s);
    oco_learner_reseed(s.learner, 2);
    double *reaction = numbers(60);
    for (size_t t = 0; t < 60; t++) {
        const test_choice choice = choose_after(&s, link->round_s);
        reaction[t] = has_arms(&s) ? (double)choice.arm : choice.point[1];
        OK(s.radio ? oco_observe_report(s.learner, choice.ticket, (double[]){0}, 1)
                   : oco_observe_reward(s.learner, choice.ticket, 0));
    }
    return reaction;
}

TEST(gain_filter_and_track_measure_a_silence_in_seconds_and_not_in_rounds)
{
    still_link links[] = {LINKS[GAIN_LINK], LINKS[TRACK_LINK]};
    links[0].spec = "gain-filter:min_rate=0.5"; /* so that the power shows the belief */
    for (const still_link *link = links; link < links + COUNT(links); link++) {
        const double *reaction = reaction_after_silence(link, 800, link->round_s / 4);
        CHECK_AT_MOST(distance(reaction_after_silence(link, 200, link->round_s), reaction, 60),
                      1e-9);
        CHECK_AT_LEAST(distance(reaction_after_silence(link, 800, 8 * link->round_s), reaction, 60),
                       1e-3);
    }
}

static test_checkpoint read_checkpoint(const char *name)
{
    enum { MOST_WORDS = 4096 };
    FILE *file = fopen(text("%s/%s.oco", TEST_DATA, name), "rb");
    if (!file)
        abort();
    test_checkpoint saved = {(unsigned char *)numbers(MOST_WORDS), 0};
    saved.size = fread(saved.bytes, sizeof(double), MOST_WORDS, file) * sizeof(double);
    fclose(file);
    return saved;
}

/* Whether both have an array of this name, with the same count and numbers. */
static bool share_array(test_checkpoint a, test_checkpoint b, const char *name)
{
    const size_t length = strlen(name) + 1, padded = (length + 7) / 8 * 8;
    const unsigned char *in_a = memmem(a.bytes, a.size, name, length);
    const unsigned char *in_b = memmem(b.bytes, b.size, name, length);
    if (!in_a || !in_b)
        return false;
    return memcmp(in_a, in_b, padded + 8 + 8 * (size_t)(in_a[padded] + 256 * in_a[padded + 1])) ==
           0;
}

TEST(track_and_gain_filter_keep_what_they_had_learnt_in_every_format)
{
    static const char *const TRACK[] = {"belief",     "fault",  "yield",  "chance",
                                        "streak_arm", "streak", "lost",   "found",
                                        "hopeful",    "recent", "rounds", nullptr};
    static const char *const GAINS[] = {"mean",  "covariance", "errors",   "last_error",
                                        "drift", "noise",      "trust",    "history",
                                        "place", "odds",       "measured", nullptr};
    static const char *const FILES[] = {"format-1/checkpoints/track-arms",
                                        "format-1/checkpoints/track-grid",
                                        "format-3/track",
                                        "format-1/checkpoints/gain-filter-budget",
                                        "format-1/checkpoints/gain-filter-budget-2",
                                        "format-3/gain-filter"};
    for (size_t i = 0; i < COUNT(FILES); i++) {
        const test_checkpoint old = read_checkpoint(FILES[i]), now = save(load(old));
        for (const char *const *name = strstr(FILES[i], "track") ? TRACK : GAINS; *name; name++) {
            context("%s, %s", FILES[i], *name);
            CHECK(share_array(old, now, *name));
        }
    }
}
