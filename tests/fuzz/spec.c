/* The first byte picks a domain and the parts of a task, and the rest is a spec. */
#include "play.h"

#include <string.h>

static oco_status make_domain(unsigned kind, oco_domain **out)
{
    static const double g[] = {-1, 0, 0, -1, 1, 1}, h[] = {0, 0, 1}, caps[] = {0.3, 1, 2};
    static const size_t from[] = {0, 0, 1, 1}, to[] = {1, 1, 2, 2};
    switch (kind % 9) {
    case 0:
        return oco_domain_arms(4, out);
    case 1:
        return oco_domain_grid(2, 3, out);
    case 2:
        return oco_domain_simplex(3, out);
    case 3:
        return oco_domain_budget(3, 1, out);
    case 4:
        return oco_domain_capped_budget(3, 1, caps, out);
    case 5:
        return oco_domain_ball(3, 1, out);
    case 6:
        return oco_domain_spectrahedron(3, 1, out);
    case 7:
        return oco_domain_polytope(2, 3, g, h, out);
    default:
        return oco_domain_paths(3, 4, from, to, 0, 2, out);
    }
}

static void read_as_baseline(const char *spec)
{
    const oco_option pending = {.name = "pending", .initial = 1, .min = 1, .max = 2000};
    double value;
    if (oco_spec_read(spec, (const oco_option *const[]){&pending, nullptr}, &value) == OCO_OK &&
        !(value >= pending.min && value <= pending.max))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    oco_domain *domain;
    if (size == 0 || make_domain(data[0], &domain) != OCO_OK)
        return 0;
    char *spec = strndup((const char *)data + 1, size - 1);
    read_as_baseline(spec);
    const unsigned requests = data[0] / 9 % 16;
    const oco_report_type reports[] = {{OCO_REPORT_RATE, 1},
                                       {OCO_REPORT_ACK, 1},
                                       {OCO_REPORT_ACK_PAIR, 2},
                                       {OCO_REPORT_BURST_AIRTIME, 4}};
    const oco_task task = {.requests = requests,
                           .context_length = requests & OCO_REQUEST_CONTEXT ? 2 : 0,
                           .picks = requests & OCO_REQUEST_PICKS ? 3 : 1,
                           .feedback = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_GRADIENT,
                           .reports = reports,
                           .report_count = sizeof reports / sizeof *reports,
                           .facts = &(oco_fact){"airtime", 1},
                           .fact_count = 1};
    oco_learner *learner, *again;
    if (oco_learner_new_for(spec, domain, data[0] < 9 ? nullptr : &task, 1, &learner) == OCO_OK) {
        /* Written out, it must read as the same learner. */
        if (oco_learner_new(oco_learner_spec(learner), domain, 1, &again) != OCO_OK ||
            strcmp(oco_learner_spec(again), oco_learner_spec(learner)) != 0)
            abort();
        oco_learner_free(again);
        play_and_free(learner, 0);
    }
    free(spec);
    oco_domain_free(domain);
    return 0;
}
