/* A convex domain owns its geometry, so that update rules and estimators work on all of them. */
#ifndef OCO_DOMAIN_DOMAIN_H
#define OCO_DOMAIN_DOMAIN_H

#include <ocolearn/algorithm.h>

/* A regulariser h, strongly convex in some norm. */
typedef struct oco_mirror {
    /* x = argmax { score . x - h(x) }, in place. */
    void (*map)(const oco_domain *domain, double *score);
    double (*dual_norm_squared)(const oco_domain *domain, const double *gradient);
    /* D such that the step D / (L sqrt T) is the textbook one. */
    double (*reach)(const oco_domain *domain);
} oco_mirror;

typedef struct oco_geometry {
    /* Euclidean, in place. */
    void (*project)(const oco_domain *domain, double *x);
    /* Of a ball of radius `inner_radius` inside the domain. */
    void (*centre)(const oco_domain *domain, double *x);
    /* Removes what points out of the domain's affine hull; NULL if nothing can. */
    void (*flatten)(const oco_domain *domain, double *direction);
    /* Uniform over the domain. */
    void (*sample)(const oco_domain *domain, oco_rng *rng, double *x);
    const oco_mirror *entropy;
} oco_geometry;

struct oco_domain {
    oco_domain_kind kind;
    const char *name;
    size_t length;
    size_t columns; /* of a grid */

    const oco_geometry *geometry; /* NULL on arms */
    size_t dimension;             /* of the affine hull */
    double total;
    double diameter;
    double inner_radius;
};

/* Allocates a copy of `model`, if its length is within the limits. */
oco_status oco_domain_new(const oco_domain *model, oco_domain **out);

/* Uniform on the unit sphere of the domain's affine hull; zero if that is a single point. */
void oco_domain_direction(const oco_domain *domain, oco_rng *rng, double *direction);

#endif
