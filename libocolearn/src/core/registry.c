#include <ocolearn/algorithm.h>

/* A new learner is one file and one line here. */
#define ALGORITHMS(X)                                                                              \
    X(oco_random)                                                                                  \
    X(oco_ucb)                                                                                     \
    X(oco_klucb)                                                                                   \
    X(oco_thompson)                                                                                \
    X(oco_exp3)                                                                                    \
    X(oco_ogd)                                                                                     \
    X(oco_oxl)

#define DECLARE(descriptor) extern const oco_algorithm descriptor;
ALGORITHMS(DECLARE)

#define ADDRESS(descriptor) &(descriptor),
static const oco_algorithm *const built_in[] = {ALGORITHMS(ADDRESS)};

const oco_algorithm *oco_algorithm_at(size_t index)
{
    return index < sizeof built_in / sizeof built_in[0] ? built_in[index] : NULL;
}
