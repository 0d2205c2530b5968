#include "worlds.h"

static oco_status try_spec(const char *spec, const oco_domain *domain)
{
    oco_learner *learner = nullptr;
    const oco_status status = oco_learner_new(spec, domain, 1, &learner);
    CHECK((status == OCO_OK) == (learner != nullptr));
    oco_learner_free(learner);
    return status;
}

TEST(a_bad_spec_names_the_cause_and_what_is_valid)
{
    static const char *const cases[][2] = {
        {"", "unknown learner ''"},
        {"ucb2", "unknown learner 'ucb2'; the learners are random, "},
        {"ucb:beta=1", "no option 'beta'; its options are alpha, discount, low, high, pending"},
        {"ucb:alpha", "alpha is ''"},
        {"ucb:alpha=", "alpha is ''"},
        {"ucb:alpha=4x", "alpha is '4x'; it must be a number in [0, 1000000]"},
        {"ucb:alpha=-1", "alpha is '-1'"},
        {"ucb:alpha=nan", "alpha is 'nan'"},
        {"ucb:alpha=1,alpha=2", "alpha is given twice"},
        {"ucb:discount=0,99", "discount is '0'"},
        {"ucb:pending=1.5", "a whole number"},
        {"fixed:arm=3", "arm is 3; it must be in [0, 2]"},
        {"exp3:step=1,horizon=9", "either step or horizon"},
        {"hedge:lipschitz=2", "horizon"},
        {"ucb:low=1", "low (1) must be less than high (1)"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        REFUSED(try_spec(cases[i][0], arms(3)), OCO_ERROR_SPEC, cases[i][1]);
    REFUSED(try_spec(memset(numbers(600), 'u', 4096), arms(3)), OCO_ERROR_SPEC, "at most 4095");
    REFUSED(try_spec(nullptr, arms(3)), OCO_ERROR_ARGUMENT, "spec is NULL");
    REFUSED(try_spec("ucb", nullptr), OCO_ERROR_ARGUMENT, "domain is NULL");
}

TEST(options_that_contradict_each_other_are_refused)
{
    static const char *const cases[][2] = {
        {"oxl:estimator=two-point", "one of gradient, one-point, callback"},
        {"oxl:optimistic=2", "one of 0, 1, false, true"},
        {"oxl:horizon=100", "both horizon and lipschitz"},
        {"oxl:horizon=100,lipschitz=1,step=1", "either step"},
        {"oxl:delta=0.01", "delta needs estimator"},
        {"oxl:estimator=callback,delta=0.2", "inner radius, 0.166667"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        REFUSED(try_spec(cases[i][0], budget(4, 1)), OCO_ERROR_SPEC, cases[i][1]);
}

TEST(a_learner_on_the_wrong_domain_lists_the_right_ones)
{
    REFUSED(try_spec("ucb", budget(4, 1)), OCO_ERROR_MISMATCH, "ogd");
    REFUSED(try_spec("oxl", arms(4)), OCO_ERROR_MISMATCH, "klucb");
    REFUSED(try_spec("omd:mirror=entropic", ball(4, 1)), OCO_ERROR_MISMATCH,
            "euclidean or barrier");
    REFUSED(try_spec("ons", ball(5000, 1)), OCO_ERROR_MISMATCH, "the most is 2048");
}

TEST(spaces_and_letter_case_change_nothing)
{
    const test_world world = {"arms", arms(3), 3, nullptr, {0.2, 0.5, 0.4}};
    const char *plain = "ucb:alpha=0.5,discount=0.99";
    CHECK(in_step(make(plain, world.domain, 1),
                  make(" UCB : Discount = 99e-2, alpha=.5,\r\n", world.domain, 1), &world, 300));
    CHECK(!in_step(make(plain, world.domain, 1), make("ucb", world.domain, 1), &world, 300));
}

TEST(a_flag_reads_as_people_write_it)
{
    static const char *const specs[] = {"ogd:optimistic=0",
                                        "ogd:optimistic=1",
                                        "ogd:optimistic=False",
                                        "ogd:optimistic=true",
                                        "ogd",
                                        "ogd:optimistic"};
    for (size_t i = 0; i < COUNT(specs); i++)
        CHECK(strstr(oco_learner_spec(make(specs[i], ball(2, 1), 1)),
                     i % 2 ? "optimistic=1" : "optimistic=0"));
}

TEST(a_bad_domain_is_refused)
{
    oco_domain *domain = nullptr;
    REFUSED(oco_domain_arms(0, &domain), OCO_ERROR_ARGUMENT, "[1, 16777216]");
    REFUSED(oco_domain_simplex(SIZE_MAX, &domain), OCO_ERROR_ARGUMENT, "[1, 16777216]");
    REFUSED(oco_domain_grid((size_t)1 << 32, (size_t)1 << 32, &domain), OCO_ERROR_ARGUMENT, "arms");
    REFUSED(oco_domain_budget(4, 0, &domain), OCO_ERROR_ARGUMENT, "total is 0");
    REFUSED(oco_domain_budget(4, NAN, &domain), OCO_ERROR_ARGUMENT, "total is nan");
    REFUSED(oco_domain_arms(4, nullptr), OCO_ERROR_ARGUMENT, "NULL");
    REFUSED(oco_domain_box(2, (double[]){0, 1}, (double[]){1, 1}, &domain), OCO_ERROR_ARGUMENT,
            "low[1] (1) must be less");
    REFUSED(oco_domain_box(2, nullptr, (double[]){1, 1}, &domain), OCO_ERROR_ARGUMENT, "NULL");
    REFUSED(oco_domain_ball(2, -1, &domain), OCO_ERROR_ARGUMENT, "radius is -1");
    REFUSED(oco_domain_capped_budget(2, 1, (double[]){1, 0}, &domain), OCO_ERROR_ARGUMENT,
            "caps[1] is 0");
    REFUSED(oco_domain_spectrahedron(0, 1, &domain), OCO_ERROR_ARGUMENT, "[1, 2048]");
    REFUSED(oco_domain_block_spectrahedron(SIZE_MAX / 4, 2, 1, 0, &domain), OCO_ERROR_ARGUMENT,
            "doubles");
    REFUSED(oco_domain_block_spectrahedron(1, 2, 1, 4, &domain), OCO_ERROR_ARGUMENT, "flags");
    CHECK(domain == nullptr);
}

TEST(a_learner_outlives_its_domain)
{
    oco_domain *domain;
    OK(oco_domain_budget(3, 2, &domain));
    oco_learner *learner = make("ogd", domain, 1);
    oco_domain_free(domain);
    budget(3, 50); /* may take the freed memory */
    double x[3];
    oco_ticket ticket;
    OK(oco_choose_point(learner, x, 3, &ticket));
    OK(oco_observe_gradient(learner, ticket, (double[]){1, 1, 1}, 3));
    OK(oco_choose_point(learner, x, 3, &ticket));
    CHECK_NEAR(sum(x, 3), 2, 1e-12);
}

TEST(a_specs_name_is_read_whether_or_not_a_learner_has_it)
{
    char name[OCO_NAME_SIZE];
    const char *const cases[][2] = {
        {" UCB :alpha=1", "ucb"}, {"Best-Fixed", "best-fixed"}, {":a", ""}, {"a b\t", "a b"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        OK(oco_spec_name(cases[i][0], name));
        CHECK(strcmp(name, cases[i][1]) == 0);
        CHECK((oco_algorithm_find(cases[i][0]) != nullptr) == (i == 0));
    }
    OK(oco_spec_name(text("%0200d", 1), name));
    CHECK(strlen(name) == OCO_NAME_SIZE - 1 && !oco_algorithm_find(nullptr));
}

TEST(a_baselines_spec_is_read_as_a_learners_is)
{
    const oco_option period = {.name = "period", .initial = 2, .min = 0.5, .max = 9};
    const oco_option wide = {.name = "wide", .type = OCO_OPTION_FLAG, .max = 1};
    const oco_option *const options[] = {&period, &wide, nullptr};
    double values[2];
    OK(oco_spec_read("Sweep: WIDE", options, values));
    CHECK(values[0] == 2 && values[1] == 1);
    REFUSED(oco_spec_read("Sweep:wide=0,period=0", options, values), OCO_ERROR_SPEC,
            "sweep: period is '0'; it must be a number in [0.5, 9]");
    REFUSED(oco_spec_read("sweep:x=1", options, values), OCO_ERROR_SPEC,
            "its options are period, wide");
    CHECK(values[0] == 2 && values[1] == 1);
    OK(oco_spec_read("oracle: ,", nullptr, nullptr));
    REFUSED(oco_spec_read("oracle:x", nullptr, nullptr), OCO_ERROR_SPEC, "oracle has no options");
}
