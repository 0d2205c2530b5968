// SPDX-License-Identifier: GPL-2.0-only

#include "oco-routing-flows.h"

#include "ns3/double.h"
#include "ns3/object-factory.h"
#include "ns3/uinteger.h"
#include "support/oco-text.h"

#include <iomanip>

namespace ns3
{

void
OcoRoutingFlows::AddTo(OcoOptions& options)
{
    options.Add("flows",
                "The number of flows between the source and the sink; each has its own learner",
                m_flows,
                1,
                64);
    options.Add("rate",
                "The number of bursts that each flow sends per second",
                m_burstsPerS,
                0.01,
                1e5);
    options.Add("burst",
                "The number of packets in a burst, which all take one path",
                m_burstPackets,
                1,
                1000);
    options.Add("packetSize", "Each packet's payload, in bytes", m_packetBytes, 16, 1472);
    options.Derive("timeout", "the slowest path needs more");
    options.Add("timeout",
                "The one-way delay at which a packet earns nothing, in seconds",
                m_timeoutS,
                0.001,
                1e5);
    options.Add("feedbackLoss", "The probability that an acknowledgement is lost", m_ackLoss, 0, 1);

    options.Bind("ns3::OcoPathFlow::Interval", [](const std::string& seconds) {
        std::ostringstream rate;
        rate << std::setprecision(15) << 1 / OcoReadNumber(seconds);
        return OcoOptions::Texts{{"rate", rate.str()}};
    });
    options.Bind("burst", "ns3::OcoPathFlow::Burst");
    options.Bind("packetSize", "ns3::OcoPathFlow::PacketSize");
    options.Bind("timeout", "ns3::OcoPathFlow::Timeout");
    options.Bind("feedbackLoss", "ns3::OcoPathFlow::AckLoss");
    options.Reserve("ns3::Application::StartTime", "the flows start with the run");
    options.Reserve("ns3::UdpSocket::RcvBufSize", "the flows read each packet as it arrives");
}

void
OcoRoutingFlows::Start(OcoOptions& options, OcoRoutingRun& run) const
{
    const bool timeoutGiven = options.WasGiven("timeout");
    ObjectFactory factory("ns3::OcoPathFlow");
    factory.Set("Interval", TimeValue(Seconds(1 / m_burstsPerS)));
    factory.Set("Timeout", TimeValue(Seconds(timeoutGiven ? m_timeoutS : 0)));
    factory.Set("Burst", UintegerValue(m_burstPackets));
    factory.Set("PacketSize", UintegerValue(m_packetBytes));
    factory.Set("AckLoss", DoubleValue(m_ackLoss));
    for (uint32_t i = 0; i < m_flows; i++)
    {
        const auto flow = factory.Create<OcoPathFlow>();
        flow->SetStartTime(Seconds(i / (m_flows * m_burstsPerS)));
        run.Add(flow);
        if (!timeoutGiven && i == 0)
        {
            options.Settle("timeout",
                           static_cast<double>(flow->GetTimeout().GetMilliSeconds()) / 1000,
                           "the slowest path makes");
        }
    }
}

} // namespace ns3
