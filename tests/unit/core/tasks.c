/* Tasks and requests, for every learner. */
#include "radios.h"

static bool declares(const char *spec, unsigned part)
{
    return oco_algorithm_find(spec)->requests & part;
}

static oco_status try_task(const char *spec, const oco_domain *domain, const oco_task *task)
{
    oco_learner *learner = nullptr;
    const oco_status status = oco_learner_new_for(spec, domain, task, 1, &learner);
    CHECK((status == OCO_OK) == (learner != nullptr));
    oco_learner_free(learner);
    return status;
}

BATTERY(one_kind_of_feedback_is_settled_or_the_task_is_refused)
{
    const oco_learner *plain = make(spec, world->domain, 1);
    const unsigned taken = oco_learner_feedback(plain);
    for (unsigned offered = 0; offered <= (OCO_FEEDBACK_REWARD | OCO_FEEDBACK_GRADIENT);
         offered++) {
        const oco_task task = {.feedback = offered};
        const unsigned shared = taken & offered;
        if (!shared) {
            REFUSED(try_task(spec, world->domain, &task), OCO_ERROR_MISMATCH,
                    "the feedback here is");
            continue;
        }
        const oco_learner *learner = make_for(spec, world->domain, &task, 1);
        CHECK(oco_learner_feedback(learner) ==
              (shared & OCO_FEEDBACK_REWARD ? OCO_FEEDBACK_REWARD : shared));
        CHECK(!oco_learner_report(learner) && oco_learner_report_length(learner) == 0);
    }
    const oco_task everything = task_for(world, 0, 1);
    const oco_learner *learner = make_for(spec, world->domain, &everything, 1);
    CHECK((oco_learner_feedback(learner) == OCO_FEEDBACK_REPORT) ==
          !!(taken & OCO_FEEDBACK_REPORT));
    if (taken & OCO_FEEDBACK_REPORT)
        CHECK(strcmp(oco_learner_report(learner), oco_learner_report(plain)) == 0);
}

BATTERY(a_report_of_another_type_or_length_is_refused)
{
    const oco_learner *plain = make(spec, world->domain, 1);
    const size_t length = oco_learner_report_length(plain);
    oco_report_type report = {"other", length ? length : 1};
    const oco_task task = {.reports = &report, .report_count = 1};
    REFUSED(try_task(spec, world->domain, &task), OCO_ERROR_MISMATCH, "here is the report 'other'");
    if (length == 0)
        return;
    report = (oco_report_type){oco_learner_report(plain), length + 1};
    REFUSED(try_task(spec, world->domain, &task), OCO_ERROR_MISMATCH,
            text("here it has length %zu", length + 1));
}

TEST(a_refusal_says_what_is_needed_and_what_is_offered)
{
    const oco_task reward = {.feedback = OCO_FEEDBACK_REWARD},
                   gradient = {.feedback = OCO_FEEDBACK_GRADIENT};
    REFUSED(try_task("ucb", arms(3), &gradient), OCO_ERROR_MISMATCH,
            "ucb needs a reward, but the feedback here is a gradient");
    REFUSED(try_task("hedge", arms(3), &reward), OCO_ERROR_MISMATCH,
            "needs every arm's reward, but the feedback here is one reward");
    REFUSED(try_task("ogd", ball(3, 1), &reward), OCO_ERROR_MISMATCH,
            "needs a gradient, but the feedback here is one reward; add estimator=callback or "
            "estimator=one-point");
    /* Both reports have two numbers. */
    const oco_task noma = {.feedback = OCO_FEEDBACK_REWARD,
                           .reports = &(oco_report_type){OCO_REPORT_ACK_PAIR, 2},
                           .report_count = 1};
    REFUSED(try_task("rate-filter", arms(4), &noma), OCO_ERROR_MISMATCH,
            "needs a report of type 'burst', but the feedback here is one reward or the report "
            "'ack-pair'");
}

TEST(a_task_that_contradicts_itself_is_refused)
{
    const struct {
        oco_task task;
        const char *words;
    } cases[] = {
        {{.requests = 1 << 9}, "unknown bit"},
        {{.feedback = 1 << 5}, "unknown bit"},
        {{.requests = OCO_REQUEST_CONTEXT}, "context: the size is 0"},
        {{.context_length = 2}, "OCO_REQUEST_CONTEXT"},
        {{.picks = 2}, "OCO_REQUEST_PICKS"},
        {{.requests = OCO_REQUEST_PICKS, .picks = 4}, "only 3"},
        {{.report_count = 1}, "reports"},
        {{.fact_count = 1}, "facts"},
        {{.reports = &(oco_report_type){"", 1}, .report_count = 1}, "report 0"},
        {{.reports = &(oco_report_type){"ack", 0}, .report_count = 1}, "report 0"},
        {{.facts = &(oco_fact){}, .fact_count = 1}, "fact 0"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        REFUSED(try_task("ucb", arms(3), &cases[i].task), OCO_ERROR_ARGUMENT, cases[i].words);
    const oco_task three = {
        .requests = OCO_REQUEST_PICKS, .picks = 3, .feedback = OCO_FEEDBACK_REWARD};
    REFUSED(try_task("ucb:pending=2", arms(3), &three), OCO_ERROR_SPEC, "at least the 3 picks");
}

TEST(a_fact_sets_only_an_option_that_the_spec_leaves)
{
    oco_fact facts[] = {{"alpha", 0.1}, {"discount", 0.5}, {"sinr", -1}, {"alpha", 7}};
    const oco_task task = {
        .feedback = OCO_FEEDBACK_REWARD, .facts = facts, .fact_count = COUNT(facts)};
    CHECK(strcmp(oco_learner_spec(make_for("ucb: Discount=0.9", arms(2), &task, 1)),
                 "ucb:alpha=0.1,discount=0.9,low=0,high=1,pending=1024") == 0);
    facts[1].value = 2;
    OK(try_task("ucb:discount=0.9", arms(2), &task));
    REFUSED(try_task("ucb", arms(2), &task), OCO_ERROR_SPEC,
            "ucb: discount is '2'; it must be a number in [0.001, 1]");
    facts[1] = (oco_fact){"pending", 2.5};
    REFUSED(try_task("ucb", arms(2), &task), OCO_ERROR_SPEC, "whole number");
}

BATTERY(only_random_and_fixed_do_not_listen)
{
    CHECK(oco_learner_listens(make(spec, world->domain, 1)) == !is_baseline(spec));
}

BATTERY(a_task_that_asks_nothing_changes_no_choice)
{
    const oco_task task =
        task_for(world, most_requests(spec, world) & ~OCO_REQUEST_PICKS & ~OCO_REQUEST_TIME, 1);
    CHECK(
        in_step(make(spec, world->domain, 7), make_for(spec, world->domain, &task, 7), world, 100));
}

BATTERY(a_time_or_context_that_is_not_used_is_ignored)
{
    const unsigned unused =
        (OCO_REQUEST_TIME | OCO_REQUEST_CONTEXT) & ~oco_algorithm_find(spec)->requests;
    const oco_task task = task_for(world, unused, 1);
    oco_learner *plain = make(spec, world->domain, 7),
                *told = make_for(spec, world->domain, &task, 7);
    CHECK(oco_learner_requests(told) == 0 && oco_learner_context_length(told) == 0);
    const oco_request nonsense = {.time_s = NAN, .context = (double[CONTEXT_LENGTH]){NAN}};
    for (int t = 0; t < 30; t++) {
        test_choice first = choose(plain, world), second;
        OK(ask(told, world, &nonsense, &second));
        CHECK(same_choice(&first, &second));
        OK(answer(plain, world, &first));
        OK(answer(told, world, &second));
    }
}

BATTERY(availability_and_picks_are_honoured_or_refused)
{
    const oco_task some = task_for(world, OCO_REQUEST_AVAILABLE, 1),
                   several = task_for(world, OCO_REQUEST_PICKS, 2);
    if (world->contains) {
        REFUSED(try_task(spec, world->domain, &some), OCO_ERROR_MISMATCH, "has no arms");
        REFUSED(try_task(spec, world->domain, &several), OCO_ERROR_MISMATCH, "has no arms");
        return;
    }
    if (!declares(spec, OCO_REQUEST_AVAILABLE))
        REFUSED(try_task(spec, world->domain, &some), OCO_ERROR_MISMATCH, "available arms");
    if (!declares(spec, OCO_REQUEST_PICKS))
        REFUSED(try_task(spec, world->domain, &several), OCO_ERROR_MISMATCH, "one arm at a time");

    oco_learner *learner = make_asking(spec, world, 3);
    test_choice waiting[16] = {};
    for (int t = 0; t < 1500; t++) {
        test_question question;
        draw_question(learner, world, t, &question);
        test_choice choices[MAX_LENGTH];
        OK(ask(learner, world, &question.request, choices));
        for (size_t i = 0; i < question.request.picks; i++) {
            CHECK(choices[i].arm < world->length && question.available[choices[i].arm]);
            for (size_t j = 0; j < i; j++)
                CHECK(choices[j].arm != choices[i].arm && choices[j].ticket != choices[i].ticket);
            test_choice *late = &waiting[(size_t)(16 * uniform())];
            if (late->ticket && uniform() < 0.9)
                OK(answer(learner, world, late));
            *late = choices[i];
        }
    }
}

BATTERY(it_learns_the_best_of_the_arms_that_are_left)
{
    if (world->contains || is_baseline(spec) || !declares(spec, OCO_REQUEST_AVAILABLE))
        return;
    const oco_task task = task_for(world, OCO_REQUEST_AVAILABLE, 1);
    oco_learner *learner = make_for(spec, world->domain, &task, 1);
    /* The middle arms go, which cuts a row in two. */
    for (size_t gone = 1; gone <= 2; gone++) {
        bool available[MAX_LENGTH];
        double best = -INFINITY, chance = 0, earned = 0;
        for (size_t arm = 0; arm < world->length; arm++) {
            available[arm] = arm != gone;
            const double worth = worth_to(learner, world, &(test_choice){.arm = arm});
            best = available[arm] ? fmax(best, worth) : best;
            chance += available[arm] ? worth / (double)(world->length - 1) : 0;
        }
        for (int t = 0; t < 3000; t++) {
            test_choice choice;
            OK(ask(learner, world, &(oco_request){.available = available}, &choice));
            earned += t >= 2000 ? worth_to(learner, world, &choice) / 1000 : 0;
            OK(answer(learner, world, &choice));
        }
        CHECK_AT_MOST(best - earned, 0.4 * (best - chance));
    }
}

BATTERY(a_refused_request_changes_nothing)
{
    oco_learner *learner = make_asking(spec, world, 5);
    play_asking(learner, world, 10, 1);
    const test_checkpoint before = save(learner);
    const unsigned used = oco_learner_requests(learner);
    test_choice choices[MAX_LENGTH];
    const bool none[MAX_LENGTH] = {}, one[MAX_LENGTH] = {true};
    REFUSED(ask(learner, world, &(oco_request){.picks = oco_learner_picks(learner) + 1}, choices),
            OCO_ERROR_MISMATCH, "allows at most");
    if (used & OCO_REQUEST_AVAILABLE)
        REFUSED(ask(learner, world, &(oco_request){.available = none}, choices), OCO_ERROR_ARGUMENT,
                "0 arms are available");
    else
        REFUSED(ask(learner, world, &(oco_request){.available = one}, choices), OCO_ERROR_MISMATCH,
                "OCO_REQUEST_AVAILABLE");
    if (used & OCO_REQUEST_PICKS)
        REFUSED(ask(learner, world, &(oco_request){.available = one, .picks = 2}, choices),
                OCO_ERROR_ARGUMENT, "picks 2, but 1");
    if (used & OCO_REQUEST_TIME)
        REFUSED(ask(learner, world, &(oco_request){.time_s = NAN}, choices), OCO_ERROR_ARGUMENT,
                "time_s is nan");
    CHECK(same_bytes(before, save(learner)));
}

TEST(fixed_fails_while_its_arm_is_not_available)
{
    const oco_task task = {.requests = OCO_REQUEST_AVAILABLE, .feedback = OCO_FEEDBACK_REWARD};
    oco_learner *learner = make_for("fixed:arm=1", arms(2), &task, 1);
    size_t arm;
    oco_ticket ticket;
    REFUSED(
        oco_choose_arms(learner, &(oco_request){.available = (bool[]){true, false}}, &arm, &ticket),
        OCO_ERROR_MISMATCH, "its arm, 1, is not available");
    OK(oco_choose_arms(learner, &(oco_request){.available = (bool[]){false, true}}, &arm, &ticket));
    CHECK(arm == 1 && ticket == 1);
}

BATTERY(a_learner_with_a_task_continues_from_its_checkpoint)
{
    oco_learner *original = make_asking(spec, world, 3);
    play_asking(original, world, 40, 1);
    test_question question;
    test_choice open[MAX_LENGTH];
    draw_question(original, world, 40, &question);
    OK(ask(original, world, &question.request, open));
    const test_checkpoint saved = save(original);
    oco_learner *warm = make_asking(spec, world, 4);
    play_asking(warm, world, 5, 2);
    const oco_domain *domain = oco_learner_domain(warm);
    OK(oco_learner_warm_start(warm, saved.bytes, saved.size));
    CHECK(oco_learner_domain(warm) == domain);

    oco_learner *const all[] = {original, load(saved), warm};
    for (size_t i = 0; i < COUNT(all); i++) {
        CHECK(oco_learner_requests(all[i]) == oco_learner_requests(original));
        OK(answer(all[i], world, &open[0]));
        play_asking(all[i], world, 40, 3);
        CHECK(same_bytes(save(all[i]), save(original)));
    }
}

BATTERY(a_warm_start_keeps_its_own_task_and_takes_what_was_learnt)
{
    oco_learner *taught = make(spec, world->domain, 1), *warm = make_asking(spec, world, 2);
    play(taught, world, 50);
    const unsigned requests = oco_learner_requests(warm), feedback = oco_learner_feedback(warm);
    const test_checkpoint saved = save(taught);
    OK(oco_learner_warm_start(warm, saved.bytes, saved.size));
    CHECK(oco_learner_requests(warm) == requests && oco_learner_feedback(warm) == feedback);
    const test_choice next = choose(taught, world), same = choose(warm, world);
    CHECK(same_choice(&next, &same) && same.ticket == 51);

    const test_checkpoint back = save(warm);
    OK(oco_learner_warm_start(taught, back.bytes, back.size));
    CHECK(oco_learner_requests(taught) == 0 && choose(taught, world).ticket == 52);
}

TEST(a_warm_start_from_another_learner_says_what_differs)
{
    oco_domain *wide, *square;
    OK(oco_domain_grid(2, 8, &wide));
    OK(oco_domain_grid(4, 4, &square));
    const struct {
        const char *spec;
        const oco_domain *there, *here;
        const char *words;
    } cases[] = {
        {"fixed", arms(3), arms(3), "policy 'fixed:arm=0,pending=1024', not 'random:pending=1024'"},
        {"random:pending=9", arms(3), arms(3), "policy 'random:pending=9'"},
        {"random", arms(3), arms(4), "size is 3 there, 4 here"},
        {"random", arms(16), keep(wide), "kind is 'arms' there, 'grid' here"},
        {"random", wide, keep(square), "shape is 2 x 8 there, 4 x 4 here"},
        {"random", budget(3, 1), budget(3, 2.5), "total is 1 there, 2.5 here"},
        {"random", ball(3, 1), ball(3, 2), "radius is 1 there, 2 here"},
        {"random", matrices(4, 1, 1, 0), matrices(1, 2, 1, 0), "1 rows there, 2 here"},
        {"random", box(1, (double[]){0}, (double[]){1}), box(1, (double[]){0}, (double[]){2}),
         "constraints differ"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        oco_learner *learner = make("random", cases[i].here, 1);
        const test_checkpoint other = save(make(cases[i].spec, cases[i].there, 2)),
                              own = save(learner);
        REFUSED(oco_learner_warm_start(learner, other.bytes, other.size), OCO_ERROR_MISMATCH,
                cases[i].words);
        REFUSED(oco_learner_warm_start(learner, own.bytes, own.size - 1), OCO_ERROR_CHECKPOINT,
                "cut short");
        CHECK(same_bytes(own, save(learner)));
    }
}

TEST(only_a_learner_that_needs_format_3_writes_it)
{
    oco_task task = {.requests = OCO_REQUEST_TIME, .feedback = OCO_FEEDBACK_REWARD};
    CHECK(same_bytes(save(make_for("ucb", arms(3), &task, 1)), save(make("ucb", arms(3), 1))));
    task.requests = OCO_REQUEST_AVAILABLE;
    CHECK(save(make_for("ucb", arms(3), &task, 1)).bytes[8] == 3);
    task = (oco_task){.reports = &(oco_report_type){OCO_REPORT_RATE, 1}, .report_count = 1};
    const oco_learner *loaded = load(save(make_for("gain-filter", budget(3, 1), &task, 1)));
    CHECK(strcmp(oco_learner_report(loaded), OCO_REPORT_RATE) == 0);
}
