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
 * Builds cells on one shared channel, and puts learners in their devices.
 *
 * Each setter takes pairs of an attribute's name and value, and holds for later installations.
 */
class OcoHelper : public PcapHelperForDevice
{
  public:
    /// Of OcoChannel. Call before the first installation.
    template <typename... Attributes>
    void SetChannel(Attributes&&... attributes)
    {
        RequireNoChannel();
        m_channelFactory.Set(std::forward<Attributes>(attributes)...);
    }

    /// Of OcoArray.
    template <typename... Attributes>
    void SetBaseArray(Attributes&&... attributes)
    {
        m_gnbArray.Set(std::forward<Attributes>(attributes)...);
    }

    /// Of OcoArray.
    template <typename... Attributes>
    void SetTerminalArray(Attributes&&... attributes)
    {
        m_ueArray.Set(std::forward<Attributes>(attributes)...);
    }

    /// Factories of OcoArrays, in place of the two above.
    void SetArrays(const ObjectFactory& gnb, const ObjectFactory& ue);

    /// Of OcoPhy.
    template <typename... Attributes>
    void SetPhy(Attributes&&... attributes)
    {
        m_phy.Set(std::forward<Attributes>(attributes)...);
    }

    /// Of OcoMac.
    template <typename... Attributes>
    void SetMac(Attributes&&... attributes)
    {
        m_mac.Set(std::forward<Attributes>(attributes)...);
    }

    /// Of OcoFeedbackLink.
    template <typename... Attributes>
    void SetFeedback(Attributes&&... attributes)
    {
        m_feedback.Set(std::forward<Attributes>(attributes)...);
    }

    /// One cell, on nodes that have mobility models. Returns the gNB's device, then the
    /// UEs'. Slots run from now until Simulator::Stop.
    NetDeviceContainer Install(Ptr<Node> gnb, const NodeContainer& ues);

    /// Has the device solve the problem with a learner's spec, or with one of the problem's
    /// baselines, such as "oracle". Throws OcoError if the policy is not valid.
    static void SetPolicy(Ptr<NetDevice> device,
                          Ptr<OcoProblem> problem,
                          const std::string& policy);

    /// The learner that decides a peer's turns, to save or to warm-start; null under a baseline.
    static Ptr<OcoLearnerController> GetLearner(Ptr<NetDevice> device, uint32_t peer = 0);

    /// Starts to measure the regret of the policy that decides a peer's turns.
    static Ptr<OcoRegretMeter> EnableRegret(Ptr<NetDevice> device, uint32_t peer = 0);

    /// Fixes the streams of the channel and of every installed device and policy. Returns how many
    /// it used, which does not depend on the policies.
    int64_t AssignStreams(int64_t stream);

    /// Null before the first installation.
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
