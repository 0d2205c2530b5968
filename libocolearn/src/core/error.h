#ifndef OCO_CORE_ERROR_H
#define OCO_CORE_ERROR_H

#include <ocolearn/algorithm.h>

/* Extends the message that oco_fail() began. */
void oco_error_append(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Fails unless every value lies in [min, max]; a NaN does not. */
oco_status oco_check_values(const char *name, const double *values, size_t count, double min,
                            double max);

/* The same, for one number of at most OCO_MAX_VALUE in size. */
static inline oco_status oco_check_value(const char *name, double value)
{
    if (value >= -OCO_MAX_VALUE && value <= OCO_MAX_VALUE)
        return OCO_OK;
    return oco_check_values(name, &value, 1, -OCO_MAX_VALUE, OCO_MAX_VALUE);
}

#define OCO_REQUIRE(pointer)                                                                       \
    do {                                                                                           \
        if (!(pointer)) {                                                                          \
            oco_fail(OCO_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #pointer);                    \
            return OCO_ERROR_ARGUMENT;                                                             \
        }                                                                                          \
    } while (0)

static inline oco_status oco_out_of_memory(void)
{
    oco_fail(OCO_ERROR_MEMORY, "out of memory");
    return OCO_ERROR_MEMORY;
}

#endif
