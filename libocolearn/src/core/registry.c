/* The algorithms that specs can name: the library's own, and users'. */
#include "core/registry.h"
#include "core/error.h"
#include "core/spec.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

/* A new learner is one file and one line here. */
/* clang-format off */
#define ALGORITHMS(X) \
    X(oco_random) \
    X(oco_fixed) \
    X(oco_ftl) \
    X(oco_ucb) \
    X(oco_klucb) \
    X(oco_glr_klucb) \
    X(oco_osub) \
    X(oco_neighbour) \
    X(oco_track) \
    X(oco_thompson) \
    X(oco_exp3) \
    X(oco_tsallis_inf) \
    X(oco_hedge) \
    X(oco_ogd) \
    X(oco_omd) \
    X(oco_ftrl) \
    X(oco_oxl) \
    X(oco_mxl) \
    X(oco_mdml) \
    X(oco_ons) \
    X(oco_gain_filter) \
    X(oco_level_filter) \
    X(oco_split_filter) \
    X(oco_rate_filter) \
    X(oco_scrible) \
    X(oco_exp2) \
    X(oco_lints) \
    X(oco_path_exp3)
/* clang-format on */

#define DECLARE(descriptor) extern const oco_algorithm descriptor;
ALGORITHMS(DECLARE)

#define ADDRESS(descriptor) &(descriptor),
static const oco_algorithm *const built_in[] = {ALGORITHMS(ADDRESS)};

enum { BUILT_IN = sizeof built_in / sizeof built_in[0], MAX_ADDED = 256 };

/* Entries are only ever appended, so readers need no lock. */
static const oco_algorithm *added[MAX_ADDED];
static atomic_size_t added_count;
static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;

const oco_algorithm *oco_algorithm_at(size_t index)
{
    if (index < BUILT_IN)
        return built_in[index];
    return index - BUILT_IN < added_count ? added[index - BUILT_IN] : nullptr;
}

bool oco_algorithm_is_built_in(const oco_algorithm *algorithm)
{
    for (size_t i = 0; i < BUILT_IN; i++)
        if (built_in[i] == algorithm)
            return true;
    return false;
}

const oco_algorithm *oco_algorithm_find(const char *spec)
{
    char name[OCO_NAME_SIZE];
    if (oco_spec_name(spec, name) != OCO_OK)
        return nullptr;
    const oco_algorithm *algorithm;
    for (size_t i = 0; (algorithm = oco_algorithm_at(i)); i++)
        if (strcmp(algorithm->name, name) == 0)
            break;
    return algorithm;
}

oco_status oco_algorithm_of(const char *spec, const oco_algorithm **out)
{
    *out = oco_algorithm_find(spec);
    if (*out)
        return OCO_OK;
    char name[OCO_NAME_SIZE];
    OCO_TRY(oco_spec_check_length(spec));
    OCO_TRY(oco_spec_name(spec, name));
    oco_fail(OCO_ERROR_SPEC, "unknown learner '%s'; the learners are ", name);
    for (size_t i = 0; oco_algorithm_at(i); i++)
        oco_error_append("%s%s", i ? ", " : "", oco_algorithm_at(i)->name);
    return OCO_ERROR_SPEC;
}

static oco_status check_name(const char *name)
{
    const size_t length = name ? strlen(name) : 0;
    if (length > 0 && length <= OCO_MAX_NAME &&
        strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") == length)
        return OCO_OK;
    return oco_fail(OCO_ERROR_PLUGIN, "the name '%.64s' must be 1 to %d of a-z, 0-9, - and _",
                    name ? name : "", OCO_MAX_NAME);
}

static oco_status check_option(const oco_algorithm *algorithm, size_t index)
{
    const oco_option *option = oco_algorithm_option(algorithm, index);
    OCO_TRY(check_name(option->name));
    for (size_t i = 0; i < index; i++)
        if (strcmp(oco_algorithm_option(algorithm, i)->name, option->name) == 0)
            return oco_fail(OCO_ERROR_PLUGIN, "%s: the option name '%s' is taken", algorithm->name,
                            option->name);
    if (option->type != OCO_OPTION_CHOICE)
        return OCO_OK;
    size_t choices = 0;
    for (; option->choices && option->choices[choices]; choices++)
        OCO_TRY(check_name(option->choices[choices]));
    if (!(option->initial >= 0 && option->initial < (double)choices))
        return oco_fail(OCO_ERROR_PLUGIN, "%s: the default of %s is not among its choices",
                        algorithm->name, option->name);
    return OCO_OK;
}

static oco_status check_algorithm(const oco_algorithm *algorithm)
{
    OCO_TRY(check_name(algorithm->name));
    if (!algorithm->summary || !algorithm->domains || !algorithm->feedback || !algorithm->choose)
        return oco_fail(OCO_ERROR_PLUGIN, "%s must set summary, domains, feedback and choose",
                        algorithm->name);
    if (algorithm->needs & ~(unsigned)(OCO_REQUEST_TIME | OCO_REQUEST_CONTEXT))
        return oco_fail(OCO_ERROR_PLUGIN, "%s: needs may hold only the time and the context",
                        algorithm->name);
    for (const char *const *report = algorithm->reports; report && *report; report++)
        if (!**report || strlen(*report) >= OCO_NAME_SIZE)
            return oco_fail(OCO_ERROR_PLUGIN, "%s: a report's name must have 1 to %d characters",
                            algorithm->name, OCO_NAME_SIZE - 1);
    if (oco_algorithm_option(algorithm, OCO_MAX_OPTIONS))
        return oco_fail(OCO_ERROR_PLUGIN, "%s has more than %d options", algorithm->name,
                        OCO_MAX_OPTIONS);
    for (size_t i = 0; oco_algorithm_option(algorithm, i); i++)
        OCO_TRY(check_option(algorithm, i));
    return OCO_OK;
}

/* Appends to the first *count added ones, out of readers' sight. */
static oco_status append(const oco_algorithm *algorithm, size_t *count)
{
    OCO_TRY(check_algorithm(algorithm));
    for (size_t i = 0; i < BUILT_IN + *count; i++) {
        const oco_algorithm *other = i < BUILT_IN ? built_in[i] : added[i - BUILT_IN];
        if (other == algorithm)
            return OCO_OK;
        if (strcmp(other->name, algorithm->name) == 0)
            return oco_fail(OCO_ERROR_PLUGIN, "there is already a learner named '%s'", other->name);
    }
    if (*count == MAX_ADDED)
        return oco_fail(OCO_ERROR_PLUGIN, "at most %d algorithms can be added", MAX_ADDED);
    added[(*count)++] = algorithm;
    return OCO_OK;
}

static oco_status add_all_or_none(const oco_algorithm *const *algorithms)
{
    pthread_mutex_lock(&adding);
    size_t count = added_count;
    oco_status status = OCO_OK;
    while (*algorithms && status == OCO_OK)
        status = append(*algorithms++, &count);
    if (status == OCO_OK)
        added_count = count;
    pthread_mutex_unlock(&adding);
    return status;
}

oco_status oco_algorithm_register(const oco_algorithm *algorithm)
{
    OCO_REQUIRE(algorithm);
    return add_all_or_none((const oco_algorithm *[]){algorithm, nullptr});
}

static oco_status add_plugin(void *plugin, const char *path)
{
    const int *version = dlsym(plugin, "oco_plugin_version");
    const oco_algorithm *const *algorithms = dlsym(plugin, "oco_plugin_algorithms");
    if (!version || !algorithms)
        return oco_fail(OCO_ERROR_PLUGIN, "%s is not a plugin: it has no OCO_PLUGIN(...) line",
                        path);
    if (*version != OCO_PLUGIN_VERSION)
        return oco_fail(OCO_ERROR_PLUGIN,
                        "%s was built for plugin version %d, not %d; build it again", path,
                        *version, OCO_PLUGIN_VERSION);
    return add_all_or_none(algorithms);
}

oco_status oco_plugin_load(const char *path)
{
    OCO_REQUIRE(path);
    /* Without a slash, dlopen would search the system's folders. */
    char file[PATH_MAX];
    snprintf(file, sizeof file, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *plugin = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!plugin)
        return oco_fail(OCO_ERROR_PLUGIN, "the plugin does not load: %s", dlerror());
    const oco_status status = add_plugin(plugin, path);
    if (status != OCO_OK)
        dlclose(plugin);
    return status;
}
