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
