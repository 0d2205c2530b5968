// SPDX-License-Identifier: GPL-2.0-only

#include "oco-phy.h"

#include "ns3/oco-error.h"
#include "oco-lte-error-model.h"
#include "oco-mimo-receiver.h"
#include "oco-shannon-error-model.h"
#include "support/oco-part.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/net-device.h"

#include <algorithm>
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
                          "The maximum transmit power over the whole carrier, in dBm",
                          DoubleValue(10),
                          MakeDoubleAccessor(&OcoPhy::SetPowerDbm, &OcoPhy::GetPowerDbm),
                          MakeDoubleChecker<double>(-100, 100))
            .AddAttribute("NoiseFigure",
                          "The receiver's noise figure, in dB",
                          DoubleValue(10),
                          MakeDoubleAccessor(&OcoPhy::m_noiseFigureDb),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("ErrorModel",
                          "A subclass of OcoErrorModel: the MCS table and the BLER curves. Read at "
                          "installation",
                          TypeIdValue(OcoLteErrorModel::GetTypeId()),
                          MakeTypeIdAccessor(&OcoPhy::m_errorModelType),
                          MakeTypeIdChecker())
            .AddAttribute("IdealDecoding",
                          "If true, the BLER curves are not used: a transport block is decoded "
                          "exactly when Shannon's formula allows its rate",
                          BooleanValue(false),
                          MakeBooleanAccessor(&OcoPhy::m_ideal),
                          MakeBooleanChecker())
            .AddAttribute("Residue",
                          "The fraction of a cancelled signal's power that remains as residual "
                          "interference after SIC",
                          DoubleValue(0),
                          MakeDoubleAccessor(&OcoPhy::m_residue),
                          MakeDoubleChecker<double>(0, 1))
            .AddTraceSource("Sinr",
                            "The linear SINR on each resource block, for each transport block sent "
                            "to this PHY without MIMO",
                            MakeTraceSourceAccessor(&OcoPhy::m_sinrTrace),
                            "ns3::SpectrumValue::TracedCallback");
    return tid;
}

OcoPhy::OcoPhy()
    : m_random(CreateObject<UniformRandomVariable>()),
      m_signal(Create<OcoSignal>())
{
}

OcoPhy::~OcoPhy() = default;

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
OcoPhy::Configure(Ptr<const OcoArray> array, bool isGnb)
{
    m_array = array;
    m_isGnb = isGnb;
    m_beams = array->GetNBeams();
    m_errorModel = OcoCreatePart<OcoErrorModel>(m_errorModelType);
    m_shannon = CreateObject<OcoShannonErrorModel>(m_errorModel->GetTable());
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
    m_sinr = SpectrumValue(m_channel->GetSpectrumModel());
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
OcoPhy::RequireBeam(uint32_t beam) const
{
    if (beam >= m_beams)
    {
        throw OcoError::From("the beam is ", beam, "; it must be less than ", m_beams);
    }
}

void
OcoPhy::SetBeam(uint32_t beam)
{
    RequireBeam(beam);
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
    if (!m_isGnb || m_mimo->GetNSubBands() != subBands)
    {
        throw OcoError("MIMO needs UEs that send to a gNB, all on the same sub-bands");
    }
    return *m_mimo;
}

OcoSignal&
OcoPhy::Prepare(const OcoTransmission& transmission, const OcoPhy& peer)
{
    m_transmitting = true;
    m_signal->transmission = &transmission;
    m_signal->layers.clear();
    if (transmission.power != m_preparedPower || m_preparedPower.empty())
    {
        SpreadPower(transmission.power, &*m_signal->psd->ValuesBegin(), m_signal->dataBlocks);
        m_preparedPower = transmission.power;
    }
    m_signal->layerBlocks = m_signal->dataBlocks.size();
    if (!transmission.covariance.empty() && !peer.m_mimo)
    {
        throw OcoError("a covariance matrix needs a gNB on which EnableMimo was called");
    }
    for (const OcoPhy* other : m_channel->GetCounterparts(*this))
    {
        const bool wanted = other == &peer && !transmission.covariance.empty();
        const size_t layers = other->m_mimo ? other->m_mimo->Hear(*this, transmission, wanted) : 0;
        m_signal->layerBlocks = wanted ? layers * m_background.size() / transmission.power.size()
                                       : m_signal->layerBlocks;
    }
    return *m_signal;
}

void
OcoPhy::SpreadPower(const std::vector<double>& power,
                    double* density,
                    std::vector<uint32_t>& dataBlocks) const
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
        throw OcoError(
            "a transmission's fractions of power must not be negative, nor sum to more than 1");
    }
    dataBlocks.clear();
    const size_t width = blocks / power.size();
    const double whole = GetEvenDensity() * static_cast<double>(power.size());
    uint32_t block = 0;
    for (const double share : power)
    {
        for (size_t i = 0; i < width; i++, block++)
        {
            density[block] = share * whole;
            if (OcoCarriesData(share, *strongest))
            {
                dataBlocks.push_back(block);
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
