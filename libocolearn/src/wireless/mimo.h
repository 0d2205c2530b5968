#ifndef OCO_WIRELESS_MIMO_H
#define OCO_WIRELESS_MIMO_H

#include <ocolearn/mimo.h>

enum { OCO_MIMO_MAX_BANDS = 4096, OCO_MIMO_MAX_ANTENNAS = 256 };

oco_status oco_mimo_check_sizes(size_t bands, size_t antennas);

#endif
