// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_BLOCK_H
#define OCO_BLOCK_H

#include "oco-error-model.h"

#include "ns3/nstime.h"
#include "ns3/packet.h"

namespace ns3
{

class OcoPhy;

/// A packet in the MAC, with its Ethernet header.
struct OcoQueuedPacket
{
    Ptr<const Packet> packet;
    Time enqueueTime;
};

/// A transport block, through all its transmissions.
struct OcoBlock : SimpleRefCount<OcoBlock>
{
    /// What one receiver has gathered.
    struct SoftBuffer
    {
        const OcoPhy* receiver;
        double information;
        /// The block decodes once its probability passes this. One draw serves all transmissions,
        /// so one that brings no information brings no second chance.
        double threshold;
    };

    const OcoBlockFormat* format{nullptr};
    uint64_t sequence{0};
    uint32_t transmissions{0};

    std::vector<OcoQueuedPacket> ending; ///< The packets whose last byte it carries.
    bool leavesPart{false};              ///< It ends in the middle of a packet.

    std::vector<SoftBuffer> softBuffers;
};

} // namespace ns3

#endif // OCO_BLOCK_H
