// SPDX-License-Identifier: GPL-2.0-only

#include "oco-channel.h"

#include "ns3/oco-compat.h"
#include "ns3/oco-error.h"
#include "ns3/oco-phy.h"
#include "oco-ray-link.h"
#include "oco-rayleigh-link.h"
#include "oco-stock-link.h"
#include "oco-traced-link.h"

#include "ns3/boolean.h"
#include "ns3/constant-position-mobility-model.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/net-device.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/spectrum-converter.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <numeric>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("OcoChannel");
NS_OBJECT_ENSURE_REGISTERED(OcoChannel);

namespace
{

/// Is wherever another model is.
class StandIn : public ConstantPositionMobilityModel
{
  public:
    explicit StandIn(Ptr<MobilityModel> original)
        : m_original(original)
    {
    }

  private:
    Vector DoGetPosition() const override
    {
        return m_original->GetPosition();
    }
    Vector DoGetVelocity() const override
    {
        return m_original->GetVelocity();
    }

    Ptr<MobilityModel> m_original;
};

/// A UE's mobility, on a node that ns-3 will not take for the gNB. It may add a bare node.
Ptr<MobilityModel>
AsNewerNode(Ptr<MobilityModel> ue, const std::vector<OcoPhy*>& gnbs)
{
    const auto isNewer = [&ue](const OcoPhy* gnb) {
        return OCO_OLDER_NODE_IS_GNB &&
               gnb->GetMobility()->GetObject<Node>()->GetId() > ue->GetObject<Node>()->GetId();
    };
    if (std::none_of(gnbs.begin(), gnbs.end(), isNewer))
    {
        return ue;
    }
    const auto standIn = CreateObject<StandIn>(ue);
    CreateObject<Node>()->AggregateObject(standIn);
    return standIn;
}

void
RequireRoom(const std::vector<OcoPhy*>& gnbs, const std::vector<OcoPhy*>& ues)
{
    constexpr size_t MOST_PAIRS = size_t{1} << 23; // each takes up to about a kilobyte
    const auto add = [](size_t beams, const OcoPhy* phy) {
        return beams + phy->GetArray()->GetNBeams();
    };
    const size_t pairs = std::accumulate(gnbs.begin(), gnbs.end(), size_t{0}, add) *
                         std::accumulate(ues.begin(), ues.end(), size_t{0}, add);
    if (pairs > MOST_PAIRS)
    {
        throw OcoError::From("the channel's links have ",
                             pairs,
                             " beam pairs in all; the most is ",
                             MOST_PAIRS,
                             ", so use fewer devices or smaller arrays");
    }
}

} // namespace

TypeId
OcoChannel::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoChannel")
            .SetParent<SpectrumChannel>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoChannel>()
            .AddAttribute("Frequency",
                          "The carrier frequency, in Hz",
                          DoubleValue(28e9),
                          MakeDoubleAccessor(&OcoChannel::m_frequencyHz),
                          MakeDoubleChecker<double>(0.5e9, 100e9))
            .AddAttribute(
                "Numerology",
                "The NR numerology; the subcarrier spacing is 15 kHz times two to this power",
                UintegerValue(3),
                MakeUintegerAccessor(&OcoChannel::m_numerology),
                MakeUintegerChecker<uint32_t>(0, 6))
            .AddAttribute("ResourceBlocks",
                          "The bandwidth, in resource blocks of 12 subcarriers",
                          UintegerValue(66),
                          MakeUintegerAccessor(&OcoChannel::m_resourceBlocks),
                          MakeUintegerChecker<uint32_t>(1, OCO_MAX_BLOCKS))
            .AddAttribute(
                "Model",
                "The channel model: rays (TR 38.901, with rays that follow the nodes' motion), "
                "stock (ns-3's own TR 38.901 model), rayleigh (flat fading, independent in every "
                "slot) or qd:DIR (a ray trace, which also sets the frequency)",
                StringValue("rays"),
                MakeStringAccessor(&OcoChannel::m_model),
                MakeStringChecker())
            .AddAttribute("Scenario",
                          "The deployment scenario of TR 38.901: UMi-StreetCanyon, UMa, RMa, "
                          "InH-OfficeOpen or InH-OfficeMixed",
                          StringValue("UMi-StreetCanyon"),
                          MakeStringAccessor(&OcoChannel::m_scenario),
                          MakeStringChecker())
            .AddAttribute("Condition",
                          "Whether links have line of sight: los, nlos, or random (generated once "
                          "for each link)",
                          StringValue("los"),
                          MakeStringAccessor(&OcoChannel::m_condition),
                          MakeStringChecker())
            .AddAttribute("Shadowing",
                          "Whether links have log-normal shadow fading",
                          BooleanValue(true),
                          MakeBooleanAccessor(&OcoChannel::m_shadowing),
                          MakeBooleanChecker());
    return tid;
}

OcoChannel::OcoChannel()
    : m_blockers(std::make_unique<OcoBlockers>())
{
}

OcoChannel::~OcoChannel() = default;

void
OcoChannel::NotifyConstructionCompleted()
{
    const OcoUnrefOnThrow guard(this);
    if (m_model.starts_with("qd:"))
    {
        m_trace = std::make_unique<OcoQdTrace>(m_model.substr(3));
        m_frequencyHz = m_trace->GetFrequencyHz();
    }
    else if (m_model != "rays" && m_model != "stock" && m_model != "rayleigh")
    {
        throw OcoError::From("the channel's Model is '",
                             m_model,
                             "'; it must be one of rays, stock, rayleigh, qd:DIR");
    }
    m_carrier = {m_frequencyHz, m_numerology, m_resourceBlocks};
    Bands bands;
    const double halfWidth = m_carrier.GetBlockWidthHz() / 2;
    for (uint32_t block = 0; block < m_resourceBlocks; block++)
    {
        const double centre = m_carrier.GetBlockCentreHz(block);
        bands.push_back({centre - halfWidth, centre, centre + halfWidth});
    }
    m_spectrum = Create<SpectrumModel>(bands);
}

void
OcoChannel::DoDispose()
{
    m_links.clear();
    m_gnbs.clear();
    m_ues.clear();
    m_foreign.clear();
    m_phys.clear();
    SpectrumChannel::DoDispose();
}

Ptr<const SpectrumModel>
OcoChannel::GetSpectrumModel() const
{
    return m_spectrum;
}

const std::vector<OcoPhy*>&
OcoChannel::GetCounterparts(const OcoPhy& phy) const
{
    return phy.IsGnb() ? m_ues : m_gnbs;
}

int64_t
OcoChannel::AssignStreams(int64_t stream)
{
    m_firstStream = stream;
    return OcoEnvironment::STREAMS * static_cast<int64_t>(1 + m_gnbs.size() * m_ues.size());
}

OcoEnvironment
OcoChannel::MakeEnvironment(size_t index, bool shadowing) const
{
    std::optional<int64_t> stream;
    if (m_firstStream)
    {
        stream = *m_firstStream + OcoEnvironment::STREAMS * static_cast<int64_t>(index);
    }
    return {m_scenario, m_condition, m_carrier.frequencyHz, shadowing, stream};
}

void
OcoChannel::AddBlocker(Ptr<MobilityModel> mobility, double widthM, double heightM)
{
    if (m_model != "rays")
    {
        throw OcoError::From("blockers need the channel 'rays', not '", m_model, "'");
    }
    m_blockers->Add(mobility, widthM, heightM);
}

Time
OcoChannel::GetHorizon() const
{
    return m_trace ? m_trace->GetDuration() : Time::Max();
}

Time
OcoChannel::GetStep() const
{
    return m_trace ? m_trace->GetStep() : Time(0);
}

uint32_t
OcoChannel::GetTraceNode(const OcoPhy& phy) const
{
    const auto place = std::find(m_phys.begin(), m_phys.end(), &phy) - m_phys.begin();
    return phy.GetTraceNode().value_or(place);
}

std::unique_ptr<OcoLink>
OcoChannel::MakeLink(const OcoPhy& gnb, const OcoPhy& ue, const OcoEnd& b) const
{
    const OcoEnd a{gnb.GetMobility(), gnb.GetArray()};

    if (m_model != "rays" && (a.array->GetSpin() != 0 || b.array->GetSpin() != 0))
    {
        throw OcoError::From("an array that spins needs the channel 'rays', not '", m_model, "'");
    }
    if (m_trace)
    {
        auto steps = m_trace->ReadLink(GetTraceNode(gnb), GetTraceNode(ue));
        return std::make_unique<OcoTracedLink>(m_carrier, a, b, std::move(steps), GetHorizon());
    }
    if (a.mobility->GetDistanceFrom(b.mobility) <= 0)
    {
        throw OcoError::From("a gNB and a UE are both at ",
                             a.mobility->GetPosition(),
                             "; they must be apart");
    }
    const OcoEnvironment environment = MakeEnvironment(1 + m_links.size(), m_shadowing);
    if (m_model == "stock")
    {
        return std::make_unique<OcoStockLink>(m_carrier, a, b, environment, m_spectrum);
    }
    if (m_model == "rayleigh")
    {
        return std::make_unique<OcoRayleighLink>(m_carrier, a, b, environment);
    }
    return std::make_unique<OcoRayLink>(m_carrier, a, b, environment, *m_blockers);
}

std::unique_ptr<OcoLink>
OcoChannel::GenerateAnother(const OcoPhy& gnb, const OcoEnd& ue, uint32_t number) const
{
    static const OcoBlockers none;
    constexpr size_t FAR_STREAMS = size_t{1} << 40;
    return std::make_unique<OcoRayLink>(
        m_carrier,
        OcoEnd{gnb.GetMobility(), gnb.GetArray()},
        OcoEnd{AsNewerNode(ue.mobility, {m_gnbs[gnb.GetIndex()]}), ue.array},
        MakeEnvironment(FAR_STREAMS + number, m_shadowing),
        none);
}

void
OcoChannel::GenerateLinks()
{
    NS_LOG_INFO(this << " generates " << m_model << " links between " << m_gnbs.size()
                     << " gNBs and " << m_ues.size() << " UEs");
    for (const OcoPhy* ue : m_ues)
    {
        const OcoEnd end{AsNewerNode(ue->GetMobility(), m_gnbs), ue->GetArray()};
        for (const OcoPhy* gnb : m_gnbs)
        {
            m_links.push_back(MakeLink(*gnb, *ue, end));
        }
    }
    m_gnbPositions.resize(m_gnbs.size());
}

void
OcoChannel::Advance()
{
    if (m_links.empty())
    {
        GenerateLinks();
    }
    m_blockers->Advance();
    for (size_t i = 0; i < m_gnbs.size(); i++)
    {
        m_gnbPositions[i] = m_gnbs[i]->GetPosition();
    }
    auto link = m_links.begin();
    for (const OcoPhy* ue : m_ues)
    {
        const Vector position = ue->GetPosition();
        for (const Vector& gnb : m_gnbPositions)
        {
            (*link++)->Advance(gnb, position);
        }
    }
}

OcoLink&
OcoChannel::GetLink(const OcoPhy& a, const OcoPhy& b) const
{
    if (a.IsGnb() == b.IsGnb() || m_links.empty())
    {
        throw OcoError("a link joins a gNB and a UE, and exists from the first slot on");
    }
    const OcoPhy& gnb = a.IsGnb() ? a : b;
    const OcoPhy& ue = a.IsGnb() ? b : a;
    return *m_links[ue.GetIndex() * m_gnbs.size() + gnb.GetIndex()];
}

const double*
OcoChannel::GetGains(const OcoPhy& a, uint32_t beamA, const OcoPhy& b, uint32_t beamB) const
{
    OcoLink& link = GetLink(a, b);
    return link.GetGains(a.IsGnb() ? link.GetPair(beamA, beamB) : link.GetPair(beamB, beamA));
}

void
OcoChannel::StartTx(Ptr<SpectrumSignalParameters> params)
{
    if (!m_txSigParamsTrace.IsEmpty())
    {
        m_txSigParamsTrace(params->Copy());
    }
    const OcoSignal* signal = OcoSignal::Cast(*params);
    if (signal)
    {
        for (const OcoSignal::Layer& layer : signal->layers)
        {
            layer.receiver->Listen(*signal, layer);
        }
    }
    for (const Ptr<SpectrumPhy>& receiver : signal ? m_foreign : m_phys)
    {
        if (receiver != params->txPhy)
        {
            SendWithPathLoss(*params, receiver);
        }
    }
}

void
OcoChannel::SendWithPathLoss(const SpectrumSignalParameters& params, Ptr<SpectrumPhy> receiver)
{
    if (!m_propagationLoss)
    {
        m_propagationLoss = MakeEnvironment(0, false).GetPathLossModel();
    }
    const double gainDb =
        m_propagationLoss->CalcRxPower(0, params.txPhy->GetMobility(), receiver->GetMobility());
    const Ptr<SpectrumSignalParameters> received = params.Copy();
    const auto spectrum = receiver->GetRxSpectrumModel();
    if (spectrum->GetUid() != params.psd->GetSpectrumModelUid())
    {
        received->psd =
            SpectrumConverter(params.psd->GetSpectrumModel(), spectrum).Convert(params.psd);
    }
    *received->psd *= OcoFromDb(gainDb);
    receiver->StartRx(received);
}

void
OcoChannel::AddRx(Ptr<SpectrumPhy> phy)
{
    if (std::find(m_phys.begin(), m_phys.end(), phy) != m_phys.end())
    {
        return;
    }
    const auto own = DynamicCast<OcoPhy>(phy);
    if (own && !m_links.empty())
    {
        throw OcoError("a device must be installed before the channel's first slot");
    }
    m_phys.push_back(phy);
    if (!own)
    {
        m_foreign.push_back(phy);
        return;
    }
    std::vector<OcoPhy*>& side = own->IsGnb() ? m_gnbs : m_ues;
    own->SetIndex(side.size());
    side.push_back(PeekPointer(own));
    RequireRoom(m_gnbs, m_ues);
}

void
OcoChannel::RemoveRx(Ptr<SpectrumPhy> phy)
{
    if (DynamicCast<OcoPhy>(phy))
    {
        throw OcoError("an OcoPhy cannot leave its channel; switch its device off instead");
    }
    for (auto* list : {&m_phys, &m_foreign})
    {
        list->erase(std::remove(list->begin(), list->end(), phy), list->end());
    }
}

std::size_t
OcoChannel::GetNDevices() const
{
    return m_phys.size();
}

Ptr<NetDevice>
OcoChannel::GetDevice(std::size_t i) const
{
    return m_phys.at(i)->GetDevice();
}

} // namespace ns3
