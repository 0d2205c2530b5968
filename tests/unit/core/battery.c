/* What every learner must do. A new learner joins by being registered. */
#include "radios.h"

static bool is(const char *spec, const char *name)
{
    return strncmp(spec, name, strlen(name)) == 0 && spec[strlen(name)] == ':';
}

/* Feedback of whichever kind the learner takes, with every entry the same. */
static oco_status give(oco_learner *learner, const test_world *world, oco_ticket ticket,
                       double value)
{
    if (oco_learner_feedback(learner) & OCO_FEEDBACK_REWARD)
        return oco_observe_reward(learner, ticket, value);
    double values[MAX_LENGTH + 1];
    for (size_t i = 0; i < COUNT(values); i++)
        values[i] = value;
    if (oco_learner_feedback(learner) == OCO_FEEDBACK_REPORT)
        return oco_observe_report(learner, ticket, values, oco_learner_report_length(learner));
    return oco_observe_gradient(learner, ticket, values, world->length);
}

static void check_feasible(const test_world *world, const test_choice *choice)
{
    if (world->contains)
        CHECK(world->contains(choice->point));
    else
        CHECK(choice->arm < world->length);
}

/* The best and the mean of many random choices are the yardstick. */
static void check_learns_from(oco_learner *learner, const test_world *world)
{
    oco_learner *blind = make("random", world->domain, 1);
    double best = -INFINITY, chance = 0;
    for (int t = 0; t < 2000; t++) {
        const test_choice choice = choose(blind, world);
        const double worth = worth_to(learner, world, &choice);
        best = fmax(best, worth);
        chance += worth / 2000;
    }
    play(learner, world, 300);
    CHECK_AT_MOST(best - play(learner, world, 1000), 0.15 * (best - chance));
    CHECK_AT_LEAST(best - chance, 0.3);
}

BATTERY(learns_from_each_report_that_it_declares)
{
    const char *const *declared = oco_algorithm_find(spec)->reports;
    CHECK(declared || !(oco_algorithm_find(spec)->feedback & OCO_FEEDBACK_REPORT));
    /* The plain spec has each of them tried, by way of the fact. */
    for (; declared && *declared && !strstr(spec, "airtime"); declared++) {
        context("%s on %s, from '%s'", spec, world->name, *declared);
        const oco_report_type report = {*declared, length_on(radio_for(*declared), world)};
        const oco_fact fact = {"airtime", strcmp(*declared, OCO_REPORT_BURST_AIRTIME) == 0};
        const oco_task task = {
            .reports = &report, .report_count = 1, .facts = &fact, .fact_count = 1};
        check_learns_from(make_for(spec, world->domain, &task, 1), world);
    }
}

BATTERY(learns_more_than_chance_from_rewards_or_gradients)
{
    if (is_baseline(spec) || oco_algorithm_find(spec)->reports)
        return;
    /* The centre of a convex domain beats a random point without any learning. */
    const oco_domain_kind kind = oco_domain_kind_of(world->domain);
    const double best = kind & (OCO_DOMAINS_FINITE | OCO_DOMAIN_PATHS) ? 0.9 : 0;
    const double chance = play(make("random", world->domain, 1), world, 2000);
    oco_learner *learner = make(spec, world->domain, 1);
    const double start =
        kind & OCO_DOMAINS_CONVEX ? play(make("ogd", world->domain, 1), world, 1) : chance;
    const int rounds = strstr(spec, "one-point") ? 20000 : 2000;
    play(learner, world, rounds);
    CHECK_AT_MOST(best - play(learner, world, 1000), 0.6 * (best - fmax(chance, start)));
}

BATTERY(same_seed_same_choices_even_when_interleaved)
{
    CHECK(in_step(make(spec, world->domain, 7), make(spec, world->domain, 7), world, 150));
}

BATTERY(another_seed_explores_otherwise)
{
    oco_learner *learner = make(spec, world->domain, 7);
    if (oco_learner_feedback(learner) & OCO_FEEDBACK_REWARD && !is(spec, "fixed"))
        CHECK(!in_step(learner, make(spec, world->domain, 8), world, 150));
}

BATTERY(choices_are_feasible_under_wild_late_and_missing_feedback)
{
    oco_learner *learner = make(spec, world->domain, 3);
    test_choice waiting[8] = {0};
    const bool wild = world->contains && !is(spec, "path-exp3");
    for (int t = 0; t < 600; t++) {
        test_choice *slot = &waiting[(size_t)(8 * uniform())];
        double gradient[MAX_LENGTH] = {0};
        const double scale = wild ? pow(10, 30 * normal() * t / 600) : 0;
        for (size_t i = 0; i < world->length; i++)
            gradient[i] = wild ? fmin(scale, 1e99) * normal() : round(uniform() * 2) / 2;
        if (slot->ticket && uniform() < 0.9) {
            if (oco_learner_feedback(learner) != OCO_FEEDBACK_GRADIENT)
                OK(give(learner, world, slot->ticket, gradient[0]));
            else
                OK(oco_observe_gradient(learner, slot->ticket, gradient, world->length));
        }
        *slot = choose(learner, world);
        check_feasible(world, slot);
    }
}

BATTERY(zero_feedback_is_harmless)
{
    oco_learner *learner = make(spec, world->domain, 3);
    for (int t = 0; t < 100; t++) {
        const test_choice choice = choose(learner, world);
        check_feasible(world, &choice);
        OK(give(learner, world, choice.ticket, 0));
    }
}

BATTERY(a_refused_call_changes_nothing)
{
    oco_learner *learner = make(spec, world->domain, 5), *twin = make(spec, world->domain, 5);
    CHECK(in_step(learner, twin, world, 20));
    const test_choice open = choose(learner, world), same = choose(twin, world);
    double point[MAX_LENGTH + 1] = {0};
    oco_ticket ticket;
    size_t arm;

    REFUSED(give(learner, world, open.ticket, NAN), OCO_ERROR_ARGUMENT, "nan");
    REFUSED(give(learner, world, open.ticket, INFINITY), OCO_ERROR_ARGUMENT, "inf");
    REFUSED(give(learner, world, open.ticket, -1e200), OCO_ERROR_ARGUMENT, "must be in");
    REFUSED(give(learner, world, 0, 0.5), OCO_ERROR_TICKET, "unknown");
    REFUSED(give(learner, world, open.ticket + 1, 0.5), OCO_ERROR_TICKET, "unknown");
    REFUSED(give(learner, world, open.ticket - 1, 0.5), OCO_ERROR_TICKET, "already");
    if (world->contains) {
        REFUSED(oco_choose_arm(learner, &arm, &ticket), OCO_ERROR_MISMATCH, "oco_choose_point");
        REFUSED(oco_choose_point(learner, point, world->length + 1, &ticket), OCO_ERROR_ARGUMENT,
                "length");
        REFUSED(oco_choose_point(learner, nullptr, world->length, &ticket), OCO_ERROR_ARGUMENT,
                "NULL");
    } else {
        REFUSED(oco_choose_point(learner, point, world->length, &ticket), OCO_ERROR_MISMATCH,
                "oco_choose_arm");
        REFUSED(oco_choose_arm(learner, &arm, nullptr), OCO_ERROR_ARGUMENT, "NULL");
    }
    if (!(oco_learner_feedback(learner) & OCO_FEEDBACK_REWARD))
        REFUSED(oco_observe_reward(learner, open.ticket, 0.5), OCO_ERROR_MISMATCH,
                ", not a reward");
    if (oco_learner_feedback(learner) & OCO_FEEDBACK_GRADIENT)
        REFUSED(oco_observe_gradient(learner, open.ticket, point, world->length + 1),
                OCO_ERROR_ARGUMENT, "length");
    else
        REFUSED(oco_observe_gradient(learner, open.ticket, point, world->length),
                OCO_ERROR_MISMATCH, ", not a gradient");

    const size_t report_length = oco_learner_report_length(learner);
    REFUSED(oco_observe_report(learner, open.ticket, point, report_length + 1),
            report_length ? OCO_ERROR_ARGUMENT : OCO_ERROR_MISMATCH,
            report_length ? "length" : ", not a report");

    OK(answer(learner, world, &open));
    OK(answer(twin, world, &same));
    CHECK(in_step(learner, twin, world, 30));
}

BATTERY(exactly_the_last_pending_tickets_are_kept)
{
    oco_learner *learner = make(text("%s,pending=5", spec), world->domain, 5);
    test_choice choices[6];
    for (size_t i = 0; i < COUNT(choices); i++)
        choices[i] = choose(learner, world);
    REFUSED(answer(learner, world, &choices[0]), OCO_ERROR_TICKET, "expired");
    for (size_t i = COUNT(choices) - 1; i > 0; i--)
        OK(answer(learner, world, &choices[i]));

    learner = make(spec, world->domain, 5);
    const test_choice first = choose(learner, world);
    for (int t = 1; t < 1024; t++)
        choose(learner, world);
    OK(answer(learner, world, &first));
}

BATTERY(choices_before_any_feedback_are_spread_evenly)
{
    if (world->contains || is(spec, "fixed") ||
        is(spec, "rate-filter")) /* its arms have an order */
        return;
    oco_learner *learner = make(spec, world->domain, 9);
    double share[MAX_LENGTH] = {0};
    for (int t = 0; t < 1000; t++)
        share[choose(learner, world).arm] += 0.001;
    for (size_t arm = 0; arm < world->length; arm++)
        CHECK_NEAR(share[arm], 1 / (double)world->length, 0.05);
}

BATTERY(bounded_rewards_are_rescaled_or_refused)
{
    if (!accepts(text("%s,low=0", spec), world->domain))
        return;
    oco_learner *plain = make(spec, world->domain, 1);
    oco_learner *wide = make(text("%s,low=-2,high=6", spec), world->domain, 1);
    for (int t = 0; t < 300; t++) {
        const test_choice a = choose(plain, world), b = choose(wide, world);
        CHECK(a.arm == b.arm);
        const double reward = floor(5 * uniform()) / 4;
        REFUSED(give(plain, world, a.ticket, t % 2 ? 7 : -1), OCO_ERROR_ARGUMENT, "[0, 1]");
        OK(give(plain, world, a.ticket, reward));
        OK(give(wide, world, b.ticket, 8 * reward - 2));
    }
}

BATTERY(the_average_is_of_what_was_played)
{
    oco_learner *learner = make(spec, world->domain, 1);
    double average[MAX_LENGTH], expected[MAX_LENGTH] = {0};
    REFUSED(oco_learner_average(learner, average, world->length), OCO_ERROR_ARGUMENT, "no choice");
    for (int t = 0; t < 20; t++) {
        const test_choice choice = choose(learner, world);
        for (size_t i = 0; i < world->length; i++)
            expected[i] += (world->contains ? choice.point[i] : choice.arm == i) / 20.0;
        OK(answer(learner, world, &choice));
    }
    OK(oco_learner_average(learner, average, world->length));
    CHECK_AT_MOST(distance(average, expected, world->length), 1e-12);
}

BATTERY(a_domain_of_one_choice_works)
{
    oco_domain *grid;
    OK(oco_domain_grid(1, 1, &grid));
    const oco_domain *const singles[] = {
        arms(1), keep(grid), simplex(1),
        matrices(1, 1, 1, OCO_MATRIX_REAL | OCO_MATRIX_EXACT_TRACE)};
    for (size_t i = 0; i < COUNT(singles); i++) {
        if (oco_domain_kind_of(singles[i]) != oco_domain_kind_of(world->domain) ||
            is(spec, "split-filter"))
            continue;
        const test_world single = {"", singles[i], 1, world->contains, {0.5}};
        oco_learner *learner = make(spec, singles[i], 1);
        for (int t = 0; t < 50; t++) {
            const test_choice choice = choose(learner, &single);
            CHECK_NEAR(world->contains ? choice.point[0] : 1.0 + (double)choice.arm, 1, 1e-12);
            OK(answer(learner, &single, &choice));
        }
    }
}

/* With each option in turn at its limits, which must work, and past them, which must be named. */
BATTERY(an_extreme_option_is_refused_or_plays)
{
    const oco_algorithm *algorithm = oco_algorithm_find(spec);
    const oco_option *option;
    for (size_t i = 0; (option = oco_algorithm_option(algorithm, i)); i++) {
        if (option->type == OCO_OPTION_CHOICE || strstr(spec, text("%s=", option->name)))
            continue;
        const double values[] = {0, -1, NAN, INFINITY, 1e300, option->min, option->max};
        for (size_t v = 0; v < COUNT(values); v++) {
            context("%s,%s=%g on %s", spec, option->name, values[v], world->name);
            oco_learner *learner = nullptr;
            const oco_status status = oco_learner_new(
                text("%s,%s=%.17g", spec, option->name, values[v]), world->domain, 1, &learner);
            if (status != OCO_OK || !(values[v] >= option->min && values[v] <= option->max))
                REFUSED(status, OCO_ERROR_SPEC, option->name);
            for (int t = 0; t < 20 && learner; t++) {
                const test_choice choice = choose(learner, world);
                check_feasible(world, &choice);
                answer(learner, world, &choice); /* a narrow range of rewards may refuse it */
            }
            oco_learner_free(learner);
        }
    }
}
