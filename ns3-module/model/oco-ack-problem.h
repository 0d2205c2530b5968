// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACK_PROBLEM_H
#define OCO_ACK_PROBLEM_H

#include "oco-controller.h"
#include "oco-phy.h"
#include "oco-regret-meter.h"

namespace ns3
{

/// Reads the channel to tell what each arm would earn in this slot. It draws no random number and
/// changes nothing. For arms that send at full power with a fixed scheme.
class OcoAckProbe
{
  public:
    struct Prospect
    {
        double chance; ///< That every layer decodes at its first transmission.
        /// The least information that a layer gets. It ranks arms whose chances are equal, as
        /// where all fail and only retransmissions can succeed.
        double information;
        double sinr; ///< The mean; it ranks arms whose information is full.

        bool operator<(const Prospect& other) const
        {
            return std::tie(chance, information, sinr) <
                   std::tie(other.chance, other.information, other.sinr);
        }
    };

    OcoAckProbe(const OcoProblem& problem, const OcoNetDevice& device);
    virtual ~OcoAckProbe() = default;

    /// Whether any other device can interfere.
    bool HasRivals() const;
    Prospect Assess(const OcoDecision& decision);
    Prospect Assess(size_t arm);

    /// Each arm's chance.
    virtual void AssessAll(std::vector<double>& chances);
    virtual size_t FindBest();

  protected:
    const OcoPhy& m_sender;
    std::vector<const OcoPhy*> m_peers;
    std::vector<OcoDecision> m_arms;

  private:
    /// The information that a receiver which has sensed m_unitSinr gets of a layer, and its chance.
    std::pair<double, double> Gather(const OcoDecision& decision,
                                     const OcoDecision::Layer& layer,
                                     double residual);

    std::vector<double> m_density;
    std::vector<double> m_unitSinr;
    std::vector<double> m_sinr;
};

/// A problem whose choices are arms, and whose reward is that every layer was acknowledged.
class OcoAckProblem : public OcoProblem
{
  public:
    static TypeId GetTypeId();

    Ptr<OcoController> MakeBaseline(const std::string& name,
                                    const OcoNetDevice& device) const override;
    Ptr<OcoRegretMeter> MakeMeter(const OcoNetDevice& device) const override;

  protected:
    virtual std::unique_ptr<OcoAckProbe> MakeProbe(const OcoNetDevice& device) const;

  private:
    uint32_t m_meterStride{1};
};

} // namespace ns3

#endif // OCO_ACK_PROBLEM_H
