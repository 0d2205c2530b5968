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
 * A SpectrumChannel with a link between every gNB and every UE. The two directions are on
 * paired carriers, so gNBs hear UEs and UEs hear gNBs.
 *
 * Any other SpectrumPhy may join it, such as a jammer or an analyser. It shares the spectrum of
 * both directions, and its signals meet path loss alone.
 */
class OcoChannel : public SpectrumChannel
{
  public:
    static TypeId GetTypeId();
    OcoChannel();
    ~OcoChannel() override;

    const OcoCarrier& GetCarrier() const
    {
        return m_carrier;
    }

    Ptr<const SpectrumModel> GetSpectrumModel() const;

    /// How long its trace lasts; Time::Max() without one.
    Time GetHorizon() const;

    /// How long its trace's rays stay the same; zero without one.
    Time GetStep() const;

    /// The PHYs that this one hears.
    const std::vector<OcoPhy*>& GetCounterparts(const OcoPhy& phy) const;

    /// A blocker that shadows rays near the UEs. Only the ray model has them.
    void AddBlocker(Ptr<MobilityModel> mobility, double widthM, double heightM);

    /// Moves every link to the present. The first call draws them.
    void Advance();

    /// The link between a gNB and a UE, in either order.
    OcoLink& GetLink(const OcoPhy& a, const OcoPhy& b) const;

    /// The power gain on each resource block. Valid until that link is next read.
    const double* GetGains(const OcoPhy& a, uint32_t beamA, const OcoPhy& b, uint32_t beamB) const;

    /// A link to another place, with no blockers, that is independent of every link of the channel
    /// and of those with other numbers: what another run would have drawn.
    std::unique_ptr<OcoLink> GenerateAnother(const OcoPhy& gnb,
                                             const OcoEnd& ue,
                                             uint32_t number) const;

    /// Call after every PHY has joined.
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
