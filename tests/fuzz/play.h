/* What the library accepts must then play without a fault. */
#ifndef FUZZ_PLAY_H
#define FUZZ_PLAY_H

#include <ocolearn/ocolearn.h>
#include <stdlib.h>

enum { MOST = 64 };

/* The first `open` tickets get feedback too. Frees the learner. */
static inline void play_and_free(oco_learner *learner, oco_ticket open)
{
    const oco_domain *domain = oco_learner_domain(learner);
    const size_t length = oco_domain_length(domain);
    const bool fits = length < MOST && oco_learner_context_length(learner) <= MOST;
    /* It rightly fails when its arm is away. */
    const bool is_fixed =
        oco_algorithm_find(oco_learner_spec(learner)) == oco_algorithm_find("fixed");
    const bool restricts = oco_learner_requests(learner) & OCO_REQUEST_AVAILABLE && !is_fixed;
    double point[MOST], feedback[MOST];
    bool available[MOST];
    for (size_t round = 0; round < 24 && fits; round++) {
        const oco_request request = {(double)round / 100, feedback,
                                     restricts && round % 4 ? available : nullptr,
                                     1 + round % oco_learner_picks(learner)};
        for (size_t i = 0; i < MOST; i++) {
            feedback[i] = (double)((i + round) % 3) / 2;
            available[i] = (i + round) % length < request.picks || (i + round) % 3 == 0;
        }
        size_t arms[MOST];
        oco_ticket tickets[MOST];
        if (OCO_OK != (oco_domain_kind_of(domain) & OCO_DOMAINS_FINITE
                           ? oco_choose_arms(learner, &request, arms, tickets)
                           : oco_choose_point_for(learner, &request, point, length, tickets)))
            abort();
        const oco_ticket ticket = round < open ? *tickets - round - 1 : *tickets;
        /* It refuses the kinds that it does not take. */
        oco_observe_report(learner, ticket, feedback, oco_learner_report_length(learner));
        oco_observe_reward(learner, ticket, feedback[0]);
        oco_observe_gradient(learner, ticket, feedback, length);
    }
    oco_learner_free(learner);
}

#endif
