// SPDX-License-Identifier: GPL-2.0-only

#include "oco-test.h"

#include "ns3/constant-velocity-mobility-model.h"

namespace ns3
{

Ptr<Node>
MovingNode(const Vector& position, const Vector& velocity)
{
    const auto mobility = CreateObject<ConstantVelocityMobilityModel>();
    mobility->SetPosition(position);
    mobility->SetVelocity(velocity);
    auto node = CreateObject<Node>();
    node->AggregateObject(mobility);
    return node;
}

OcoHelper
BeamRadio()
{
    OcoHelper radio;
    radio.SetBaseArray("Rows",
                       UintegerValue(8),
                       "Columns",
                       UintegerValue(8),
                       "Directional",
                       BooleanValue(true));
    radio.SetTerminalArray("Rows",
                           UintegerValue(2),
                           "Columns",
                           UintegerValue(2),
                           "Bearing",
                           DoubleValue(180));
    return radio;
}

Cell::Cell(OcoHelper& radio, const NodeContainer& ues, const Vector& gnb)
    : Cell(radio, ues, OcoPlaceNode(gnb))
{
}

Cell::Cell(OcoHelper& radio, const NodeContainer& ues, Ptr<Node> gnb)
    : devices(radio.Install(gnb, ues))
{
    radio.AssignStreams(0);
}

Ptr<OcoPhy>
Cell::Phy(uint32_t index) const
{
    return DynamicCast<OcoNetDevice>(devices.Get(index))->GetPhy();
}

Ptr<OcoMac>
Cell::Mac(uint32_t index) const
{
    return DynamicCast<OcoNetDevice>(devices.Get(index))->GetMac();
}

std::vector<double>
Cell::Gains(uint32_t gnbBeam, uint32_t ueBeam) const
{
    const OcoChannel& channel = Phy(0)->GetOcoChannel();
    const double* gains = channel.GetGains(*Phy(0), gnbBeam, *Phy(1), ueBeam);
    return {gains, gains + channel.GetCarrier().resourceBlocks};
}

void
Script::Install(Ptr<OcoMac> mac, Decider decide, Listener learn)
{
    const auto script = CreateObject<Script>();
    script->m_decide = std::move(decide);
    script->m_learn = std::move(learn);
    mac->SetController(script, nullptr);
}

void
Script::Decide(OcoDecision& decision)
{
    m_decide(decision);
}

void
Script::Learn(const OcoDecision& decision, const OcoFeedback& feedback)
{
    if (m_learn)
    {
        m_learn(decision, feedback);
    }
}

} // namespace ns3
