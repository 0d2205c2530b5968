#include "bandit/sum_tree.h"

enum { WAYS = OCO_TREE_WAYS };

static size_t groups_of(size_t nodes)
{
    return (nodes + WAYS - 1) / WAYS;
}

oco_status oco_tree_create(oco_sum_tree *tree, oco_setup *setup, size_t count)
{
    tree->count = count;
    OCO_TRY(oco_setup_scratch(setup, groups_of(count) * WAYS, &tree->weight));
    do {
        count = groups_of(count);
        /* Padded so that the parent of the last group finds all its children. */
        OCO_TRY(
            oco_setup_scratch(setup, groups_of(count) * WAYS * WAYS, &tree->running[tree->depth]));
        tree->depth++;
    } while (count > 1);
    return OCO_OK;
}

/* Always from the children, never by differences, so no error builds up. */
static inline void sum_group(oco_sum_tree *tree, size_t level, size_t group)
{
    const size_t stride = level ? WAYS : 1;
    const double *child = level ? tree->running[level - 1] + WAYS - 1 : tree->weight;
    double sum = 0;
    for (size_t node = group * WAYS; node < (group + 1) * WAYS; node++)
        tree->running[level][node] = sum += child[node * stride];
}

void oco_tree_rebuild(oco_sum_tree *tree)
{
    size_t groups = tree->count;
    for (size_t level = 0; level < tree->depth; level++) {
        groups = groups_of(groups);
        for (size_t group = 0; group < groups; group++)
            sum_group(tree, level, group);
    }
}

void oco_tree_set(oco_sum_tree *tree, size_t leaf, double weight)
{
    tree->weight[leaf] = weight;
    for (size_t level = 0; level < tree->depth; level++) {
        leaf /= WAYS;
        sum_group(tree, level, leaf);
    }
}

size_t oco_tree_find(const oco_sum_tree *tree, double mass)
{
    size_t node = 0;
    for (size_t level = tree->depth; level-- > 0;) {
        const double *running = tree->running[level] + node * WAYS;
        size_t child = 0;
        for (size_t k = 0; k + 1 < WAYS; k++)
            child += running[k] <= mass;
        while (child > 0 && running[child] <= running[child - 1]) /* rounding ran off the end */
            child--;
        mass -= child ? running[child - 1] : 0;
        node = node * WAYS + child;
    }
    return node;
}
