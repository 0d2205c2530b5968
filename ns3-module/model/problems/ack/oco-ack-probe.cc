// SPDX-License-Identifier: GPL-2.0-only

#include "oco-ack-probe.h"

#include "support/oco-kernels.h"

#include <algorithm>
#include <numeric>

namespace ns3
{

static constexpr size_t MAX_LAYERS = 12; // the mean reward is a sum over every pattern of ACKs

[[noreturn]] static void
RefuseProbe(const std::string& why)
{
    throw OcoError::From("the oracle and the regret meter do not support this problem: ",
                         why,
                         "; run a learner on it without the meter (--regret=0)");
}

OcoAckProbe::OcoAckProbe(const OcoAckProblem& problem,
                         const OcoNetDevice& device,
                         std::vector<OcoDecision> others)
    : m_problem(problem),
      m_mac(*device.GetMac()),
      m_sender(*device.GetPhy()),
      m_turn(problem.GetPeers().first),
      m_others(std::move(others)),
      m_sensed(m_mac.GetNPeers())
{
    const OcoOwned<oco_domain> domain = problem.MakeDomain();
    if (!(oco_domain_kind_of(domain.get()) & OCO_DOMAINS_FINITE))
    {
        RefuseProbe("its choices are points, not arms");
    }
    m_arms.resize(oco_domain_length(domain.get()));
    for (size_t arm = 0; arm < m_arms.size(); arm++)
    {
        RequireSupport(OcoAckProbe::GetArm(arm));
        if (!m_arms[arm].soundings.empty())
        {
            RefuseProbe("it asks for beam measurements");
        }
    }
    for (OcoDecision& decision : m_others)
    {
        decision.dataShare = m_mac.GetDataShare(decision);
    }
}

void
OcoAckProbe::RequireSupport(const OcoDecision& decision) const
{
    m_mac.CheckLayers(decision);
    size_t cancelling = 0;
    for (const OcoDecision::Layer& layer : decision.layers)
    {
        if (layer.share > 0 && !layer.mcs)
        {
            RefuseProbe("a layer has no mcs, and so leaves it to link adaptation");
        }
        cancelling += decision.superposed && layer.cancels ? 1 : 0;
    }
    if (!decision.covariance.empty())
    {
        RefuseProbe("it sends a covariance matrix");
    }
    if (decision.layers.size() > MAX_LAYERS)
    {
        RefuseProbe("it sends more than " + std::to_string(MAX_LAYERS) + " layers");
    }
    if (cancelling > 1 || (cancelling > 0 && decision.layers.size() > 2))
    {
        RefuseProbe("more than one layer is cancelled");
    }
}

void
OcoAckProbe::SetTurn(uint32_t peer)
{
    m_turn = peer;
}

size_t
OcoAckProbe::GetNArms() const
{
    return m_arms.size();
}

/// An arm may mean something else in each slot.
const OcoDecision&
OcoAckProbe::GetArm(size_t arm)
{
    OcoDecision& decision = m_arms[arm];
    decision.Reset(m_turn);
    decision.turn = m_turn;
    decision.arm = arm;
    m_problem.Apply(decision);
    decision.sendsMeasurement = false;
    decision.dataShare = m_mac.GetDataShare(decision);
    return decision;
}

const std::vector<double>&
OcoAckProbe::Sense(const OcoDecision& decision, const OcoDecision::Layer& layer)
{
    const OcoPhy& peer = m_mac.GetPeerPhy(layer.peer);
    const std::pair beams{decision.beam.value_or(m_sender.GetBeam()),
                          layer.peerBeam.value_or(peer.GetBeam())};
    Sensed& sensed = m_sensed[layer.peer];
    if (sensed.look != m_look || sensed.beams != beams)
    {
        m_sender.RequireBeam(beams.first);
        peer.RequireBeam(beams.second);
        peer.Sense(m_sender, beams.first, beams.second, sensed.unitSinr);
        sensed.look = m_look;
        sensed.beams = beams;
    }
    return sensed.unitSinr;
}

OcoAckProbe::Reception
OcoAckProbe::Receive(const OcoDecision& decision,
                     const OcoDecision::Layer& listener,
                     const OcoDecision::Layer& layer,
                     double residual)
{
    m_sinr.resize(m_density.size());
    OcoLayerSinr(m_sinr.data(),
                 Sense(decision, listener).data(),
                 m_density.data(),
                 decision.superposed ? layer.share : 1,
                 decision.superposed ? residual : 0,
                 m_sinr.size());
    if (m_dataBlocks.size() < m_sinr.size())
    {
        for (size_t i = 0; i < m_dataBlocks.size(); i++)
        {
            m_sinr[i] = m_sinr[m_dataBlocks[i]];
        }
        m_sinr.resize(m_dataBlocks.size());
    }
    const OcoErrorModel& model = m_mac.GetPeerPhy(listener.peer).GetErrorModel();
    const OcoBlockFormat& format =
        decision.GetFormat(model, layer, layer.mcs.value_or(0), m_sinr.size());
    return {format, model.GetInformation(format, m_sinr, decision.GetResourceElements(layer))};
}

/// It combines the other's transmissions too, for as long as the other's own peer needs them.
double
OcoAckProbe::GetCancelled(const OcoDecision& decision, size_t layer)
{
    const OcoDecision::Layer& own = decision.layers[layer];
    const OcoDecision::Layer& other = decision.layers[1 - layer];
    const Reception overheard = Receive(decision, own, other, own.share);
    if (const double first = overheard(1); first == 1 || m_mac.GetHarq().maxTransmissions == 1)
    {
        return first;
    }
    double cancelled = 0;
    const auto add = [&](uint32_t k, double sent) { cancelled += sent * overheard(k); };
    const double transmissions =
        m_mac.GetHarq().Predict(Receive(decision, other, other, own.share), add).transmissions;
    return cancelled / transmissions;
}

OcoHarq::Outcome
OcoAckProbe::Predict(const OcoDecision& decision, size_t layer, Prospect& prospect)
{
    const OcoDecision::Layer& own = decision.layers[layer];
    double rest = -own.share;
    for (const OcoDecision::Layer& any : decision.layers)
    {
        rest += any.share;
    }
    const bool cancels = decision.superposed && own.cancels && rest > 0;
    const double cancelled = cancels ? GetCancelled(decision, layer) : 0;
    const double residue = rest * m_mac.GetPeerPhy(own.peer).GetResidue();
    const Reception usual = Receive(decision, own, own, cancelled < 1 ? rest : residue);
    const bool varies = cancelled > 0 && cancelled < 1;
    const double gain =
        varies ? Receive(decision, own, own, residue).information - usual.information : 0;

    // Of k transmissions, a binomial number come with the other layer cancelled.
    const auto decodedBy = [&](uint32_t k) {
        double probability = varies ? 0 : usual(k);
        double ways = 1;
        for (uint32_t clean = 0; varies && clean <= k; clean++)
        {
            probability += ways * std::pow(cancelled, clean) * std::pow(1 - cancelled, k - clean) *
                           usual.format.success(k * usual.information + clean * gain);
            ways *= static_cast<double>(k - clean) / (clean + 1);
        }
        prospect.firstSuccess =
            k == 1 ? std::min(prospect.firstSuccess, probability) : prospect.firstSuccess;
        return probability;
    };
    prospect.information = std::min(prospect.information, usual.information + cancelled * gain);
    prospect.sinr += std::reduce(m_sinr.begin(), m_sinr.end()) / static_cast<double>(m_sinr.size());
    return m_mac.GetHarq().Predict(decodedBy);
}

/// Over the ACKs of this layer and those after it.
double
OcoAckProbe::GetMeanReward(const OcoDecision& decision, size_t layer)
{
    if (layer == decision.layers.size())
    {
        return m_problem.GetReward(decision, m_feedback);
    }
    double mean = 0;
    for (const bool ack : {true, false})
    {
        const double probability = ack ? m_deliveries[layer] : 1 - m_deliveries[layer];
        m_feedback[layer].ack = ack;
        mean += probability > 0 ? probability * GetMeanReward(decision, layer + 1) : 0;
    }
    return mean;
}

OcoAckProbe::Prospect
OcoAckProbe::Weigh(const OcoDecision& decision)
{
    RequireSupport(decision);
    if (decision.power != m_power || m_sender.GetPowerW() != m_powerW)
    {
        m_density.resize(m_sender.GetOcoChannel().GetCarrier().resourceBlocks);
        m_sender.SpreadPower(decision.power, m_density.data(), m_dataBlocks);
        m_power = decision.power;
        m_powerW = m_sender.GetPowerW();
    }
    const size_t layers = decision.layers.size();
    Prospect prospect{0, std::numeric_limits<double>::max(), 0, 1, 1};
    m_deliveries.assign(layers, 0);
    m_feedback.resize(layers);
    for (size_t i = 0; i < layers; i++)
    {
        const OcoDecision::Layer& layer = decision.layers[i];
        if (layer.share <= 0)
        {
            m_feedback[i] = {};
            continue;
        }
        const OcoHarq::Outcome outcome = Predict(decision, i, prospect);
        m_deliveries[i] = outcome.GetDeliveriesPerSlot();
        prospect.delivered = std::min(prospect.delivered, outcome.delivered);
        m_mac.GetPeerPhy(layer.peer)
            .Measure(m_sender, decision, Sense(decision, layer), m_feedback[i]);
    }
    if (prospect.information == std::numeric_limits<double>::max())
    {
        prospect = {}; // it sends no block
    }
    // A decision with no layers is not played, and so earns nothing.
    prospect.reward = layers > 0 ? GetMeanReward(decision, 0) : 0;
    return prospect;
}

OcoAckProbe::Prospect
OcoAckProbe::Assess(const OcoDecision& decision)
{
    m_look++;
    return Weigh(decision);
}

OcoAckProbe::Prospect
OcoAckProbe::Assess(size_t arm)
{
    return Assess(GetArm(arm));
}

void
OcoAckProbe::AssessAll(std::vector<double>& rewards)
{
    m_look++;
    rewards.resize(m_arms.size());
    for (size_t arm = 0; arm < m_arms.size(); arm++)
    {
        rewards[arm] = Weigh(GetArm(arm)).reward;
    }
}

size_t
OcoAckProbe::FindBest()
{
    std::pair<Prospect, size_t> best{Assess(0), 0};
    for (size_t arm = 1; arm < m_arms.size(); arm++)
    {
        best = std::max(best, {Weigh(GetArm(arm)), arm});
    }
    return best.second;
}

const OcoDecision*
OcoAckProbe::FindBetter(size_t arm)
{
    if (m_others.empty())
    {
        return nullptr;
    }
    const Prospect prospect = Assess(arm);
    const OcoDecision* better = nullptr;
    double most = prospect.reward;
    for (size_t i = 0; prospect.firstSuccess < SURE && i < m_others.size(); i++)
    {
        if (const double reward = Weigh(m_others[i]).reward; reward > most)
        {
            most = reward;
            better = &m_others[i];
        }
    }
    return better;
}

} // namespace ns3
