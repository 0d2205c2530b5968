/* Beam search by measurement: the baseline that a beam learner has to beat.
 *
 * A search sounds a list of beam pairs, and then sends data on the strongest until its period is
 * over or the pair fails. A hierarchical search sounds the wide beams first, and then the narrow
 * beams inside the strongest of them. */
#ifndef OCOLEARN_SEARCH_H
#define OCOLEARN_SEARCH_H

#include <ocolearn/status.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oco_search oco_search;

/** The most pairs sounded in a slot. An NR synchronisation signal block takes 4 of 14 symbols. */
enum { OCO_SEARCH_SOUNDINGS = 3 };

typedef struct oco_beam_pair {
    uint32_t beam, peer_beam;
} oco_beam_pair;

typedef struct oco_search_plan {
    uint32_t beams;               /**< The narrow beams, numbered from 0 */
    uint32_t peer_beams;          /**< The other end's, numbered from 0 */
    uint32_t wide_beams;          /**< Numbered on from `beams`; 0 for an exhaustive sweep */
    const uint32_t *wide_beam_of; /**< With wide beams: the one that covers each narrow beam */
    int64_t period_ns;            /**< From the start of one search to the start of the next */
} oco_search_plan;

/** What to do in one slot. It is its own ticket: hand it back once, as heard or as missed. */
typedef struct oco_search_slot {
    oco_beam_pair in_use; /**< For data, which is sent only if nothing is sounded */
    size_t soundings;
    oco_beam_pair sounded[OCO_SEARCH_SOUNDINGS];
    uint64_t searches; /**< How many had ended, so that a late ACK is not put to a newer pair */
} oco_search_slot;

/** The plan need not outlive the call. No other call allocates. */
OCO_API oco_status oco_search_new(const oco_search_plan *plan, oco_search **out);

/** NULL is ignored. */
OCO_API void oco_search_free(oco_search *search);

/** The first search starts at time 0. */
OCO_API oco_status oco_search_choose(oco_search *search, int64_t time_ns, oco_search_slot *slot);

/** A slot's report. For a slot of soundings, `gains` has each one's linear power gain and `ack` is
 * ignored. For a slot of data, `gains` may be NULL and `ack` is as in OCO_REPORT_ACK. */
OCO_API oco_status oco_search_observe(oco_search *search, const oco_search_slot *slot,
                                      const double *gains, double ack);

/** A slot whose report was lost. Its pairs are sounded again, a limited number of times. */
OCO_API oco_status oco_search_miss(oco_search *search, const oco_search_slot *slot);

#ifdef __cplusplus
}
#endif
#endif
