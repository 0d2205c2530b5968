/* Shares of a total: x >= 0, and sum x = total, or sum x <= total. The simplex, the budget set and
 * the eigenvalues of a spectrahedron are all of this kind.
 *
 * With slack there is one more share, the unspent one, whose score is always zero. */
#ifndef OCO_DOMAIN_SHARES_H
#define OCO_DOMAIN_SHARES_H

#include "domain/domain.h"

typedef struct oco_shares {
    size_t count;
    double total;
    bool slack;
} oco_shares;

/* Turns scores into shares, in place. */
typedef void oco_share_map(oco_shares shares, double *x);
oco_share_map oco_shares_project, oco_shares_softmax, oco_shares_barrier;

/* The same, where each run of `group` shares sums to at most its cap. `caps` may be nullptr. `work`
 * has twice as many doubles as there are shares. */
void oco_shares_map_capped(oco_shares shares, oco_share_map *map, const double *caps, size_t group,
                           double *x, double *work);

/* Scales positive weights into shares. */
void oco_shares_normalise(oco_shares shares, double *weight, double slack_weight);

/* The best that scores can earn, when the largest is `top`. */
double oco_shares_support(oco_shares shares, double top);

/* The same with slack and caps. `work` has 2 count doubles. */
double oco_shares_capped_support(size_t count, double total, const double *caps,
                                 const double *scores, double *work);

/* Sets the domain's constraints, diameter and radii. */
void oco_shares_measure(oco_shares shares, oco_domain *domain);

/* Each share at the centre. */
double oco_shares_centre(oco_shares shares);

double oco_shares_entropy_reach(oco_shares shares);

double oco_max_norm_squared(const oco_domain *domain, const double *gradient);

#endif
