// SPDX-License-Identifier: GPL-2.0-only

// OcoPhy as a receiver: interference, decoding, SIC and what it reports.

#include "oco-mimo-receiver.h"
#include "oco-phy.h"
#include "support/oco-kernels.h"

#include "ns3/log.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <numeric>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("OcoPhy");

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
OcoPhy::SenseDisturbance(const OcoPhy& sender, uint32_t beam, std::vector<double>& density) const
{
    SumInterference(sender, beam, density);
    std::transform(density.begin(),
                   density.end(),
                   m_background.begin(),
                   density.begin(),
                   std::plus());
}

void
OcoPhy::MeasureBeams(const OcoSignal& signal, OcoReport& report)
{
    report = {};
    for (const auto& [senderBeam, beam] : signal.transmission->soundings)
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
        MeasureBeams(signal, *layer.report);
        return;
    }
    if (!signal.transmission->covariance.empty())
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
    std::erase_if(m_foreign, over);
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

/// SIC removes a UE's signal only if its transport block is decoded.
void
OcoPhy::DecodeCovariances()
{
    for (const OcoSignal* signal : m_covariances)
    {
        m_mimo->Measure(*signal->sender, *signal->transmission, *signal->layers[0].report);
    }
    for (const OcoSignal* signal : m_covariances)
    {
        const OcoSignal::Layer& layer = signal->layers[0];
        m_mimo->GetSinr(*signal->sender, m_dataSinr);
        const double resourceElements = signal->transmission->GetResourceElements(*layer.plan) *
                                        static_cast<double>(signal->layerBlocks) /
                                        static_cast<double>(m_dataSinr.size());
        layer.report->ack = Combine(*layer.block, resourceElements);
        MeasureCqi(layer, resourceElements);
        if (layer.report->ack)
        {
            m_mimo->Cancel(*signal->sender);
        }
    }
    m_covariances.clear();
    m_mimo->EndSlot();
}

void
OcoPhy::MeasureCqi(const OcoSignal::Layer& layer, double resourceElements)
{
    layer.report->cqi.reset();
    if (!layer.plan->mcs)
    {
        layer.report->cqi = GetErrorModel().GetCqi(m_dataSinr, resourceElements);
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

    double present = 0; // the fraction of superposed power that is not yet cancelled
    for (const OcoSignal::Layer& layer : signal.layers)
    {
        present += layer.plan->share;
    }
    for (const OcoSignal::Layer& other : signal.layers)
    {
        const double rest = present - other.plan->share;
        if (own.plan->cancels && &other != &own && other.block && Gather(signal, other, rest))
        {
            present = rest + m_residue * other.plan->share;
        }
    }
    own.report->ack = Gather(signal, own, present - own.plan->share);
    m_sinrTrace(m_sinr);

    MeasureCqi(own, signal.transmission->GetResourceElements(*own.plan));
    Measure(*signal.sender, *signal.transmission, m_unitSinr, *own.report);
}

bool
OcoPhy::Gather(const OcoSignal& signal, const OcoSignal::Layer& layer, double residual)
{
    const OcoTransmission& transmission = *signal.transmission;
    double* sinr = &*m_sinr.ValuesBegin();
    OcoLayerSinr(sinr,
                 m_unitSinr.data(),
                 &*signal.psd->ConstValuesBegin(),
                 transmission.superposed ? layer.plan->share : 1,
                 transmission.superposed ? residual : 0,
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

    return Combine(*layer.block, transmission.GetResourceElements(*layer.plan));
}

bool
OcoPhy::Combine(OcoBlock& block, double resourceElements)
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
    soft->information += GetErrorModel().GetInformation(format, m_dataSinr, resourceElements);
    NS_LOG_DEBUG(this << " has information " << soft->information << " on transport block "
                      << block.sequence << ", and so a BLER of "
                      << 1 - format.success(soft->information));
    return format.success(soft->information) > soft->threshold;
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
OcoPhy::Measure(const OcoPhy& sender,
                const OcoTransmission& transmission,
                const std::vector<double>& unitSinr,
                OcoReport& report) const
{
    report.rate = 0;
    if (transmission.measurement != OcoMeasurement::NONE)
    {
        report.gains.resize(transmission.power.size());
        GetSubBandGains(sender, unitSinr, report.gains.size(), report.gains.data());
        report.rate = GetErrorModel().GetRate(report.gains.data(),
                                              transmission.power.data(),
                                              transmission.power.size());
    }
    if (transmission.measurement != OcoMeasurement::GAINS)
    {
        report.gains.clear();
    }
}

} // namespace ns3
