/* A pair has failed once it has cost as many slots as a search does, which is never worse than
 * twice the best moment in hindsight. A search that changes nothing doubles that patience. */
#include "core/error.h"

#include <inttypes.h>
#include <ocolearn/search.h>
#include <stdckdint.h>
#include <stdlib.h>

/* Lost reports may make a list this many times longer, so that a search always ends. */
enum { MAX_REPEATS = 4 };

struct oco_search {
    oco_search_plan plan;
    int64_t next_ns;
    size_t queued;
    size_t awaited; /* soundings whose reports are not yet due */
    size_t repeats_left;
    double strongest; /* negative until a report of this list arrives */
    oco_beam_pair found, in_use;
    uint64_t searches; /* that have ended */
    uint64_t search_slots;
    uint64_t wasted_slots; /* NACKs since the last search, less ACKs */
    uint64_t patience;
    oco_beam_pair queue[]; /* taken from the end; then the plan's wide_beam_of */
};

static oco_status check_plan(const oco_search_plan *plan)
{
    const uint64_t all_beams = (uint64_t)plan->beams + plan->wide_beams;
    if (plan->beams == 0 || plan->peer_beams == 0 || all_beams > OCO_MAX_LENGTH / plan->peer_beams)
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "the search has %" PRIu32 " narrow and %" PRIu32 " wide beams by %" PRIu32
                        "; it needs a narrow beam at each end, and at most %zu pairs",
                        plan->beams, plan->wide_beams, plan->peer_beams, OCO_MAX_LENGTH);
    if (plan->period_ns < 0)
        return oco_fail(OCO_ERROR_ARGUMENT, "the search's period is negative");
    if (plan->wide_beams == 0)
        return OCO_OK;
    OCO_REQUIRE(plan->wide_beam_of);
    for (uint32_t beam = 0; beam < plan->beams; beam++)
        if (plan->wide_beam_of[beam] < plan->beams || plan->wide_beam_of[beam] >= all_beams)
            return oco_fail(OCO_ERROR_ARGUMENT,
                            "wide_beam_of[%" PRIu32 "] is %" PRIu32 "; the wide beams are %" PRIu32
                            " to %" PRIu64,
                            beam, plan->wide_beam_of[beam], plan->beams, all_beams - 1);
    return OCO_OK;
}

oco_status oco_search_new(const oco_search_plan *plan, oco_search **out)
{
    OCO_REQUIRE(plan);
    OCO_REQUIRE(out);
    OCO_TRY(check_plan(plan));
    const size_t pairs = ((size_t)plan->beams + plan->wide_beams) * plan->peer_beams;
    oco_search *search =
        calloc(1, sizeof *search + pairs * sizeof(oco_beam_pair) + plan->beams * sizeof(uint32_t));
    if (!search)
        return oco_out_of_memory();
    uint32_t *wide_beam_of = (uint32_t *)(search->queue + pairs);
    for (uint32_t beam = 0; plan->wide_beams > 0 && beam < plan->beams; beam++)
        wide_beam_of[beam] = plan->wide_beam_of[beam];
    search->plan = *plan;
    search->plan.wide_beam_of = wide_beam_of;
    search->patience = 1;
    *out = search;
    return OCO_OK;
}

void oco_search_free(oco_search *search)
{
    free(search);
}

static bool is_searching(const oco_search *search)
{
    return search->queued > 0 || search->awaited > 0;
}

static void begin_list(oco_search *search)
{
    search->repeats_left = MAX_REPEATS * search->queued;
    search->strongest = -1;
}

static void queue_first_list(oco_search *search)
{
    const oco_search_plan *plan = &search->plan;
    const uint32_t first = plan->wide_beams > 0 ? plan->beams : 0;
    const uint32_t count = plan->wide_beams > 0 ? plan->wide_beams : plan->beams;
    for (uint32_t peer_beam = 0; peer_beam < plan->peer_beams; peer_beam++)
        for (uint32_t beam = first; beam < first + count; beam++)
            search->queue[search->queued++] = (oco_beam_pair){beam, peer_beam};
    begin_list(search);
}

/* None, if the strongest beam was narrow already. */
static void queue_narrow_beams(oco_search *search)
{
    const oco_search_plan *plan = &search->plan;
    for (uint32_t beam = 0; plan->wide_beams > 0 && beam < plan->beams; beam++)
        if (plan->wide_beam_of[beam] == search->found.beam)
            search->queue[search->queued++] = (oco_beam_pair){beam, search->found.peer_beam};
    begin_list(search);
}

oco_status oco_search_choose(oco_search *search, int64_t time_ns, oco_search_slot *slot)
{
    OCO_REQUIRE(search);
    OCO_REQUIRE(slot);
    const bool due = time_ns >= search->next_ns;
    const bool failed = search->wasted_slots >= search->patience * search->search_slots;
    if (!is_searching(search) && (due || failed)) {
        search->patience = due ? 1 : 2 * search->patience;
        if (ckd_add(&search->next_ns, time_ns, search->plan.period_ns))
            search->next_ns = INT64_MAX;
        search->search_slots = 0;
        queue_first_list(search);
    }
    *slot = (oco_search_slot){.in_use = search->in_use, .searches = search->searches};
    while (search->queued > 0 && slot->soundings < OCO_SEARCH_SOUNDINGS)
        slot->sounded[slot->soundings++] = search->queue[--search->queued];
    search->awaited += slot->soundings;
    search->search_slots += slot->soundings > 0;
    return OCO_OK;
}

static oco_status check_slot(const oco_search *search, const oco_search_slot *slot)
{
    OCO_REQUIRE(search);
    OCO_REQUIRE(slot);
    const oco_search_plan *plan = &search->plan;
    bool known = slot->soundings <= OCO_SEARCH_SOUNDINGS && slot->soundings <= search->awaited &&
                 (slot->soundings > 0 ? slot->searches == search->searches
                                      : slot->searches <= search->searches);
    for (size_t i = 0; known && i < slot->soundings; i++)
        known = slot->sounded[i].beam < plan->beams + plan->wide_beams &&
                slot->sounded[i].peer_beam < plan->peer_beams;
    if (known)
        return OCO_OK;
    oco_fail(OCO_ERROR_TICKET, "the search is not waiting for this slot");
    return OCO_ERROR_TICKET;
}

static void settle(oco_search *search, const oco_search_slot *slot)
{
    search->awaited -= slot->soundings;
    if (slot->soundings == 0 || is_searching(search))
        return;
    const bool heard = search->strongest >= 0;
    if (heard)
        queue_narrow_beams(search);
    if (is_searching(search))
        return;
    if (heard && (search->found.beam != search->in_use.beam ||
                  search->found.peer_beam != search->in_use.peer_beam)) {
        search->in_use = search->found;
        search->patience = 1;
    }
    search->wasted_slots = 0;
    search->searches++;
}

oco_status oco_search_observe(oco_search *search, const oco_search_slot *slot, const double *gains,
                              double ack)
{
    OCO_TRY(check_slot(search, slot));
    OCO_TRY(slot->soundings > 0
                ? oco_check_values("gains", gains, slot->soundings, 0, OCO_MAX_VALUE)
                : oco_check_values("ack", &ack, 1, -1, 1));
    for (size_t i = 0; i < slot->soundings; i++)
        if (gains[i] > search->strongest) {
            search->strongest = gains[i];
            search->found = slot->sounded[i];
        }
    if (slot->soundings == 0 && slot->searches == search->searches) {
        search->wasted_slots += ack == 0;
        search->wasted_slots -= ack == 1 && search->wasted_slots > 0;
    }
    settle(search, slot);
    return OCO_OK;
}

oco_status oco_search_miss(oco_search *search, const oco_search_slot *slot)
{
    OCO_TRY(check_slot(search, slot));
    if (search->repeats_left >= slot->soundings) {
        search->repeats_left -= slot->soundings;
        for (size_t i = 0; i < slot->soundings; i++)
            search->queue[search->queued++] = slot->sounded[i];
    }
    settle(search, slot);
    return OCO_OK;
}
