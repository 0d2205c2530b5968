/* What the library promises an algorithm, seen from inside one. The battery skips names that start
 * with "test-". */
#include "radios.h"

/* A proxy stands in front of each algorithm in turn. It fails on demand, and writes each choice in
 * its ticket's data. */
static oco_algorithm proxy;
static const oco_algorithm *inner;
static bool fails;
static double stamp, stamp_heard;

enum { DATA = 5 };

static oco_status proxy_create(void *self, oco_setup *setup)
{
    OCO_TRY(inner->create(self, setup));
    return oco_setup_ticket_data(setup, DATA);
}

static bool has_failed(const oco_round *round, oco_rng *rng)
{
    if (fails && rng)
        oco_rng_uniform(rng);
    if (fails)
        *round->status = oco_fail(OCO_ERROR_PLUGIN, "it was told to fail");
    return fails;
}

static void proxy_choose(void *self, oco_rng *rng, oco_round *round, double *point)
{
    for (size_t i = 0; i < DATA; i++) {
        CHECK(round->data[i] == 0);
        round->data[i] = stamp + (double)i;
    }
    if (has_failed(round, rng))
        return;
    oco_round own = {.request = round->request, .status = round->status};
    inner->choose(self, rng, &own, point);
    own.data = round->data;
    *round = own;
}

/* The round as the algorithm itself left it. */
static oco_round unwrap(const oco_round *round)
{
    CHECK(!round->request && round->data[DATA - 1] == round->data[0] + DATA - 1);
    stamp_heard = round->data[0];
    oco_round own = *round;
    own.data = nullptr;
    return own;
}

static void proxy_reward(void *self, oco_rng *rng, const oco_round *round, double reward)
{
    const oco_round own = unwrap(round);
    if (!has_failed(round, rng) && inner->observe_reward)
        inner->observe_reward(self, rng, &own, reward);
}

static void proxy_gradient(void *self, const oco_round *round, const double *gradient)
{
    const oco_round own = unwrap(round);
    if (!has_failed(round, nullptr) && inner->observe_gradient)
        inner->observe_gradient(self, &own, gradient);
}

static void proxy_report(void *self, const oco_round *round, const double *report)
{
    const oco_round own = unwrap(round);
    if (!has_failed(round, nullptr))
        inner->observe_report(self, &own, report);
}

static oco_learner *make_proxy(const char *spec, const test_world *world)
{
    proxy = *(inner = oco_algorithm_find(spec));
    proxy.name = "test-proxy";
    proxy.create = proxy_create;
    proxy.choose = proxy_choose;
    proxy.observe_reward = proxy_reward;
    proxy.observe_gradient = proxy_gradient;
    proxy.observe_report = proxy_report;
    OK(oco_algorithm_register(&proxy));
    fails = false;
    return make(text("test-proxy%s,pending=4", strchr(spec, ':')), world->domain, 5);
}

BATTERY(a_failed_callback_changes_nothing_in_the_books)
{
    oco_learner *learner = make_proxy(spec, world);
    oco_learner *plain = make(text("%s,pending=4", spec), world->domain, 5);
    CHECK(in_step(learner, plain, world, 10));
    test_choice open[4], same[4], lost;
    for (size_t i = 0; i < COUNT(open); i++) {
        open[i] = choose(learner, world);
        same[i] = choose(plain, world);
    }
    const test_checkpoint before = save(learner);
    fails = true;
    stamp++;
    REFUSED(ask(learner, world, nullptr, &lost), OCO_ERROR_PLUGIN, "told to fail");
    REFUSED(answer(learner, world, &open[0]), OCO_ERROR_PLUGIN, "told to fail");
    fails = false;
    CHECK(same_bytes(before, save(learner)));
    OK(answer(learner, world, &open[0]));
    OK(answer(plain, world, &same[0]));
    CHECK(in_step(learner, plain, world, 10));
}

BATTERY(ticket_data_comes_back_with_late_feedback_even_through_a_checkpoint)
{
    oco_learner *learner = make_proxy(spec, world);
    test_choice open[4] = {};
    for (int t = 0; t < 24; t++) {
        if (t % 7 == 6)
            learner = load(save(learner));
        if (t >= 4) {
            OK(answer(learner, world, &open[t % 4]));
            CHECK(stamp_heard == 100.0 * (t - 4));
        }
        stamp = 100.0 * t;
        open[t % 4] = choose(learner, world);
    }
    stamp = INFINITY;
    choose(learner, world);
    void *bytes;
    size_t size;
    REFUSED(oco_learner_save(learner, &bytes, &size), OCO_ERROR_ARGUMENT, "a ticket's data");
    stamp = 0;
}

/* A puppet plays the arms in `script`, and shows what it was told. */
static size_t script[3];
static oco_request seen;
static unsigned told;
static bool hears_second;

static oco_status puppet_create(void *self, oco_setup *setup)
{
    told = oco_setup_requests(setup);
    hears_second = oco_setup_takes_report(setup, "second");
    oco_setup_report(setup, 2, 0, 1);
    double *clock;
    if (told & OCO_REQUEST_TIME)
        OCO_TRY(oco_setup_state(setup, "clock", 1, &clock));
    OCO_TRY(oco_setup_keep(setup, "choices", self));
    return oco_setup_ticket_data(setup, oco_setup_context_length(setup));
}

static void puppet_choose(void *self, oco_rng *rng, oco_round *round, double *point)
{
    seen = *round->request;
    stamp = ++*(double *)self;
    for (size_t i = 0; i < seen.picks; i++) {
        round[i].arm = script[i];
        if (seen.context)
            round[i].data[1] = seen.context[1] + (double)i;
    }
}

static void puppet_observe(void *self, oco_rng *rng, const oco_round *round, double reward)
{
    stamp_heard = round->data ? round->data[1] : -1;
}

static oco_algorithm puppet;

static oco_status make_puppet(unsigned needs, const char *const *reports, const oco_task *task,
                              oco_learner **out)
{
    puppet = (oco_algorithm){.name = "test-puppet",
                             .summary = "",
                             .domains = OCO_DOMAIN_ARMS,
                             .feedback = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_REPORT,
                             .size = sizeof(double),
                             .create = puppet_create,
                             .choose = puppet_choose,
                             .observe_reward = puppet_observe,
                             .requests = OCO_REQUEST_TIME | OCO_REQUEST_CONTEXT |
                                         OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS,
                             .needs = needs,
                             .reports = reports};
    OK(oco_algorithm_register(&puppet));
    memcpy(script, (size_t[]){0, 1, 2}, sizeof script);
    OCO_TRY(oco_learner_new_for("test-puppet", arms(4), task, 1, out));
    keep_learner(*out);
    return OCO_OK;
}

static const oco_task CONTEXTUAL = {.requests = OCO_REQUEST_CONTEXT | OCO_REQUEST_AVAILABLE |
                                                OCO_REQUEST_PICKS,
                                    .context_length = 2,
                                    .picks = 3,
                                    .feedback = OCO_FEEDBACK_REWARD};

TEST(an_algorithm_sees_what_its_task_gives_and_each_pick_has_its_own_data)
{
    oco_learner *learner;
    OK(make_puppet(OCO_REQUEST_CONTEXT, nullptr, &CONTEXTUAL, &learner));
    CHECK(told == CONTEXTUAL.requests);
    size_t picked[3];
    oco_ticket tickets[3];
    oco_request request = {.time_s = 5, .context = (double[]){0, 40}, .picks = 3};
    OK(oco_choose_arms(learner, &request, picked, tickets));
    CHECK(seen.time_s == 0 && seen.context == request.context && seen.picks == 3);
    learner = load(save(learner));
    CHECK(oco_learner_context_length(learner) == 2 && oco_learner_picks(learner) == 3);
    for (size_t i = 3; i-- > 0;) {
        OK(oco_observe_reward(learner, tickets[i], 1));
        CHECK(picked[i] == i && stamp_heard == 40 + (double)i);
    }
    REFUSED(oco_choose_arm(learner, picked, tickets), OCO_ERROR_ARGUMENT, "context is NULL");
    request.context = (double[]){0, INFINITY};
    REFUSED(oco_choose_arms(learner, &request, picked, tickets), OCO_ERROR_ARGUMENT, "context[1]");
}

TEST(an_algorithm_is_refused_a_task_without_what_it_needs)
{
    oco_learner *learner;
    REFUSED(make_puppet(OCO_REQUEST_CONTEXT, nullptr, nullptr, &learner), OCO_ERROR_MISMATCH,
            "needs a context");
    REFUSED(make_puppet(OCO_REQUEST_TIME, nullptr, &CONTEXTUAL, &learner), OCO_ERROR_MISMATCH,
            "needs a time");
}

TEST(a_choice_that_breaks_the_request_gets_no_ticket)
{
    oco_learner *learner;
    OK(make_puppet(0, nullptr, &CONTEXTUAL, &learner));
    oco_request request = {.context = (double[]){0, 0},
                           .available = (bool[]){true, true, true, false}};
    const struct {
        size_t picks, arms[3];
        const char *words;
    } cases[] = {{1, {3}, "arm 3, which is not available"},
                 {1, {4}, "only 4"},
                 {3, {0, 1, 3}, "not available"},
                 {3, {0, 9, 1}, "only 4"},
                 {3, {2, 1, 2}, "arm 2 twice"}};
    size_t picked[3];
    oco_ticket tickets[3];
    for (size_t i = 0; i < COUNT(cases); i++) {
        request.picks = cases[i].picks;
        memcpy(script, cases[i].arms, sizeof script);
        REFUSED(oco_choose_arms(learner, &request, picked, tickets), OCO_ERROR_PLUGIN,
                cases[i].words);
    }
    script[2] = 0;
    OK(oco_choose_arms(learner, &request, picked, tickets));
    CHECK(tickets[0] == 1 && tickets[2] == 3);
}

TEST(the_learners_order_picks_a_report_and_else_its_length_does)
{
    const oco_report_type offers[] = {{"long", 3}, {"second", 2}, {"first", 2}};
    oco_task task = {.feedback = OCO_FEEDBACK_REWARD, .reports = offers, .report_count = 3};
    static const char *const NAMES[] = {"first", "second", nullptr};
    oco_learner *learner;
    OK(make_puppet(0, NAMES, &task, &learner));
    CHECK(strcmp(oco_learner_report(learner), "first") == 0 && !hears_second);
    OK(make_puppet(0, nullptr, &task, &learner));
    CHECK(strcmp(oco_learner_report(learner), "second") == 0);
    task.report_count = 2;
    OK(make_puppet(0, NAMES, &task, &learner));
    CHECK(strcmp(oco_learner_report(learner), "second") == 0 && hears_second);
    task.report_count = 1;
    OK(make_puppet(0, nullptr, &task, &learner));
    CHECK(oco_learner_feedback(learner) == OCO_FEEDBACK_REWARD);
}

TEST(a_warm_start_takes_the_arrays_that_both_tasks_keep)
{
    const oco_task timed = {.requests = OCO_REQUEST_TIME, .feedback = OCO_FEEDBACK_REWARD};
    oco_learner *learners[2], *contextual;
    OK(make_puppet(0, nullptr, nullptr, &learners[0]));
    OK(make_puppet(0, nullptr, &timed, &learners[1]));
    size_t arm;
    oco_ticket ticket;
    for (size_t turn = 0; turn < 4; turn++) {
        OK(oco_choose_arms(learners[turn % 2], &(oco_request){.time_s = 2.5}, &arm, &ticket));
        CHECK(stamp == (double)turn + 1 && seen.time_s == (turn % 2 ? 2.5 : 0));
        const test_checkpoint saved = save(learners[turn % 2]);
        OK(oco_learner_warm_start(learners[1 - turn % 2], saved.bytes, saved.size));
        OK(oco_observe_reward(learners[1 - turn % 2], ticket, 1));
    }
    OK(make_puppet(0, nullptr, &CONTEXTUAL, &contextual));
    const test_checkpoint saved = save(learners[0]);
    REFUSED(oco_learner_warm_start(contextual, saved.bytes, saved.size), OCO_ERROR_MISMATCH,
            "context: its length is 0 there, 2 here");
}
