// SPDX-License-Identifier: GPL-2.0-only

#include "oco-ack-problem.h"

#include "oco-error.h"
#include "oco-net-device.h"

#include <algorithm>
#include <numeric>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoAckProblem);

OcoAckProbe::OcoAckProbe(const OcoAckProblem& problem, const OcoNetDevice& device)
    : m_problem(problem),
      m_sender(*device.GetPhy()),
      m_arms(oco_domain_length(problem.MakeDomain().get()))
{
    for (size_t peer = 0; peer < device.GetMac()->GetNPeers(); peer++)
    {
        m_peers.push_back(&device.GetMac()->GetPeerPhy(peer));
    }
    for (size_t arm = 0; arm < m_arms.size(); arm++)
    {
        m_arms[arm].Reset(problem.GetPeers().first);
        m_arms[arm].arm = arm;
        problem.Apply(m_arms[arm]);
        m_arms[arm].dataShare = device.GetMac()->GetDataShare(m_arms[arm]);
    }
}

bool
OcoAckProbe::HasRivals() const
{
    return m_sender.GetOcoChannel().GetCounterparts(*m_peers[0]).size() > 1;
}

std::pair<double, double>
OcoAckProbe::Gather(const OcoDecision& decision, const OcoDecision::Layer& layer, double residual)
{
    const size_t blocks = m_unitSinr.size();
    m_sinr.resize(blocks);
    OcoLayerSinr(m_sinr.data(),
                 m_unitSinr.data(),
                 m_density.data(),
                 decision.superposed ? layer.share : 1,
                 decision.superposed ? residual : 0,
                 blocks);
    const OcoBlockFormat& format = decision.GetFormat(layer, layer.mcs.value(), blocks);
    const OcoDecoder& decoder = m_peers[layer.peer]->GetDecoder();
    const double information =
        decoder.GetInformation(format, m_sinr.data(), blocks, decision.GetSymbols(layer));
    return {information, decoder.GetSuccess(format, information)};
}

OcoAckProbe::Prospect
OcoAckProbe::Assess(const OcoDecision& decision)
{
    if (m_density.empty() || m_density[0] != m_sender.GetEvenDensity())
    {
        m_density.assign(m_sender.GetOcoChannel().GetCarrier().resourceBlocks,
                         m_sender.GetEvenDensity());
    }
    Prospect prospect{m_problem.GetWorth(decision), std::numeric_limits<double>::max(), 0};
    for (const OcoDecision::Layer& layer : decision.layers)
    {
        const OcoPhy& peer = *m_peers[layer.peer];
        peer.Sense(m_sender,
                   decision.beam.value_or(m_sender.GetBeam()),
                   layer.peerBeam.value_or(peer.GetBeam()),
                   m_unitSinr);
        auto [information, chance] = Gather(decision, layer, 1 - layer.share);
        if (layer.cancels && decision.layers.size() == 2)
        {
            const auto& other = decision.layers[&layer == decision.layers.data() ? 1 : 0];
            const double cancelled = Gather(decision, other, layer.share).second;
            const auto [cleanInformation, cleanChance] =
                Gather(decision, layer, peer.GetDecoder().residue * other.share);
            information += cancelled * (cleanInformation - information);
            chance += cancelled * (cleanChance - chance);
        }
        prospect.reward *= chance;
        prospect.information = std::min(prospect.information, information);
        prospect.sinr +=
            std::reduce(m_sinr.begin(), m_sinr.end()) / static_cast<double>(m_sinr.size());
    }
    return prospect;
}

OcoAckProbe::Prospect
OcoAckProbe::Assess(size_t arm)
{
    return Assess(m_arms[arm]);
}

void
OcoAckProbe::AssessAll(std::vector<double>& rewards)
{
    rewards.resize(m_arms.size());
    for (size_t arm = 0; arm < m_arms.size(); arm++)
    {
        rewards[arm] = Assess(arm).reward;
    }
}

size_t
OcoAckProbe::FindBest()
{
    std::pair<Prospect, size_t> best{Assess(0), 0};
    for (size_t arm = 1; arm < m_arms.size(); arm++)
    {
        best = std::max(best, {Assess(arm), arm});
    }
    return best.second;
}

namespace
{

class AckOracle : public OcoController
{
  public:
    AckOracle(Ptr<const OcoProblem> problem, std::unique_ptr<OcoAckProbe> probe)
        : m_problem(problem),
          m_probe(std::move(probe))
    {
    }

    void Decide(OcoDecision& decision) override
    {
        decision.arm = m_probe->FindBest();
        m_problem->Apply(decision);
    }

    /// Moves only for a real gain, so that oracles in neighbouring cells settle.
    bool Revise(OcoDecision& decision) override
    {
        if (!m_probe->HasRivals() ||
            m_probe->Assess(m_probe->FindBest()).reward <= m_probe->Assess(decision).reward + 1e-6)
        {
            return false;
        }
        Decide(decision);
        return true;
    }

  private:
    Ptr<const OcoProblem> m_problem;
    std::unique_ptr<OcoAckProbe> m_probe;
};

class AckMeter : public OcoRegretMeter
{
  public:
    AckMeter(const OcoProblem& problem, std::unique_ptr<OcoAckProbe> probe, uint32_t stride)
        : m_probe(std::move(probe)),
          m_meter(OcoMake<oco_meter>(oco_meter_new, problem.MakeDomain().get())),
          m_stride(stride)
    {
    }

    void Measure(const OcoDecision& decision) override
    {
        const uint32_t rounds = Pick(m_stride);
        if (rounds == 0)
        {
            return;
        }
        const double earned = rounds * m_probe->Assess(decision).reward;
        m_probe->AssessAll(m_rewards);
        for (double& reward : m_rewards)
        {
            reward *= rounds;
        }
        OcoCheck(oco_meter_add(m_meter.get(), m_rewards.data(), m_rewards.size(), earned));
    }

    void Mark() override
    {
        OcoCheck(oco_meter_read(m_meter.get(), &m_curve.emplace_back()));
    }

    std::vector<oco_regret> GetCurve() const override
    {
        return m_curve;
    }

  private:
    std::unique_ptr<OcoAckProbe> m_probe;
    OcoOwned<oco_meter> m_meter;
    uint32_t m_stride;
    std::vector<double> m_rewards;
    std::vector<oco_regret> m_curve;
};

} // namespace

TypeId
OcoAckProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoAckProblem").SetParent<OcoProblem>().SetGroupName("Ocolearn");
    return tid;
}

double
OcoAckProblem::GetWorth(const OcoDecision& decision) const
{
    return 1;
}

double
OcoAckProblem::GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const
{
    const auto acknowledged = [](const OcoReport& report) { return report.ack; };
    return std::all_of(feedback.begin(), feedback.end(), acknowledged) ? GetWorth(decision) : 0;
}

std::unique_ptr<OcoAckProbe>
OcoAckProblem::MakeProbe(const OcoNetDevice& device) const
{
    return std::make_unique<OcoAckProbe>(*this, device);
}

Ptr<OcoController>
OcoAckProblem::MakeBaseline(const OcoBaselineSpec& spec, const OcoNetDevice& device) const
{
    spec.RequireNoOptions();
    return CreateObject<AckOracle>(this, MakeProbe(device));
}

Ptr<OcoRegretMeter>
OcoAckProblem::MakeMeter(const OcoNetDevice& device) const
{
    return CreateObject<AckMeter>(*this, MakeProbe(device), GetMeterStride());
}

} // namespace ns3
