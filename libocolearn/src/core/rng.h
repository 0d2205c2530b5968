/* xoshiro256++ (Blackman and Vigna, 2021), seeded by SplitMix64. */
#ifndef OCO_CORE_RNG_H
#define OCO_CORE_RNG_H

#include <ocolearn/algorithm.h>

struct oco_rng {
    uint64_t word[4];
};

void oco_rng_seed(oco_rng *rng, uint64_t seed);

/* x / (1 - x), for x from Beta(alpha, beta). Both are at least 1. */
double oco_rng_beta_odds(oco_rng *rng, double alpha, double beta);

#endif
