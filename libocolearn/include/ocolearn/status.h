/* Errors. A call that fails changes nothing; the library never prints, exits or aborts. */
#ifndef OCOLEARN_STATUS_H
#define OCOLEARN_STATUS_H

#define OCO_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef enum oco_status {
    OCO_OK = 0,
    OCO_ERROR_ARGUMENT, /* a null pointer, a wrong length or a value out of range */
    OCO_ERROR_SPEC,     /* an unknown learner or option, or a bad option value */
    OCO_ERROR_MISMATCH, /* the learner does not take this domain, choice or feedback */
    OCO_ERROR_TICKET,   /* an unknown, repeated or expired ticket */
    OCO_ERROR_MEMORY,
    OCO_ERROR_CHECKPOINT, /* cut, damaged, or from a later release */
    OCO_ERROR_PLUGIN      /* a plugin that does not load, or an algorithm that breaks the rules */
} oco_status;

/* This thread's last failure: the cause, and what would be valid. */
OCO_API const char *oco_last_error(void);

OCO_API const char *oco_version(void);

#ifdef __cplusplus
}
#endif
#endif
