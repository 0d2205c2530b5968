/* neighbour: stay on an arm until it fails `misses` times in a row, then try the others in a spiral
 * outward from it, and stay on the first that works. It has no guarantee; it is what a radio
 * engineer would write first, and the rival of any tracker. A reward over a half counts as working.
 */
#include "bandit/picks.h"

#include <math.h>

typedef struct {
    long rows, columns;
    double patience;
    double home;
    double misses;   /* in a row, at home; negative until there is a home */
    double searched; /* places on the spiral, since it left home */
    double stay;     /* counts the homes, so that late feedback about an old one is ignored */
} neighbour;

static const oco_option misses = {
    .name = "misses",
    .help = "Failures in a row that start a search",
    .type = OCO_OPTION_INTEGER,
    .initial = 2,
    .min = 1,
    .max = 1e6,
};

static oco_status create(void *state, oco_setup *setup)
{
    neighbour *self = state;
    const oco_domain *domain = oco_setup_domain(setup);
    const size_t arms = oco_domain_length(domain), columns = oco_domain_columns(domain);
    self->columns = (long)(columns ? columns : arms);
    self->rows = (long)arms / self->columns;
    self->patience = oco_setup_option(setup, &misses);
    self->misses = -1;
    OCO_TRY(oco_setup_keep(setup, "home", &self->home));
    OCO_TRY(oco_setup_keep(setup, "misses", &self->misses));
    OCO_TRY(oco_setup_keep(setup, "searched", &self->searched));
    return oco_setup_keep(setup, "stay", &self->stay);
}

static void derive(void *state)
{
    neighbour *self = state;
    self->home = fmin(fabs(self->home), (double)(self->rows * self->columns - 1));
    self->searched = fmin(fabs(self->searched), 1e15);
}

/* 0, 1, -1, 2, -2, ... */
static long zigzag(long k)
{
    return k % 2 ? (k + 1) / 2 : -k / 2;
}

/* The k-th place of the spiral, as offsets. On one row or column, rings are pairs; else they are
 * squares, each taken from the middles of its sides to its corners. Returns the ring. */
static long spiral(const neighbour *self, long k, long *row, long *column)
{
    if (self->rows == 1 || self->columns == 1) {
        *row = self->rows == 1 ? 0 : zigzag(k);
        *column = self->rows == 1 ? zigzag(k) : 0;
        return (k + 1) / 2;
    }
    const long ring = ((long)sqrt((double)k) + 1) / 2;
    const long place = ring ? k - (2 * ring - 1) * (2 * ring - 1) : 0;
    const long along = zigzag(place / 4), sign = place % 2 ? -1 : 1;
    *row = place % 4 < 2 ? sign * along : sign * ring;
    *column = place % 4 < 2 ? sign * ring : -sign * along;
    return ring;
}

/* Goes on along the spiral to an available arm. */
static void search(neighbour *self, bool has_home, oco_round *round)
{
    const long home_row = (long)self->home / self->columns,
               home_column = (long)self->home % self->columns;
    while (true) {
        long row, column;
        if (spiral(self, (long)++self->searched, &row, &column) >=
            (self->rows > self->columns ? self->rows : self->columns)) {
            self->searched = 0; /* home again, and then once more round */
            if (has_home)
                return;
            continue;
        }
        row += home_row;
        column += home_column;
        const size_t arm = (size_t)(row * self->columns + column);
        if (row >= 0 && row < self->rows && column >= 0 && column < self->columns &&
            oco_is_available(round, arm)) {
            round->arm = arm;
            return;
        }
    }
}

static void choose(void *state, oco_rng *rng, oco_round *round, double *point)
{
    neighbour *self = state;
    round->memo[0] = self->stay;
    if (self->misses < 0) {
        const size_t arms = (size_t)(self->rows * self->columns);
        if (oco_is_plain(round))
            round->arm = oco_rng_below(rng, arms);
        else
            oco_pick_uniformly(arms, rng, round);
        return;
    }
    round->arm = (size_t)self->home;
    const bool has_home = oco_is_available(round, round->arm);
    if (self->misses >= self->patience || !has_home)
        search(self, has_home, round);
}

static void observe(void *state, oco_rng *rng, const oco_round *round, double reward)
{
    neighbour *self = state;
    if (round->memo[0] != self->stay)
        return;
    const bool at_home = self->misses >= 0 && (double)round->arm == self->home;
    if (reward <= 0.5) {
        self->misses += at_home;
        return;
    }
    self->stay += !at_home;
    self->home = (double)round->arm;
    self->misses = self->searched = 0;
}

const oco_algorithm oco_neighbour = {
    .name = "neighbour",
    .summary = "Stays until it fails, then searches outward",
    .options = (const oco_option *const[]){&misses, nullptr},
    .domains = OCO_DOMAINS_FINITE,
    .feedback = OCO_FEEDBACK_REWARD,
    .bounded = true,
    .size = sizeof(neighbour),
    .create = create,
    .derive = derive,
    .choose = choose,
    .observe_reward = observe,
    .requests = OCO_REQUEST_AVAILABLE,
};
