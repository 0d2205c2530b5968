#include "core/error.h"
#include "core/vector.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[1024];

const char *oco_last_error(void)
{
    return message;
}

const char *oco_version(void)
{
    return OCO_VERSION;
}

oco_status oco_fail(oco_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return status;
}

void oco_error_append(const char *format, ...)
{
    const size_t used = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
}

OCO_VECTORISED static size_t count_within(const double *values, size_t count, double min,
                                          double max)
{
    size_t within = 0;
    for (size_t i = 0; i < count; i++)
        within += (size_t)(values[i] >= min) & (size_t)(values[i] <= max);
    return within;
}

oco_status oco_check_values(const char *name, const double *values, size_t count, double min,
                            double max)
{
    if (!values)
        return oco_fail(OCO_ERROR_ARGUMENT, "%s is NULL", name);
    if (count_within(values, count, min, max) == count)
        return OCO_OK;
    size_t bad = 0;
    while (values[bad] >= min && values[bad] <= max)
        bad++;
    oco_fail(OCO_ERROR_ARGUMENT, "%s", name);
    if (count > 1)
        oco_error_append("[%zu]", bad);
    oco_error_append(" is %g; it must be in [%g, %g]", values[bad], min, max);
    return OCO_ERROR_ARGUMENT;
}
