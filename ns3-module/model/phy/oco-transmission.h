// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_TRANSMISSION_H
#define OCO_TRANSMISSION_H

#include "ns3/oco-carrier.h"
#include "oco-error-model.h"

#include <optional>
#include <vector>

namespace ns3
{

/// The channel state information (CSI) that a receiver measures, and sends back beside the ACK.
enum class OcoMeasurement
{
    NONE,              ///< Nothing.
    RATE,              ///< OcoReport::rate.
    GAINS,             ///< OcoReport::gains. The rate is measured too, but not sent.
    SUM_RATE,          ///< OcoReport::sumRate.
    GRADIENT,          ///< The rate's gradient in the covariance, as OcoReport::matrices.
    GRADIENT_AND_RATE, ///< Both.
    CHANNEL, ///< The effective channel that water-filling needs; ocolearn/mimo.h calls it G.
};

/// The values over which a report is quantised: nats for a rate, and dB for gains.
struct OcoRange
{
    double low{-20}; ///< The least.
    double high{60}; ///< The greatest.
};

/// What one device puts on the air in one slot.
struct OcoTransmission
{
    /// One transport block, for one peer: a UE of a gNB, or the gNB of a UE.
    struct Layer
    {
        uint32_t peer{0};                 ///< Counted from 0, in the order of installation.
        std::optional<uint32_t> peerBeam; ///< Without one, the peer keeps its beam.
        std::optional<uint32_t> mcs;      ///< Without one, link adaptation picks it.
        std::optional<uint32_t> bytes;    ///< Without a size, the block fills its resources.
        double share{1};     ///< Of the power if superposed, else of the time; 0 sends no block.
        bool cancels{false}; ///< The peer performs successive interference cancellation (SIC).
        /// Set by the MAC for a HARQ retransmission. By the time of feedback, a fixed `mcs` is then
        /// that of the block that was sent.
        bool repeats{false};
        bool lastTry{false}; ///< Set by the MAC if HARQ will not send this block again.
    };

    /// A beam pair to measure.
    struct Sounding
    {
        uint32_t beam;     ///< The sender's.
        uint32_t peerBeam; ///< The receiver's.
    };

    std::optional<uint32_t> beam; ///< Without one, the device keeps its beam.
    std::vector<double> power{1}; ///< Fractions of the device's power, on equal sub-bands.
    /// A UE's precoder, in place of a beam: a covariance matrix for each sub-band, over its array's
    /// beams, as in ocolearn/mimo.h. Their traces are `power`.
    std::vector<double> covariance;
    std::vector<Layer> layers;       ///< In the order of their peers.
    bool superposed{false};          ///< The layers share the power (NOMA), and not the time.
    std::vector<Sounding> soundings; ///< Beam pairs that a peer with no block measures.

    OcoMeasurement measurement{OcoMeasurement::NONE}; ///< What each peer measures.
    /// If not, the measurement only scores the slot: the sender neither gets it nor pays for it.
    bool sendsMeasurement{true};
    OcoRange range;      ///< Of the measurement's quantiser.
    double dataShare{1}; ///< Of the resource elements; the reports take the rest. Set by the MAC.

    /// Makes it one layer for this peer, at full power with link adaptation. Keeps its memory.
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
    }

    /// @return The order of the covariance's matrices.
    size_t GetAntennas() const
    {
        return std::lround(std::sqrt(covariance.size() / (2 * power.size())));
    }

    /// @return The layer's resource elements on each resource block.
    double GetResourceElements(const Layer& layer) const
    {
        return OcoCarrier::DATA_RES_PER_RB * dataShare * (superposed ? 1 : layer.share);
    }

    /// @return The format of a new transport block for the layer.
    const OcoBlockFormat& GetFormat(const OcoErrorModel& model,
                                    const Layer& layer,
                                    uint32_t mcs,
                                    size_t resourceBlocks) const
    {
        return layer.bytes ? model.GetFormat(mcs, *layer.bytes)
                           : model.GetFillingFormat(mcs,
                                                    GetResourceElements(layer) *
                                                        static_cast<double>(resourceBlocks));
    }
};

/// What one receiver tells the sender about one layer.
struct OcoReport
{
    bool ack{false};             ///< Whether the transport block decoded.
    std::optional<uint32_t> cqi; ///< An MCS index, if link adaptation picked the layer's MCS.
    double rate{0};    ///< As OcoErrorModel::GetRate gives it; for a covariance, Shannon's.
    double sumRate{0}; ///< Shannon's, of all UEs that send covariances to this gNB.
    std::vector<double> matrices; ///< A Hermitian matrix for each sub-band.
    /// The linear SINR of each sub-band at the device's whole power, or of each sounding.
    std::vector<double> gains;
};

/// A report for each layer of one transmission.
using OcoFeedback = std::vector<OcoReport>;

/// @return For a filter, 1 for an ACK and 0 for a NACK. A retransmission's ACK may be owed to soft
/// combining, and so is -1, which says nothing.
inline double
OcoAckEvidence(const OcoTransmission::Layer& layer, const OcoReport& report)
{
    return !report.ack ? 0 : layer.repeats ? -1 : 1;
}

/// @return Whether the last block that HARQ settled for the layer's peer was lost, given whether
/// the one before was. A NACK that a retransmission may yet make good settles nothing.
inline bool
OcoIsInOutage(const OcoTransmission::Layer& layer, const OcoReport& report, bool before)
{
    return !report.ack && (layer.lastTry || before);
}

} // namespace ns3

#endif // OCO_TRANSMISSION_H
