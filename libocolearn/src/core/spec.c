#include "core/spec.h"
#include "core/error.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const oco_option oco_option_pending = {.name = "pending",
                                       .help =
                                           "How many of the latest choices can still get feedback",
                                       .type = OCO_OPTION_INTEGER,
                                       .initial = 1024,
                                       .min = 1,
                                       .max = 1 << 20};
const oco_option oco_option_low = {.name = "low",
                                   .help = "The least reward",
                                   .initial = 0,
                                   .min = -OCO_MAX_VALUE,
                                   .max = OCO_MAX_VALUE};
const oco_option oco_option_high = {.name = "high",
                                    .help = "The greatest reward",
                                    .initial = 1,
                                    .min = -OCO_MAX_VALUE,
                                    .max = OCO_MAX_VALUE};

const oco_option *oco_algorithm_option(const oco_algorithm *algorithm, size_t index)
{
    for (const oco_option *const *own = algorithm->options; own && *own; own++)
        if (index-- == 0)
            return *own;
    static const oco_option *const added[] = {&oco_option_low, &oco_option_high,
                                              &oco_option_pending};
    const size_t first = algorithm->bounded ? 0 : 2;
    return index < 3 - first ? added[first + index] : nullptr;
}

double oco_spec_value(const oco_spec *spec, const oco_option *option)
{
    const oco_option *listed;
    for (size_t i = 0; (listed = oco_algorithm_option(spec->algorithm, i)); i++)
        if (listed == option && !isnan(spec->value[i]))
            return spec->value[i];
    return option->initial;
}

/* Cuts the next field off *rest and trims it. *rest becomes NULL after the last. */
static char *take_field(char **rest, const char *separator)
{
    static const char SPACES[] = " \t\r\n";
    char *field = strsep(rest, separator);
    field += strspn(field, SPACES);
    for (char *end = field + strlen(field); end > field && strchr(SPACES, end[-1]);)
        *--end = '\0';
    return field;
}

static oco_status find_algorithm(const char *name, const oco_algorithm **out)
{
    for (size_t i = 0; (*out = oco_algorithm_at(i)); i++)
        if (strcasecmp((*out)->name, name) == 0)
            return OCO_OK;
    oco_fail(OCO_ERROR_SPEC, "unknown learner '%.64s'; the learners are ", name);
    for (size_t i = 0; oco_algorithm_at(i); i++)
        oco_error_append("%s%s", i ? ", " : "", oco_algorithm_at(i)->name);
    return OCO_ERROR_SPEC;
}

static oco_status find_option(const oco_algorithm *algorithm, const char *key, size_t *index)
{
    const oco_option *option;
    for (*index = 0; (option = oco_algorithm_option(algorithm, *index)); ++*index)
        if (strcasecmp(option->name, key) == 0)
            return OCO_OK;
    oco_fail(OCO_ERROR_SPEC, "%s has no option '%.64s'; its options are ", algorithm->name, key);
    for (size_t i = 0; (option = oco_algorithm_option(algorithm, i)); i++)
        oco_error_append("%s%s", i ? ", " : "", option->name);
    return OCO_ERROR_SPEC;
}

/* NaN if `text` is not a valid value. */
static double read_value(const oco_option *option, const char *text)
{
    if (option->type == OCO_OPTION_CHOICE) {
        for (size_t i = 0; option->choices[i]; i++)
            if (strcasecmp(option->choices[i], text) == 0)
                return (double)i;
        return NAN;
    }
    if (option->type == OCO_OPTION_FLAG && (!*text || strcasecmp(text, "true") == 0))
        return 1;
    if (option->type == OCO_OPTION_FLAG && strcasecmp(text, "false") == 0)
        return 0;
    char *end;
    const double value = strtod(text, &end);
    const bool whole = option->type == OCO_OPTION_REAL || value == floor(value);
    const bool in_range = value >= option->min && value <= option->max;
    return end != text && *end == '\0' && whole && in_range ? value : NAN;
}

static oco_status refuse_value(const oco_algorithm *algorithm, const oco_option *option,
                               const char *text)
{
    oco_fail(OCO_ERROR_SPEC, "%s: %s is '%.64s'; it must be ", algorithm->name, option->name, text);
    if (option->type == OCO_OPTION_CHOICE)
        for (size_t i = 0; option->choices[i]; i++)
            oco_error_append("%s%s", i ? ", " : "one of ", option->choices[i]);
    else if (option->type == OCO_OPTION_FLAG)
        oco_error_append("one of 0, 1, false, true");
    else
        oco_error_append("a %snumber in [%.15g, %.15g]",
                         option->type == OCO_OPTION_INTEGER ? "whole " : "", option->min,
                         option->max);
    return OCO_ERROR_SPEC;
}

static oco_status parse_options(char *rest, oco_spec *spec)
{
    const oco_algorithm *algorithm = spec->algorithm;
    while (rest) {
        char *pair = take_field(&rest, ",");
        if (*pair == '\0')
            continue;
        size_t index;
        OCO_TRY(find_option(algorithm, take_field(&pair, "="), &index));
        const oco_option *option = oco_algorithm_option(algorithm, index);
        if (!isnan(spec->value[index]))
            return oco_fail(OCO_ERROR_SPEC, "%s: %s is given twice", algorithm->name, option->name);
        const char *text = pair ? take_field(&pair, "") : "";
        spec->value[index] = read_value(option, text);
        if (isnan(spec->value[index]))
            return refuse_value(algorithm, option, text);
    }
    return OCO_OK;
}

/* The fewest digits that read back as the same number. */
static void write_number(char text[OCO_MAX_NAME + 1], double value)
{
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, OCO_MAX_NAME + 1, "%.*g", digits, value);
        if (strtod(text, nullptr) == value)
            return;
    }
}

/* It fits: names and choices are short, and options few. */
static void write_out(oco_spec *spec)
{
    char *end = stpcpy(spec->text, spec->algorithm->name);
    const char *separator = ":";
    const oco_option *option;
    for (size_t i = 0; (option = oco_algorithm_option(spec->algorithm, i)); i++) {
        const double value = oco_spec_value(spec, option);
        char text[OCO_MAX_NAME + 1];
        if (option->type == OCO_OPTION_CHOICE)
            snprintf(text, sizeof text, "%s", option->choices[(size_t)value]);
        else if (value >= option->min && value <= option->max)
            write_number(text, value);
        else
            continue;
        end += sprintf(end, "%s%s=%s", separator, option->name, text);
        separator = ",";
    }
}

static oco_status parse(char *text, oco_spec *spec)
{
    OCO_TRY(find_algorithm(take_field(&text, ":"), &spec->algorithm));
    for (size_t i = 0; i < OCO_MAX_OPTIONS; i++)
        spec->value[i] = NAN;
    OCO_TRY(parse_options(text, spec));
    write_out(spec);
    return OCO_OK;
}

oco_status oco_spec_parse(const char *text, oco_spec *spec)
{
    char copy[OCO_MAX_SPEC + 1];
    const size_t length = strnlen(text, sizeof copy);
    if (length > OCO_MAX_SPEC)
        return oco_fail(OCO_ERROR_SPEC, "a spec has at most %d characters", OCO_MAX_SPEC);
    memcpy(copy, text, length + 1);

    /* The caller's locale may write decimals with a comma, or pair I with another letter. */
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
    if (!c_locale)
        return oco_out_of_memory();
    locale_t callers = uselocale(c_locale);
    const oco_status status = parse(copy, spec);
    uselocale(callers);
    freelocale(c_locale);
    return status;
}
