#include "worlds.h"
#include "radios.h"

#include <complex.h>
#include <stdio.h>

static const double SLACK = 1e-12;
static const double LOW[] = {-1, 0, 2}, HIGH[] = {1, 0.5, 4}, CAPS[] = {0.5, 1.5, 3};

static bool between(const double *x, const double *low, const double *high)
{
    bool inside = true;
    for (size_t i = 0; i < 3; i++)
        inside = inside && x[i] >= (low ? low[i] - SLACK : 0) && (!high || x[i] <= high[i] + SLACK);
    return inside;
}

static bool in_simplex(const double *x)
{
    return between(x, nullptr, nullptr) && fabs(sum(x, 3) - 1) <= SLACK;
}

static bool in_budget(const double *x)
{
    return between(x, nullptr, nullptr) && sum(x, 3) <= 2 + SLACK;
}

static bool in_capped_budget(const double *x)
{
    return between(x, nullptr, CAPS) && sum(x, 3) <= 2 + SLACK;
}

static bool in_box(const double *x)
{
    return between(x, LOW, HIGH);
}

static bool in_ball(const double *x)
{
    return dot(x, x, 3) <= 4 + SLACK;
}

/* The trace, or NaN unless the matrix is exactly Hermitian and elimination finds no negative pivot.
 */
static double semidefinite_trace(const double *x, size_t d, size_t entry)
{
    double complex a[3][3];
    for (size_t i = 0; i < d * d; i++)
        a[i / d][i % d] = x[i * entry] + (entry == 2 ? x[i * entry + 1] : 0) * I;
    double trace = 0;
    for (size_t i = 0; i < d; i++) {
        for (size_t j = 0; j < d; j++)
            trace += a[i][j] == conj(a[j][i]) ? 0 : NAN;
        trace += creal(a[i][i]);
        a[i][i] += SLACK;
    }
    for (size_t k = 0; k < d; k++) {
        trace += creal(a[k][k]) > 0 ? 0 : NAN;
        for (size_t i = k + 1; i < d; i++)
            for (size_t j = k + 1; j < d; j++)
                a[i][j] -= a[i][k] * a[k][j] / a[k][k];
    }
    return trace;
}

static bool in_spectrahedron(const double *x)
{
    return semidefinite_trace(x, 2, 2) <= 2 + SLACK;
}

static bool in_real_blocks(const double *x)
{
    return semidefinite_trace(x, 2, 1) + semidefinite_trace(x + 4, 2, 1) <= 2 + SLACK;
}

static bool in_capped_blocks(const double *x)
{
    return in_real_blocks(x) && x[0] + x[3] <= 0.5 + SLACK && x[4] + x[7] <= 1.8 + SLACK;
}

static bool in_exact_trace(const double *x)
{
    return fabs(semidefinite_trace(x, 3, 2) - 2) <= SLACK;
}

/* Edges 0 and 1 are parallel, and edge 5 is a dead end. */
static const size_t FROM[] = {0, 0, 0, 1, 1, 1, 2}, TO[] = {1, 1, 2, 2, 3, 4, 3};

static bool is_path(const double *x)
{
    double surplus[5] = {1, 0, 0, -1, 0};
    bool whole = true;
    for (size_t e = 0; e < COUNT(FROM); e++) {
        surplus[FROM[e]] -= x[e];
        surplus[TO[e]] += x[e];
        whole = whole && (x[e] == 0 || x[e] == 1);
    }
    return whole && dot(surplus, surplus, 5) == 0;
}

const test_world *linear_worlds(void)
{
    static const double g[] = {-1, 0, 0, 0, -1, 0, 0, 0, -1, 1, 1, 1}, h[] = {0, 0, 0, 2};
    oco_domain *polytope, *paths;
    OK(oco_domain_polytope(3, 4, g, h, &polytope));
    OK(oco_domain_paths(5, COUNT(FROM), FROM, TO, 0, 3, &paths));
    const test_world worlds[] = {
        {"a polytope", keep(polytope), 3, in_budget, {0, 1.6, 0.1}},
        {"paths", keep(paths), 7, is_path, {0.1, 0.3, 0.2, 0.3, 0.1, 0.3, 0.3}},
        {nullptr, nullptr, 0, nullptr, {0}},
    };
    return memcpy(numbers(sizeof worlds / 8 + 1), worlds, sizeof worlds);
}

const test_world *all_worlds(void)
{
    oco_domain *grid, *capped, *capped_blocks;
    OK(oco_domain_capped_spectrahedron(2, 2, 2, (double[]){0.5, 1.8}, OCO_MATRIX_REAL,
                                       &capped_blocks));
    OK(oco_domain_grid(2, 3, &grid));
    OK(oco_domain_capped_budget(3, 2, CAPS, &capped));
    const test_world worlds[] = {
        {"arms", arms(5), 5, nullptr, {0.1, 0.3, 0.5, 0.9, 0.2}},
        {"a grid", keep(grid), 6, nullptr, {0.1, 0.3, 0.5, 0.2, 0.4, 0.9}},
        {"a simplex", simplex(3), 3, in_simplex, {0.9, 0.1, 0}},
        {"a budget", budget(3, 2), 3, in_budget, {0, 1.6, 0.1}},
        {"a capped budget", keep(capped), 3, in_capped_budget, {0.5, 1.4, 0}},
        {"a box", box(3, LOW, HIGH), 3, in_box, {0.9, 0, 2.1}},
        {"a ball", ball(3, 2), 3, in_ball, {1, -1.5, 0}},
        {"a spectrahedron",
         matrices(1, 2, 2, 0),
         8,
         in_spectrahedron,
         {1, 0, 0.5, 0.7, 0.5, -0.7, 0.9, 0}},
        {"real blocks",
         matrices(2, 2, 2, OCO_MATRIX_REAL),
         8,
         in_real_blocks,
         {0, 0, 0, 0, 1, -0.9, -0.9, 0.9}},
        {"an exact trace",
         matrices(1, 3, 2, OCO_MATRIX_EXACT_TRACE),
         18,
         in_exact_trace,
         {[0] = 1, [5] = 0.95, [13] = -0.95, [16] = 1}},
        {"real blocks under caps",
         keep(capped_blocks),
         8,
         in_capped_blocks,
         {0.4, 0.1, 0.1, 0.1, 1.2, -0.3, -0.3, 0.1}},
        {nullptr, nullptr, 0, nullptr, {0}},
    };
    return memcpy(numbers(sizeof worlds / 8 + 1), worlds, sizeof worlds);
}

bool accepts(const char *spec, const oco_domain *domain)
{
    oco_learner *learner = nullptr;
    const oco_status status = oco_learner_new(spec, domain, 1, &learner);
    oco_learner_free(learner);
    return status == OCO_OK;
}

enum { MAX_SPECS = 64, SPEC_LENGTH = 96 };

/* Every combination of choices; and each of the other variations, under each gradient learner's. */
static size_t list_specs(const oco_algorithm *algorithm, char specs[MAX_SPECS][SPEC_LENGTH])
{
    static const char *const variations[][2] = {
        {"discount", "0.995"}, {"share", "0.001"}, {"optimistic", "1"}, {"airtime", "1"}};
    size_t count = 0;
    snprintf(specs[count++], SPEC_LENGTH, "%s:", algorithm->name);
    const oco_option *option;
    for (size_t i = 0; (option = oco_algorithm_option(algorithm, i)); i++)
        for (size_t s = 0, before = count; s < before && option->type == OCO_OPTION_CHOICE; s++)
            for (size_t k = 1; option->choices[k]; k++)
                snprintf(specs[count++], SPEC_LENGTH, "%.60s",
                         text("%s%s=%s,", specs[s], option->name, option->choices[k]));
    const size_t combinations = count;
    for (size_t i = 0; (option = oco_algorithm_option(algorithm, i)); i++)
        for (size_t v = 0; v < COUNT(variations); v++)
            for (size_t s = 0; s < combinations && strcmp(option->name, variations[v][0]) == 0; s++)
                if (!strstr(specs[s], "one-point"))
                    snprintf(specs[count++], SPEC_LENGTH, "%.90s",
                             text("%s%s=%s", specs[s], option->name, variations[v][1]));
    return count;
}

void for_each_learner(void (*body)(const char *spec, const test_world *world))
{
    const test_world *const lists[] = {all_worlds(), linear_worlds()};
    const oco_algorithm *algorithm;
    for (size_t a = 0; (algorithm = oco_algorithm_at(a)); a++) {
        if (strncmp(algorithm->name, "test-", 5) == 0)
            continue;
        char specs[MAX_SPECS][SPEC_LENGTH];
        const size_t count = list_specs(algorithm, specs);
        bool covered = false;
        for (size_t list = 0; list < COUNT(lists); list++)
            for (const test_world *world = lists[list]; world->domain; world++) {
                const oco_domain_kind kind = oco_domain_kind_of(world->domain);
                for (size_t s = 0; s < count && algorithm->domains & kind; s++) {
                    if ((kind == OCO_DOMAIN_BALL && strstr(specs[s], "entropic")) ||
                        (world->contains == in_capped_budget && strstr(specs[s], "gain-filter")))
                        continue;
                    context("%s on %s", specs[s], world->name);
                    body(specs[s], world);
                    covered = true;
                }
            }
        CHECK(covered);
    }
}

test_choice choose(oco_learner *learner, const test_world *world)
{
    test_choice choice = {0};
    if (world->contains)
        OK(oco_choose_point(learner, choice.point, world->length, &choice.ticket));
    else
        OK(oco_choose_arm(learner, &choice.arm, &choice.ticket));
    return choice;
}

double reward_of(const test_world *world, const test_choice *choice)
{
    if (!world->contains)
        return world->target[choice->arm];
    if (world->contains == is_path)
        return dot(choice->point, world->target, world->length);
    return -pow(distance(choice->point, world->target, world->length), 2) / 16;
}

double worth_to(const oco_learner *learner, const test_world *world, const test_choice *choice)
{
    double report[MAX_LENGTH + 1];
    const char *type = oco_learner_report(learner);
    return type ? radio_for(type)->hear(world, choice, report) : reward_of(world, choice);
}

oco_status answer(oco_learner *learner, const test_world *world, const test_choice *choice)
{
    if (oco_learner_feedback(learner) & OCO_FEEDBACK_REPORT) {
        const test_radio *radio = radio_for(oco_learner_report(learner));
        double report[MAX_LENGTH + 1];
        radio->hear(world, choice, report);
        return oco_observe_report(learner, choice->ticket, report, length_on(radio, world));
    }
    if (oco_learner_feedback(learner) & OCO_FEEDBACK_REWARD)
        return oco_observe_reward(learner, choice->ticket, reward_of(world, choice));
    double gradient[MAX_LENGTH];
    for (size_t i = 0; i < world->length; i++)
        gradient[i] =
            world->contains ? (world->target[i] - choice->point[i]) / 8 : world->target[i];
    return oco_observe_gradient(learner, choice->ticket, gradient, world->length);
}

double play(oco_learner *learner, const test_world *world, int rounds)
{
    double total = 0;
    for (int t = 0; t < rounds; t++) {
        const test_choice choice = choose(learner, world);
        total += worth_to(learner, world, &choice);
        OK(answer(learner, world, &choice));
    }
    return total / rounds;
}

bool in_step(oco_learner *a, oco_learner *b, const test_world *world, int rounds)
{
    for (int t = 0; t < rounds; t++) {
        const test_choice first = choose(a, world), second = choose(b, world);
        if (!same_choice(&first, &second))
            return false;
        OK(answer(a, world, &first));
        OK(answer(b, world, &second));
    }
    return true;
}

bool same_choice(const test_choice *a, const test_choice *b)
{
    return a->arm == b->arm && distance(a->point, b->point, MAX_LENGTH) == 0;
}

bool is_baseline(const char *spec)
{
    const oco_algorithm *algorithm = oco_algorithm_find(spec);
    return algorithm == oco_algorithm_find("random") || algorithm == oco_algorithm_find("fixed");
}

oco_task task_for(const test_world *world, unsigned requests, size_t picks)
{
    size_t count = 0;
    while (RADIOS[count].report)
        count++;
    oco_report_type *reports = (oco_report_type *)numbers(count * sizeof *reports / sizeof(double));
    for (size_t i = 0; i < count; i++)
        reports[i] = (oco_report_type){RADIOS[i].report, length_on(&RADIOS[i], world)};
    return (oco_task){.requests = requests,
                      .context_length = requests & OCO_REQUEST_CONTEXT ? CONTEXT_LENGTH : 0,
                      .picks = picks,
                      .feedback = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_GRADIENT,
                      .reports = reports,
                      .report_count = count};
}

unsigned most_requests(const char *spec, const test_world *world)
{
    const oco_algorithm *algorithm = oco_algorithm_find(spec);
    const unsigned of_arms = OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS;
    return (algorithm->requests | algorithm->needs) & ~(world->contains ? of_arms : 0);
}

oco_learner *make_asking(const char *spec, const test_world *world, uint64_t seed)
{
    const unsigned requests = most_requests(spec, world);
    const oco_task task = task_for(world, requests, requests & OCO_REQUEST_PICKS ? 3 : 1);
    return make_for(spec, world->domain, &task, seed);
}

void draw_question(const oco_learner *learner, const test_world *world, int t,
                   test_question *question)
{
    const bool restricts = oco_learner_requests(learner) & OCO_REQUEST_AVAILABLE && uniform() < 0.8;
    const size_t picks = 1 + (size_t)(uniform() * (double)oco_learner_picks(learner));
    const bool is_fixed =
        oco_algorithm_find(oco_learner_spec(learner)) == oco_algorithm_find("fixed");
    for (size_t count = 0; count < picks;) {
        count = 0;
        for (size_t arm = 0; arm < world->length; arm++)
            count += question->available[arm] = !restricts || is_fixed || uniform() < 0.5;
    }
    for (size_t i = 0; i < CONTEXT_LENGTH; i++)
        question->context[i] = normal();
    question->request = (oco_request){t * 0.001, question->context,
                                      restricts ? question->available : nullptr, picks};
}

oco_status ask(oco_learner *learner, const test_world *world, const oco_request *request,
               test_choice *choices)
{
    *choices = (test_choice){};
    if (world->contains)
        return oco_choose_point_for(learner, request, choices->point, world->length,
                                    &choices->ticket);
    size_t picked[MAX_LENGTH];
    oco_ticket tickets[MAX_LENGTH];
    OCO_TRY(oco_choose_arms(learner, request, picked, tickets));
    for (size_t i = 0; i == 0 || (request && i < request->picks); i++)
        choices[i] = (test_choice){.ticket = tickets[i], .arm = picked[i]};
    return OCO_OK;
}

void play_asking(oco_learner *learner, const test_world *world, int rounds, unsigned short seed)
{
    seed_uniform(seed);
    for (int t = 0; t < rounds; t++) {
        test_question question;
        test_choice choices[MAX_LENGTH];
        draw_question(learner, world, t, &question);
        OK(ask(learner, world, &question.request, choices));
        for (size_t i = 0; i < question.request.picks; i++)
            OK(answer(learner, world, &choices[i]));
    }
}
