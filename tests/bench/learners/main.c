#include "bench.h"

#include <math.h>
#include <ocolearn/ocolearn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TURNS = 5, INPUT_ROWS = 16, MOST_EDGES = 1024, ARENA = 1 << 24 };

static double arena[ARENA];
static size_t arena_used;

double *scratch(size_t count)
{
    double *start = arena + arena_used;
    arena_used += (count + 7) / 8 * 8;
    if (arena_used > ARENA)
        abort();
    for (size_t i = 0; i < count; i++)
        start[i] = 0;
    return start;
}

/* Marsaglia's polar method. */
double quick_normal(uint64_t *state)
{
    static double spare = NAN;
    double x = spare, y, square;
    spare = NAN;
    if (!isnan(x))
        return x;
    do {
        x = 2 * quick_uniform(state) - 1;
        y = 2 * quick_uniform(state) - 1;
    } while ((square = x * x + y * y) >= 1);
    const double scale = sqrt(-2 * log(square) / square);
    spare = y * scale;
    return x * scale;
}

static inline void ok(oco_status status)
{
    if (status != OCO_OK) {
        fprintf(stderr, "%s\n", oco_last_error());
        exit(EXIT_FAILURE);
    }
}

static oco_domain *domain; /* of the problem at hand */

static double our_bandit(const problem *task)
{
    oco_learner *learner;
    ok(oco_learner_new(task->spec, domain, 1, &learner));
    uint64_t world = 1;
    double earned = 0;
    for (size_t t = 0; t < task->rounds; t++) {
        size_t arm;
        oco_ticket ticket;
        ok(oco_choose_arm(learner, &arm, &ticket));
        ok(oco_observe_reward(learner, ticket, quick_uniform(&world) < task->inputs[arm]));
        earned += task->inputs[arm];
    }
    oco_learner_free(learner);
    return earned / (double)task->rounds;
}

static double our_points(const problem *task)
{
    oco_learner *learner;
    ok(oco_learner_new(task->spec, domain, 1, &learner));
    double *point = scratch(task->length), earned = 0;
    for (size_t t = 0; t < task->rounds; t++) {
        oco_ticket ticket;
        ok(oco_choose_point(learner, point, task->length, &ticket));
        double reward = task->from ? 0 : point[0];
        for (size_t e = 0; task->from && e < task->length; e++)
            reward += point[e] * input_of(task, t)[e];
        ok(task->from ? oco_observe_reward(learner, ticket, reward)
                      : oco_observe_gradient(learner, ticket, input_of(task, t), task->length));
        earned += reward;
    }
    oco_learner_free(learner);
    return earned / (double)task->rounds;
}

static double our_projection(const problem *task)
{
    double *x = scratch(task->length), total = 0;
    for (size_t t = 0; t < task->rounds; t++) {
        for (size_t i = 0; i < task->length; i++)
            x[i] = input_of(task, t)[i];
        ok(oco_domain_project(domain, x, task->length));
        total += x[0];
    }
    return total / (double)task->rounds;
}

static double our_water_fill(const problem *task)
{
    double *x = scratch(task->length), total = 0;
    for (size_t t = 0; t < task->rounds; t++) {
        ok(oco_water_fill(input_of(task, t), task->length, (double)task->length, x));
        total += x[0];
    }
    return total / (double)task->rounds;
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The sides take turns, and each keeps its best time. Their results are printed too, so that a
 * baseline which does other work shows. */
static void compare(const problem *task, contender *ours, const char *name, contender *baseline)
{
    double best[] = {INFINITY, INFINITY}, result[2];
    const size_t kept = arena_used;
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        const double start = cpu_seconds();
        result[turn % 2] = (turn % 2 ? baseline : ours)(task);
        best[turn % 2] = fmin(best[turn % 2], (cpu_seconds() - start) / (double)task->rounds);
        arena_used = kept;
        if (turn == 1 && best[1] * (double)task->rounds > 1)
            break;
    }
    printf("{\"case\": \"%s\", \"size\": %zu, \"baseline\": \"%s\", \"ours\": %g, \"theirs\": %g, "
           "\"our_result\": %.12g, \"their_result\": %.12g}\n",
           task->spec, task->size, name, best[0], best[1], result[0], result[1]);
    fflush(stdout);
}

static void finish(void)
{
    oco_domain_free(domain);
    arena_used = 0;
}

/* Rows of a fixed part in [0, 1), plus noise. */
static double *draw_inputs(size_t length, double noise)
{
    double *inputs = scratch(INPUT_ROWS * length);
    uint64_t world = 7;
    for (size_t i = 0; i < length; i++) {
        const double mean = quick_uniform(&world);
        for (size_t row = 0; row < INPUT_ROWS; row++)
            inputs[row * length + i] = mean + noise * quick_uniform(&world);
    }
    return inputs;
}

static void bandits(size_t arms)
{
    static const struct {
        const char *spec;
        contender *baseline;
        double discount, share;
    } cases[] = {
        {"ucb", textbook_ucb, 1, 0},
        {"ucb:discount=0.999", textbook_ucb, 0.999, 0},
        {"klucb", textbook_klucb, 1, 0},
        {"klucb:discount=0.999", textbook_klucb, 0.999, 0},
        {"thompson", textbook_thompson, 1, 0},
        {"thompson:discount=0.999", textbook_thompson, 0.999, 0},
        {"exp3", textbook_exp3, 1, 0},
        {"exp3:share=0.0001", textbook_exp3, 1, 0.0001},
        {"tsallis-inf", textbook_tsallis, 1, 0},
    };
    double *means = scratch(arms);
    for (size_t arm = 0; arm < arms; arm++)
        means[arm * 7 % arms] = 0.1 + 0.8 * (double)arm / (double)(arms - 1);
    ok(oco_domain_arms(arms, &domain));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const size_t rounds = cases[i].baseline == textbook_klucb ? 10000 : 100000;
        const problem task = {cases[i].spec,     arms,           arms,           rounds,
                              cases[i].discount, cases[i].share, .inputs = means};
        compare(&task, our_bandit, "textbook C", cases[i].baseline);
    }
    finish();
}

static void vectors(size_t n)
{
    problem task = {"ogd", n, n, 20 + 2000000 / n, .inputs = draw_inputs(n, 1), INPUT_ROWS};
    ok(oco_domain_simplex(n, &domain));
    compare(&task, our_points, "textbook C", textbook_ogd);
    task.spec = "oxl";
    compare(&task, our_points, "textbook C", textbook_oxl);
    task.spec = "projection";
    compare(&task, our_projection, "textbook C", textbook_project);
    task.spec = "water-filling";
    compare(&task, our_water_fill, "textbook C", textbook_water_fill);
    finish();
}

static void matrices(size_t d)
{
    double *inputs = draw_inputs(2 * d * d, 1);
    for (size_t row = 0; row < INPUT_ROWS; row++)
        for (size_t i = 0; i < d; i++)
            for (size_t j = 0; j <= i; j++) {
                double *below = inputs + 2 * (row * d * d + i * d + j);
                double *above = inputs + 2 * (row * d * d + j * d + i);
                below[1] = i == j ? 0 : below[1] - 1;
                above[0] = below[0] -= 1;
                above[1] = -below[1];
            }
    const size_t rounds = d <= 32 ? 2000 : 10 + 100000000 / (d * d * d);
    const problem task = {"mxl", d, 2 * d * d, rounds, .inputs = inputs, INPUT_ROWS};
    ok(oco_domain_spectrahedron(d, 1, &domain));
    compare(&task, our_points, "zheevd + zgemm", lapack_mxl);
#ifdef HAVE_EIGEN
    compare(&task, our_points, "Eigen", eigen_mxl);
#endif
    finish();
}

/* Layers of routers, each linked to all of the next, with about this many edges. */
static void paths(size_t about)
{
    const size_t width = (size_t)lround(cbrt((double)about) / 1.2);
    const size_t layers = 1 + (about - 2 * width) / (width * width), nodes = layers * width + 2;
    size_t from[MOST_EDGES], to[MOST_EDGES], edges = 0;
    for (size_t node = 0; node + 1 < nodes; node++) {
        const size_t next = 1 + (node + width - 1) / width * width;
        for (size_t head = next; head < next + width && head < nodes; head++, edges++) {
            from[edges] = node;
            to[edges] = head;
        }
    }
    problem task = {"scrible",
                    edges,
                    edges,
                    100 + 200000 / about,
                    .inputs = draw_inputs(edges, 0.2),
                    INPUT_ROWS,
                    nodes,
                    from,
                    to};
    ok(oco_domain_paths(nodes, edges, from, to, 0, nodes - 1, &domain));
    compare(&task, our_points, "dense LAPACK", lapack_scrible);
    task.spec = "exp2";
    compare(&task, our_points, "dense LAPACK", lapack_exp2);
    task.spec = "lints";
    compare(&task, our_points, "dense LAPACK", lapack_lints);
    finish();
}

int main(int count, char **arguments)
{
    void (*const groups[])(size_t) = {
        ['b'] = bandits, ['v'] = vectors, ['m'] = matrices, ['p'] = paths};
    const unsigned char letter = count > 2 ? (unsigned char)arguments[1][0] : 0;
    if (letter >= sizeof groups / sizeof *groups || !groups[letter]) {
        fprintf(stderr, "usage: bench-learners bandits|vectors|matrices|paths SIZE...\n");
        return EXIT_FAILURE;
    }
    for (int i = 2; i < count; i++)
        groups[letter](strtoul(arguments[i], nullptr, 10));
    return EXIT_SUCCESS;
}
