// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_POWER_PROBE_H
#define OCO_POWER_PROBE_H

#include "oco-error.h"
#include "oco-net-device.h"
#include "oco-power-problem.h"

namespace ns3
{

/// Reads this slot's gains, with the interference now on the air, and water-fills over them.
class OcoPowerProbe
{
  public:
    OcoPowerProbe(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
        : m_problem(problem),
          m_sender(*device.GetPhy()),
          m_receiver(device.GetMac()->GetPeerPhy(0)),
          m_gains(problem->GetObjective().bands),
          m_best(m_gains.size())
    {
    }

    void Sense()
    {
        m_receiver.Sense(m_sender, m_sender.GetBeam(), m_receiver.GetBeam(), m_sinr);
        OcoPhy::GetSubBandGains(m_sender, m_sinr, m_gains.size(), m_gains.data());
        OcoCheck(oco_power_optimum(&m_problem->GetObjective(), m_gains.data(), m_best.data()));
    }

    const std::vector<double>& GetGains() const
    {
        return m_gains;
    }

    const std::vector<double>& GetBest() const
    {
        return m_best;
    }

  private:
    Ptr<const OcoPowerProblem> m_problem;
    const OcoPhy& m_sender;
    const OcoPhy& m_receiver;
    std::vector<double> m_sinr;
    std::vector<double> m_gains;
    std::vector<double> m_best;
};

/// Clairvoyant water-filling. Oracles answer each other until none gains by a change, so each meets
/// the interference that it planned for.
Ptr<OcoController> OcoMakePowerOracle(Ptr<const OcoPowerProblem> problem,
                                      const OcoNetDevice& device);

Ptr<OcoRegretMeter> OcoMakePowerMeter(Ptr<const OcoPowerProblem> problem,
                                      const OcoNetDevice& device);

} // namespace ns3

#endif // OCO_POWER_PROBE_H
