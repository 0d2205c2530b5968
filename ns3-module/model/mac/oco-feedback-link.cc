// SPDX-License-Identifier: GPL-2.0-only

#include "oco-feedback-link.h"

#include "ns3/oco-error.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <complex>
#include <numeric>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("OcoFeedbackLink");
NS_OBJECT_ENSURE_REGISTERED(OcoFeedbackLink);

static constexpr double DB_PER_NEPER = 10 / M_LN10;
static constexpr OcoRange MATRIX_SCALE_DB{-30, 70};

TypeId
OcoFeedbackLink::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoFeedbackLink")
            .SetParent<Object>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoFeedbackLink>()
            .AddAttribute("Delay",
                          "The delay from the end of a slot until its report arrives, in slots",
                          UintegerValue(2),
                          MakeUintegerAccessor(&OcoFeedbackLink::m_delay),
                          MakeUintegerChecker<uint32_t>(0, 1000))
            .AddAttribute("Loss",
                          "The probability that a report is lost",
                          DoubleValue(0),
                          MakeDoubleAccessor(&OcoFeedbackLink::m_loss),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute(
                "Bits",
                "The number of bits to which each measured value in a report is quantised",
                UintegerValue(8),
                MakeUintegerAccessor(&OcoFeedbackLink::m_bits),
                MakeUintegerChecker<uint32_t>(1, 32))
            .AddAttribute(
                "SymbolsPerBit",
                "The data resource elements that each feedback bit takes; 0 makes feedback free",
                DoubleValue(2),
                MakeDoubleAccessor(&OcoFeedbackLink::m_resourceElementsPerBit),
                MakeDoubleChecker<double>(0, 1000))
            .AddAttribute(
                "EstimateError",
                "The standard deviation of the Gaussian error in each reported SINR, in dB",
                DoubleValue(0),
                MakeDoubleAccessor(&OcoFeedbackLink::m_errorDb),
                MakeDoubleChecker<double>(0, 30))
            .AddAttribute("MatrixError",
                          "The RMS norm of the Gaussian estimation error, relative to the norm of "
                          "the reported matrices",
                          DoubleValue(0),
                          MakeDoubleAccessor(&OcoFeedbackLink::m_matrixError),
                          MakeDoubleChecker<double>(0, 100));
    return tid;
}

OcoFeedbackLink::OcoFeedbackLink()
    : m_random(CreateObject<UniformRandomVariable>()),
      m_error(CreateObject<NormalRandomVariable>())
{
}

int64_t
OcoFeedbackLink::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    m_error->SetStream(stream + 1);
    return 2;
}

static OcoMeasurement
GetSent(const OcoTransmission& transmission)
{
    return transmission.sendsMeasurement ? transmission.measurement : OcoMeasurement::NONE;
}

static bool
SendsRate(OcoMeasurement measurement)
{
    return measurement == OcoMeasurement::RATE || measurement == OcoMeasurement::GRADIENT_AND_RATE;
}

static size_t
CountNumbers(const OcoTransmission& transmission)
{
    const size_t rates = SendsRate(GetSent(transmission)) ? 1 : 0;
    switch (GetSent(transmission))
    {
    case OcoMeasurement::GAINS:
        return transmission.power.size();
    case OcoMeasurement::SUM_RATE:
        return 1;
    case OcoMeasurement::GRADIENT:
    case OcoMeasurement::GRADIENT_AND_RATE:
    case OcoMeasurement::CHANNEL:
        return rates + 1 + transmission.covariance.size() / 2; // a scale, and Hermitian matrices
    default:
        return rates;
    }
}

uint32_t
OcoFeedbackLink::CountBits(const OcoTransmission& transmission) const
{
    const size_t measured = CountNumbers(transmission);
    size_t bits = 0;
    for (const OcoTransmission::Layer& layer : transmission.layers)
    {
        const uint32_t cqi = layer.mcs ? 0 : OcoErrorModel::CQI_BITS;
        bits +=
            layer.share > 0 ? 1 + cqi + m_bits * measured : m_bits * transmission.soundings.size();
    }
    return static_cast<uint32_t>(bits);
}

double
OcoFeedbackLink::GetDataShare(const OcoTransmission& transmission, const OcoCarrier& carrier) const
{
    const double resourceElements = OcoCarrier::DATA_RES_PER_RB * carrier.resourceBlocks;
    const double taken = m_resourceElementsPerBit * CountBits(transmission);
    if (taken >= resourceElements)
    {
        throw OcoError::From("a slot's ",
                             CountBits(transmission),
                             " bits of feedback take ",
                             taken,
                             " resource elements, but it has only ",
                             resourceElements,
                             "; use fewer feedback bits, or a lower feedback cost");
    }
    return 1 - taken / resourceElements;
}

/// The middle of the value's cell, among equal cells over the range.
double
OcoFeedbackLink::Quantise(double value, const OcoRange& range) const
{
    const auto cells = static_cast<double>(uint64_t{1} << m_bits);
    const double width = (range.high - range.low) / cells;
    return range.low +
           width * (std::clamp(std::floor((value - range.low) / width), 0.0, cells - 1) + 0.5);
}

/// Sends the largest entry's size in dB, then each entry as a fraction of it.
void
OcoFeedbackLink::EncodeMatrices(size_t order, std::vector<double>& matrices)
{
    const auto change = [order, &matrices](const auto& function) {
        auto* entries = reinterpret_cast<std::complex<double>*>(matrices.data());
        for (auto* end = entries + matrices.size() / 2; entries != end; entries += order * order)
        {
            for (size_t i = 0; i < order; i++)
            {
                for (size_t j = 0; j <= i; j++)
                {
                    const std::complex<double> old = entries[i * order + j];
                    entries[i * order + j] = {function(old.real()),
                                              i == j ? 0 : function(old.imag())};
                    entries[j * order + i] = std::conj(entries[i * order + j]);
                }
            }
        }
    };
    if (m_matrixError > 0)
    {
        const double energy =
            std::inner_product(matrices.begin(), matrices.end(), matrices.begin(), 0.0);
        const double terms =
            static_cast<double>(matrices.size()) * (1 - 0.5 / static_cast<double>(order));
        const double deviation = m_matrixError * std::sqrt(energy / terms);
        change([&](double part) { return part + deviation * m_error->GetValue(); });
    }
    const auto [least, most] = std::minmax_element(matrices.begin(), matrices.end());
    const double largest = std::max({-*least, *most, 1e-30});
    const double scale =
        std::exp(Quantise(DB_PER_NEPER * std::log(largest), MATRIX_SCALE_DB) / DB_PER_NEPER);
    change([&](double part) { return scale * Quantise(part / largest, {-1, 1}); });
}

void
OcoFeedbackLink::Encode(const OcoTransmission& transmission, OcoReport& report)
{
    const OcoMeasurement sent = GetSent(transmission);
    report.rate = SendsRate(sent) ? Quantise(report.rate, transmission.range) : 0;
    report.sumRate =
        sent == OcoMeasurement::SUM_RATE ? Quantise(report.sumRate, transmission.range) : 0;
    if (!transmission.sendsMeasurement)
    {
        report.matrices.clear();
        report.gains.resize(std::min(report.gains.size(), transmission.soundings.size()));
    }
    m_carried.numbers = m_carried.numbers || sent != OcoMeasurement::NONE;
    if (!report.matrices.empty())
    {
        m_carried.matrices = true;
        EncodeMatrices(transmission.GetAntennas(), report.matrices);
    }
    for (double& gain : report.gains)
    {
        m_carried.numbers = m_carried.gains = true;
        const double db =
            DB_PER_NEPER * std::log(gain) + (m_errorDb > 0 ? m_errorDb * m_error->GetValue() : 0);
        gain = std::exp(Quantise(db, transmission.range) / DB_PER_NEPER);
    }
}

void
OcoFeedbackLink::Send(std::unique_ptr<OcoRound>& round, uint64_t slot)
{
    round->arrived.clear();
    for (OcoReport& report : round->feedback)
    {
        Encode(round->decision, report);
        const bool lost = m_loss > 0 && m_random->GetValue() < m_loss;
        round->arrived.push_back(lost ? 0 : 1);
        if (lost)
        {
            NS_LOG_DEBUG(this << " loses a report on slot " << slot);
            report = {};
        }
    }
    round->dueSlot = slot + m_delay;
    m_underway.push_back(std::move(round));
    if (m_spare.empty())
    {
        m_spare.push_back(std::make_unique<OcoRound>());
    }
    round = std::move(m_spare.back());
    m_spare.pop_back();
}

OcoRound*
OcoFeedbackLink::Receive(uint64_t slot)
{
    if (m_underway.empty() || m_underway.front()->dueSlot > slot)
    {
        return nullptr;
    }
    m_spare.push_back(std::move(m_underway.front()));
    m_underway.pop_front();
    return m_spare.back().get();
}

} // namespace ns3
