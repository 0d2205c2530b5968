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

/// One slot's transmission.
struct OcoSignal : SpectrumSignalParameters
{
    struct Layer
    {
        OcoPhy* receiver;
        OcoBlock* block;
        OcoReport* report; ///< For the receiver to fill in.
        const OcoTransmission::Layer* plan;
    };

    /// Null if it is another kind of signal.
    static const OcoSignal* Cast(const SpectrumSignalParameters& params);

    const OcoPhy* sender{nullptr};
    const OcoTransmission* transmission{nullptr};
    std::vector<Layer> layers;
    std::vector<uint32_t> dataBlocks; ///< The resource blocks that carry data.
    size_t layerBlocks{0};            ///< How many those are, counted once for each spatial layer.
};

/**
 * A slotted OFDM PHY: SINR per resource block, soft combining and successive cancellation.
 *
 * Control information is never lost, so a receiver knows what it failed to decode.
 */
class OcoPhy : public SpectrumPhy
{
  public:
    static TypeId GetTypeId();
    OcoPhy();
    ~OcoPhy() override;

    /// Call before SetChannel.
    void Configure(Ptr<const OcoArray> array, bool isGnb);
    int64_t AssignStreams(int64_t stream);

    bool IsGnb() const
    {
        return m_isGnb;
    }

    /// Its place among the channel's gNBs, or UEs.
    size_t GetIndex() const
    {
        return m_index;
    }

    void SetIndex(size_t index);

    /// Which node of a ray trace it is. Without one, PHYs count from 0 in the order of
    /// installation.
    void SetTraceNode(uint32_t node);
    std::optional<uint32_t> GetTraceNode() const;

    uint32_t GetBeam() const
    {
        return m_beam;
    }

    void SetBeam(uint32_t beam);

    /// Throws unless its array has this beam.
    void RequireBeam(uint32_t beam) const;

    OcoChannel& GetOcoChannel() const
    {
        return *m_channel;
    }

    Ptr<const OcoArray> GetArray() const;
    Vector GetPosition() const;

    double GetPowerW() const
    {
        return m_powerW;
    }

    /// The power spectral density of the device's whole power spread evenly, in W/Hz.
    double GetEvenDensity() const;

    /// For these fractions of power on equal sub-bands: each resource block's density, and the
    /// blocks that carry data. Throws if the shares are not valid.
    void SpreadPower(const std::vector<double>& power,
                     double* density,
                     std::vector<uint32_t>& dataBlocks) const;

    /// Lets a gNB receive covariances over this many sub-bands. Call before the first slot.
    OcoMimoReceiver& EnableMimo(uint32_t subBands);

    /// Readies this slot's signal; the transmission must outlive the slot. From now on, it counts
    /// as interference. `peer` is its first layer's receiver.
    OcoSignal& Prepare(const OcoTransmission& transmission, const OcoPhy& peer);
    void Transmit();

    /// Takes in a layer that is meant for this PHY.
    void Listen(const OcoSignal& signal, const OcoSignal::Layer& layer);

    /// Decodes what it listened to, and fills in the reports.
    void EndReception();
    void EndTransmission();

    /// The SINR on each resource block for each W/Hz that `sender` would send, with the
    /// interference now on the air. Changes nothing.
    void Sense(const OcoPhy& sender,
               uint32_t senderBeam,
               uint32_t beam,
               std::vector<double>& sinr) const;

    /// The noise and the interference now on the air, from all but `sender`, in W/Hz.
    void SenseDisturbance(const OcoPhy& sender, uint32_t beam, std::vector<double>& density) const;

    /// Fills in the rate and gains that the transmission asks for, from what Sense() gives.
    void Measure(const OcoPhy& sender,
                 const OcoTransmission& transmission,
                 const std::vector<double>& unitSinr,
                 OcoReport& report) const;

    /// @return What it can decode.
    const OcoErrorModel& GetErrorModel() const
    {
        return m_ideal ? *m_shannon : *m_errorModel;
    }

    /// @return The fraction of a layer's power that remains after SIC.
    double GetResidue() const
    {
        return m_residue;
    }

    /// Thermal noise, in W/Hz.
    double GetNoiseDensity() const
    {
        return m_noiseDensity;
    }

    /// The SINR that each sub-band would have with the whole of `sender`'s power, from Sense().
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
