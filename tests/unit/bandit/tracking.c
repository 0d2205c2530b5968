/* track and neighbour on moving patches that owe nothing to the radio model. */
#include "harness.h"

typedef struct {
    size_t rows, columns;
    double speed, half_width, hit, jump;
    int delay;
    int hold; /* rounds between the moves that it shows */
} patch;

/* The share of rounds spent off the patch. */
static double miss_rate(const char *spec, patch p)
{
    oco_domain *grid;
    OK(oco_domain_grid(p.rows, p.columns, &grid));
    keep(grid);
    double misses = 0;
    for (unsigned short run = 0; run < 5; run++) {
        unsigned short world[] = {run, 7, 7};
        oco_learner *learner = make(spec, grid, run);
        const double last = (double)p.columns - 1, y = floor((double)p.rows * erand48(world));
        double x = last * erand48(world), shown = x, velocity = p.speed, rewards[8];
        oco_ticket tickets[8] = {0};
        for (int t = 0; t < 10000; t++) {
            x = erand48(world) < p.jump ? last * erand48(world) : x + velocity;
            velocity = x < 0 ? p.speed : x > last ? -p.speed : velocity;
            shown = t % p.hold ? shown : x;
            const int k = t % (p.delay + 1);
            if (tickets[k])
                OK(oco_observe_reward(learner, tickets[k], rewards[k]));
            size_t arm;
            OK(oco_choose_arm(learner, &arm, &tickets[k]));
            const size_t row = arm / p.columns;
            const bool inside =
                hypot((double)(arm % p.columns) - shown, (double)row - y) <= p.half_width;
            rewards[k] = inside && uniform() < p.hit;
            misses += !inside / 5e4;
        }
    }
    return misses;
}

TEST(track_misses_less_than_neighbour_at_any_width_speed_and_delay)
{
    static const patch patches[] = {
        {1, 64, 0.02, 2, 1, 0.0005, 0, 1},    {1, 64, 0.01, 2, 0.9, 0.0005, 0, 1},
        {1, 64, 0.03, 2, 1, 0.0005, 4, 1},    {1, 200, 0.05, 5, 1, 0.0002, 0, 1},
        {12, 20, 0.01, 2, 1, 0.0005, 2, 1},   {1, 64, 0.02, 2, 1, 0.0005, 0, 100},
        {1, 64, 0.027, 2, 1, 0.0005, 2, 100},
    };
    for (size_t i = 0; i < COUNT(patches); i++) {
        context("patch %zu", i);
        /* Where ACKs are lost on the patch too, it gains little. */
        CHECK_AT_MOST(miss_rate("track", patches[i]),
                      (patches[i].hit < 1 ? 1 : 0.75) * miss_rate("neighbour", patches[i]));
    }
}

TEST(track_returns_soon_after_a_blockage_and_uses_a_weak_arm_during_it)
{
    oco_learner *learner = make("track", arms(64), 1);
    double *clear = numbers(64), *blocked = numbers(64), during = 0, after = 0;
    clear[20] = clear[21] = clear[22] = 1;
    blocked[45] = 0.5;
    for (int t = 0; t < 1000; t++)
        pull(learner, clear);
    for (int t = 0; t < 4000; t++)
        during += blocked[pull(learner, blocked)] / 4000;
    for (int t = 0; t < 1000; t++)
        after += clear[pull(learner, clear)] / 1000;
    CHECK_AT_LEAST(during, 0.25);
    CHECK_AT_LEAST(after, 0.7);
}

TEST(track_still_searches_after_a_long_time_on_a_weak_arm)
{
    oco_learner *learner = make("track", arms(64), 1);
    double *means = numbers(64), after = 0;
    means[45] = 0.3;
    for (int t = 0; t < 300000; t++)
        pull(learner, means);
    means[20] = means[21] = means[22] = 1;
    for (int t = 0; t < 6000; t++)
        after += means[pull(learner, means)] / 6000;
    CHECK_AT_LEAST(after, 0.7);
}

/* The rounds spent off a patch of five arms that crosses 200 arms in four seconds. */
static double count_misses(double round_s)
{
    const oco_task task = {.requests = OCO_REQUEST_TIME, .feedback = OCO_FEEDBACK_REWARD};
    oco_learner *learner = make_for("track", arms(200), &task, 1);
    const int rounds = (int)(16 / round_s);
    double misses = 0;
    for (int t = 0; t < rounds; t++) {
        const oco_request request = {.time_s = t * round_s};
        size_t arm;
        oco_ticket ticket;
        OK(oco_choose_arms(learner, &request, &arm, &ticket));
        const bool inside = fabs((double)arm - fabs(fmod(50 * request.time_s, 398) - 199)) <= 2.5;
        OK(oco_observe_reward(learner, ticket, inside));
        misses += !inside;
    }
    return misses;
}

/* The patch crosses 800 arms, and each NACK at its edge shows a move of up to its width. */
TEST(track_needs_about_as_many_nacks_a_second_at_any_round_length)
{
    const double often = count_misses(0.000125), seldom = count_misses(0.0005);
    CHECK_AT_MOST(often, 800);
    CHECK_WITHIN(seldom, often / 2, often * 2);
}

TEST(neighbour_waits_for_two_misses_then_visits_every_arm_nearest_first)
{
    enum { ROWS = 5, COLUMNS = 8, N = ROWS * COLUMNS, HOME = 11 };
    oco_domain *grid;
    OK(oco_domain_grid(ROWS, COLUMNS, &grid));
    oco_learner *learner = make("neighbour", keep(grid), 1);
    double *means = numbers(N), *visits = numbers(N), ring = 0;
    means[HOME] = 1;
    while (pull(learner, means) != HOME) {
    }
    means[HOME] = 0;
    for (int t = 0; t < N + 1; t++) {
        const long arm = (long)pull(learner, means);
        const long rows = labs(arm / COLUMNS - HOME / COLUMNS),
                   columns = labs(arm % COLUMNS - HOME % COLUMNS);
        CHECK_AT_LEAST(fmax((double)rows, (double)columns), ring);
        ring = fmax((double)rows, (double)columns);
        visits[arm]++;
    }
    for (size_t arm = 0; arm < N; arm++)
        CHECK(visits[arm] == (arm == HOME ? 2 : 1));
}
