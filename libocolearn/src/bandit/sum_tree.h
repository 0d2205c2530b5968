/* Weights that can be changed and sampled in O(log n). */
#ifndef OCO_BANDIT_SUM_TREE_H
#define OCO_BANDIT_SUM_TREE_H

#include <ocolearn/algorithm.h>

enum { OCO_TREE_WAYS = 8, OCO_TREE_MAX_DEPTH = 8 };

typedef struct oco_sum_tree {
    size_t count;
    size_t depth;
    double *weight;
    /* For each node, leaves first: the running sum over its siblings, up to itself. */
    double *running[OCO_TREE_MAX_DEPTH];
} oco_sum_tree;

oco_status oco_tree_create(oco_sum_tree *tree, oco_setup *setup, size_t count);

/* Call after writing to `weight`. */
void oco_tree_rebuild(oco_sum_tree *tree);
void oco_tree_set(oco_sum_tree *tree, size_t leaf, double weight);

/* The leaf at which the running sum passes `mass`. */
size_t oco_tree_find(const oco_sum_tree *tree, double mass);

static inline double oco_tree_total(const oco_sum_tree *tree)
{
    return tree->running[tree->depth - 1][OCO_TREE_WAYS - 1];
}

/* A leaf, with probability in proportion to its weight. */
static inline size_t oco_tree_sample(const oco_sum_tree *tree, oco_rng *rng)
{
    return oco_tree_find(tree, oco_rng_uniform(rng) * oco_tree_total(tree));
}

#endif
