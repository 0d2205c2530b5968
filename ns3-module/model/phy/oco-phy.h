// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PHY_H
#define OCO_PHY_H

#include "ns3/oco-array.h"
#include "ns3/oco-channel.h"
#include "oco-block.h"
#include "oco-transmission.h"

#include "ns3/random-variable-stream.h"

namespace ns3
{

class OcoMimoReceiver;

/// One slot's transmission, as the channel carries it. Its pointers are valid for that slot.
struct OcoSignal : SpectrumSignalParameters
{
    /// The part of the signal that is meant for one receiver.
    struct Layer
    {
        OcoPhy* receiver;                   ///< The peer's PHY.
        OcoBlock* block;                    ///< Null if the receiver only measures beams.
        OcoReport* report;                  ///< For the receiver to fill in.
        const OcoTransmission::Layer* plan; ///< What the sender decided for it.
    };

    /// @return The same signal; null if it is not an OcoSignal.
    static const OcoSignal* Cast(const SpectrumSignalParameters& params);

    const OcoPhy* sender{nullptr};                ///< As `txPhy`, with its own type.
    const OcoTransmission* transmission{nullptr}; ///< What the sender decided.
    std::vector<Layer> layers;                    ///< In the transmission's order.
    std::vector<uint32_t> dataBlocks;             ///< The resource blocks that carry data.
    size_t layerBlocks{0}; ///< Their number, counted once for each spatial layer.
};

/**
 * A slotted OFDM PHY, with an SINR for each resource block, HARQ soft combining and successive
 * interference cancellation (SIC).
 *
 * Control information is never lost, so a receiver knows what it failed to decode.
 */
class OcoPhy : public SpectrumPhy
{
  public:
    /// @return The type, with its attributes and trace source.
    static TypeId GetTypeId();
    OcoPhy();
    ~OcoPhy() override;

    /// Gives it its array and its role, and creates its error model. Call before SetChannel.
    void Configure(Ptr<const OcoArray> array, bool isGnb);

    /// Fixes the stream that decides which transport blocks are decoded.
    /// @return The number of streams used, which is 1.
    int64_t AssignStreams(int64_t stream);

    /// @return False for a UE.
    bool IsGnb() const
    {
        return m_isGnb;
    }

    /// @return Its index among the channel's gNBs, or among its UEs.
    size_t GetIndex() const
    {
        return m_index;
    }

    /// The channel calls this when the PHY joins it.
    void SetIndex(size_t index);

    /// Says which node of a ray trace it is; call before the first slot. By default, PHYs are
    /// numbered from 0 in the order of installation.
    void SetTraceNode(uint32_t node);

    /// @return What SetTraceNode gave, if it was called.
    std::optional<uint32_t> GetTraceNode() const;

    /// @return The beam with which it now sends and receives; at first, 0.
    uint32_t GetBeam() const
    {
        return m_beam;
    }

    /// Keeps this beam until the next call. Throws OcoError if its array has no such beam.
    void SetBeam(uint32_t beam);

    /// Throws OcoError if its array has no such beam.
    void RequireBeam(uint32_t beam) const;

    /// @return The channel. Call after SetChannel.
    OcoChannel& GetOcoChannel() const
    {
        return *m_channel;
    }

    /// @return The array that Configure gave it.
    Ptr<const OcoArray> GetArray() const;

    /// @return Where its mobility model now is, in metres.
    Vector GetPosition() const;

    /// @return Its maximum transmit power: the attribute TxPower, in watts.
    double GetPowerW() const
    {
        return m_powerW;
    }

    /// @return The spectral density of its maximum power, spread evenly over the carrier, in W/Hz.
    double GetEvenDensity() const;

    /// Turns fractions of its power on equal sub-bands into each resource block's density, in W/Hz,
    /// and lists the resource blocks that carry data. Throws OcoError if a fraction is negative, if
    /// they sum to more than 1, or if the sub-bands do not divide the resource blocks evenly.
    void SpreadPower(const std::vector<double>& power,
                     double* density,
                     std::vector<uint32_t>& dataBlocks) const;

    /// Gives a gNB a MIMO receiver for this many sub-bands. Call before the first slot. Throws
    /// OcoError on a UE, or if an earlier call gave another number.
    OcoMimoReceiver& EnableMimo(uint32_t subBands);

    /// Makes this slot's signal, which counts as interference until EndTransmission. The
    /// transmission must outlive the slot, and `peer` is the receiver of its first layer.
    OcoSignal& Prepare(const OcoTransmission& transmission, const OcoPhy& peer);

    /// Passes the prepared signal to the channel. Call once every device has prepared its own.
    void Transmit();

    /// The channel calls this for each layer that is meant for this PHY.
    void Listen(const OcoSignal& signal, const OcoSignal::Layer& layer);

    /// At the end of a slot, decodes the layers that it received, and fills in their reports.
    void EndReception();

    /// Takes its signal off the air. Call after every PHY's EndReception.
    void EndTransmission();

    /// Gives the linear SINR on each resource block per W/Hz that `sender` would send, with the
    /// interference now on the air. It changes nothing.
    void Sense(const OcoPhy& sender,
               uint32_t senderBeam,
               uint32_t beam,
               std::vector<double>& sinr) const;

    /// Gives the noise plus the interference from all but `sender` on each resource block, in W/Hz.
    void SenseDisturbance(const OcoPhy& sender, uint32_t beam, std::vector<double>& density) const;

    /// Fills in the rate and the SINRs that the transmission asks for. `unitSinr` is from Sense().
    void Measure(const OcoPhy& sender,
                 const OcoTransmission& transmission,
                 const std::vector<double>& unitSinr,
                 OcoReport& report) const;

    /// @return Its MCS table and BLER curves; with IdealDecoding, a threshold at the Shannon rate.
    const OcoErrorModel& GetErrorModel() const
    {
        return m_ideal ? *m_shannon : *m_errorModel;
    }

    /// @return The fraction of a layer's power that remains after SIC.
    double GetResidue() const
    {
        return m_residue;
    }

    /// @return The thermal noise with its noise figure, in W/Hz.
    double GetNoiseDensity() const
    {
        return m_noiseDensity;
    }

    /// Turns what Sense() gives into each sub-band's mean SINR if it had all of `sender`'s power.
    static void GetSubBandGains(const OcoPhy& sender,
                                const std::vector<double>& sinr,
                                size_t subBands,
                                double* gains);

    void SetDevice(Ptr<NetDevice> device) override;
    Ptr<NetDevice> GetDevice() const override;
    void SetMobility(Ptr<MobilityModel> mobility) override;
    Ptr<MobilityModel> GetMobility() const override;
    void SetChannel(Ptr<SpectrumChannel> channel) override;
    Ptr<const SpectrumModel> GetRxSpectrumModel() const override;
    Ptr<Object> GetAntenna() const override;

    /// Another technology's signal: interference, for as long as it overlaps each slot.
    void StartRx(Ptr<SpectrumSignalParameters> params) override;

  private:
    struct Reception
    {
        const OcoSignal* signal;
        const OcoSignal::Layer* layer;
        std::vector<double> gains;
        std::vector<double> interference;
    };

    struct ForeignSignal
    {
        Ptr<const SpectrumValue> psd;
        Time start;
        Time end;
    };

    void DoDispose() override;
    void SetPowerDbm(double dbm);
    double GetPowerDbm() const;

    void SumInterference(const OcoPhy& sender, uint32_t beam, std::vector<double>& sum) const;
    void MeasureBeams(const OcoSignal& signal, OcoReport& report);
    void UpdateBackground();
    void Decode(const Reception& reception);
    void DecodeCovariances();
    /// Sets m_sinr, and adds what it gives to the block's soft buffer. Returns if it decodes.
    bool Gather(const OcoSignal& signal, const OcoSignal::Layer& layer, double residual);
    /// Adds what m_dataSinr gives, with this many resource elements at each. Returns if the block
    /// decodes.
    bool Combine(OcoBlock& block, double resourceElements);
    void MeasureCqi(const OcoSignal::Layer& layer, double resourceElements);

    Ptr<NetDevice> m_device;
    Ptr<MobilityModel> m_mobility;
    Ptr<OcoChannel> m_channel;
    Ptr<const OcoArray> m_array;
    Ptr<UniformRandomVariable> m_random;
    bool m_isGnb{false};
    size_t m_index{0};
    std::optional<uint32_t> m_traceNode;
    uint32_t m_beams{0};
    uint32_t m_beam{0};
    double m_powerW{0};
    double m_noiseFigureDb{0};
    double m_noiseDensity{0};
    double m_residue{0};
    bool m_ideal{false};
    TypeId m_errorModelType;
    Ptr<OcoErrorModel> m_errorModel;
    Ptr<OcoErrorModel> m_shannon; ///< With the same MCS table.

    Ptr<OcoSignal> m_signal;
    std::vector<double> m_preparedPower;
    bool m_transmitting{false};

    std::vector<Reception> m_receptions; ///< Only the first m_listening are in use.
    size_t m_listening{0};
    std::unique_ptr<OcoMimoReceiver> m_mimo;
    std::vector<const OcoSignal*> m_covariances; ///< Meant for it, in the order of decoding.
    std::vector<ForeignSignal> m_foreign;
    std::vector<double> m_background; ///< Noise and foreign signals, over the last slot.
    bool m_backgroundIsNoise{true};
    std::vector<double> m_unitSinr;
    std::vector<double> m_dataSinr;
    SpectrumValue m_sinr;

    TracedCallback<const SpectrumValue&> m_sinrTrace;
};

} // namespace ns3

#endif // OCO_PHY_H
