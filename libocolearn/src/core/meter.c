#include "core/error.h"
#include "core/vector.h"
#include "domain/domain.h"

#include <ocolearn/meter.h>
#include <stdlib.h>

struct oco_meter {
    size_t length;
    double dynamic;
    double lead[]; /* of each arm over the learner */
};

oco_status oco_meter_new(const oco_domain *domain, oco_meter **out)
{
    OCO_REQUIRE(domain);
    OCO_REQUIRE(out);
    if (!(domain->kind & OCO_DOMAINS_FINITE))
        return oco_fail(OCO_ERROR_MISMATCH, "the meter needs arms, not a %s", domain->name);
    oco_meter *meter = calloc(1, sizeof *meter + domain->length * sizeof(double));
    if (!meter)
        return oco_out_of_memory();
    meter->length = domain->length;
    *out = meter;
    return OCO_OK;
}

void oco_meter_free(oco_meter *meter)
{
    free(meter);
}

oco_status oco_meter_add(oco_meter *meter, const double *rewards, size_t length, double earned)
{
    OCO_REQUIRE(meter);
    if (length != meter->length)
        return oco_fail(OCO_ERROR_ARGUMENT, "the rewards have length %zu; the domain's is %zu",
                        length, meter->length);
    OCO_TRY(oco_check_values("rewards", rewards, length, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    OCO_TRY(oco_check_values("earned", &earned, 1, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    for (size_t arm = 0; arm < length; arm++)
        meter->lead[arm] += rewards[arm] - earned;
    meter->dynamic += oco_vector_max(rewards, length) - earned;
    return OCO_OK;
}

oco_status oco_meter_read(oco_meter *meter, oco_regret *regret)
{
    OCO_REQUIRE(meter);
    OCO_REQUIRE(regret);
    *regret = (oco_regret){oco_vector_max(meter->lead, meter->length), meter->dynamic};
    return OCO_OK;
}
