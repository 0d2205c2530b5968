// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_HELPER_H
#define OCO_HELPER_H

#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"
#include "ns3/oco-learner-controller.h"
#include "ns3/oco-regret-meter.h"
#include "ns3/oco-slot-clock.h"
#include "ns3/trace-helper.h"

namespace ns3
{

/**
 * Builds cells on one shared channel, and gives their devices policies.
 *
 * Each setter takes pairs of an attribute's name and value, and applies to later calls of Install.
 * Call the setters, then Install, then SetPolicy, and then AssignStreams.
 */
class OcoHelper : public PcapHelperForDevice
{
  public:
    /// Sets attributes of the OcoChannel. Throws OcoError after the first Install.
    template <typename... Attributes>
    void SetChannel(Attributes&&... attributes)
    {
        RequireNoChannel();
        m_channelFactory.Set(std::forward<Attributes>(attributes)...);
    }

    /// Sets attributes of each gNB's OcoArray.
    template <typename... Attributes>
    void SetBaseArray(Attributes&&... attributes)
    {
        m_gnbArray.Set(std::forward<Attributes>(attributes)...);
    }

    /// Sets attributes of each UE's OcoArray.
    template <typename... Attributes>
    void SetTerminalArray(Attributes&&... attributes)
    {
        m_ueArray.Set(std::forward<Attributes>(attributes)...);
    }

    /// Replaces all that SetBaseArray and SetTerminalArray have set, with factories of OcoArray.
    void SetArrays(const ObjectFactory& gnb, const ObjectFactory& ue);

    /// Sets attributes of each OcoPhy, at gNBs and UEs alike.
    template <typename... Attributes>
    void SetPhy(Attributes&&... attributes)
    {
        m_phy.Set(std::forward<Attributes>(attributes)...);
    }

    /// Sets attributes of each OcoMac.
    template <typename... Attributes>
    void SetMac(Attributes&&... attributes)
    {
        m_mac.Set(std::forward<Attributes>(attributes)...);
    }

    /// Sets attributes of each OcoFeedbackLink.
    template <typename... Attributes>
    void SetFeedback(Attributes&&... attributes)
    {
        m_feedback.Set(std::forward<Attributes>(attributes)...);
    }

    /// Adds one cell. Slots run from the first call until Simulator::Stop. Throws OcoError if a
    /// node has no mobility model, or if the first slot has begun.
    /// @return The gNB's device, and then the UEs'.
    NetDeviceContainer Install(Ptr<Node> gnb, const NodeContainer& ues);

    /// Has the device solve the problem with a learner's spec, or with one of the problem's
    /// baselines, such as "oracle". Call before the device first transmits. Throws OcoError if the
    /// policy is not valid, or if the problem does not fit the device.
    static void SetPolicy(Ptr<NetDevice> device,
                          Ptr<OcoProblem> problem,
                          const std::string& policy);

    /// @return The learner that decides a peer's turns, to save or warm-start; null for a baseline.
    static Ptr<OcoLearnerController> GetLearner(Ptr<NetDevice> device, uint32_t peer = 0);

    /// Starts to measure the regret of the policy that decides a peer's turns. Throws OcoError
    /// before SetPolicy, or if the problem has no regret meter.
    /// @return The meter, whose stream AssignStreams does not fix.
    static Ptr<OcoRegretMeter> EnableRegret(Ptr<NetDevice> device, uint32_t peer = 0);

    /// Fixes the streams of the channel, and of every device and policy installed so far.
    /// @return The number of streams used, which does not depend on the policies.
    int64_t AssignStreams(int64_t stream);

    /// @return The channel; null before the first Install.
    Ptr<OcoChannel> GetChannel() const;

  private:
    void RequireNoChannel() const;
    Ptr<OcoNetDevice> InstallDevice(Ptr<Node> node, bool isGnb);
    void EnablePcapInternal(std::string prefix,
                            Ptr<NetDevice> device,
                            bool promiscuous,
                            bool explicitFilename) override;

    ObjectFactory m_channelFactory{"ns3::OcoChannel"};
    ObjectFactory m_gnbArray{"ns3::OcoArray"};
    ObjectFactory m_ueArray{"ns3::OcoArray"};
    ObjectFactory m_phy{"ns3::OcoPhy"};
    ObjectFactory m_mac{"ns3::OcoMac"};
    ObjectFactory m_feedback{"ns3::OcoFeedbackLink"};
    Ptr<OcoChannel> m_channel;
    Ptr<OcoSlotClock> m_clock;
    std::vector<Ptr<OcoNetDevice>> m_devices;
};

} // namespace ns3

#endif // OCO_HELPER_H
