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
