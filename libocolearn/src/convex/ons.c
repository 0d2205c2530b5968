/* ons: A += v v'; x = the projection, in the norm of A, of x + inverse(A) v / gamma (Hazan, Agarwal
 * and Kale, 2007). With gamma = min(concavity, 1 / (L D)) / 2 and A starting at I / (gamma D)^2,
 * regret is O(n ln T) if exp(concavity * reward) is concave. Linear rewards have no such bound.
 * Without `lipschitz`, L is the largest gradient so far.
 *
 * A is held as R' R, R upper triangular, which rotations update stably. */
#include "convex/ascent.h"
#include "core/options.h"
#include "core/vector.h"

#include <math.h>
#include <string.h>

enum { MAX_LENGTH = 2048, MAX_ITERATIONS = 2000 };

typedef struct {
    oco_ascent ascent;
    size_t n;
    double concavity, lipschitz;
    double *factor;  /* R, row-major */
    double stiffest; /* a bound on A's eigenvalues; 0 until the first gradient */
    double *pull, *target, *point, *ahead, *slope;
} ons;

static const oco_option concavity = {
    .name = "concavity",
    .help = "The largest a for which exp(a reward) is concave, if known",
    .initial = 0,
    .min = 1e-30,
    .max = 1e30,
};

static double *row_from_diagonal(const ons *self, size_t i)
{
    return self->factor + i * (self->n + 1);
}

/* Keeps `stiffest` at the Frobenius norm of A + v v', with A's start counted in one direction only.
 */
static void stiffen(ons *self, const double *v, double norm)
{
    double *image = self->slope;
    for (size_t i = 0; i < self->n; i++)
        image[i] = oco_vector_dot(row_from_diagonal(self, i), v + i, self->n - i);
    self->stiffest =
        hypot(hypot(self->stiffest, M_SQRT2 * oco_vector_norm(image, self->n)), norm * norm);
}

/* Destroys v. */
static void add_outer_product(ons *self, double *v)
{
    for (size_t i = 0; i < self->n; i++) {
        double *row = row_from_diagonal(self, i);
        const double length = hypot(row[0], v[i]), cosine = row[0] / length, sine = v[i] / length;
        for (size_t k = 0; i + k < self->n; k++) {
            const double old = row[k];
            row[k] = cosine * old + sine * v[i + k];
            v[i + k] = cosine * v[i + k] - sine * old;
        }
    }
}

/* v = inverse(A) v */
static void solve(const ons *self, double *v)
{
    const size_t n = self->n;
    for (size_t i = 0; i < n; i++) {
        const double *row = row_from_diagonal(self, i);
        v[i] /= row[0];
        oco_vector_mix(v + i + 1, 1, v + i + 1, -v[i], row + 1, n - i - 1);
    }
    for (size_t i = n; i-- > 0;) {
        const double *row = row_from_diagonal(self, i);
        v[i] = (v[i] - oco_vector_dot(row + 1, v + i + 1, n - i - 1)) / row[0];
    }
}

/* slope = pull - A move */
static void find_slope(ons *self, const double *move)
{
    memcpy(self->slope, self->pull, self->n * sizeof *move);
    for (size_t i = 0; i < self->n; i++) {
        const double *row = row_from_diagonal(self, i);
        const size_t rest = self->n - i;
        oco_vector_mix(self->slope + i, 1, self->slope + i, -oco_vector_dot(row, move + i, rest),
                       row, rest);
    }
}

/* Maximises pull . (u - x) - (u - x)' A (u - x) / 2 over the domain, from `point`, by accelerated
 * projected gradients with restarts (O'Donoghue and Candes, 2015). This needs only the domain's
 * Euclidean projection, and every iterate is feasible. */
static void project_in_norm(ons *self)
{
    const oco_domain *domain = self->ascent.domain;
    const size_t n = self->n;
    double *next = self->target;
    const double tolerance =
        fmax(1e-7 * oco_vector_norm(self->pull, n) / self->stiffest, 1e-15 * domain->diameter);
    memcpy(self->ahead, self->point, n * sizeof *next);
    for (int iteration = 0, run = 0; iteration < MAX_ITERATIONS; iteration++) {
        oco_vector_mix(next, 1, self->ahead, -1, self->ascent.x, n);
        find_slope(self, next);
        oco_vector_mix(next, 1, self->ahead, 1 / self->stiffest, self->slope, n);
        domain->geometry->project(domain, next);

        double *stride = self->slope, *progress = self->ahead;
        oco_vector_mix(stride, 1, next, -1, self->ahead, n);
        oco_vector_mix(progress, 1, next, -1, self->point, n);
        memcpy(self->point, next, n * sizeof *next);
        if (oco_vector_norm(stride, n) <= tolerance)
            return;
        run = oco_vector_dot(stride, progress, n) < 0 ? 0 : run + 1;
        oco_vector_mix(self->ahead, 1, next, run / (run + 3.0), progress, n);
    }
}

static void update(void *state, const double *gradient)
{
    ons *self = state;
    const oco_domain *domain = self->ascent.domain;
    const size_t n = self->n, bytes = n * sizeof *gradient;
    memcpy(self->pull, gradient, bytes);
    if (domain->geometry->flatten)
        domain->geometry->flatten(domain, self->pull);
    const double norm = oco_vector_norm(self->pull, n);
    if (norm < 1 / OCO_MAX_VALUE)
        return;
    self->lipschitz = fmax(self->lipschitz, norm);
    const double gamma = fmin(self->concavity, 1 / (self->lipschitz * domain->diameter)) / 2;
    if (self->stiffest == 0) {
        const double root = 1 / (gamma * domain->diameter);
        for (size_t i = 0; i < n; i++)
            *row_from_diagonal(self, i) = root;
        self->stiffest = root * root;
    }
    stiffen(self, self->pull, norm);
    add_outer_product(self, memcpy(self->target, self->pull, bytes));
    oco_vector_affine(self->pull, 1 / gamma, self->pull, 0, n);

    solve(self, memcpy(self->target, self->pull, bytes));
    const double newton = oco_vector_norm(self->target, n);
    oco_vector_mix(self->target, 1, self->ascent.x, 1, self->target, n);
    memcpy(self->point, newton < domain->diameter ? self->target : self->ascent.x, bytes);
    domain->geometry->project(domain, self->point);
    project_in_norm(self); /* ends at once if the Newton step stayed inside */
    memcpy(self->ascent.x, self->point, bytes);
}

static oco_status create(void *state, oco_setup *setup)
{
    ons *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    const size_t n = self->n = domain->length;
    if (n > MAX_LENGTH)
        return oco_fail(OCO_ERROR_MISMATCH, "ons: a point has %zu numbers; the most is %d", n,
                        MAX_LENGTH);
    const double given = oco_setup_option(setup, &concavity);
    self->concavity = given > 0 ? given : INFINITY;
    self->lipschitz = oco_setup_option(setup, &oco_option_lipschitz);
    OCO_TRY(oco_ascent_create(&self->ascent, setup, update));
    domain->geometry->add_centre(domain, self->ascent.x);
    OCO_TRY(oco_setup_state(setup, "factor", n * n, &self->factor));
    OCO_TRY(oco_setup_keep(setup, "stiffest", &self->stiffest));
    OCO_TRY(oco_setup_keep(setup, "lipschitz", &self->lipschitz));
    double **const vectors[] = {&self->pull, &self->target, &self->point, &self->ahead,
                                &self->slope};
    for (size_t i = 0; i < sizeof vectors / sizeof vectors[0]; i++)
        OCO_TRY(oco_setup_scratch(setup, n, vectors[i]));
    return OCO_OK;
}

const oco_algorithm oco_ons = {
    .name = "ons",
    .summary = "Online Newton step, for rewards as curved as a logarithm",
    .options = (const oco_option *const[]){&concavity, &oco_option_lipschitz, &oco_option_estimator,
                                           &oco_option_delta, &oco_option_updating, nullptr},
    .domains = OCO_DOMAINS_CONVEX,
    .size = sizeof(ons),
    .create = create,
    OCO_ASCENT_FUNCTIONS,
};
