#include "harness.h"

TEST(the_meter_sums_a_worked_example)
{
    oco_meter *meter;
    oco_regret regret;
    OK(oco_meter_new(arms(2), &meter));
    OK(oco_meter_add(meter, (double[]){1, 0}, 2, 0));
    OK(oco_meter_add(meter, (double[]){0, 1}, 2, 1));
    REFUSED(oco_meter_add(meter, (double[]){5, NAN}, 2, 1), OCO_ERROR_ARGUMENT, "rewards[1]");
    REFUSED(oco_meter_add(meter, (double[]){5}, 1, 1), OCO_ERROR_ARGUMENT, "length");
    OK(oco_meter_add(meter, (double[]){0.25, 0.75}, 2, 0.25));
    OK(oco_meter_read(meter, &regret));
    CHECK(regret.fixed == 0.5 && regret.dynamic == 1.5);
    oco_meter_free(meter);
}

TEST(pseudo_regret_is_in_means)
{
    oco_meter *meter;
    oco_regret regret;
    OK(oco_meter_new(arms(2), &meter));
    for (int t = 0; t < 8; t++) {
        OK(oco_meter_add(meter, (double[]){1, 0}, 2, 1));
        OK(oco_meter_add_means(meter, (double[]){0.25, 0.75}, 2, 0.25));
    }
    OK(oco_meter_read(meter, &regret));
    CHECK(regret.fixed == 0 && regret.pseudo == 4);
    oco_meter_free(meter);
}

TEST(the_leader_is_the_first_arm_of_greatest_total)
{
    oco_meter *meter;
    OK(oco_meter_new(arms(3), &meter));
    const double rounds[][3] = {{0, 0, 0}, {0, 2, 2}, {0, -1, 0}, {2, 0, 0}};
    const size_t leaders[] = {0, 1, 2, 0};
    size_t arm;
    double total;
    for (size_t t = 0; t < COUNT(rounds); t++) {
        OK(oco_meter_add(meter, rounds[t], 3, 0));
        OK(oco_meter_leader(meter, &arm, &total));
        CHECK(arm == leaders[t] && total == (t ? 2 : 0));
    }
    oco_meter_free(meter);
    OK(oco_meter_new(simplex(3), &meter));
    REFUSED(oco_meter_leader(meter, &arm, nullptr), OCO_ERROR_MISMATCH, "no arms");
    oco_meter_free(meter);
}

/* Two hops of two edges each. An edge that is down costs the whole reward. */
TEST(the_path_meter_agrees_with_playing_every_path)
{
    oco_domain *paths;
    OK(oco_domain_paths(3, 4, (size_t[]){0, 0, 1, 1}, (size_t[]){1, 1, 2, 2}, 0, 2, &paths));
    oco_path_meter *meter;
    REFUSED(oco_path_meter_new(arms(2), &meter), OCO_ERROR_MISMATCH, "no paths");
    OK(oco_path_meter_new(keep(paths), &meter));
    const bool down[][4] = {{0, 0, 0, 0}, {1, 0, 1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}};
    double offered[2][2] = {}, earned = 0;
    for (int t = 0; t < 400; t++) {
        const size_t epoch = t % 20 == 0 ? 1 : (size_t[]){3, 0, 2}[t % 3];
        double edges[4];
        for (size_t e = 0; e < 4; e++)
            edges[e] = down[epoch][e] ? -1 : -0.1 * uniform();
        for (size_t a = 0; a < 2; a++)
            for (size_t b = 0; b < 2; b++)
                offered[a][b] += fmax(0, 1 + edges[a] + edges[2 + b]);
        OK(oco_path_meter_add(meter, (int64_t)epoch - 2, 1, edges, 4, 0.5));
        if (t % 2)
            OK(oco_path_meter_settle(meter, 0.5, 0.25));
        earned += t % 2 ? 0.25 : 0.5;
    }
    REFUSED(oco_path_meter_add(meter, 0, 1, (double[]){0, 0, NAN, 0}, 4, 1), OCO_ERROR_ARGUMENT,
            "edges[2]");
    REFUSED(oco_path_meter_add(meter, 0, 1, (double[]){0}, 1, 1), OCO_ERROR_ARGUMENT, "length");
    double leader[4];
    oco_regret regret;
    OK(oco_path_meter_leader(meter, leader, 4));
    OK(oco_path_meter_read(meter, &regret));
    CHECK(distance(leader, (double[]){1, 0, 1, 0}, 4) == 0);
    CHECK(offered[0][0] > fmax(offered[1][1], fmax(offered[0][1], offered[1][0])));
    CHECK_NEAR(regret.fixed, offered[0][0] - earned, 1e-9);
    CHECK_NEAR(regret.dynamic, 400 - earned, 1e-9);
    oco_path_meter_free(meter);
}
