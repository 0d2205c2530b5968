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
    double point[MOST], feedback[MOST];
    for (size_t round = 0; round < 24 && length <= MOST; round++) {
        size_t arm;
        oco_ticket ticket;
        if (OCO_OK != (oco_domain_kind_of(domain) & OCO_DOMAINS_FINITE
                           ? oco_choose_arm(learner, &arm, &ticket)
                           : oco_choose_point(learner, point, length, &ticket)))
            abort();
        for (size_t i = 0; i < MOST; i++)
            feedback[i] = (double)((i + round) % 3) / 2;
        ticket = round < open ? ticket - round - 1 : ticket;
        /* It refuses the kinds that it does not take. */
        oco_observe_report(learner, ticket, feedback, oco_learner_report_length(learner));
        oco_observe_reward(learner, ticket, feedback[0]);
        oco_observe_gradient(learner, ticket, feedback, length);
    }
    oco_learner_free(learner);
}

#endif
