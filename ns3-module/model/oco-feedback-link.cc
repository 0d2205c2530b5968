// SPDX-License-Identifier: GPL-2.0-only

#include "oco-feedback-link.h"

#include "oco-error.h"
#include "oco-link-adaptation.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoFeedbackLink);

TypeId
OcoFeedbackLink::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoFeedbackLink")
            .SetParent<Object>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoFeedbackLink>()
            .AddAttribute(
                "Delay",
                "Whole slots between the end of a slot and its report. Read at the first slot",
                UintegerValue(2),
                MakeUintegerAccessor(&OcoFeedbackLink::m_delay),
                MakeUintegerChecker<uint32_t>(0, 1000))
            .AddAttribute("Loss",
                          "The chance that a report is lost",
                          DoubleValue(0),
                          MakeDoubleAccessor(&OcoFeedbackLink::m_loss),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("Bits",
                          "For each rate or gain in a report",
                          UintegerValue(8),
                          MakeUintegerAccessor(&OcoFeedbackLink::m_bits),
                          MakeUintegerChecker<uint32_t>(1, 32))
            .AddAttribute("SymbolsPerBit",
                          "The data symbols that each bit of a report takes; 0 makes feedback free",
                          DoubleValue(2),
                          MakeDoubleAccessor(&OcoFeedbackLink::m_symbolsPerBit),
                          MakeDoubleChecker<double>(0, 1000))
            .AddAttribute("EstimateError",
                          "The deviation of each reported gain's Gaussian error, in dB",
                          DoubleValue(0),
                          MakeDoubleAccessor(&OcoFeedbackLink::m_errorDb),
                          MakeDoubleChecker<double>(0, 30));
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

OcoRound&
OcoFeedbackLink::Advance()
{
    if (m_rounds.empty())
    {
        m_rounds.resize(m_delay + 1);
    }
    OcoRound& round = m_rounds[m_next];
    m_next = m_next + 1 < m_rounds.size() ? m_next + 1 : 0;
    return round;
}

uint32_t
OcoFeedbackLink::CountBits(const OcoDecision& decision) const
{
    const size_t measured = decision.measurement == OcoMeasurement::GAINS  ? decision.power.size()
                            : decision.measurement == OcoMeasurement::RATE ? 1
                                                                           : 0;
    size_t bits = 0;
    for (const OcoDecision::Layer& layer : decision.layers)
    {
        const uint32_t quality = layer.mcs ? 0 : OcoLinkAdaptation::QUALITY_BITS;
        bits +=
            layer.share > 0 ? 1 + quality + m_bits * measured : m_bits * decision.soundings.size();
    }
    return static_cast<uint32_t>(bits);
}

double
OcoFeedbackLink::GetDataShare(const OcoDecision& decision, const OcoCarrier& carrier) const
{
    const double symbols = OcoCarrier::BLOCK_SYMBOLS * carrier.resourceBlocks;
    const double taken = m_symbolsPerBit * CountBits(decision);
    if (taken >= symbols)
    {
        throw OcoError::From("a slot's ",
                             CountBits(decision),
                             " bits of feedback take ",
                             taken,
                             " symbols, but it has only ",
                             symbols,
                             "; use fewer bits, or a lower cost");
    }
    return 1 - taken / symbols;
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

void
OcoFeedbackLink::Encode(const OcoDecision& decision, OcoReport& report)
{
    constexpr double DB_PER_NEPER = 10 / M_LN10;
    report.rate =
        decision.measurement == OcoMeasurement::RATE ? Quantise(report.rate, decision.range) : 0;
    for (double& gain : report.gains)
    {
        const double db =
            DB_PER_NEPER * std::log(gain) + (m_errorDb > 0 ? m_errorDb * m_error->GetValue() : 0);
        gain = std::exp(Quantise(db, decision.range) / DB_PER_NEPER);
    }
}

void
OcoFeedbackLink::Send(OcoRound& round)
{
    round.arrived.clear();
    for (OcoReport& report : round.feedback)
    {
        Encode(round.decision, report);
        const bool lost = m_loss > 0 && m_random->GetValue() < m_loss;
        round.arrived.push_back(lost ? 0 : 1);
        if (lost)
        {
            report = {};
        }
    }
}

} // namespace ns3
