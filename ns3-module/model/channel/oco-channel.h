// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_CHANNEL_H
#define OCO_CHANNEL_H

#include "oco-carrier.h"

#include "ns3/mobility-model.h"
#include "ns3/spectrum-channel.h"

#include <memory>
#include <optional>

namespace ns3
{

class OcoBlockers;
class OcoEnvironment;
class OcoLink;
class OcoPhy;
class OcoQdTrace;
struct OcoEnd;

/**
 * A SpectrumChannel with a link between every gNB and every UE. The downlink and the uplink are on
 * paired carriers, so gNBs hear only UEs, and UEs hear only gNBs.
 *
 * Any other SpectrumPhy may join it, such as a jammer or an analyser. That PHY shares the spectrum
 * of both directions, and its signals undergo path loss alone.
 */
class OcoChannel : public SpectrumChannel
{
  public:
    /// @return The type, with its attributes, which must be set when it is created.
    static TypeId GetTypeId();
    OcoChannel();
    ~OcoChannel() override;

    /// @return The carrier of both directions.
    const OcoCarrier& GetCarrier() const
    {
        return m_carrier;
    }

    /// @return A model with one band for each resource block.
    Ptr<const SpectrumModel> GetSpectrumModel() const;

    /// @return The duration of its ray trace; Time::Max() without one.
    Time GetHorizon() const;

    /// @return The time step of its ray trace; zero without one.
    Time GetStep() const;

    /// @return The PHYs that this one hears: every UE for a gNB, and every gNB for a UE.
    const std::vector<OcoPhy*>& GetCounterparts(const OcoPhy& phy) const;

    /// Adds an upright rectangle that stands on the ground and attenuates rays near the UEs. Throws
    /// OcoError unless the Model is `rays` and both sizes are positive.
    void AddBlocker(Ptr<MobilityModel> mobility, double widthM, double heightM);

    /// Updates every link to the present time. The first call generates the links, and no OcoPhy
    /// can join after it. OcoSlotClock calls it at the start of each slot.
    void Advance();

    /// @return The link between a gNB and a UE, in either order. Throws OcoError before the first
    /// slot, or for two PHYs of the same kind.
    OcoLink& GetLink(const OcoPhy& a, const OcoPhy& b) const;

    /// @return The linear power gain on each resource block through these beams, with path loss. It
    /// is valid until that link is next read.
    const double* GetGains(const OcoPhy& a, uint32_t beamA, const OcoPhy& b, uint32_t beamB) const;

    /// @return A `rays` link from a gNB to another place, with no blockers. It is independent of
    /// the channel's own links, and of those with another `number`, as a link of another run would
    /// be.
    std::unique_ptr<OcoLink> GenerateAnother(const OcoPhy& gnb,
                                             const OcoEnd& ue,
                                             uint32_t number) const;

    /// Fixes the streams of its links. Call after every PHY has joined, and before the first slot.
    /// @return The number of streams used.
    int64_t AssignStreams(int64_t stream);

    void StartTx(Ptr<SpectrumSignalParameters> params) override;
    void AddRx(Ptr<SpectrumPhy> phy) override;
    void RemoveRx(Ptr<SpectrumPhy> phy) override;
    std::size_t GetNDevices() const override;
    Ptr<NetDevice> GetDevice(std::size_t i) const override;

  private:
    void NotifyConstructionCompleted() override;
    void DoDispose() override;

    OcoEnvironment MakeEnvironment(size_t index, bool shadowing) const;
    std::unique_ptr<OcoLink> MakeLink(const OcoPhy& gnb, const OcoPhy& ue, const OcoEnd& b) const;
    uint32_t GetTraceNode(const OcoPhy& phy) const;
    void GenerateLinks();
    void SendWithPathLoss(const SpectrumSignalParameters& params, Ptr<SpectrumPhy> receiver);

    double m_frequencyHz{0};
    uint32_t m_numerology{0};
    uint32_t m_resourceBlocks{0};
    OcoCarrier m_carrier{};
    std::string m_model;
    std::unique_ptr<OcoQdTrace> m_trace;
    std::unique_ptr<OcoBlockers> m_blockers;
    std::string m_scenario;
    std::string m_condition;
    bool m_shadowing{true};
    std::optional<int64_t> m_firstStream;
    Ptr<const SpectrumModel> m_spectrum;

    std::vector<Ptr<SpectrumPhy>> m_phys;
    std::vector<Ptr<SpectrumPhy>> m_foreign;
    std::vector<OcoPhy*> m_gnbs;
    std::vector<OcoPhy*> m_ues;
    std::vector<Vector> m_gnbPositions;
    std::vector<std::unique_ptr<OcoLink>> m_links; ///< By UE, then gNB.
};

} // namespace ns3

#endif // OCO_CHANNEL_H
