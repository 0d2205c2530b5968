#include "core/options.h"

const oco_option oco_option_discount = {
    .name = "discount",
    .help = "Each feedback multiplies the weight of all before it by this",
    .initial = 1,
    .min = 0.001,
    .max = 1};
const oco_option oco_option_step = {
    .name = "step", .help = "A fixed step size", .initial = 0, .min = 1e-50, .max = 1e50};
const oco_option oco_option_horizon = {.name = "horizon",
                                       .help = "The number of rounds, for the textbook tuning",
                                       .type = OCO_OPTION_INTEGER,
                                       .initial = 0,
                                       .min = 1,
                                       .max = 1e15};
const oco_option oco_option_lipschitz = {
    .name = "lipschitz",
    .help = "A bound on the gradient's dual norm, for the textbook step",
    .initial = 0,
    .min = 1e-50,
    .max = 1e50,
};
const oco_option oco_option_share = {
    .name = "share",
    .help = "Each feedback spreads this share of the weight evenly over the arms",
    .initial = 0,
    .min = 0,
    .max = 1,
};

const oco_option oco_option_pending = {.name = "pending",
                                       .help =
                                           "How many of the latest choices can still get feedback",
                                       .type = OCO_OPTION_INTEGER,
                                       .initial = 1024,
                                       .min = 1,
                                       .max = 1 << 20};
const oco_option oco_option_low = {.name = "low",
                                   .help = "The least reward",
                                   .initial = 0,
                                   .min = -OCO_MAX_VALUE,
                                   .max = OCO_MAX_VALUE};
const oco_option oco_option_high = {.name = "high",
                                    .help = "The greatest reward",
                                    .initial = 1,
                                    .min = -OCO_MAX_VALUE,
                                    .max = OCO_MAX_VALUE};

const oco_option *oco_algorithm_option(const oco_algorithm *algorithm, size_t index)
{
    for (const oco_option *const *own = algorithm->options; own && *own; own++)
        if (index-- == 0)
            return *own;
    static const oco_option *const added[] = {&oco_option_low, &oco_option_high,
                                              &oco_option_pending};
    const size_t first = algorithm->bounded ? 0 : 2;
    return index < 3 - first ? added[first + index] : nullptr;
}
