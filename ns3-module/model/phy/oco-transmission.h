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
    GRADIENT_AND_RATE, ///< GRADIENT and RATE.
    CHANNEL, ///< The effective channel that water-filling needs; ocolearn/mimo.h calls it G.
};

/// The interval over which a report is quantised: in nats for a rate, and in dB for SINRs.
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
        /// The transport block size; without one, it fills its resources.
        std::optional<uint32_t> bytes;
        /// The fraction of the power if superposed, else of the time; 0 sends no block.
        double share{1};
        bool cancels{false}; ///< The peer performs successive interference cancellation (SIC).

        /// Set by the MAC for a HARQ retransmission. By the time of feedback, a fixed `mcs` has
        /// been changed to that of the transport block that was sent.
        bool repeats{false};
        bool lastTry{false}; ///< Set by the MAC for the last HARQ transmission allowed.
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
    std::vector<Layer> layers; ///< In the order of their peers.
    bool superposed{false};    ///< The layers share the power (NOMA), and not the time.
    /// The beam pairs that a peer whose `share` is 0 measures.
    std::vector<Sounding> soundings;

    OcoMeasurement measurement{OcoMeasurement::NONE}; ///< What each peer measures.
    /// If not, the measurement only scores the slot: the sender neither gets it nor pays for it.
    bool sendsMeasurement{true};
    OcoRange range; ///< Of the measurement's quantiser.
    /// The fraction of resource elements that the reports leave for data. Set by the MAC.
    double dataShare{1};

    /// Makes it one layer for this peer, at full power with link adaptation.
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

    /// @return The number of rows in each covariance matrix.
    size_t GetAntennas() const
    {
        return std::lround(std::sqrt(covariance.size() / (2 * power.size())));
    }

    /// @return The layer's data resource elements in each resource block.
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
    /// In nats, as OcoErrorModel::GetRate gives it; with a covariance, the Shannon rate.
    double rate{0};
    /// The Shannon sum rate of all UEs that send this gNB covariances, in nats.
    double sumRate{0};
    std::vector<double> matrices; ///< A Hermitian matrix for each sub-band.

    /// Linear SINRs at the sender's full power: of each sub-band, or of each beam pair measured.
    std::vector<double> gains;
};

/// A report for each layer of one transmission.
using OcoFeedback = std::vector<OcoReport>;

/// @return For a filter, 1 for an ACK and 0 for a NACK. The ACK of a retransmission may be due to
/// soft combining, so it gives -1, which means no evidence.
inline double
OcoAckEvidence(const OcoTransmission::Layer& layer, const OcoReport& report)
{
    return !report.ack ? 0 : layer.repeats ? -1 : 1;
}

/// @return Whether the last transport block that HARQ finished for the layer's peer was lost. After
/// a NACK that will be followed by a retransmission, the answer stays as it was `before`.
inline bool
OcoIsInOutage(const OcoTransmission::Layer& layer, const OcoReport& report, bool before)
{
    return !report.ack && (layer.lastTry || before);
}

} // namespace ns3

#endif // OCO_TRANSMISSION_H
