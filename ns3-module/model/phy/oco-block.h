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
    Ptr<const Packet> packet; ///< Never null.
    Time enqueueTime;         ///< From which its delay is measured.
};

/// A transport block, through all its HARQ transmissions.
struct OcoBlock : SimpleRefCount<OcoBlock>
{
    /// What one receiver has gathered of it. With SIC, a UE also has one for another UE's block.
    struct SoftBuffer
    {
        const OcoPhy* receiver; ///< Whose buffer it is.
        double information;     ///< Summed over transmissions, in the error model's unit.

        /// Uniform in [0, 1]. The block is decoded once its probability of decoding exceeds this.
        /// It serves all transmissions, so one that adds no information gives no second chance.
        double threshold;
    };

    const OcoBlockFormat* format{nullptr}; ///< Retransmissions keep it.
    uint64_t sequence{0};                  ///< Counted from 0 for each sender and peer.
    uint32_t transmissions{0};             ///< So far, including the first.

    std::vector<OcoQueuedPacket> ending; ///< The packets whose last byte it carries.
    bool leavesPart{false};              ///< It ends in the middle of a packet.

    std::vector<SoftBuffer> softBuffers; ///< One for each PHY that tried to decode it.
};

} // namespace ns3

#endif // OCO_BLOCK_H
