#include "worlds.h"

#include <stdio.h>

static double below_zero(const double *point, size_t length)
{
    double worst = 0;
    for (size_t i = 0; i < length; i++)
        worst = fmax(worst, -point[i]);
    return worst;
}

static double off_simplex(const double *point, size_t length)
{
    return below_zero(point, length) + fabs(sum(point, length) - 1);
}

static double over_budget(const double *point, size_t length)
{
    const double excess = sum(point, length) - 2;
    return below_zero(point, length) + (excess < 0 ? 0 : excess);
}

static void for_each_spec(const oco_algorithm *algorithm, const test_world *world,
                          void (*body)(const char *spec, const test_world *world))
{
    char specs[16][64];
    size_t count = 0;
    snprintf(specs[count++], sizeof specs[0], "%s:", algorithm->name);
    const oco_option *option;
    for (size_t i = 0; (option = oco_algorithm_option(algorithm, i)); i++) {
        if (strcmp(option->name, "discount") == 0)
            snprintf(specs[count++], sizeof specs[0], "%s:discount=0.995", algorithm->name);
        for (size_t k = 0; option->type == OCO_OPTION_CHOICE && option->choices[k]; k++)
            if ((double)k != option->initial)
                snprintf(specs[count++], sizeof specs[0], "%s:%s=%s", algorithm->name, option->name,
                         option->choices[k]);
    }
    for (size_t i = 0; i < count; i++) {
        context("%s on %s", specs[i], world->name);
        body(specs[i], world);
    }
}

void for_each_learner(void (*body)(const char *spec, const test_world *world))
{
    oco_domain *grid;
    OK(oco_domain_grid(2, 3, &grid));
    const test_world worlds[] = {
        {"arms", arms(5), 5, NULL, {0.1, 0.3, 0.5, 0.9, 0.2}},
        {"a grid", keep(grid), 6, NULL, {0.1, 0.3, 0.5, 0.2, 0.4, 0.9}},
        {"a simplex", simplex(3), 3, off_simplex, {0.9, 0.1, 0}},
        {"a budget", budget(3, 2), 3, over_budget, {0, 1.6, 0.1}},
    };
    const oco_algorithm *algorithm;
    for (size_t a = 0; (algorithm = oco_algorithm_at(a)); a++) {
        bool covered = false;
        for (size_t w = 0; w < COUNT(worlds); w++)
            if (algorithm->domains & oco_domain_kind_of(worlds[w].domain)) {
                for_each_spec(algorithm, &worlds[w], body);
                covered = true;
            }
        CHECK(covered);
    }
}

test_choice choose(oco_learner *learner, const test_world *world)
{
    test_choice choice = {0};
    if (world->violation)
        OK(oco_choose_point(learner, choice.point, world->length, &choice.ticket));
    else
        OK(oco_choose_arm(learner, &choice.arm, &choice.ticket));
    return choice;
}

double reward_of(const test_world *world, const test_choice *choice)
{
    if (!world->violation)
        return world->target[choice->arm];
    return -pow(distance(choice->point, world->target, world->length), 2) / 16;
}

oco_status answer(oco_learner *learner, const test_world *world, const test_choice *choice)
{
    if (oco_learner_feedback(learner) & OCO_FEEDBACK_REWARD)
        return oco_observe_reward(learner, choice->ticket, reward_of(world, choice));
    double gradient[MAX_LENGTH];
    for (size_t i = 0; i < world->length; i++)
        gradient[i] =
            world->violation ? (world->target[i] - choice->point[i]) / 8 : world->target[i];
    return oco_observe_gradient(learner, choice->ticket, gradient, world->length);
}

double play(oco_learner *learner, const test_world *world, int rounds)
{
    double total = 0;
    for (int t = 0; t < rounds; t++) {
        const test_choice choice = choose(learner, world);
        total += reward_of(world, &choice);
        OK(answer(learner, world, &choice));
    }
    return total / rounds;
}

bool in_step(oco_learner *a, oco_learner *b, const test_world *world, int rounds)
{
    for (int t = 0; t < rounds; t++) {
        const test_choice first = choose(a, world), second = choose(b, world);
        if (first.arm != second.arm || distance(first.point, second.point, world->length) != 0)
            return false;
        OK(answer(a, world, &first));
        OK(answer(b, world, &second));
    }
    return true;
}
