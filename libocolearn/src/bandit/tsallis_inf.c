/* tsallis-inf: p_i = 4 / (eta (L_i - x))^2 with eta = 2 / sqrt(t), where L sums the loss estimates
 * (1 - reward) / p, and x makes p sum to one. Pseudo-regret is at most 4 sqrt(A T) + 1 against any
 * rewards, and O(ln T) against i.i.d. ones (Zimmert and Seldin, 2021).
 *
 * x moves slowly, so a round need not visit every arm. Near an anchor, the sum of p is a short
 * power series in x's rise over it, and an arm is drawn at the anchor and corrected by rejection.
 */
#include "bandit/picks.h"
#include "bandit/sum_tree.h"
#include "core/vector.h"

#include <math.h>

enum { TERMS = 8 };
/* The rise, as a share of the least gap, up to which the series is right to 1e-9. */
static const double REACH = 0.05;

typedef struct {
    oco_sum_tree tree; /* of 1 / gap^2 */
    double rounds;
    double *gap;      /* L_i less the anchor */
    double *moment;   /* the sums of 1 / gap^2, 1 / gap^3, ... */
    double least_gap; /* when it was anchored; gaps only grow */
    double rise;
    double *chance; /* scratch, for choosing among the available arms */
} tsallis;

/* The sums of 1 / (gap - rise)^2, which is p / t, and of 1 / (gap - rise)^3. */
OCO_VECTORISED static double sum_exactly(tsallis *self, double *cubes)
{
    double *restrict root = self->tree.weight;
    const double *gap = self->gap, rise = self->rise;
    for (size_t arm = 0; arm < self->tree.count; arm++)
        root[arm] = 1 / (gap[arm] - rise);
    double sums[2];
    oco_vector_powers(root, self->tree.count, sums, 2);
    *cubes = sums[1];
    return sums[0];
}

static void derive(void *state)
{
    tsallis *self = state;
    for (size_t arm = 0; arm < self->tree.count; arm++) {
        const double root = 1 / self->gap[arm];
        self->tree.weight[arm] = root * root;
    }
    oco_tree_rebuild(&self->tree);
}

/* Newton's method on total^(-1/2) = sqrt(t), whose left side is concave and nearly straight. The
 * least gap is never below sqrt(t). */
static void anchor(tsallis *self)
{
    const size_t arms = self->tree.count;
    double least = self->gap[0];
    for (size_t arm = 0; arm < arms; arm++)
        least = self->gap[arm] < least ? self->gap[arm] : least;
    oco_vector_affine(self->gap, 1, self->gap, -least, arms);
    const double root_t = sqrt(self->rounds + 1);
    self->rise = -fmax(least, root_t);
    for (int iteration = 0; iteration < 100; iteration++) {
        double cubes;
        const double total = sum_exactly(self, &cubes), excess = root_t * sqrt(total) - 1;
        if (fabs(excess) < 1e-10)
            break;
        self->rise = fmin(self->rise - excess * total / cubes, -root_t);
    }
    oco_vector_powers(self->tree.weight, arms, self->moment, TERMS);
    self->least_gap = -self->rise;
    self->rise = 0;
    oco_vector_affine(self->gap, 1, self->gap, self->least_gap, arms);
    derive(self);
}

static oco_status create(void *state, oco_setup *setup)
{
    tsallis *self = state;
    const size_t arms = oco_domain_length(oco_setup_domain(setup));
    OCO_TRY(oco_tree_create(&self->tree, setup, arms));
    OCO_TRY(oco_setup_keep(setup, "rounds", &self->rounds));
    OCO_TRY(oco_setup_keep(setup, "least_gap", &self->least_gap));
    OCO_TRY(oco_setup_keep(setup, "rise", &self->rise));
    OCO_TRY(oco_setup_state(setup, "moment", TERMS, &self->moment));
    OCO_TRY(oco_setup_state(setup, "gap", arms, &self->gap));
    anchor(self);
    OCO_TRY(oco_picks_scratch(setup, &self->chance));
    return oco_absences_create(setup);
}

/* In proportion to p. */
[[gnu::noinline]] static void choose_available(tsallis *self, oco_rng *rng, oco_round *round)
{
    const size_t arms = self->tree.count;
    for (size_t arm = 0; arm < arms; arm++) {
        const double depth = self->gap[arm] - self->rise;
        self->chance[arm] = round->request->available[arm] / fmin(depth * depth + 1e-100, 1e300);
    }
    const double total = oco_vector_sum(self->chance, arms);
    round->arm = oco_vector_sample(self->chance, arms, total, rng);
    round->memo[0] = total / self->chance[round->arm];
    oco_absences_note(round, arms);
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    tsallis *self = state;
    if (!oco_is_plain(round)) {
        choose_available(self, rng, round);
        return;
    }
    /* No arm's 1 / (gap - rise) has grown by more than 1 / least. */
    const double least = self->rise > 0 ? 1 - self->rise / self->least_gap : 1;
    double gap, depth;
    int tries = 0; /* only a forged checkpoint could need many */
    do {
        round->arm = oco_tree_sample(&self->tree, rng);
        gap = self->gap[round->arm] * least;
        depth = self->gap[round->arm] - self->rise;
    } while (oco_rng_uniform(rng) * (depth * depth) > gap * gap && ++tries < 100);
    round->memo[0] = depth * depth / (self->rounds + 1); /* 1 / p */
}

static void add_loss(tsallis *self, size_t arm, double loss)
{
    const double before = 1 / self->gap[arm], after = 1 / (self->gap[arm] += loss);
    oco_tree_set(&self->tree, arm, after * after);
    double was = before, is = after;
    for (size_t k = 0; k < TERMS; k++)
        self->moment[k] += (is *= after) - (was *= before);
}

/* Newton's method on the series. False if the root is out of its reach. */
static bool follow(tsallis *self)
{
    const double *m = self->moment, wanted = 1 / (self->rounds + 1);
    for (int iteration = 0; iteration < 8; iteration++) {
        const double x = self->rise, x2 = x * x, x4 = x2 * x2;
        const double total = m[0] + 2 * m[1] * x + x2 * (3 * m[2] + 4 * m[3] * x) +
                             x4 * (5 * m[4] + 6 * m[5] * x + x2 * (7 * m[6] + 8 * m[7] * x));
        const double slope = 2 * m[1] + 6 * m[2] * x + x2 * (12 * m[3] + 20 * m[4] * x) +
                             x4 * (30 * m[5] + 42 * m[6] * x + x2 * 56 * m[7]);
        const double step = (wanted - total) / slope;
        self->rise += step;
        if (!(fabs(self->rise) < REACH * self->least_gap))
            return false;
        if (fabs(step) < 2e-5 * self->least_gap) /* what is left is of the order of its square */
            return true;
    }
    return false;
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    tsallis *self = state;
    self->rounds++;
    if (reward < 1)
        add_loss(self, round->arm, (1 - reward) * round->memo[0]);
    const size_t arms = self->tree.count;
    if (round->data && reward < 1)
        for (size_t arm = 0; (arm = oco_next_absent(round, arm, arms)) < arms; arm++)
            add_loss(self, arm, 1 - reward);
    if (!follow(self))
        anchor(self);
}

static double regret_bound(const void *state, const double *means, double rounds)
{
    return 4 * sqrt((double)((const tsallis *)state)->tree.count * rounds) + 1;
}

const oco_algorithm oco_tsallis_inf = {
    .name = "tsallis-inf",
    .summary = "Near-optimal whether rewards are i.i.d. or follow no model",
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(tsallis),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
    .requests = OCO_REQUEST_AVAILABLE,
    .regret_bound = regret_bound,
};
