/* Regret on paths whose links fail. A path with two links down earns nothing, and not less, so its
 * reward is linear only while the same links are down: sums are kept for each such epoch. */
#include "core/error.h"
#include "core/vector.h"
#include "domain/domain.h"

#include <ocolearn/meter.h>
#include <stdlib.h>

typedef struct epoch_sums {
    struct epoch_sums *next; /* of a greater number */
    int64_t number;
    double best;
    double edges[];
} epoch_sums;

struct oco_path_meter {
    oco_domain *domain;
    epoch_sums *epochs, *latest;
    double earned;
    double *totals; /* of each edge, over all epochs */
    double *leader;
    double memory[];
};

oco_status oco_path_meter_new(const oco_domain *paths, oco_path_meter **out)
{
    OCO_REQUIRE(paths);
    OCO_REQUIRE(out);
    if (paths->kind != OCO_DOMAIN_PATHS)
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no paths", paths->name);
    oco_path_meter *meter = calloc(1, sizeof *meter + 2 * paths->length * sizeof(double));
    if (!meter || oco_domain_new(paths, &meter->domain) != OCO_OK) {
        free(meter);
        return oco_out_of_memory();
    }
    meter->totals = meter->memory;
    meter->leader = meter->memory + paths->length;
    *out = meter;
    return OCO_OK;
}

void oco_path_meter_free(oco_path_meter *meter)
{
    if (!meter)
        return;
    while (meter->epochs) {
        epoch_sums *first = meter->epochs;
        meter->epochs = first->next;
        free(first);
    }
    oco_domain_free(meter->domain);
    free(meter);
}

/* NULL if it is new and there is no memory. */
static epoch_sums *find_epoch(oco_path_meter *meter, int64_t number)
{
    epoch_sums *latest = meter->latest;
    if (latest && latest->number == number)
        return latest;
    epoch_sums **place = latest && latest->number < number ? &latest->next : &meter->epochs;
    while (*place && (*place)->number < number)
        place = &(*place)->next;
    if (!*place || (*place)->number != number) {
        epoch_sums *added = calloc(1, sizeof *added + meter->domain->length * sizeof(double));
        if (!added)
            return nullptr;
        added->next = *place;
        added->number = number;
        *place = added;
    }
    return meter->latest = *place;
}

oco_status oco_path_meter_add(oco_path_meter *meter, int64_t epoch, double best,
                              const double *edges, size_t length, double expected)
{
    OCO_REQUIRE(meter);
    if (length != meter->domain->length)
        return oco_fail(OCO_ERROR_ARGUMENT, "the edges have length %zu; the domain's is %zu",
                        length, meter->domain->length);
    OCO_TRY(oco_check_value("best", best));
    OCO_TRY(oco_check_values("edges", edges, length, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    OCO_TRY(oco_check_value("expected", expected));
    epoch_sums *sums = find_epoch(meter, epoch);
    if (!sums)
        return oco_out_of_memory();
    sums->best += best < expected ? expected : best;
    oco_vector_mix(sums->edges, 1, sums->edges, 1, edges, length);
    oco_vector_mix(meter->totals, 1, meter->totals, 1, edges, length);
    meter->earned += expected;
    return OCO_OK;
}

oco_status oco_path_meter_settle(oco_path_meter *meter, double expected, double reward)
{
    OCO_REQUIRE(meter);
    OCO_TRY(oco_check_value("expected", expected));
    OCO_TRY(oco_check_value("reward", reward));
    meter->earned += reward - expected;
    return OCO_OK;
}

oco_status oco_path_meter_leader(oco_path_meter *meter, double *path, size_t length)
{
    OCO_REQUIRE(meter);
    return oco_domain_best_path(meter->domain, meter->totals, path, length);
}

oco_status oco_path_meter_read(oco_path_meter *meter, oco_regret *regret)
{
    OCO_REQUIRE(meter);
    OCO_REQUIRE(regret);
    const size_t length = meter->domain->length;
    OCO_TRY(oco_path_meter_leader(meter, meter->leader, length));
    *regret = (oco_regret){.fixed = -meter->earned, .dynamic = -meter->earned};
    for (const epoch_sums *sums = meter->epochs; sums; sums = sums->next) {
        double offered = sums->best;
        for (size_t e = 0; e < length; e++)
            offered += meter->leader[e] * sums->edges[e];
        regret->fixed += offered > 0 ? offered : 0;
        regret->dynamic += sums->best;
    }
    return OCO_OK;
}
