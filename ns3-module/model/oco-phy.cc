// SPDX-License-Identifier: GPL-2.0-only

#include "oco-phy.h"

#include "oco-error.h"
#include "oco-link-adaptation.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/net-device.h"
#include "ns3/simulator.h"

#include <numeric>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoPhy);

static constexpr double THERMAL_NOISE_DBW_PER_HZ = -204;

const OcoSignal*
OcoSignal::Cast(const SpectrumSignalParameters& params)
{
    return typeid(params) == typeid(OcoSignal) ? static_cast<const OcoSignal*>(&params) : nullptr;
}

TypeId
OcoPhy::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoPhy")
            .SetParent<SpectrumPhy>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoPhy>()
            .AddAttribute("TxPower",
                          "The most that it may send, over the whole carrier, in dBm",
                          DoubleValue(10),
                          MakeDoubleAccessor(&OcoPhy::SetPowerDbm, &OcoPhy::GetPowerDbm),
                          MakeDoubleChecker<double>(-100, 100))
            .AddAttribute("NoiseFigure",
                          "The receiver's noise figure, in dB",
                          DoubleValue(10),
                          MakeDoubleAccessor(&OcoPhy::m_noiseFigureDb),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("IdealDecoding",
                          "A block decodes exactly when Shannon's formula allows its rate",
                          BooleanValue(false),
                          MakeBooleanAccessor(&OcoPhy::SetIdeal),
                          MakeBooleanChecker())
            .AddAttribute("Residue",
                          "The share of a cancelled layer's power that remains",
                          DoubleValue(0),
                          MakeDoubleAccessor(&OcoPhy::SetResidue),
                          MakeDoubleChecker<double>(0, 1))
            .AddTraceSource("Sinr",
                            "The SINR on each resource block of a block meant for this PHY",
                            MakeTraceSourceAccessor(&OcoPhy::m_sinrTrace),
                            "ns3::SpectrumValue::TracedCallback");
    return tid;
}

OcoPhy::OcoPhy()
    : m_random(CreateObject<UniformRandomVariable>()),
      m_signal(Create<OcoSignal>())
{
}

void
OcoPhy::DoDispose()
{
    m_device = nullptr;
    m_mobility = nullptr;
    m_channel = nullptr;
    m_signal = nullptr;
    SpectrumPhy::DoDispose();
}

void
OcoPhy::Configure(Ptr<const OcoArray> array, bool isBase)
{
    m_array = array;
    m_isBase = isBase;
    m_beams = array->GetNBeams();
}

void
OcoPhy::SetChannel(Ptr<SpectrumChannel> channel)
{
    m_channel = DynamicCast<OcoChannel>(channel);
    if (!m_channel)
    {
        throw OcoError("an OcoPhy needs an OcoChannel");
    }
    const OcoCarrier& carrier = m_channel->GetCarrier();
    m_noiseDensity = OcoFromDb(THERMAL_NOISE_DBW_PER_HZ + m_noiseFigureDb);
    m_background.assign(carrier.resourceBlocks, m_noiseDensity);
    m_unitSinr.resize(carrier.resourceBlocks);
    m_sinr.emplace(m_channel->GetSpectrumModel());
    m_signal->psd = Create<SpectrumValue>(m_channel->GetSpectrumModel());
    m_signal->duration = carrier.GetSlot();
    m_signal->txPhy = this;
    m_signal->sender = this;
    m_channel->AddRx(this);
}

int64_t
OcoPhy::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
}

void
OcoPhy::SetBeam(uint32_t beam)
{
    if (beam >= m_beams)
    {
        throw OcoError::From("the beam is ", beam, "; it must be less than ", m_beams);
    }
    m_beam = beam;
}

void
OcoPhy::SetPowerDbm(double dbm)
{
    m_powerW = OcoFromDb(dbm - 30);
    m_preparedPower.clear();
}

double
OcoPhy::GetPowerDbm() const
{
    return 10 * std::log10(m_powerW) + 30;
}

void
OcoPhy::SetIdeal(bool ideal)
{
    m_decoder.ideal = ideal;
}

void
OcoPhy::SetResidue(double residue)
{
    m_decoder.residue = residue;
}

double
OcoPhy::GetEvenDensity() const
{
    const OcoCarrier& carrier = m_channel->GetCarrier();
    return m_powerW / (carrier.resourceBlocks * carrier.GetBlockWidthHz());
}

OcoMimoReceiver&
OcoPhy::EnableMimo(uint32_t subBands)
{
    if (!m_mimo)
    {
        m_mimo = std::make_unique<OcoMimoReceiver>(*this, subBands);
    }
    if (!m_isBase || m_mimo->GetNSubBands() != subBands)
    {
        throw OcoError("MIMO needs terminals that send to a base, all on the same sub-bands");
    }
    return *m_mimo;
}

OcoSignal&
OcoPhy::Prepare(const OcoDecision& decision, const OcoPhy& peer)
{
    m_transmitting = true;
    m_signal->decision = &decision;
    m_signal->layers.clear();
    if (decision.power != m_preparedPower)
    {
        SpreadPower(decision.power);
    }
    m_signal->width = m_signal->dataBlocks.size();
    if (!decision.covariance.empty() && !peer.m_mimo)
    {
        throw OcoError("a covariance needs a base on which EnableMimo was called");
    }
    for (const OcoPhy* other : m_channel->GetCounterparts(*this))
    {
        const bool wanted = other == &peer && !decision.covariance.empty();
        const size_t layers = other->m_mimo ? other->m_mimo->Hear(*this, decision, wanted) : 0;
        m_signal->width =
            wanted ? layers * m_background.size() / decision.power.size() : m_signal->width;
    }
    return *m_signal;
}

void
OcoPhy::SpreadPower(const std::vector<double>& power)
{
    const uint32_t blocks = m_channel->GetCarrier().resourceBlocks;
    if (power.empty() || blocks % power.size() != 0)
    {
        throw OcoError::From(power.size(),
                             " sub-bands do not divide ",
                             blocks,
                             " resource blocks evenly");
    }
    const auto [weakest, strongest] = std::minmax_element(power.begin(), power.end());
    if (!(*weakest >= 0 && std::accumulate(power.begin(), power.end(), 0.0) <= 1 + 1e-9))
    {
        throw OcoError("a decision's shares of power must not be negative, nor sum to more than 1");
    }
    m_preparedPower = power;
    m_signal->dataBlocks.clear();
    const size_t width = blocks / power.size();
    const double density = GetEvenDensity() * static_cast<double>(power.size());
    auto psd = m_signal->psd->ValuesBegin();
    uint32_t block = 0;
    for (const double share : power)
    {
        for (size_t i = 0; i < width; i++, block++)
        {
            *psd++ = share * density;
            if (OcoDecoder::CarriesData(share, *strongest))
            {
                m_signal->dataBlocks.push_back(block);
            }
        }
    }
}

void
OcoPhy::Transmit()
{
    m_channel->StartTx(m_signal);
}

void
OcoPhy::EndTransmission()
{
    m_transmitting = false;
}

void
OcoPhy::SumInterference(const OcoPhy& sender, uint32_t beam, std::vector<double>& sum) const
{
    sum.assign(m_background.size(), 0);
    for (const OcoPhy* other : m_channel->GetCounterparts(*this))
    {
        if (other != &sender && other->m_transmitting)
        {
            OcoAddProduct(sum.data(),
                          &*other->m_signal->psd->ConstValuesBegin(),
                          m_channel->GetGains(*other, other->m_beam, *this, beam),
                          sum.size());
        }
    }
}

void
OcoPhy::Sense(const OcoPhy& sender,
              uint32_t senderBeam,
              uint32_t beam,
              std::vector<double>& sinr) const
{
    SumInterference(sender, beam, sinr);
    OcoDivideBySum(sinr.data(),
                   m_channel->GetGains(sender, senderBeam, *this, beam),
                   sinr.data(),
                   m_background.data(),
                   sinr.size());
}

void
OcoPhy::Sound(const OcoSignal& signal, OcoReport& report)
{
    report = {};
    for (const auto& [senderBeam, beam] : signal.decision->soundings)
    {
        Sense(*signal.sender, senderBeam, beam, m_unitSinr);
        double sinr = 0;
        GetSubBandGains(*signal.sender, m_unitSinr, 1, &sinr);
        report.gains.push_back(sinr);
    }
}

void
OcoPhy::Listen(const OcoSignal& signal, const OcoSignal::Layer& layer)
{
    if (!layer.block)
    {
        Sound(signal, *layer.report);
        return;
    }
    if (!signal.decision->covariance.empty())
    {
        m_covariances.push_back(&signal);
        return;
    }
    m_receptions.resize(std::max(m_receptions.size(), m_listening + 1));
    Reception& reception = m_receptions[m_listening++];
    reception.signal = &signal;
    reception.layer = &layer;
    const OcoPhy& sender = *signal.sender;
    const double* gains = m_channel->GetGains(sender, sender.m_beam, *this, m_beam);
    reception.gains.assign(gains, gains + m_background.size());
    SumInterference(sender, m_beam, reception.interference);
}

void
OcoPhy::StartRx(Ptr<SpectrumSignalParameters> params)
{
    m_foreign.push_back({params->psd, Simulator::Now(), Simulator::Now() + params->duration});
}

void
OcoPhy::UpdateBackground()
{
    std::fill(m_background.begin(), m_background.end(), m_noiseDensity);
    m_backgroundIsNoise = m_foreign.empty();
    const Time end = Simulator::Now();
    const Time slot = m_channel->GetCarrier().GetSlot();
    for (const ForeignSignal& signal : m_foreign)
    {
        const Time overlap = Min(signal.end, end) - Max(signal.start, end - slot);
        const double share = std::max(0.0, overlap.GetDouble() / slot.GetDouble());
        for (size_t block = 0; block < m_background.size(); block++)
        {
            m_background[block] += share * (*signal.psd)[block];
        }
    }
    const auto over = [end](const ForeignSignal& signal) { return signal.end <= end; };
    m_foreign.erase(std::remove_if(m_foreign.begin(), m_foreign.end(), over), m_foreign.end());
}

void
OcoPhy::EndReception()
{
    if (!m_foreign.empty() || !m_backgroundIsNoise)
    {
        UpdateBackground();
    }
    for (size_t i = 0; i < m_listening; i++)
    {
        Decode(m_receptions[i]);
    }
    m_listening = 0;
    if (m_mimo)
    {
        DecodeCovariances();
    }
}

/// A sender is cancelled only if its block decodes.
void
OcoPhy::DecodeCovariances()
{
    for (const OcoSignal* signal : m_covariances)
    {
        m_mimo->Measure(*signal->sender, *signal->decision, *signal->layers[0].report);
    }
    for (const OcoSignal* signal : m_covariances)
    {
        const OcoSignal::Layer& layer = signal->layers[0];
        m_mimo->GetSinr(*signal->sender, m_dataSinr);
        const double symbols = signal->decision->GetSymbols(*layer.plan) *
                               static_cast<double>(signal->width) /
                               static_cast<double>(m_dataSinr.size());
        layer.report->ack = Combine(*layer.block, symbols);
        MeasureQuality(layer, symbols);
        if (layer.report->ack)
        {
            m_mimo->Cancel(*signal->sender);
        }
    }
    m_covariances.clear();
    m_mimo->EndSlot();
}

void
OcoPhy::MeasureQuality(const OcoSignal::Layer& layer, double symbols)
{
    layer.report->quality.reset();
    if (!layer.plan->mcs)
    {
        layer.report->quality = OcoLinkAdaptation::MeasureQuality(m_decoder,
                                                                  m_dataSinr.data(),
                                                                  m_dataSinr.size(),
                                                                  symbols);
    }
}

void
OcoPhy::Decode(const Reception& reception)
{
    const OcoSignal& signal = *reception.signal;
    const OcoSignal::Layer& own = *reception.layer;
    OcoDivideBySum(m_unitSinr.data(),
                   reception.gains.data(),
                   reception.interference.data(),
                   m_background.data(),
                   m_unitSinr.size());

    double present = 0; // the share of superposed power that is not yet cancelled
    for (const OcoSignal::Layer& layer : signal.layers)
    {
        present += layer.plan->share;
    }
    for (const OcoSignal::Layer& other : signal.layers)
    {
        const double rest = present - other.plan->share;
        if (own.plan->cancels && &other != &own && other.block && Gather(signal, other, rest))
        {
            present = rest + m_decoder.residue * other.plan->share;
        }
    }
    own.report->ack = Gather(signal, own, present - own.plan->share);
    m_sinrTrace(*m_sinr);

    MeasureQuality(own, signal.decision->GetSymbols(*own.plan));
    Measure(signal, *own.report);
}

bool
OcoPhy::Gather(const OcoSignal& signal, const OcoSignal::Layer& layer, double residual)
{
    const OcoDecision& decision = *signal.decision;
    double* sinr = &*m_sinr->ValuesBegin();
    OcoLayerSinr(sinr,
                 m_unitSinr.data(),
                 &*signal.psd->ConstValuesBegin(),
                 decision.superposed ? layer.plan->share : 1,
                 decision.superposed ? residual : 0,
                 m_unitSinr.size());
    if (signal.dataBlocks.size() == m_unitSinr.size())
    {
        m_dataSinr.assign(sinr, sinr + m_unitSinr.size());
    }
    else
    {
        m_dataSinr.resize(signal.dataBlocks.size());
        std::transform(signal.dataBlocks.begin(),
                       signal.dataBlocks.end(),
                       m_dataSinr.begin(),
                       [sinr](uint32_t block) { return sinr[block]; });
    }

    return Combine(*layer.block, decision.GetSymbols(*layer.plan));
}

bool
OcoPhy::Combine(OcoBlock& block, double symbols)
{
    auto& buffers = block.softBuffers;
    auto soft = std::find_if(buffers.begin(), buffers.end(), [this](const auto& buffer) {
        return buffer.receiver == this;
    });
    if (soft == buffers.end())
    {
        soft = buffers.insert(soft, {this, 0, m_random->GetValue()});
    }
    const OcoBlockFormat& format = *block.format;
    soft->information +=
        m_decoder.GetInformation(format, m_dataSinr.data(), m_dataSinr.size(), symbols);
    return m_decoder.GetSuccess(format, soft->information) > soft->threshold;
}

void
OcoPhy::GetSubBandGains(const OcoPhy& sender,
                        const std::vector<double>& sinr,
                        size_t subBands,
                        double* gains)
{
    const auto width = static_cast<std::ptrdiff_t>(sinr.size() / subBands);
    const double scale =
        sender.GetEvenDensity() * static_cast<double>(subBands) / static_cast<double>(width);
    for (auto first = sinr.begin(); first != sinr.end(); first += width)
    {
        *gains++ = scale * std::accumulate(first, first + width, 0.0);
    }
}

void
OcoPhy::Measure(const OcoSignal& signal, OcoReport& report)
{
    const OcoDecision& decision = *signal.decision;
    report.rate = 0;
    report.gains.clear();
    if (decision.measurement == OcoMeasurement::NONE)
    {
        return;
    }
    m_subBandGains.resize(decision.power.size());
    GetSubBandGains(*signal.sender, m_unitSinr, m_subBandGains.size(), m_subBandGains.data());
    report.rate =
        m_decoder.GetRate(m_subBandGains.data(), decision.power.data(), decision.power.size());
    if (decision.measurement == OcoMeasurement::GAINS)
    {
        report.gains = m_subBandGains;
    }
}

void
OcoPhy::SetIndex(size_t index)
{
    m_index = index;
}

void
OcoPhy::SetTraceNode(uint32_t node)
{
    m_traceNode = node;
}

std::optional<uint32_t>
OcoPhy::GetTraceNode() const
{
    return m_traceNode;
}

Ptr<const OcoArray>
OcoPhy::GetArray() const
{
    return m_array;
}

Vector
OcoPhy::GetPosition() const
{
    return m_mobility->GetPosition();
}

void
OcoPhy::SetDevice(Ptr<NetDevice> device)
{
    m_device = device;
}

Ptr<NetDevice>
OcoPhy::GetDevice() const
{
    return m_device;
}

void
OcoPhy::SetMobility(Ptr<MobilityModel> mobility)
{
    m_mobility = mobility;
}

Ptr<MobilityModel>
OcoPhy::GetMobility() const
{
    return m_mobility;
}

Ptr<const SpectrumModel>
OcoPhy::GetRxSpectrumModel() const
{
    return m_channel->GetSpectrumModel();
}

Ptr<Object>
OcoPhy::GetAntenna() const
{
    return m_array->GetStockArray();
}

} // namespace ns3
