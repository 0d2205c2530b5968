#include "metric/examples.h"
#include "core/error.h"
#include "core/linear_algebra.h"
#include "core/vector.h"

static const double MAX_FEATURE = 1e12, MAX_ROWS = 1e9;

oco_status oco_check_features(const char *name, const double *rows, size_t count, size_t length)
{
    OCO_TRY(oco_check_values("the number of features", &(double){(double)length}, 1, 1,
                             OCO_MAX_FEATURES));
    OCO_TRY(oco_check_values("the number of rows", &(double){(double)count}, 1, 1, MAX_ROWS));
    return oco_check_values(name, rows, count * length, -MAX_FEATURE, MAX_FEATURE);
}

oco_status oco_check_examples(const oco_examples *examples)
{
    OCO_REQUIRE(examples);
    OCO_REQUIRE(examples->labels);
    return oco_check_features("features", examples->features, examples->count, examples->length);
}

void oco_map_examples(const double *matrix, const double *rows, size_t count, size_t length,
                      double *mapped, double *norms)
{
    if (matrix)
        oco_row_products(mapped, rows, count, matrix, length, length);
    oco_vector_affine(mapped, -2, matrix ? mapped : rows, 0, count * length);
    for (size_t i = 0; i < count; i++)
        norms[i] = oco_vector_dot(mapped + i * length, rows + i * length, length) / -2;
}
