/* xoshiro256++ (Blackman and Vigna, 2021), seeded by SplitMix64. */
#ifndef OCO_CORE_RNG_H
#define OCO_CORE_RNG_H

#include <ocolearn/algorithm.h>

struct oco_rng {
    uint64_t word[4];
};

/* SplitMix64's word at this place in the stream. */
static inline uint64_t oco_split_mix(uint64_t seed, uint64_t index)
{
    uint64_t z = seed + (index + 1) * 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

void oco_rng_seed(oco_rng *rng, uint64_t seed);

uint64_t oco_rng_bits(oco_rng *rng);

#endif
