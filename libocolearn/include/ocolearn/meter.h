/* Regret meters. They are told what every choice would have earned, which no learner is. */
#ifndef OCOLEARN_METER_H
#define OCOLEARN_METER_H

#include <ocolearn/domain.h>
#include <stdint.h>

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

/** The arm whose rewards add up to most so far, and the first of equals. Playing it is following
 * the leader with full information. `total` receives that sum, and may be NULL. */
OCO_API oco_status oco_meter_leader(const oco_meter *meter, size_t *arm, double *total);

/** A uniform draw in [0, 1), from the caller's generator. */
typedef double oco_draw(void *user);

/** Picks the rounds to measure, where measuring all would cost too much. It starts as zeros. */
typedef struct oco_sampler {
    uint64_t rounds, stretch_end, picked;
    uint32_t stretch;
} oco_sampler;

/** Call once a round. It cuts the rounds into stretches that grow to `stride`, and picks one round
 * of each with one draw. `weight` is how many rounds this one stands for; 0 if it is not picked. */
OCO_API oco_status oco_sampler_pick(oco_sampler *sampler, uint32_t stride, oco_draw *draw,
                                    void *user, uint32_t *weight);

/** The regret of points under any reward that depends on a state, such as the channel's gains.
 * Static regret is estimated from a bounded sample of the rounds. */
typedef struct oco_point_meter oco_point_meter;

typedef struct oco_point_problem {
    size_t state_length, point_length;
    double (*reward)(void *user, const double *state, const double *point);
    /** Finds the point of greatest total reward over `count` states, laid end to end. */
    oco_status (*best_fixed)(void *user, const double *states, size_t count, double *point);
    oco_draw *draw;
    void *user; /**< Passed to all three */
} oco_point_problem;

/** It keeps at most `max_samples` states, an even number. */
OCO_API oco_status oco_point_meter_new(const oco_point_problem *problem, size_t max_samples,
                                       oco_point_meter **out);

/** NULL is ignored. */
OCO_API void oco_point_meter_free(oco_point_meter *meter);

/** A round that stands for `rounds` of them: its state, the point played and the best point. */
OCO_API oco_status oco_point_meter_add(oco_point_meter *meter, double rounds, const double *state,
                                       const double *played, const double *best);

/** Adds a point to the curve. */
OCO_API oco_status oco_point_meter_mark(oco_point_meter *meter);
OCO_API size_t oco_point_meter_marks(const oco_point_meter *meter);

/** The static and dynamic regret up to each mark. Static regret is against the one point that is
 * best over the whole run. */
OCO_API oco_status oco_point_meter_curve(const oco_point_meter *meter, oco_regret *curve,
                                         size_t marks);

/** The regret of paths whose links fail, and whose rewards come late. */
typedef struct oco_path_meter oco_path_meter;

OCO_API oco_status oco_path_meter_new(const oco_domain *paths, oco_path_meter **out);

/** NULL is ignored. */
OCO_API void oco_path_meter_free(oco_path_meter *meter);

/** One round, in which a path would earn `best` plus its entries of `edges`, which are at most 0,
 * or else nothing. The same links must be down in all rounds of one `epoch`. The round counts as
 * earning what is `expected` until it is settled. */
OCO_API oco_status oco_path_meter_add(oco_path_meter *meter, int64_t epoch, double best,
                                      const double *edges, size_t length, double expected);

/** Replaces what one round was `expected` to earn with its `reward`. */
OCO_API oco_status oco_path_meter_settle(oco_path_meter *meter, double expected, double reward);

/** The fixed path that has lost least so far, as 0 or 1 for each edge. */
OCO_API oco_status oco_path_meter_leader(oco_path_meter *meter, double *path, size_t length);

OCO_API oco_status oco_path_meter_read(oco_path_meter *meter, oco_regret *regret);

#ifdef __cplusplus
}
#endif
#endif
