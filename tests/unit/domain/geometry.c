/* Projections, mirror maps, sampling and the meter's best point, against brute force. */
#include "worlds.h"

enum { SAMPLES = 4000 };

static double *cloud(const test_world *world)
{
    double *points = numbers(SAMPLES * world->length);
    oco_learner *random = make("random", world->domain, 1);
    for (size_t s = 0; s < SAMPLES; s++)
        memcpy(points + s * world->length, choose(random, world).point,
               world->length * sizeof *points);
    return points;
}

static double *draw(size_t length, double scale)
{
    double *x = numbers(length);
    for (size_t i = 0; i < length; i++)
        x[i] = scale * normal();
    return x;
}

/* Of a Hermitian 2 x 2 matrix. */
static void eigenvalues(const double *x, size_t entry, double values[2])
{
    const double a = x[0], d = x[3 * entry],
                 gap = hypot((a - d) / 2, hypot(x[entry], entry == 2 ? x[3] : 0));
    values[0] = (a + d) / 2 + gap;
    values[1] = (a + d) / 2 - gap;
}

/* How far a point is from each constraint, with its weight in the entropy. Returns how many. */
static size_t margins(const test_world *world, const double *x, double margin[8], double weight[8])
{
    static const double low[] = {-1, 0, 2}, high[] = {1, 0.5, 4}, caps[] = {0.5, 1.5, 3};
    const oco_domain_kind kind = oco_domain_kind_of(world->domain);
    size_t count = 0;
    for (size_t i = 0; i < 8; i++)
        weight[i] = 1;
    if (kind == OCO_DOMAIN_BALL) {
        margin[0] = 4 - dot(x, x, 3);
        return 1;
    }
    if (kind == OCO_DOMAIN_BOX) {
        for (size_t i = 0; i < 3; i++) {
            margin[count++] = x[i] - low[i];
            margin[count++] = high[i] - x[i];
        }
        return count;
    }
    if (kind == OCO_DOMAIN_SPECTRAHEDRON) {
        const bool real = strstr(world->name, "real");
        for (; count < (real ? 4U : 2U); count += 2)
            eigenvalues(x + 2 * count, real ? 1 : 2, margin + count);
    } else {
        memcpy(margin, x, (count = 3) * sizeof *x);
    }
    margin[count] = 2 - sum(margin, count);
    count += kind != OCO_DOMAIN_SIMPLEX;
    for (size_t i = 0; i < 3 && strstr(world->name, "capped"); i++) {
        weight[count] = 0;
        margin[count++] = caps[i] - x[i];
    }
    return count;
}

static double regulariser(const test_world *world, bool entropic, const double *x)
{
    double margin[8], weight[8], h = 0;
    for (size_t i = 0, count = margins(world, x, margin, weight); i < count; i++)
        h += !entropic       ? -log(margin[i])
             : margin[i] > 0 ? weight[i] * margin[i] * log(margin[i])
                             : 0;
    return h;
}

TEST(no_point_is_nearer_than_the_projection)
{
    for (const test_world *world = all_worlds(); world->domain; world++) {
        if (!world->contains)
            continue;
        context("%s", world->name);
        const size_t n = world->length;
        const double *points = cloud(world);
        for (int trial = 0; trial < 30; trial++) {
            const double *y = draw(n, trial % 2 ? 0.5 : 3);
            double *x = memcpy(numbers(n), y, n * sizeof *y), worst = -INFINITY;
            OK(oco_domain_project(world->domain, x, n));
            CHECK(world->contains(x));
            /* Else a small move toward that point would bring x nearer to y. */
            for (const double *u = points; u < points + SAMPLES * n; u += n)
                worst = fmax(worst, dot(y, u, n) - dot(y, x, n) - dot(x, u, n) + dot(x, x, n));
            CHECK_AT_MOST(worst, 1e-10);
        }
    }
}

TEST(no_small_move_improves_on_a_mirror_map)
{
    for (const test_world *world = all_worlds(); world->domain; world++)
        for (int entropic = 0; entropic < 2; entropic++) {
            const char *spec =
                entropic ? "ftrl:step=1,mirror=entropic" : "ftrl:step=1,mirror=barrier";
            const size_t n = world->length;
            if (!accepts(spec, world->domain) || n > 8) /* 3 x 3 has no short formula */
                continue;
            context("%s on %s", spec, world->name);
            const double *points = cloud(world);
            for (int trial = 0; trial < 10; trial++) {
                oco_learner *learner = make(spec, world->domain, 1);
                const double *y = draw(n, entropic ? 1.5 : 8);
                double near[MAX_LENGTH], gain = -INFINITY;
                push(learner, y, n, near);
                const double *x = peek(learner, n);
                CHECK(world->contains(x));
                for (const double *u = points; u < points + SAMPLES * n; u += n) {
                    for (size_t i = 0; i < n; i++)
                        near[i] = x[i] + 1e-5 * (u[i] - x[i]);
                    gain = fmax(gain, dot(y, near, n) - regulariser(world, entropic, near) -
                                          dot(y, x, n) + regulariser(world, entropic, x));
                }
                CHECK_WITHIN(gain, -1e-4, 1e-12);
            }
        }
}

TEST(the_meter_finds_the_best_point)
{
    for (const test_world *world = all_worlds(); world->domain; world++)
        for (int trial = 0; trial < 10 && world->contains; trial++) {
            context("%s", world->name);
            const size_t n = world->length;
            const double *v = draw(n, 1);
            double *far = numbers(n);
            for (size_t i = 0; i < n; i++)
                far[i] = 1e7 * v[i];
            OK(oco_domain_project(world->domain, far, n));
            oco_meter *meter;
            oco_regret regret;
            OK(oco_meter_new(world->domain, &meter));
            OK(oco_meter_add(meter, v, n, 0));
            OK(oco_meter_read(meter, &regret));
            oco_meter_free(meter);
            CHECK_NEAR(regret.fixed, dot(v, far, n), 1e-6);
            CHECK(regret.dynamic == regret.fixed);
        }
}

TEST(random_points_are_uniform)
{
    /* Shrunk by a half toward one of its points, a convex set keeps 2^-dimension of its volume. */
    static const double dimensions[] = {2, 3, 3, 3, 3, 4, 6, 8};
    const test_world *world = all_worlds() + 2;
    for (size_t w = 0; w < COUNT(dimensions); w++, world++) {
        context("%s", world->name);
        oco_learner *random = make("random", world->domain, 1);
        const double share = pow(2, -dimensions[w]);
        double inside = 0;
        for (int t = 0; t < 100000; t++) {
            test_choice choice = choose(random, world);
            for (size_t i = 0; i < world->length; i++)
                choice.point[i] = 2 * choice.point[i] - world->target[i];
            inside += world->contains(choice.point) / 1e5;
        }
        CHECK_NEAR(inside, share, 4 * sqrt(share / 1e5));
    }
}

TEST(tight_caps_on_many_coordinates_still_sample)
{
    /* Plain rejection would almost never land under both the caps and the total. */
    enum { N = 500 };
    double *caps = numbers(N);
    for (size_t i = 0; i < N; i++)
        caps[i] = 3.0 / N;
    oco_domain *domain;
    OK(oco_domain_capped_budget(N, 1, caps, &domain));
    const double *x = peek(make("random", keep(domain), 1), N);
    CHECK_WITHIN(sum(x, N), 0.95, 1);
}
