// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_INVERT_H
#define OCO_INVERT_H

#include <concepts>

namespace ns3
{

/// Where a rising function of a number in [low, high] reaches a level.
template <std::invocable<double> Function>
double
OcoInvert(const Function& function, double level, double low, double high)
{
    for (int i = 0; i < 40; i++)
    {
        const double middle = (low + high) / 2;
        (function(middle) < level ? low : high) = middle;
    }
    return high;
}

} // namespace ns3

#endif // OCO_INVERT_H
