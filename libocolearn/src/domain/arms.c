#include "domain/domain.h"

oco_status oco_domain_arms(size_t count, oco_domain **out)
{
    const oco_domain arms = {.kind = OCO_DOMAIN_ARMS, .name = "arms", .length = count};
    return oco_domain_new(&arms, out);
}

oco_status oco_domain_grid(size_t rows, size_t columns, oco_domain **out)
{
    if (rows == 0 || columns == 0 || rows > OCO_MAX_LENGTH / columns)
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "grid: the size is %zu x %zu; it must have 1 to %zu arms", rows, columns,
                        OCO_MAX_LENGTH);
    const oco_domain grid = {
        .kind = OCO_DOMAIN_GRID, .columns = columns, .name = "grid", .length = rows * columns};
    return oco_domain_new(&grid, out);
}
