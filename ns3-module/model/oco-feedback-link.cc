// SPDX-License-Identifier: GPL-2.0-only

#include "oco-feedback-link.h"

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
                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

OcoFeedbackLink::OcoFeedbackLink()
    : m_random(CreateObject<UniformRandomVariable>())
{
}

int64_t
OcoFeedbackLink::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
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

static uint64_t
CountBits(const OcoReport& report, OcoMeasurement measurement)
{
    // A report of gains needs no rate, which follows from them.
    const size_t numbers = measurement == OcoMeasurement::RATE ? 1 : report.gains.size();
    return 1 + (report.quality ? OcoLinkAdaptation::QUALITY_BITS : 0) + 8 * sizeof(float) * numbers;
}

uint64_t
OcoFeedbackLink::Send(OcoRound& round)
{
    uint64_t bits = 0;
    round.arrived.clear();
    for (OcoReport& report : round.feedback)
    {
        bits += CountBits(report, round.decision.measurement);
        const bool lost = m_loss > 0 && m_random->GetValue() < m_loss;
        round.arrived.push_back(lost ? 0 : 1);
        if (lost)
        {
            report = {};
        }
    }
    return bits;
}

} // namespace ns3
