// SPDX-License-Identifier: GPL-2.0-only

#include "oco-power-problem.h"

#include "ns3/oco-baselines.h"
#include "problems/oco-point-meter.h"
#include "problems/oco-rivals.h"

#include <algorithm>
#include <utility>

namespace ns3
{

namespace
{

/// Water-filling with perfect CSI. Oracles that interfere plan together, with oco_power_joint.
class PowerOracle : public OcoController
{
  public:
    PowerOracle(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
        : m_problem(problem),
          m_mac(*device.GetMac()),
          m_sender(*device.GetPhy()),
          m_receiver(m_mac.GetPeerPhy(0)),
          m_power(problem->GetObjective(false).bands)
    {
    }

    /// It keeps silent until the plan is made, so that the plan senses only other senders.
    void Decide(OcoDecision& decision) override
    {
        decision.power.assign(m_power.size(), 0);
        m_step = UNPLANNED;
    }

    bool Revise(OcoDecision& decision) override
    {
        if (m_step == UNPLANNED)
        {
            Plan();
        }
        if (std::exchange(m_step, SENT) == SENT)
        {
            return false;
        }
        decision.power = m_power;
        m_problem->Complete(decision, false);
        return true;
    }

    std::string GetCaveat() const override
    {
        return m_interfered
                   ? "With several transmitters, oracle is a search and not a bound: it has "
                     "perfect CSI, and looks for the powers with the greatest sum of rewards."
                   : "";
    }

  private:
    enum Step
    {
        UNPLANNED,
        PLANNED,
        SENT,
    };

    /// For itself, and for every other oracle that shares its sub-bands in this slot.
    void Plan()
    {
        OcoFindRivals(m_mac, m_team);
        const auto isApart = [this](const PowerOracle* other) {
            return other->m_step != UNPLANNED || other->m_power.size() != m_power.size();
        };
        std::erase_if(m_team, isApart);
        m_interfered = m_interfered || !m_team.empty();
        m_team.push_back(this);

        std::vector<oco_power_problem> problems;
        std::vector<const OcoPhy*> receivers;
        std::vector<size_t> receiverOf;
        std::vector<double> power;
        m_snr.clear();
        for (const PowerOracle* member : m_team)
        {
            problems.push_back(member->m_problem->GetObjective(false));
            power.insert(power.end(), member->m_power.begin(), member->m_power.end());
            const auto known = std::find(receivers.begin(), receivers.end(), &member->m_receiver);
            receiverOf.push_back(known - receivers.begin());
            if (known == receivers.end())
            {
                receivers.push_back(&member->m_receiver);
                Sense(member->m_receiver);
            }
        }
        const oco_power_network network{m_team.size(),
                                        receivers.size(),
                                        m_disturbance.size() / m_power.size(),
                                        problems.data(),
                                        receiverOf.data(),
                                        m_snr.data()};
        OcoCheck(oco_power_joint(&network, m_first += STRIDE, power.data()));
        for (size_t i = 0; i < m_team.size(); i++)
        {
            std::copy_n(&power[i * m_power.size()], m_power.size(), m_team[i]->m_power.begin());
            m_team[i]->m_step = PLANNED;
        }
    }

    /// Adds each member's SNR at this receiver, with its whole power on a sub-band.
    void Sense(const OcoPhy& receiver)
    {
        receiver.SenseDisturbance(m_sender, receiver.GetBeam(), m_disturbance);
        for (const PowerOracle* member : m_team)
        {
            const OcoPhy& sender = member->m_sender;
            const double density = sender.GetEvenDensity() * static_cast<double>(m_power.size());
            const double* gains = sender.GetOcoChannel().GetGains(sender,
                                                                  sender.GetBeam(),
                                                                  receiver,
                                                                  receiver.GetBeam());
            for (size_t block = 0; block < m_disturbance.size(); block++)
            {
                m_snr.push_back(density * gains[block] / m_disturbance[block]);
            }
        }
    }

    /// A prime, so that a search that cannot visit every sender in a slot comes to each in time.
    static constexpr size_t STRIDE = 7919;

    Ptr<const OcoPowerProblem> m_problem;
    const OcoMac& m_mac;
    const OcoPhy& m_sender;
    const OcoPhy& m_receiver;
    std::vector<double> m_power; ///< Each slot's search starts from the last one's answer.
    Step m_step{SENT};
    bool m_interfered{false};
    size_t m_first{0};
    std::vector<PowerOracle*> m_team;
    std::vector<double> m_disturbance;
    std::vector<double> m_snr;
};

/// Compares with water-filling on this slot's gains, with the interference now on the air.
class PowerMeter : public OcoPointMeter
{
  public:
    PowerMeter(Ptr<const OcoPowerProblem> problem, const OcoNetDevice& device)
        : OcoPointMeter(problem->GetObjective(true).bands, problem->GetObjective(true).bands, 2048),
          m_problem(problem),
          m_sender(*device.GetPhy()),
          m_receiver(device.GetMac()->GetPeerPhy(0)),
          m_gains(problem->GetObjective(m_usesCsi).bands),
          m_best(m_gains.size())
    {
    }

    void Measure(const OcoDecision& decision) override
    {
        if (const uint32_t rounds = Pick(m_problem->GetMeterStride()))
        {
            m_usesCsi = decision.sendsMeasurement;
            m_receiver.Sense(m_sender, m_sender.GetBeam(), m_receiver.GetBeam(), m_sinr);
            OcoPhy::GetSubBandGains(m_sender, m_sinr, m_gains.size(), m_gains.data());
            OcoCheck(oco_power_optimum(&m_problem->GetObjective(m_usesCsi),
                                       m_gains.data(),
                                       m_best.data()));
            Add(rounds, m_gains, decision.power, m_best);
        }
    }

  private:
    double GetReward(const double* gains, const double* power) const override
    {
        return m_problem->GetRewardOn(gains, power, m_usesCsi);
    }

    oco_status FindBestFixed(const double* gains, size_t count, double* power) const override
    {
        return oco_power_best_fixed(&m_problem->GetObjective(m_usesCsi), gains, count, power);
    }

    Ptr<const OcoPowerProblem> m_problem;
    const OcoPhy& m_sender;
    const OcoPhy& m_receiver;
    bool m_usesCsi{true}; ///< The comparators pay for the same reports as the policy.
    std::vector<double> m_sinr;
    std::vector<double> m_gains;
    std::vector<double> m_best;
};

const bool g_addedPowerOracle =
    OcoBaselines::Add<OcoPowerProblem>("oracle",
                                       {},
                                       [](auto problem, auto& device, auto&) {
                                           return CreateObject<PowerOracle>(problem, device);
                                       }) &&
    OcoBaselines::SetMeter<OcoPowerProblem>(
        [](auto problem, auto& device) { return CreateObject<PowerMeter>(problem, device); });

} // namespace

} // namespace ns3
