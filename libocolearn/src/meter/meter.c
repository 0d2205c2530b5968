#include "core/error.h"
#include "core/vector.h"
#include "domain/domain.h"

#include <ocolearn/meter.h>
#include <stdlib.h>

typedef struct {
    double *offered; /* the sum of the rounds' rewards */
    double earned;
} ledger;

struct oco_meter {
    oco_domain *domain;
    ledger rewards, means;
    double dynamic;
    double memory[];
};

oco_status oco_meter_new(const oco_domain *domain, oco_meter **out)
{
    OCO_REQUIRE(domain);
    OCO_REQUIRE(out);
    oco_meter *meter = calloc(1, sizeof *meter + 2 * domain->length * sizeof(double));
    if (!meter || oco_domain_new(domain, &meter->domain) != OCO_OK) {
        free(meter);
        return oco_out_of_memory();
    }
    meter->rewards.offered = meter->memory;
    meter->means.offered = meter->memory + domain->length;
    *out = meter;
    return OCO_OK;
}

void oco_meter_free(oco_meter *meter)
{
    if (meter)
        oco_domain_free(meter->domain);
    free(meter);
}

static double best_of(const oco_domain *domain, const double *rewards)
{
    return domain->geometry ? domain->geometry->support(domain, rewards)
                            : oco_vector_max(rewards, domain->length);
}

static oco_status enter(const oco_meter *meter, ledger *book, const double *rewards, size_t length,
                        double earned)
{
    if (length != meter->domain->length)
        return oco_fail(OCO_ERROR_ARGUMENT, "the rewards have length %zu; the domain's is %zu",
                        length, meter->domain->length);
    OCO_TRY(oco_check_values("rewards", rewards, length, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    OCO_TRY(oco_check_value("earned", earned));
    oco_vector_mix(book->offered, 1, book->offered, 1, rewards, length);
    book->earned += earned;
    return OCO_OK;
}

oco_status oco_meter_add(oco_meter *meter, const double *rewards, size_t length, double earned)
{
    OCO_REQUIRE(meter);
    OCO_TRY(enter(meter, &meter->rewards, rewards, length, earned));
    meter->dynamic += best_of(meter->domain, rewards) - earned;
    return OCO_OK;
}

oco_status oco_meter_add_means(oco_meter *meter, const double *means, size_t length, double earned)
{
    OCO_REQUIRE(meter);
    return enter(meter, &meter->means, means, length, earned);
}

oco_status oco_meter_read(oco_meter *meter, oco_regret *regret)
{
    OCO_REQUIRE(meter);
    OCO_REQUIRE(regret);
    *regret = (oco_regret){
        .fixed = best_of(meter->domain, meter->rewards.offered) - meter->rewards.earned,
        .dynamic = meter->dynamic,
        .pseudo = best_of(meter->domain, meter->means.offered) - meter->means.earned,
    };
    return OCO_OK;
}

oco_status oco_meter_leader(const oco_meter *meter, size_t *arm, double *total)
{
    OCO_REQUIRE(meter);
    OCO_REQUIRE(arm);
    if (!(meter->domain->kind & OCO_DOMAINS_FINITE))
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no arms", meter->domain->name);
    const double *offered = meter->rewards.offered, most = best_of(meter->domain, offered);
    for (*arm = 0; offered[*arm] < most;)
        ++*arm;
    if (total)
        *total = most;
    return OCO_OK;
}
