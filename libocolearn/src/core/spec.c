#include "core/spec.h"
#include "core/error.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char SPACES[] = " \t\r\n";

double oco_spec_value(const oco_spec *spec, const oco_option *option)
{
    for (size_t i = 0; i < spec->count; i++)
        if (spec->option[i] == option && !isnan(spec->value[i]))
            return spec->value[i];
    return option->initial;
}

oco_status oco_spec_check_length(const char *text)
{
    if (strnlen(text, OCO_MAX_SPEC + 1) <= OCO_MAX_SPEC)
        return OCO_OK;
    return oco_fail(OCO_ERROR_SPEC, "a spec has at most %d characters", OCO_MAX_SPEC);
}

oco_status oco_spec_name(const char *spec, char name[OCO_NAME_SIZE])
{
    OCO_REQUIRE(spec);
    OCO_REQUIRE(name);
    spec += strspn(spec, SPACES);
    size_t length = strcspn(spec, ":");
    while (length > 0 && strchr(SPACES, spec[length - 1]))
        length--;
    if (length >= OCO_NAME_SIZE)
        length = OCO_NAME_SIZE - 1;
    /* Not tolower(), which follows the caller's locale. */
    for (size_t i = 0; i < length; i++)
        name[i] = (char)(spec[i] >= 'A' && spec[i] <= 'Z' ? spec[i] - 'A' + 'a' : spec[i]);
    name[length] = '\0';
    return OCO_OK;
}

/* Cuts the next field off *rest and trims it. *rest becomes NULL after the last. */
static char *take_field(char **rest, const char *separator)
{
    char *field = strsep(rest, separator);
    field += strspn(field, SPACES);
    for (char *end = field + strlen(field); end > field && strchr(SPACES, end[-1]);)
        *--end = '\0';
    return field;
}

/* spec->count if there is none. */
static size_t find_option(const oco_spec *spec, const char *key)
{
    size_t index = 0;
    while (index < spec->count && strcasecmp(spec->option[index]->name, key) != 0)
        index++;
    return index;
}

static oco_status refuse_option(const oco_spec *spec, const char *key)
{
    if (spec->count == 0)
        return oco_fail(OCO_ERROR_SPEC, "%s has no options", spec->name);
    oco_fail(OCO_ERROR_SPEC, "%s has no option '%.64s'; its options are ", spec->name, key);
    for (size_t i = 0; i < spec->count; i++)
        oco_error_append("%s%s", i ? ", " : "", spec->option[i]->name);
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

static oco_status set_value(oco_spec *spec, size_t index, const char *text)
{
    const oco_option *option = spec->option[index];
    spec->value[index] = read_value(option, text);
    if (!isnan(spec->value[index]))
        return OCO_OK;
    oco_fail(OCO_ERROR_SPEC, "%s: %s is '%.64s'; it must be ", spec->name, option->name, text);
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
    while (rest) {
        char *pair = take_field(&rest, ",");
        if (*pair == '\0')
            continue;
        const char *key = take_field(&pair, "=");
        const size_t index = find_option(spec, key);
        if (index == spec->count)
            return refuse_option(spec, key);
        if (!isnan(spec->value[index]))
            return oco_fail(OCO_ERROR_SPEC, "%s: %s is given twice", spec->name,
                            spec->option[index]->name);
        OCO_TRY(set_value(spec, index, pair ? take_field(&pair, "") : ""));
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

/* Through its text, so that a fact is checked as the spec's own values are. It keeps six digits:
 * the spec is in every checkpoint, and a caller's rounding must not refuse a warm start. */
static oco_status apply_fact(oco_spec *spec, const oco_fact *fact)
{
    const size_t index = find_option(spec, fact->name);
    if (index == spec->count || !isnan(spec->value[index]))
        return OCO_OK;
    char text[OCO_MAX_NAME + 1];
    snprintf(text, sizeof text, fact->value == floor(fact->value) ? "%.17g" : "%g", fact->value);
    return set_value(spec, index, text);
}

/* It fits: names and choices are short, and options few. */
static void write_out(oco_spec *spec)
{
    char *end = stpcpy(spec->text, spec->name);
    const char *separator = ":";
    for (size_t i = 0; i < spec->count; i++) {
        const oco_option *option = spec->option[i];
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

static oco_status parse(char *text, const oco_task *task, oco_spec *spec)
{
    for (size_t i = 0; i < spec->count; i++)
        spec->value[i] = NAN;
    take_field(&text, ":");
    OCO_TRY(parse_options(text, spec));
    for (size_t i = 0; task && i < task->fact_count; i++)
        OCO_TRY(apply_fact(spec, &task->facts[i]));
    return OCO_OK;
}

/* Fills in the values of a spec that has its name and options, and for a learner its text. */
static oco_status read_spec(const char *text, const oco_task *task, bool is_learner, oco_spec *spec)
{
    char copy[OCO_MAX_SPEC + 1];
    OCO_TRY(oco_spec_check_length(text));
    memcpy(copy, text, strlen(text) + 1);

    /* The caller's locale may write decimals with a comma, or pair I with another letter. */
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
    if (!c_locale)
        return oco_out_of_memory();
    locale_t callers = uselocale(c_locale);
    const oco_status status = parse(copy, task, spec);
    if (status == OCO_OK && is_learner)
        write_out(spec);
    uselocale(callers);
    freelocale(c_locale);
    return status;
}

oco_status oco_spec_parse(const char *text, const oco_algorithm *algorithm, const oco_task *task,
                          oco_spec *spec)
{
    spec->name = algorithm->name;
    spec->count = 0;
    for (const oco_option *option; (option = oco_algorithm_option(algorithm, spec->count));)
        spec->option[spec->count++] = option;
    return read_spec(text, task, true, spec);
}

oco_status oco_spec_read(const char *spec, const oco_option *const *options, double *values)
{
    char name[OCO_NAME_SIZE];
    OCO_TRY(oco_spec_name(spec, name));
    oco_spec read = {.name = name};
    for (; options && options[read.count]; read.count++) {
        OCO_REQUIRE(values);
        if (read.count == OCO_MAX_OPTIONS)
            return oco_fail(OCO_ERROR_ARGUMENT, "%s has more than %d options", name,
                            OCO_MAX_OPTIONS);
        read.option[read.count] = options[read.count];
    }
    OCO_TRY(read_spec(spec, nullptr, false, &read));
    for (size_t i = 0; i < read.count; i++)
        values[i] = oco_spec_value(&read, read.option[i]);
    return OCO_OK;
}
