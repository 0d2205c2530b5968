/* A convex domain owns its geometry, so that update rules and estimators work on all of them. */
#ifndef OCO_DOMAIN_DOMAIN_H
#define OCO_DOMAIN_DOMAIN_H

#include <ocolearn/algorithm.h>

/* Of a total, a radius, a cap or a width. */
#define OCO_MIN_SIZE 1e-30
#define OCO_MAX_SIZE 1e30

/* A regulariser h, K-strongly convex in some norm. */
typedef struct oco_mirror {
    /* x = argmax { score . x - h(x) }, in place. */
    void (*map)(const oco_domain *domain, double *score);
    /* Takes off a score whatever pressed its point x against a constraint, which leaves the
     * gradient of h at x. nullptr if h itself keeps every point inside. */
    void (*release)(const oco_domain *domain, double *score, const double *x);
    /* The dual norm, or a bound on it. */
    double (*dual_norm_squared)(const oco_domain *domain, const double *gradient);
    /* D = sqrt(2 K range(h)), so that the textbook step is D / (L sqrt T). */
    double (*reach)(const oco_domain *domain);
} oco_mirror;

typedef struct oco_geometry {
    /* Euclidean, in place. A polytope and paths have only `sample` and `support`. */
    void (*project)(const oco_domain *domain, double *x);
    /* x += the centre of a ball of radius `inner_radius` inside the domain. */
    void (*add_centre)(const oco_domain *domain, double *x);
    /* Removes what points out of the domain's affine hull; NULL if nothing can. */
    void (*flatten)(const oco_domain *domain, double *direction);
    /* Uniform over the domain; but a block over its cap is scaled down to it. */
    void (*sample)(const oco_domain *domain, oco_rng *rng, double *x);
    /* max gradient . x */
    double (*support)(const oco_domain *domain, const double *gradient);
    const oco_mirror *entropy; /* NULL if there is none */
    const oco_mirror *barrier;
} oco_geometry;

struct oco_domain {
    /* What the constructor was given; zeros where its kind has no such thing. */
    oco_domain_kind kind;
    size_t columns;       /* of a grid */
    size_t blocks, order; /* a spectrahedron has this many blocks, each order by order */
    unsigned flags;       /* its oco_matrix_flag bits */
    double scale;         /* the total, trace or radius */
    const double *lower,
        *upper;          /* a box's bounds; `upper` also caps a budget's or blocks' shares */
    const double *g, *h; /* a polytope is g x <= h, with a row for each of its `constraints` */
    size_t nodes, source, sink;
    const size_t *from, *to; /* the ends of each edge */

    const char *name;
    size_t length;
    const oco_geometry *geometry; /* NULL on arms */
    size_t dimension;             /* of the affine hull */
    size_t constraints;           /* the barrier's parameter */
    double diameter;              /* or a bound on it */
    double inner_radius, outer_radius;
    double tilt;        /* for sampling under caps */
    const void *data;   /* what the constructor derived; copied with the domain */
    size_t data_length; /* in doubles */
    size_t work_length;
    double *work; /* for the geometry's functions */
};

/* Allocates a copy of `model`, with its own bounds and work space. */
oco_status oco_domain_new(const oco_domain *model, oco_domain **out);

oco_status oco_domain_check_length(const char *name, size_t length);

/* Extends the last error with how two unequal domains differ. */
void oco_domain_append_difference(const oco_domain *there, const oco_domain *here);

/* Uniform on the unit sphere of the domain's affine hull; zero if that is a single point. */
void oco_domain_direction(const oco_domain *domain, oco_rng *rng, double *direction);

/* How many numbers `lower` and `upper` have, where they exist. */
size_t oco_domain_bound_count(const oco_domain *domain);

/* These three work on a spectrahedron's points, over all blocks. */
double oco_matrix_trace(const oco_domain *domain, const double *x);
void oco_matrix_add_identity(const oco_domain *domain, double *x, double times);

/* From the eigenvectors, which it destroys. The result is a sum of outer products, and so Hermitian
 * and semidefinite whatever the rounding. */
void oco_matrix_compose(const oco_domain *domain, double *vectors, const double *values, double *x);

/* Half the squared distance from the centre, on any convex domain. */
extern const oco_mirror oco_euclidean_mirror;

/* Parts that several mirrors share. */
double oco_euclidean_norm_squared(const oco_domain *domain, const double *gradient);
double oco_barrier_reach(const oco_domain *domain);

/* argmax { t u + ln(1 - u^2) }: the barrier's map on [-1, 1]. */
double oco_interval_barrier(double t);

#endif
