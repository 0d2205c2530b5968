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
    static constexpr double SPEED_OF_LIGHT = 3e8; ///< In m/s, as TR 38.901 rounds it.

    /// The data resource elements in a resource block: 12 subcarriers by 12 of 14 OFDM symbols.
    static constexpr double DATA_RES_PER_RB = 12 * 12;

    double frequencyHz;      ///< At the centre.
    uint32_t numerology;     ///< The subcarrier spacing is 15 kHz times two to this power.
    uint32_t resourceBlocks; ///< The bandwidth: 1 to 275.

    /// @return The bandwidth of one resource block.
    double GetBlockWidthHz() const
    {
        return 12 * 15e3 * (1U << numerology);
    }

    /// @return The centre frequency of a resource block, counted from 0 at the lowest.
    double GetBlockCentreHz(uint32_t block) const
    {
        return frequencyHz + (block - (resourceBlocks - 1) / 2.0) * GetBlockWidthHz();
    }

    /// @return The duration of a slot.
    Time GetSlot() const
    {
        return NanoSeconds(1000000U >> numerology);
    }
};

/// @return The linear power ratio.
inline double
OcoFromDb(double db)
{
    return std::pow(10, db / 10);
}

} // namespace ns3

#endif // OCO_CARRIER_H
