// SPDX-License-Identifier: GPL-2.0-only

#include "oco-mimo-receiver.h"

#include "channel/oco-link.h"
#include "ns3/oco-error.h"
#include "oco-phy.h"

#include <algorithm>
#include <utility>

namespace ns3
{

OcoMimoReceiver::OcoMimoReceiver(const OcoPhy& gnb, uint32_t subBands)
    : m_gnb(gnb),
      m_subBands(subBands)
{
}

void
OcoMimoReceiver::Start(const OcoPhy& sender)
{
    m_antennas = sender.GetArray()->GetNBeams();
    m_senders.resize(m_gnb.GetOcoChannel().GetCounterparts(m_gnb).size());
    m_uplink = OcoMake<oco_uplink>(oco_uplink_new,
                                   m_subBands,
                                   m_gnb.GetArray()->GetNBeams(),
                                   m_antennas,
                                   m_senders.size());
    const oco_mimo_problem plain{m_subBands, m_antennas, 1, nullptr, 0};
    m_rateModel = OcoMake<oco_mimo>(oco_mimo_new, &plain);
}

/// Scaled so that the noise, and the sender's whole power on one sub-band, are both one.
void
OcoMimoReceiver::ReadChannel(const OcoPhy& sender, std::vector<OcoComplex>& channel) const
{
    const OcoChannel& medium = m_gnb.GetOcoChannel();
    const size_t pairs = m_antennas * m_gnb.GetArray()->GetNBeams();
    channel.resize(m_subBands * pairs);
    for (uint32_t band = 0; band < m_subBands; band++)
    {
        const uint32_t middle =
            (2 * band + 1) * medium.GetCarrier().resourceBlocks / (2 * m_subBands);
        medium.GetLink(m_gnb, sender).GetMatrix(middle, &channel[band * pairs]);
    }
    const double scale = std::sqrt(sender.GetEvenDensity() * m_subBands / m_gnb.GetNoiseDensity());
    for (OcoComplex& gain : channel)
    {
        gain *= scale;
    }
}

size_t
OcoMimoReceiver::Hear(const OcoPhy& sender, const OcoTransmission& transmission, bool wanted)
{
    if (!m_uplink)
    {
        Start(sender);
    }
    const size_t block = 2 * m_antennas * m_antennas;
    const size_t given = transmission.power.size();
    if (sender.GetArray()->GetNBeams() != m_antennas ||
        (transmission.covariance.empty() ? m_subBands % given != 0
                                         : transmission.covariance.size() != m_subBands * block))
    {
        throw OcoError::From("every UE that a MIMO receiver hears must have the same ",
                             m_antennas,
                             " antennas and ",
                             m_subBands,
                             " sub-bands");
    }
    if (transmission.covariance.empty())
    {
        m_work.assign(m_subBands * block, 0);
        for (size_t band = 0; band < m_subBands; band++)
        {
            m_work[band * block + 2 * (m_antennas + 1) * sender.GetBeam()] =
                transmission.power[band * given / m_subBands] * static_cast<double>(given) /
                m_subBands;
        }
    }
    Sender& own = m_senders[sender.GetIndex()];
    if (!std::exchange(own.onAir, true))
    {
        ReadChannel(sender, own.channel);
    }
    own.layerPowers.resize(m_subBands * m_antennas);
    OcoCheck(
        oco_uplink_send(m_uplink.get(),
                        sender.GetIndex(),
                        reinterpret_cast<const double*>(own.channel.data()),
                        (transmission.covariance.empty() ? m_work : transmission.covariance).data(),
                        wanted,
                        own.layerPowers.data()));
    for (const Sender& any : m_senders)
    {
        any.sensed.clear();
    }
    const double strongest = *std::max_element(own.layerPowers.begin(), own.layerPowers.end());
    return std::count_if(own.layerPowers.begin(), own.layerPowers.end(), [strongest](double power) {
        return OcoCarriesData(power, strongest);
    });
}

void
OcoMimoReceiver::Sense(const OcoPhy& sender, std::vector<double>& channel) const
{
    std::vector<double>& sensed = m_senders.at(sender.GetIndex()).sensed;
    if (sensed.empty())
    {
        sensed.resize(2 * m_antennas * m_antennas * m_subBands);
        OcoCheck(oco_uplink_channel(m_uplink.get(), sender.GetIndex(), sensed.data()));
    }
    channel = sensed;
}

void
OcoMimoReceiver::Measure(const OcoPhy& sender,
                         const OcoTransmission& transmission,
                         OcoReport& report)
{
    if (!m_sumRate)
    {
        OcoCheck(oco_uplink_sum_rate(m_uplink.get(), &m_sumRate.emplace()));
    }
    report.sumRate = *m_sumRate;
    report.matrices.clear();
    const OcoMeasurement asked = transmission.measurement;
    if (asked == OcoMeasurement::NONE || asked == OcoMeasurement::SUM_RATE)
    {
        return;
    }
    Sense(sender, m_work);
    const bool gradient =
        asked == OcoMeasurement::GRADIENT || asked == OcoMeasurement::GRADIENT_AND_RATE;
    if (gradient || asked == OcoMeasurement::CHANNEL)
    {
        report.matrices = m_work;
    }
    OcoCheck(oco_mimo_rate(m_rateModel.get(),
                           m_work.data(),
                           transmission.covariance.data(),
                           &report.rate,
                           gradient ? report.matrices.data() : nullptr));
}

void
OcoMimoReceiver::GetSinr(const OcoPhy& sender, std::vector<double>& sinr)
{
    const std::vector<double>& powers = m_senders[sender.GetIndex()].layerPowers;
    const double strongest = *std::max_element(powers.begin(), powers.end());
    m_work.resize(powers.size());
    OcoCheck(oco_uplink_sinr(m_uplink.get(), sender.GetIndex(), m_work.data()));
    sinr.clear();
    for (size_t layer = 0; layer < powers.size(); layer++)
    {
        if (OcoCarriesData(powers[layer], strongest))
        {
            sinr.push_back(m_work[layer]);
        }
    }
}

void
OcoMimoReceiver::Cancel(const OcoPhy& sender)
{
    OcoCheck(oco_uplink_silence(m_uplink.get(), sender.GetIndex()));
}

void
OcoMimoReceiver::EndSlot()
{
    for (size_t index = 0; index < m_senders.size(); index++)
    {
        m_senders[index].onAir = false;
        OcoCheck(oco_uplink_silence(m_uplink.get(), index));
    }
    m_sumRate.reset();
}

} // namespace ns3
