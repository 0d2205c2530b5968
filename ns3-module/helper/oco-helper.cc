// SPDX-License-Identifier: GPL-2.0-only

#include "oco-helper.h"

#include "ns3/oco-baselines.h"

namespace ns3
{

static OcoNetDevice&
Require(const Ptr<NetDevice>& device)
{
    const auto own = DynamicCast<OcoNetDevice>(device);
    if (!own)
    {
        throw OcoError("the device must be one that OcoHelper installed");
    }
    return *own;
}

void
OcoHelper::RequireNoChannel() const
{
    if (m_channel)
    {
        throw OcoError("SetChannel must come before the first Install");
    }
}

void
OcoHelper::SetArrays(const ObjectFactory& gnb, const ObjectFactory& ue)
{
    m_gnbArray = gnb;
    m_ueArray = ue;
}

Ptr<OcoChannel>
OcoHelper::GetChannel() const
{
    return m_channel;
}

Ptr<OcoNetDevice>
OcoHelper::InstallDevice(Ptr<Node> node, bool isGnb)
{
    const auto mobility = node->GetObject<MobilityModel>();
    if (!mobility)
    {
        throw OcoError::From("node ", node->GetId(), " needs a mobility model before Install");
    }
    auto device = CreateObject<OcoNetDevice>();
    const auto phy = m_phy.Create<OcoPhy>();
    phy->Configure((isGnb ? m_gnbArray : m_ueArray).Create<OcoArray>(), isGnb);
    phy->SetDevice(device);
    phy->SetMobility(mobility);
    phy->SetChannel(m_channel);
    const auto mac = m_mac.Create<OcoMac>();
    mac->Attach(phy, m_feedback.Create<OcoFeedbackLink>());
    device->Attach(phy, mac);
    device->SetAddress(Mac48Address::Allocate());
    node->AddDevice(device);
    m_clock->Add(*device);
    m_devices.push_back(device);
    return device;
}

NetDeviceContainer
OcoHelper::Install(Ptr<Node> gnb, const NodeContainer& ues)
{
    if (!m_channel)
    {
        m_channel = m_channelFactory.Create<OcoChannel>();
        m_clock = OcoSlotClock::Start(m_channel);
    }
    const auto gnbDevice = InstallDevice(gnb, true);
    NetDeviceContainer devices(gnbDevice);
    for (auto node = ues.Begin(); node != ues.End(); ++node)
    {
        const auto ue = InstallDevice(*node, false);
        OcoNetDevice::Associate(gnbDevice, ue);
        devices.Add(ue);
    }
    return devices;
}

void
OcoHelper::SetPolicy(Ptr<NetDevice> device, Ptr<OcoProblem> problem, const std::string& policy)
{
    const OcoNetDevice& own = Require(device);
    problem->Fit(own);
    own.GetMac()->SetController(OcoBaselines::MakeController(problem, own, policy), problem);
}

Ptr<OcoLearnerController>
OcoHelper::GetLearner(Ptr<NetDevice> device, uint32_t peer)
{
    return DynamicCast<OcoLearnerController>(Require(device).GetMac()->GetController(peer));
}

Ptr<OcoRegretMeter>
OcoHelper::EnableRegret(Ptr<NetDevice> device, uint32_t peer)
{
    const OcoNetDevice& own = Require(device);
    const auto problem = DynamicCast<const OcoProblem>(own.GetMac()->GetObjective(peer));
    if (!problem)
    {
        throw OcoError("EnableRegret must come after SetPolicy");
    }
    auto meter = OcoBaselines::MakeMeter(problem, own);
    const auto measure = [meter, problem](const OcoDecision& decision) {
        if (problem->Decides(decision.turn))
        {
            meter->Measure(decision);
        }
    };
    own.GetMac()->TraceConnectWithoutContext("Decision",
                                             Callback<void, const OcoDecision&>(measure));
    return meter;
}

int64_t
OcoHelper::AssignStreams(int64_t stream)
{
    int64_t next = stream + (m_channel ? m_channel->AssignStreams(stream) : 0);
    for (const auto& device : m_devices)
    {
        next += device->GetPhy()->AssignStreams(next);
        next += device->GetMac()->AssignStreams(next);
    }
    return next - stream;
}

void
OcoHelper::EnablePcapInternal(std::string prefix,
                              Ptr<NetDevice> device,
                              bool promiscuous,
                              bool explicitFilename)
{
    const auto own = DynamicCast<OcoNetDevice>(device);
    if (!own)
    {
        return; // EnablePcapAll offers every device
    }
    PcapHelper pcap;
    const std::string name = explicitFilename ? prefix : pcap.GetFilenameFromDevice(prefix, own);
    pcap.HookDefaultSink(own,
                         "Sniffer",
                         pcap.CreateFile(name, std::ios::out, PcapHelper::DLT_EN10MB));
}

} // namespace ns3
