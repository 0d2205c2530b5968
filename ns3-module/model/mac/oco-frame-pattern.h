// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_FRAME_PATTERN_H
#define OCO_FRAME_PATTERN_H

#include "ns3/object.h"

namespace ns3
{

/**
 * Which slots carry the downlink, and which the uplink. OcoMac's attribute FramePattern chooses
 * one.
 *
 * A device sends only in slots of its own direction. Once the feedback delay has passed, a report
 * waits for a slot of the opposite direction, and the sender has it when that slot ends.
 */
class OcoFramePattern : public Object
{
  public:
    /// The direction of a transmission.
    enum Direction
    {
        DOWNLINK, ///< From a gNB.
        UPLINK,   ///< From a UE.
    };

    /// @return The type.
    static TypeId GetTypeId();

    /// @return Whether the slot, counted from 0 on the channel, carries this direction.
    virtual bool Carries(uint64_t slot, Direction direction) const = 0;
};

/// Frequency-division duplex (FDD): every slot carries both directions, on paired carriers.
class OcoFddFramePattern : public OcoFramePattern
{
  public:
    /// @return The type.
    static TypeId GetTypeId();

    bool Carries(uint64_t slot, Direction direction) const override;
};

} // namespace ns3

#endif // OCO_FRAME_PATTERN_H
