/* The regret meter. It is told what every choice would have earned, which no learner is. */
#ifndef OCOLEARN_METER_H
#define OCOLEARN_METER_H

#include <ocolearn/domain.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oco_meter oco_meter;

typedef struct oco_regret {
    double fixed;   /* static regret: against the best single choice in hindsight */
    double dynamic; /* against the best choice of each round */
    double pseudo;  /* as `fixed`, but in expected rewards: from oco_meter_add_means() */
} oco_regret;

OCO_API oco_status oco_meter_new(const oco_domain *domain, oco_meter **out);

/* NULL is ignored. */
OCO_API void oco_meter_free(oco_meter *meter);

/* One round: each arm's reward, and what the learner earned.
 *
 * On a convex domain, give the gradient v at the point played x, and v . x. That is the regret of
 * linear rewards, and an upper bound on the regret of concave ones. */
OCO_API oco_status oco_meter_add(oco_meter *meter, const double *rewards, size_t length,
                                 double earned);

/* One round, for pseudo-regret: each arm's mean reward, and the mean of the learner's choice. */
OCO_API oco_status oco_meter_add_means(oco_meter *meter, const double *means, size_t length,
                                       double earned);

OCO_API oco_status oco_meter_read(oco_meter *meter, oco_regret *regret);

#ifdef __cplusplus
}
#endif
#endif
