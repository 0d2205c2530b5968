/* MIMO over parallel sub-bands. A covariance Q, a gradient V and an effective channel G are each
 * one Hermitian matrix for each band, laid out as a point of oco_domain_block_spectrahedron.
 *
 * G = H' W^-1 H, for a user's channel H and the covariance W of noise and interference. Its rate is
 * the sum over bands of ln det(I + G Q), in nats. Each object is for one thread at a time. */
#ifndef OCOLEARN_MIMO_H
#define OCOLEARN_MIMO_H

#include <ocolearn/domain.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One user's problem. Its reward is the rate, with tr Q <= budget. */
typedef struct oco_mimo_problem {
    size_t bands;
    size_t antennas; /* at most 256 */
    double budget;
    const double *caps; /* on each band's trace, or NULL */
    double
        circuit_power; /* if positive, the reward is rate / (circuit_power + tr Q); needs no caps */
} oco_mimo_problem;

typedef struct oco_mimo oco_mimo;

OCO_API oco_status oco_mimo_new(const oco_mimo_problem *problem, oco_mimo **out);
OCO_API void oco_mimo_free(oco_mimo *mimo);

/* The points on which the reward is concave: covariances, or for energy efficiency, a transform of
 * them. The caller frees it. */
OCO_API oco_status oco_mimo_domain(const oco_mimo *mimo, oco_domain **out);
OCO_API oco_status oco_mimo_covariance(const oco_mimo *mimo, const double *point,
                                       double *covariance);

/* The rate, and unless `gradient` is NULL, its gradient V = G (I + Q G)^-1. That is also the
 * gradient of the sum rate of all users. */
OCO_API oco_status oco_mimo_rate(oco_mimo *mimo, const double *channel, const double *covariance,
                                 double *rate, double *gradient);

OCO_API oco_status oco_mimo_reward(const oco_mimo *mimo, const double *covariance, double rate,
                                   double *reward);

/* Turns the rate's gradient into the reward's gradient at the domain's point, in place. */
OCO_API oco_status oco_mimo_gradient(const oco_mimo *mimo, const double *covariance, double rate,
                                     double *gradient);

/* The covariance of greatest reward, by water-filling. Negative eigenvalues of a noisy G count as
 * zero. */
OCO_API oco_status oco_mimo_optimum(oco_mimo *mimo, const double *channel, double *covariance);

/* The one covariance of greatest mean reward over `rounds` channels: the comparator of static
 * regret. It stops at a duality gap of 1e-4 of that reward, or after 200 steps. */
OCO_API oco_status oco_mimo_best_fixed(oco_mimo *mimo, const double *channels, size_t rounds,
                                       double *covariance);

/* One receiver, with noise of unit power on each antenna, and the users that it hears. All start
 * silent. */
typedef struct oco_uplink oco_uplink;

/* At most 1,024 receive antennas and users. */
OCO_API oco_status oco_uplink_new(size_t bands, size_t receive_antennas, size_t antennas,
                                  size_t users, oco_uplink **out);
OCO_API void oco_uplink_free(oco_uplink *uplink);

/* `channel` is H as (re, im) pairs: by band, then transmit antenna, then receive antenna. A user
 * who is not `wanted` only interferes. Each band gets a layer for each eigenvector of the
 * covariance; `powers`, unless NULL, gets their powers, rising within a band. */
OCO_API oco_status oco_uplink_send(oco_uplink *uplink, size_t user, const double *channel,
                                   const double *covariance, bool wanted, double *powers);

/* Takes a user off the air, as cancellation does. */
OCO_API oco_status oco_uplink_silence(oco_uplink *uplink, size_t user);

/* A user's G, with everyone else who is on the air as interference. */
OCO_API oco_status oco_uplink_channel(oco_uplink *uplink, size_t user, double *channel);

/* The SINR of each of a user's layers at an MMSE receiver that cancels them strongest first. */
OCO_API oco_status oco_uplink_sinr(oco_uplink *uplink, size_t user, double *sinr);

/* Of the wanted users, in nats. */
OCO_API oco_status oco_uplink_sum_rate(oco_uplink *uplink, double *rate);

#ifdef __cplusplus
}
#endif
#endif
