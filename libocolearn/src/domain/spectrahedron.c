/* Positive semidefinite, block-diagonal matrices under one trace. Their eigenvalues are shares of
 * the trace, so each map is the one for shares, applied between the same eigenvectors. */
#include "core/error.h"
#include "core/linear_algebra.h"
#include "core/vector.h"
#include "domain/exponential.h"
#include "domain/shares.h"

#include <math.h>
#include <string.h>

enum { MAX_ORDER = 2048 };

static bool is_complex(const oco_domain *domain)
{
    return !(domain->flags & OCO_MATRIX_REAL);
}

/* In doubles. */
static size_t entry_length(const oco_domain *domain)
{
    return is_complex(domain) ? 2 : 1;
}

static size_t row_length(const oco_domain *domain)
{
    return domain->order * entry_length(domain);
}

static size_t block_length(const oco_domain *domain)
{
    return domain->order * row_length(domain);
}

static oco_shares shares_of(const oco_domain *domain)
{
    return (oco_shares){domain->blocks * domain->order, domain->scale,
                        !(domain->flags & OCO_MATRIX_EXACT_TRACE)};
}

/* The index of the k-th diagonal entry, counted over all blocks. */
static size_t diagonal(const oco_domain *domain, size_t k)
{
    return k * row_length(domain) + k % domain->order * entry_length(domain);
}

static double block_trace(const oco_domain *domain, const double *block)
{
    double trace = 0;
    for (size_t k = 0; k < domain->order; k++)
        trace += block[k * (row_length(domain) + entry_length(domain))];
    return trace;
}

double oco_matrix_trace(const oco_domain *domain, const double *x)
{
    double sum = 0;
    for (size_t k = 0; k < shares_of(domain).count; k++)
        sum += x[diagonal(domain, k)];
    return sum;
}

void oco_matrix_add_identity(const oco_domain *domain, double *x, double times)
{
    for (size_t k = 0; k < shares_of(domain).count; k++)
        x[diagonal(domain, k)] += times;
}

static void keep_hermitian_part(const oco_domain *domain, double *x, double times)
{
    const size_t d = domain->order, entry = entry_length(domain);
    const double half = times / 2;
    for (double *block = x; block < x + domain->length; block += block_length(domain))
        for (size_t i = 0; i < d; i++)
            for (size_t j = 0; j <= i; j++) {
                double *below = block + (i * d + j) * entry, *above = block + (j * d + i) * entry;
                below[0] = above[0] = (below[0] + above[0]) * half;
                if (entry == 2) {
                    const double imaginary = (below[1] - above[1]) * half;
                    above[1] = -imaginary;
                    below[1] = imaginary;
                }
            }
}

/* Leaves the eigenvectors at the start of the work space, and returns the eigenvalues. */
static double *decompose(const oco_domain *domain, const double *x, bool vectors)
{
    double *rows = memcpy(domain->work, x, domain->length * sizeof *x);
    double *values = rows + domain->length;
    keep_hermitian_part(domain, rows, 1);
    for (size_t b = 0; b < domain->blocks; b++)
        oco_eigen(rows + b * block_length(domain), domain->order, is_complex(domain), vectors,
                  values + b * domain->order, values + shares_of(domain).count);
    return values;
}

void oco_matrix_compose(const oco_domain *domain, double *vectors, const double *values, double *x)
{
    const size_t d = domain->order, length = row_length(domain);
    for (size_t b = 0; b < domain->blocks; b++, values += d, vectors += d * length) {
        const double negligible = 1e-18 * oco_vector_max(values, d);
        size_t rank = 0;
        for (size_t k = 0; k < d; k++)
            if (values[k] > negligible)
                oco_vector_affine(vectors + length * rank++, sqrt(values[k]), vectors + length * k,
                                  0, length);
        oco_sum_outer(x + b * d * length, vectors, rank, d, is_complex(domain));
    }
}

static void map_eigenvalues(const oco_domain *domain, oco_share_map *map, double *x)
{
    const oco_shares shares = shares_of(domain);
    double *values = decompose(domain, x, true);
    oco_shares_map_capped(shares, map, domain->upper, domain->order, values, values + shares.count);
    oco_matrix_compose(domain, domain->work, values, x);
}

static void project(const oco_domain *domain, double *x)
{
    map_eigenvalues(domain, oco_shares_project, x);
}

static void add_centre(const oco_domain *domain, double *x)
{
    oco_matrix_add_identity(
        domain, x, domain->upper ? domain->inner_radius : oco_shares_centre(shares_of(domain)));
}

static void flatten(const oco_domain *domain, double *direction)
{
    const oco_shares shares = shares_of(domain);
    keep_hermitian_part(domain, direction, 1);
    if (!shares.slack)
        oco_matrix_add_identity(domain, direction,
                                -oco_matrix_trace(domain, direction) / (double)shares.count);
}

/* A Wishart matrix of d complex, or d + 1 real, Gaussian rows has density exp(-trace / 2). */
static void sample(const oco_domain *domain, oco_rng *rng, double *x)
{
    const size_t rows = domain->order + !is_complex(domain);
    for (size_t start = 0; start < domain->length; start += block_length(domain)) {
        for (size_t i = 0; i < rows * row_length(domain); i++)
            domain->work[i] = oco_rng_normal(rng);
        oco_sum_outer(x + start, domain->work, rows, domain->order, is_complex(domain));
    }
    const double unspent = shares_of(domain).slack ? 2 * oco_rng_gamma(rng, 1) : 0;
    oco_vector_affine(x, domain->scale / (oco_matrix_trace(domain, x) + unspent), x, 0,
                      domain->length);
    for (size_t b = 0; domain->upper && b < domain->blocks; b++) {
        double *block = x + b * block_length(domain);
        const double trace = block_trace(domain, block);
        oco_vector_affine(block, fmin(1, domain->upper[b] / trace), block, 0, block_length(domain));
    }
}

static double support(const oco_domain *domain, const double *gradient)
{
    const oco_shares shares = shares_of(domain);
    double *values = decompose(domain, gradient, false);
    if (!domain->upper)
        return oco_shares_support(shares, oco_vector_max(values, shares.count));
    for (size_t b = 0; b < domain->blocks; b++)
        values[b] = values[(b + 1) * domain->order - 1];
    return oco_shares_capped_support(domain->blocks, domain->scale, domain->upper, values,
                                     values + shares.count);
}

/* Each block is its exponential, and the blocks share the trace by their exponentials' traces. */
static void map_entropy(const oco_domain *domain, double *score)
{
    if (domain->order > 2 &&
        !oco_exponential_pays(domain->order, oco_vector_max_abs(score, domain->length))) {
        map_eigenvalues(domain, oco_shares_softmax, score);
        return;
    }
    const size_t length = block_length(domain);
    const oco_shares blocks = {domain->blocks, domain->scale, shares_of(domain).slack};
    double *share = domain->work, *work = share + blocks.count;
    keep_hermitian_part(domain, score, 1);
    for (size_t b = 0; b < blocks.count; b++)
        share[b] = oco_exponential(score + b * length, domain->order, is_complex(domain), work);
    if (blocks.count == 1 && !domain->upper) {
        const double unspent = blocks.slack ? exp(-share[0]) : 0;
        keep_hermitian_part(domain, score, blocks.total / (block_trace(domain, score) + unspent));
        return;
    }
    for (size_t b = 0; b < blocks.count; b++)
        share[b] += log(block_trace(domain, score + b * length));
    oco_shares_map_capped(blocks, oco_shares_softmax, domain->upper, 1, share, work);
    for (double *block = score; block < score + domain->length; block += length)
        oco_vector_affine(block, *share++ / block_trace(domain, block), block, 0, length);
    keep_hermitian_part(domain, score, 1);
}

/* The spectral norm would double a round's cost. In each block it is at most the Frobenius norm,
 * and at most the largest sum of a row's sizes. */
static double spectral_bound_squared(const oco_domain *domain, const double *gradient)
{
    const size_t d = domain->order, entry = entry_length(domain);
    double *sizes = domain->work, bound = 0;
    for (const double *v = gradient; v < gradient + domain->length; v += block_length(domain)) {
        double squares = 0, widest = 0;
        for (size_t i = 0; i < d; i++) {
            double row = fabs(v[i * (d + 1) * entry]), row_squares = row * row / 2;
            for (size_t j = 0; j < i; j++) {
                const double *below = v + (i * d + j) * entry, *above = v + (j * d + i) * entry;
                const double re = below[0] + above[0], im = entry == 2 ? below[1] - above[1] : 0;
                const double square = (re * re + im * im) / 4, size = sqrt(square);
                row_squares += square;
                row += size;
                sizes[j] += size;
            }
            sizes[i] = row;
            squares += 2 * row_squares;
        }
        for (size_t i = 0; i < d; i++)
            widest = sizes[i] > widest ? sizes[i] : widest;
        const double own = squares < widest * widest ? squares : widest * widest;
        bound = own > bound ? own : bound;
    }
    return bound;
}

static double entropy_reach(const oco_domain *domain)
{
    return oco_shares_entropy_reach(shares_of(domain));
}

static void map_barrier(const oco_domain *domain, double *score)
{
    map_eigenvalues(domain, oco_shares_barrier, score);
}

static const oco_mirror entropy = {map_entropy, nullptr, spectral_bound_squared, entropy_reach};
static const oco_mirror barrier = {map_barrier, nullptr, oco_euclidean_norm_squared,
                                   oco_barrier_reach};
static const oco_geometry geometry = {project, add_centre, flatten, sample,
                                      support, &entropy,   &barrier};

/* The inner ball, whose centre is its radius times the identity, must fit under every cap. */
static oco_status add_caps(oco_domain *domain, const double *caps)
{
    if (domain->flags & OCO_MATRIX_EXACT_TRACE)
        return oco_fail(OCO_ERROR_ARGUMENT, "spectrahedron: with caps, the trace cannot be exact");
    OCO_TRY(
        oco_check_values("spectrahedron: caps", caps, domain->blocks, OCO_MIN_SIZE, OCO_MAX_SIZE));
    domain->upper = caps;
    for (size_t b = 0; b < domain->blocks; b++)
        domain->inner_radius = fmin(domain->inner_radius,
                                    oco_shares_centre((oco_shares){domain->order, caps[b], true}));
    domain->outer_radius =
        hypot(domain->scale, sqrt((double)shares_of(domain).count) * domain->inner_radius);
    return OCO_OK;
}

static oco_status make(size_t blocks, size_t d, double trace, const double *caps, unsigned flags,
                       oco_domain **out)
{
    oco_domain domain = {
        .kind = OCO_DOMAIN_SPECTRAHEDRON,
        .blocks = blocks,
        .order = d,
        .flags = flags,
        .scale = trace,
        .name = "spectrahedron",
        .geometry = &geometry,
    };
    if (flags & ~(unsigned)(OCO_MATRIX_REAL | OCO_MATRIX_EXACT_TRACE))
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "spectrahedron: flags is %u; it must be made of OCO_MATRIX_ bits", flags);
    if (d == 0 || d > MAX_ORDER || blocks == 0 || blocks > OCO_MAX_LENGTH / block_length(&domain))
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "spectrahedron: %zu blocks of order %zu; the order must be in [1, %d], "
                        "and a point must have 1 to %zu doubles",
                        blocks, d, MAX_ORDER, OCO_MAX_LENGTH);
    OCO_TRY(oco_check_values("spectrahedron: the trace", &trace, 1, OCO_MIN_SIZE, OCO_MAX_SIZE));
    const oco_shares shares = shares_of(&domain);
    domain.length = blocks * block_length(&domain);
    domain.dimension = blocks * (is_complex(&domain) ? d * d : d * (d + 1) / 2) - !shares.slack;
    domain.work_length = domain.length + 3 * shares.count + oco_eigen_work(d) +
                         oco_exponential_work(d, is_complex(&domain));
    oco_shares_measure(shares, &domain);
    if (caps)
        OCO_TRY(add_caps(&domain, caps));
    return oco_domain_new(&domain, out);
}

oco_status oco_domain_capped_spectrahedron(size_t blocks, size_t d, double trace,
                                           const double *caps, unsigned flags, oco_domain **out)
{
    OCO_REQUIRE(caps);
    return make(blocks, d, trace, caps, flags, out);
}

oco_status oco_domain_block_spectrahedron(size_t blocks, size_t d, double trace, unsigned flags,
                                          oco_domain **out)
{
    return make(blocks, d, trace, nullptr, flags, out);
}

oco_status oco_domain_spectrahedron(size_t d, double trace, oco_domain **out)
{
    return oco_domain_block_spectrahedron(1, d, trace, 0, out);
}
