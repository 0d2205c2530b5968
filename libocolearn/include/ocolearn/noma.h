/* Downlink NOMA to two users. Of 2 L arms, arm i L + k has user i cancel the other's layer, and
 * gives it the k-th of L shares of the power. */
#ifndef OCOLEARN_NOMA_H
#define OCOLEARN_NOMA_H

#include <stddef.h>

/* Evenly spaced between 0 and a half, without either. */
static inline double oco_noma_share(size_t level, size_t levels)
{
    return (double)(level + 1) / (double)(2 * (levels + 1));
}

#endif
