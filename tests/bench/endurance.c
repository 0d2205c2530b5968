/* Every learner at its extremes: one arm, a million arms, and 10^8 rounds. Prints the time of a
 * round, and fails if a learner drifts, overflows or stops earning. An argument sets the rounds. */
#include <math.h>
#include <ocolearn/ocolearn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    const char *spec;
    double least; /* of the best reward, over the last tenth of a long run */
} entry;

typedef struct {
    double nanoseconds;
    double late_reward;
} outcome;

static void require(bool passed, const char *what)
{
    if (!passed) {
        fprintf(stderr, "%s\n", what);
        exit(EXIT_FAILURE);
    }
}

static void ok(oco_status status)
{
    require(status == OCO_OK, oco_last_error());
}

/* The last arm or number earns 0.9, and each before it a little less, down to 0.1. */
static double *make_rewards(size_t length)
{
    double *rewards = malloc(length * sizeof *rewards);
    require(rewards, "out of memory");
    for (size_t i = 0; i < length; i++)
        rewards[i] = 0.9 - 0.8 * (double)(length - 1 - i) / (double)length;
    return rewards;
}

/* Returns the reward's mean. */
static double play_round(oco_learner *learner, const double *rewards, double *point, size_t length)
{
    static unsigned short generator[3];
    oco_ticket ticket;
    double mean = 0, heard;
    if (point) {
        ok(oco_choose_point(learner, point, length, &ticket));
        for (size_t i = 0; i < length; i++)
            mean += rewards[i] * point[i];
        heard = mean;
    } else {
        size_t arm;
        ok(oco_choose_arm(learner, &arm, &ticket));
        mean = rewards[arm];
        heard = erand48(generator) < mean;
    }
    ok(oco_learner_feedback(learner) & OCO_FEEDBACK_REWARD
           ? oco_observe_reward(learner, ticket, heard)
           : oco_observe_gradient(learner, ticket, rewards, length));
    return mean;
}

/* Frees the domain. */
static outcome run(const char *spec, oco_domain *domain, long rounds)
{
    const size_t length = oco_domain_length(domain);
    double *rewards = make_rewards(length), *point = make_rewards(length);
    if (oco_domain_kind_of(domain) == OCO_DOMAIN_SPECTRAHEDRON && length > 2)
        rewards[1] = rewards[2] = 0; /* diagonal, so that the best is still 0.9 */
    const bool on_arms = oco_domain_kind_of(domain) & OCO_DOMAINS_FINITE;
    oco_learner *learner;
    ok(oco_learner_new(spec, domain, 1, &learner));
    oco_domain_free(domain);

    const long late_rounds = rounds / 10;
    outcome result = {0};
    const clock_t start = clock();
    for (long left = rounds; left > 0; left--) {
        const double mean = play_round(learner, rewards, on_arms ? nullptr : point, length);
        result.late_reward += left <= late_rounds ? mean / (double)late_rounds / 0.9 : 0;
    }
    result.nanoseconds = 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)rounds;

    /* Saving checks that every number is finite. */
    void *bytes;
    size_t size;
    ok(oco_learner_save(learner, &bytes, &size));
    oco_free(bytes);
    oco_learner_free(learner);
    free(rewards);
    free(point);
    return result;
}

/* A row of arms, or a simplex; for mxl, a simplex of blocks. */
static oco_domain *make_domain(const char *spec, size_t size)
{
    oco_domain *domain;
    oco_learner *learner = nullptr;
    ok(oco_domain_grid(1, size, &domain));
    if (oco_learner_new(spec, domain, 1, &learner) == OCO_OK) {
        oco_learner_free(learner);
        return domain;
    }
    oco_domain_free(domain);
    const unsigned flags = OCO_MATRIX_REAL | OCO_MATRIX_EXACT_TRACE;
    ok(strcmp(spec, "mxl") == 0
           ? oco_domain_block_spectrahedron(size / 4 + (size < 4), 2, 1, flags, &domain)
           : oco_domain_simplex(size, &domain));
    return domain;
}

int main(int argc, char **argv)
{
    static const entry entries[] = {
        {"random", 0.66},
        {"fixed:arm=0", 0.33},
        {"ftl", 0.33},
        {"ucb", 0.999},
        {"ucb:discount=0.999", 0.95},
        {"klucb", 0.999},
        {"klucb:discount=0.999", 0.98},
        {"glr-klucb", 0.999},
        {"osub", 0.999},
        {"neighbour", 0.85},
        {"track", 0.85},
        {"thompson", 0.999},
        {"thompson:discount=0.999", 0.98},
        {"exp3", 0.999},
        {"exp3:share=0.0001", 0.98},
        {"tsallis-inf", 0.999},
        {"hedge", 0.999},
        {"ogd", 0.999},
        {"ogd:estimator=one-point", 0.85},
        {"omd:mirror=barrier", 0.999},
        {"ftrl:optimistic=1", 0.999},
        {"oxl", 0.999},
        {"oxl:estimator=callback", 0.999},
        {"mxl", 0.999},
        {"ons", 0.999},
    };
    const long rounds = argc > 1 ? (long)strtod(argv[1], nullptr) : 100000000;
    require(rounds >= 10, "the argument is the number of rounds, at least 10");
    bool passed = true;
    printf("| Learner | 4 arms, %g rounds (ns) | Late reward / best | 10^6 arms (us) "
           "|\n|---|--:|--:|--:|\n",
           (double)rounds);
    for (const entry *e = entries; e < entries + sizeof entries / sizeof *e; e++) {
        run(e->spec, make_domain(e->spec, 1), 100000);
        const outcome lasting = run(e->spec, make_domain(e->spec, 4), rounds);
        printf("| `%s` | %.0f | %.4f | ", e->spec, lasting.nanoseconds, lasting.late_reward);
        if (strcmp(e->spec, "ons") == 0 || strcmp(e->spec, "track") == 0) /* past their limits */
            printf("refused |\n");
        else
            printf("%.1f |\n", run(e->spec, make_domain(e->spec, 1000000), 200).nanoseconds / 1e3);
        fflush(stdout);
        passed = passed && lasting.late_reward >= e->least && lasting.late_reward <= 1 + 1e-6;
    }
    require(passed, "a learner's late reward is outside its range");
    return 0;
}
