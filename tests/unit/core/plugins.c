/* The example plugin is loaded before any test, so the battery covers it as well. */
#include "worlds.h"

__attribute__((constructor)) static void load_the_example(void)
{
    if (oco_plugin_load(EXAMPLE_PLUGIN) != OCO_OK)
        abort();
}

TEST(a_plugins_learner_takes_a_spec_like_any_other)
{
    OK(oco_plugin_load(EXAMPLE_PLUGIN)); /* again */
    const test_world *world = all_worlds();
    oco_learner *learner = make("epsilon-greedy:epsilon=0.5", world->domain, 1);
    CHECK_NEAR(play(learner, world, 20000), 0.5 * 0.9 + 0.5 * 0.4, 0.01);
    CHECK(!accepts("epsilon-greedy:epsilon=2", world->domain));
}

TEST(a_file_that_is_no_plugin_is_refused)
{
    REFUSED(oco_plugin_load("missing.so"), OCO_ERROR_PLUGIN, "./missing.so");
    REFUSED(oco_plugin_load(TEST_DATA "/format-1.bin"), OCO_ERROR_PLUGIN, "does not load");
    REFUSED(oco_plugin_load(LIBRARY), OCO_ERROR_PLUGIN, "no OCO_PLUGIN");
}

static void choose_nothing(void *self, oco_rng *rng, oco_round *round, double *point) {}

TEST(a_descriptor_that_breaks_the_rules_is_refused)
{
    oco_algorithm bad = {.name = "ucb",
                         .summary = "",
                         .domains = OCO_DOMAIN_ARMS,
                         .feedback = OCO_FEEDBACK_REWARD,
                         .choose = choose_nothing};
    REFUSED(oco_algorithm_register(&bad), OCO_ERROR_PLUGIN, "already a learner named 'ucb'");
    bad.name = "my:learner";
    REFUSED(oco_algorithm_register(&bad), OCO_ERROR_PLUGIN, "'my:learner'");
    bad.name = "mine";
    bad.options = (const oco_option *const[]){&(oco_option){.name = "pending"}, nullptr};
    REFUSED(oco_algorithm_register(&bad), OCO_ERROR_PLUGIN, "'pending' is taken");
    bad.options = (const oco_option *const[]){
        &(oco_option){.name = "mode", .type = OCO_OPTION_CHOICE}, nullptr};
    REFUSED(oco_algorithm_register(&bad), OCO_ERROR_PLUGIN, "choices");
    bad.choose = nullptr;
    REFUSED(oco_algorithm_register(&bad), OCO_ERROR_PLUGIN, "choose");
    CHECK(!accepts("mine", arms(2)));
}
