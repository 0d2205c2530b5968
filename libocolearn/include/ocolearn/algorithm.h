/* Algorithms: the constant descriptor behind each learner, and what its functions may call.
 * Parsing, validation, tickets and memory are the library's job, not the algorithm's. */
#ifndef OCOLEARN_ALGORITHM_H
#define OCOLEARN_ALGORITHM_H

#include <ocolearn/learner.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum oco_option_type {
    OCO_OPTION_REAL,
    OCO_OPTION_INTEGER,
    OCO_OPTION_FLAG,  /* 0 or 1, false or true; its name alone means 1. Set min to 0 and max to 1 */
    OCO_OPTION_CHOICE /* its value is an index into `choices` */
} oco_option_type;

typedef struct oco_option {
    const char *name;
    const char *help;
    oco_option_type type;
    double initial; /* the default; one outside [min, max] means "not set" */
    double min, max;
    const char *const *choices; /* ends with NULL */
} oco_option;

typedef struct oco_setup oco_setup; /* a learner under construction */
typedef struct oco_rng oco_rng;     /* a learner's own generator */

/* One choice, kept with its ticket and handed back with its feedback. */
typedef struct oco_round {
    size_t arm;
    double memo[2]; /* for the algorithm: a probability, a perturbation's seed */

    /** In `choose`, the request, cut down to the parts that the algorithm uses, with `picks` at
     * least 1. NULL in the observers. */
    const oco_request *request;

    /** The numbers of oco_setup_ticket_data(): zeros in `choose`, which fills them in. */
    double *data;

    /** A callback fails by `*round->status = oco_fail(...)`. The tickets, the generator and the
     * average are then as before the call; the algorithm must leave its own state so too. */
    oco_status *status;
} oco_round;

/* C++ compilers warn of a field that is left out, unless it has a default. */
#if defined(__cplusplus) && __cplusplus >= 201402L
#define OCO_OPTIONAL = {}
#else
#define OCO_OPTIONAL
#endif

typedef struct oco_algorithm {
    const char *name;
    const char *summary;
    const oco_option *const *options OCO_OPTIONAL; /* ends with NULL; may itself be NULL */
    unsigned domains;                              /* oco_domain_kind bits */
    unsigned feedback;                             /* oco_feedback bits */
    bool bounded OCO_OPTIONAL; /* takes `low` and `high`, and sees rewards rescaled to [0, 1] */
    size_t size OCO_OPTIONAL;  /* of `self`, which starts as zeros */

    oco_status (*create)(void *self, oco_setup *setup) OCO_OPTIONAL;

    /* Recomputes whatever is derived from the saved state. Called after create, and after a
     * checkpoint has replaced that state. May be NULL. */
    void (*derive)(void *self) OCO_OPTIONAL;

    /* Their arguments are already checked. `point` is NULL on arms, where the choice goes in
     * round->arm; with several picks, `round` is an array that has a round for each. An observer
     * left NULL ignores its feedback. */
    void (*choose)(void *self, oco_rng *rng, oco_round *round, double *point);
    void (*observe_reward)(void *self, oco_rng *rng, const oco_round *round,
                           double reward) OCO_OPTIONAL;
    void (*observe_gradient)(void *self, const oco_round *round,
                             const double *gradient) OCO_OPTIONAL;
    void (*observe_report)(void *self, const oco_round *round, const double *report) OCO_OPTIONAL;

    /** The oco_request_part bits that it uses if the task has them. A task with availability or
     * several picks is refused unless they are here. */
    unsigned requests OCO_OPTIONAL;

    /** OCO_REQUEST_TIME or OCO_REQUEST_CONTEXT, if it cannot work without them. */
    unsigned needs OCO_OPTIONAL;

    /** The names of the reports that it takes, best first, ending with NULL. If this is NULL, it
     * takes the first report on offer that has the length given to oco_setup_report(). */
    const char *const *reports OCO_OPTIONAL;

    /** For oco_learner_regret_bound(): INFINITY if no proof covers its options. May be NULL. */
    double (*regret_bound)(const void *self, const double *means, double rounds) OCO_OPTIONAL;
} oco_algorithm;

/* The registered algorithms; NULL past the last. */
OCO_API const oco_algorithm *oco_algorithm_at(size_t index);

/** The algorithm that a spec names; NULL if there is none. */
OCO_API const oco_algorithm *oco_algorithm_find(const char *spec);

enum { OCO_NAME_SIZE = 65 };

/** A spec's name, trimmed and in lower case, whether or not a learner has it. A long one is cut. */
OCO_API oco_status oco_spec_name(const char *spec, char name[OCO_NAME_SIZE]);

/** Reads the spec of something that is not a learner. `options` ends with NULL, and may be NULL;
 * `values` receives each one's value in the spec, or its default. */
OCO_API oco_status oco_spec_read(const char *spec, const oco_option *const *options,
                                 double *values);

/* Adds an algorithm, which must outlive every learner. Adding the same one again does nothing. */
OCO_API oco_status oco_algorithm_register(const oco_algorithm *algorithm);

/* Adds the algorithms of a shared object that has OCO_PLUGIN(&first, &second, ...) in it. */
OCO_API oco_status oco_plugin_load(const char *path);

/* Changes whenever a plugin must be built again. */
#define OCO_PLUGIN_VERSION 2

#ifdef __cplusplus
#define OCO_PLUGIN_EXPORT extern "C" OCO_API
#else
#define OCO_PLUGIN_EXPORT OCO_API
#endif
#define OCO_PLUGIN(...)                                                                            \
    OCO_PLUGIN_EXPORT const int oco_plugin_version = OCO_PLUGIN_VERSION;                           \
    OCO_PLUGIN_EXPORT const oco_algorithm *const oco_plugin_algorithms[] = {__VA_ARGS__, NULL}

/* Its own options, then those that the library adds; NULL past the last. */
OCO_API const oco_option *oco_algorithm_option(const oco_algorithm *algorithm, size_t index);

/* Returns early from the calling function if `call` fails. */
#define OCO_TRY(call)                                                                              \
    do {                                                                                           \
        const oco_status oco_try_status = (call);                                                  \
        if (oco_try_status != OCO_OK)                                                              \
            return oco_try_status;                                                                 \
    } while (0)

/* Sets oco_last_error(), as printf would, and returns `status`. */
OCO_API oco_status oco_fail(oco_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The domain outlives the learner's last call. */
OCO_API const oco_domain *oco_setup_domain(const oco_setup *setup);

/* The value in the spec, or the default. */
OCO_API double oco_setup_option(const oco_setup *setup, const oco_option *option);

/** The oco_request_part bits that the task has and the algorithm uses. */
OCO_API unsigned oco_setup_requests(const oco_setup *setup);

/** The length of each request's context; 0 if there is none. */
OCO_API size_t oco_setup_context_length(const oco_setup *setup);

/** The most arms that one request picks; at least 1. */
OCO_API size_t oco_setup_picks(const oco_setup *setup);

/** Keeps `count` numbers with each ticket, as round->data. Checkpoints keep them too, so their
 * values must be finite. */
OCO_API oco_status oco_setup_ticket_data(oco_setup *setup, size_t count);

/* `count` zeros, freed with the learner, and kept in checkpoints under `name`: a string constant.
 * Their values must stay finite. */
OCO_API oco_status oco_setup_state(oco_setup *setup, const char *name, size_t count, double **out);

/* Keeps one number of `self` in checkpoints. */
OCO_API oco_status oco_setup_keep(oco_setup *setup, const char *name, double *number);

/* `count` zeros, freed with the learner, that checkpoints leave out. */
OCO_API oco_status oco_setup_scratch(oco_setup *setup, size_t count, double **out);

/* For an algorithm whose options decide which feedback it takes. */
OCO_API void oco_setup_feedback(oco_setup *setup, unsigned feedback);

/** For an algorithm whose options decide which of its reports it takes: a string constant. */
OCO_API void oco_setup_only_report(oco_setup *setup, const char *name);

/** Whether the report of this name is the one that was settled. Without a task, the first is. */
OCO_API bool oco_setup_takes_report(const oco_setup *setup, const char *name);

/* For an algorithm that takes reports: how many numbers they have, and the range of each. */
OCO_API void oco_setup_report(oco_setup *setup, size_t length, double min, double max);

OCO_API double oco_rng_uniform(oco_rng *rng); /* in (0, 1) */
OCO_API size_t oco_rng_below(oco_rng *rng, size_t count);
OCO_API double oco_rng_normal(oco_rng *rng);
OCO_API double oco_rng_gamma(oco_rng *rng, double shape); /* shape >= 1 */

#ifdef __cplusplus
}
#endif
#endif
