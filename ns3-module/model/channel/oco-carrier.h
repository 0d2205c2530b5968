// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_CARRIER_H
#define OCO_CARRIER_H

#include "ns3/nstime.h"

#include <cmath>

namespace ns3
{

/// An OFDM carrier with NR numerology.
struct OcoCarrier
{
    static constexpr double SPEED_OF_LIGHT = 3e8; ///< As TR 38.901 rounds it.

    /// Data resource elements in a resource block: 12 subcarriers, and 12 of a slot's 14 OFDM
    /// symbols.
    static constexpr double DATA_RES_PER_RB = 12 * 12;

    double frequencyHz;
    uint32_t numerology;
    uint32_t resourceBlocks;

    double GetBlockWidthHz() const
    {
        return 12 * 15e3 * (1U << numerology);
    }

    double GetBlockCentreHz(uint32_t block) const
    {
        return frequencyHz + (block - (resourceBlocks - 1) / 2.0) * GetBlockWidthHz();
    }

    Time GetSlot() const
    {
        return NanoSeconds(1000000U >> numerology);
    }
};

inline double
OcoFromDb(double db)
{
    return std::pow(10, db / 10);
}

} // namespace ns3

#endif // OCO_CARRIER_H
