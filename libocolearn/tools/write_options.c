/* Prints docs/options.md, from the algorithms' descriptors. */
#include <ocolearn/ocolearn.h>
#include <stdio.h>

static void print_bits(unsigned bits, const char *const *names, const char *separator)
{
    for (; *names; names++, bits >>= 1)
        if (bits & 1)
            printf("%s%s", *names, bits > 1 ? separator : "");
}

static void print_option(const oco_option *option)
{
    printf("| `%s` | ", option->name);
    if (option->type == OCO_OPTION_CHOICE) {
        printf("%s | ", option->choices[(size_t)option->initial]);
        for (size_t i = 0; option->choices[i]; i++)
            printf("%s%s", i ? ", " : "", option->choices[i]);
    } else if (option->type == OCO_OPTION_FLAG) {
        printf("%g | 0 or 1", option->initial);
    } else {
        if (option->initial >= option->min && option->initial <= option->max)
            printf("%.10g", option->initial);
        else
            printf("not set");
        printf(" | %s%.10g to %.10g", option->type == OCO_OPTION_INTEGER ? "whole, " : "",
               option->min, option->max);
    }
    printf(" | %s |\n", option->help);
}

/* Whether an earlier algorithm has this very option. */
static bool came_before(size_t algorithm, const oco_option *option)
{
    const oco_option *other;
    for (size_t a = 0; a < algorithm; a++)
        for (size_t i = 0; (other = oco_algorithm_option(oco_algorithm_at(a), i)); i++)
            if (other == option)
                return true;
    return false;
}

int main(void)
{
    static const char *const domains[] = {"arms", "grid",          "simplex",  "budget", "box",
                                          "ball", "spectrahedron", "polytope", "paths",  NULL};
    static const char *const feedback[] = {"reward", "gradient", "report", NULL};
    printf("# Learners and their options\n\n"
           "Generated from the descriptors: `build/bin/write-options > docs/options.md`.\n"
           "On arms, a gradient is every arm's reward.\n\n"
           "| Learner | Summary | Domains | Feedback | Options |\n|---|---|---|---|---|\n");
    const oco_algorithm *algorithm;
    const oco_option *option;
    for (size_t a = 0; (algorithm = oco_algorithm_at(a)); a++) {
        printf("| `%s` | %s | ", algorithm->name, algorithm->summary);
        print_bits(algorithm->domains, domains, ", ");
        printf(" | ");
        print_bits(algorithm->feedback, feedback, " or ");
        printf(" | ");
        for (size_t i = 0; (option = oco_algorithm_option(algorithm, i)); i++)
            printf("%s`%s`", i ? ", " : "", option->name);
        printf(" |\n");
    }
    printf("\n| Option | Default | Values | Meaning |\n|---|---|---|---|\n");
    for (size_t a = 0; (algorithm = oco_algorithm_at(a)); a++)
        for (size_t i = 0; (option = oco_algorithm_option(algorithm, i)); i++)
            if (!came_before(a, option))
                print_option(option);
    return 0;
}
