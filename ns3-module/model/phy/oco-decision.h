// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_DECISION_H
#define OCO_DECISION_H

#include "ns3/oco-carrier.h"
#include "oco-error-model.h"

#include <ocolearn/learner.h>
#include <optional>
#include <vector>

namespace ns3
{

/// What a receiver measures, and sends back beside the ACK bit.
enum class OcoMeasurement
{
    NONE,
    RATE,
    GAINS,    ///< One number for each sub-band. The rate is measured too, but not sent.
    SUM_RATE, ///< Of all who send covariances to this receiver.
    GRADIENT, ///< The rate's gradient in the covariance: a Hermitian matrix for each sub-band.
    GRADIENT_AND_RATE,
    CHANNEL, ///< The matrices that water-filling needs; ocolearn/mimo.h calls them G.
};

/// The numbers that a report can tell apart: rates, or gains in dB.
struct OcoRange
{
    double low{-20};
    double high{60};
};

/// What one device sends in one slot.
struct OcoDecision
{
    /// One transport block, for one peer.
    struct Layer
    {
        uint32_t peer{0};
        std::optional<uint32_t> peerBeam; ///< Without one, the peer keeps its beam.
        std::optional<uint32_t> mcs;      ///< Without one, link adaptation picks it.
        std::optional<uint32_t> bytes;    ///< Without a size, the block fills its symbols.
        double share{1};     ///< Of the power if superposed, else of the symbols; 0 sends no block.
        bool cancels{false}; ///< The peer first tries to decode and remove the others.
        /// Set by the MAC if it sent an earlier block again. A fixed `mcs` is that block's by the
        /// time of feedback.
        bool repeats{false};
        bool lastTry{false}; ///< Set by the MAC if it will not send this block again.
    };

    struct Sounding
    {
        uint32_t beam;
        uint32_t peerBeam;
    };

    std::optional<uint32_t> beam; ///< Without one, the device keeps its beam.
    std::vector<double> power{1}; ///< Shares of the device's power, on equal sub-bands.
    /// From a terminal, in place of a beam: a matrix for each sub-band, over its array's beams, as
    /// in ocolearn/mimo.h. Their traces are `power`.
    std::vector<double> covariance;
    std::vector<Layer> layers; ///< In the order of their peers.
    bool superposed{false};
    OcoMeasurement measurement{OcoMeasurement::NONE};
    /// If not, the measurement only scores the slot: the sender neither hears it nor pays for it.
    bool sendsMeasurement{true};
    std::vector<Sounding> soundings; ///< Beam pairs that a peer with no block measures.

    OcoRange range;
    double dataShare{1}; ///< Of the symbols; the reports take the rest. Set by the MAC.
    uint32_t turn{0};    ///< The peer whose turn it is, and so whose controller decides.

    /// The choice that led to all this, for the controller that made it.
    size_t arm{0};
    oco_ticket ticket{0};

    /// One layer for this peer, at full power with link adaptation. Keeps its memory.
    void Reset(uint32_t peer)
    {
        beam.reset();
        power.assign(1, 1);
        covariance.clear();
        layers.assign(1, {});
        layers[0].peer = peer;
        superposed = false;
        soundings.clear();
        measurement = OcoMeasurement::NONE;
        sendsMeasurement = true;
        range = {};
        turn = peer;
    }

    /// The order of the covariance's matrices.
    size_t GetAntennas() const
    {
        return std::lround(std::sqrt(covariance.size() / (2 * power.size())));
    }

    /// The layer's symbols on each resource block.
    double GetSymbols(const Layer& layer) const
    {
        return OcoCarrier::BLOCK_SYMBOLS * dataShare * (superposed ? 1 : layer.share);
    }

    /// The format of a new block for the layer.
    const OcoBlockFormat& GetFormat(const Layer& layer, uint32_t mcs, size_t resourceBlocks) const
    {
        return layer.bytes ? OcoBlockFormat::Get(mcs, *layer.bytes)
                           : OcoBlockFormat::Filling(mcs,
                                                     GetSymbols(layer) *
                                                         static_cast<double>(resourceBlocks));
    }
};

/// What one receiver tells the sender about one layer.
struct OcoReport
{
    bool ack{false};
    std::optional<uint32_t> quality; ///< For link adaptation.
    double rate{0}; ///< As OcoDecoder::GetRate gives it; of a covariance, Shannon's.
    double sumRate{0};
    std::vector<double> matrices;
    /// The SINR of each sub-band at the device's whole power, or of each sounding.
    std::vector<double> gains;
};

/// For a filter: 1 for an ACK and 0 for a NACK. A retransmission's ACK may be owed to soft
/// combining, and so is -1, which says nothing.
inline double
OcoAckEvidence(const OcoDecision::Layer& layer, const OcoReport& report)
{
    return !report.ack ? 0 : layer.repeats ? -1 : 1;
}

/// Whether the last block that HARQ settled for the layer's peer was lost, given whether the one
/// before was. A NACK that a retransmission may yet make good settles nothing.
inline bool
OcoIsInOutage(const OcoDecision::Layer& layer, const OcoReport& report, bool before)
{
    return !report.ack && (layer.lastTry || before);
}

/// A report for each layer of one decision.
using OcoFeedback = std::vector<OcoReport>;

} // namespace ns3

#endif // OCO_DECISION_H
