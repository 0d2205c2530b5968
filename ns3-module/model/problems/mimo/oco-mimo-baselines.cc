// SPDX-License-Identifier: GPL-2.0-only

#include "oco-mimo-problem.h"

#include "ns3/oco-baselines.h"
#include "phy/oco-mimo-receiver.h"
#include "problems/oco-point-meter.h"

namespace ns3
{

namespace
{

class Uniform : public OcoController
{
  public:
    explicit Uniform(Ptr<const OcoMimoProblem> problem)
        : m_problem(problem),
          m_covariance(problem->GetUniform())
    {
    }

    void Decide(OcoDecision& decision) override
    {
        decision.covariance = m_covariance;
        m_problem->Complete(decision, false);
    }

  protected:
    Ptr<const OcoMimoProblem> m_problem;
    std::vector<double> m_covariance;
};

/// Water-fills on a reported effective channel, once in `period` slots. If `inTurn`, only one of
/// the gNB's UEs does so each time.
class WaterFilling : public Uniform
{
  public:
    WaterFilling(Ptr<const OcoMimoProblem> problem,
                 const OcoNetDevice& device,
                 bool inTurn,
                 uint32_t period)
        : Uniform(problem),
          m_device(device),
          m_inTurn(inTurn),
          m_period(period)
    {
    }

    void Decide(OcoDecision& decision) override
    {
        Uniform::Decide(decision);
        if (m_inTurn && m_rounds == 0)
        {
            CountTurns();
        }
        if (m_rounds++ % (m_turns * m_period) == m_turn * m_period)
        {
            decision.measurement = OcoMeasurement::CHANNEL;
            decision.sendsMeasurement = true;
        }
    }

    void Learn(const OcoDecision& decision, const OcoFeedback& feedback) override
    {
        if (decision.sendsMeasurement)
        {
            OcoCheck(oco_mimo_optimum(m_problem->GetObjective(),
                                      feedback[0].matrices.data(),
                                      m_covariance.data()));
        }
    }

  private:
    void CountTurns()
    {
        const OcoNetDevice& gnb = *m_device.GetPeer(0);
        m_turns = 0;
        for (size_t peer = 0; peer < gnb.GetMac()->GetNPeers(); peer++)
        {
            const Ptr<OcoController> other = gnb.GetPeer(peer)->GetMac()->GetController(0);
            m_turn = PeekPointer(other) == this ? m_turns : m_turn;
            m_turns += dynamic_cast<WaterFilling*>(PeekPointer(other)) ? 1 : 0;
        }
    }

    const OcoNetDevice& m_device;
    bool m_inTurn;
    uint64_t m_period;
    uint64_t m_rounds{0};
    uint64_t m_turn{0};
    uint64_t m_turns{1};
};

/// Reads this slot's effective channel, and water-fills over it.
struct Probe
{
    Probe(const OcoMimoProblem& problem, const OcoNetDevice& device)
        : sender(*device.GetPhy()),
          receiver(device.GetMac()->GetPeerPhy(0).EnableMimo(problem.GetNSubBands()))
    {
    }

    void Sense(const OcoMimoProblem& problem)
    {
        receiver.Sense(sender, channel);
        best.resize(channel.size());
        OcoCheck(oco_mimo_optimum(problem.GetObjective(), channel.data(), best.data()));
    }

    const OcoPhy& sender;
    const OcoMimoReceiver& receiver;
    std::vector<double> channel;
    std::vector<double> best;
};

/// Water-filling with perfect CSI. Oracles answer each other within the slot, which for the sum
/// rate converges to capacity.
class MimoOracle : public Uniform
{
  public:
    MimoOracle(Ptr<const OcoMimoProblem> problem, const OcoNetDevice& device)
        : Uniform(problem),
          m_probe(*problem, device)
    {
    }

    bool Revise(OcoDecision& decision) override
    {
        m_probe.Sense(*m_problem);
        const double now = m_problem->GetOwnReward(m_probe.channel.data(), m_covariance.data());
        const bool gains = m_problem->GetOwnReward(m_probe.channel.data(), m_probe.best.data()) >
                           now * (1 + SETTLED);
        if (gains)
        {
            m_covariance = m_probe.best;
            Decide(decision);
        }
        return gains;
    }

    std::string GetCaveat() const override
    {
        return m_problem->IsEfficiency()
                   ? "For energy efficiency, oracle is an equilibrium and not a bound: each UE is "
                     "as efficient as it can be, by Shannon's rate, given what the others send."
                   : "oracle bounds the reward, which is Shannon's sum rate; it does not bound "
                     "goodput.";
    }

  private:
    static constexpr double SETTLED = 1e-4;

    Probe m_probe;
};

class MimoMeter : public OcoPointMeter
{
  public:
    MimoMeter(Ptr<const OcoMimoProblem> problem, const OcoNetDevice& device)
        : OcoPointMeter(problem->GetUniform().size(), problem->GetUniform().size(), 1024),
          m_problem(problem),
          m_probe(*problem, device)
    {
    }

    void Measure(const OcoDecision& decision) override
    {
        if (const uint32_t rounds = Pick(m_problem->GetMeterStride()))
        {
            m_probe.Sense(*m_problem);
            Add(rounds, m_probe.channel, decision.covariance, m_probe.best);
        }
    }

  private:
    double GetReward(const double* channel, const double* covariance) const override
    {
        return m_problem->GetOwnReward(channel, covariance);
    }

    oco_status FindBestFixed(const double* channels,
                             size_t count,
                             double* covariance) const override
    {
        return oco_mimo_best_fixed(m_problem->GetObjective(), channels, count, covariance);
    }

    Ptr<const OcoMimoProblem> m_problem;
    Probe m_probe;
};

template <bool IN_TURN>
Ptr<OcoController>
MakeWaterFilling(Ptr<const OcoMimoProblem> problem,
                 const OcoNetDevice& device,
                 const OcoBaseline::Values& period)
{
    if (problem->GetReportKind() != OcoMimoProblem::MATRIX)
    {
        throw OcoError("it needs matrix feedback, whether exact or noisy");
    }
    return CreateObject<WaterFilling>(problem, device, IN_TURN, static_cast<uint32_t>(period[0]));
}

const bool g_addedMimoBaselines =
    OcoBaselines::Add<OcoMimoProblem>("iwf", {{"period", 1, 1, 1e6}}, MakeWaterFilling<true>) &&
    OcoBaselines::Add<OcoMimoProblem>("swf", {{"period", 1, 1, 1e6}}, MakeWaterFilling<false>) &&
    OcoBaselines::Add<OcoMimoProblem>(
        "uniform",
        {},
        [](auto problem, auto&, auto&) { return CreateObject<Uniform>(problem); }) &&
    OcoBaselines::Add<OcoMimoProblem>("oracle",
                                      {},
                                      [](auto problem, auto& device, auto&) {
                                          return CreateObject<MimoOracle>(problem, device);
                                      }) &&
    OcoBaselines::SetMeter<OcoMimoProblem>(
        [](auto problem, auto& device) { return CreateObject<MimoMeter>(problem, device); });

} // namespace

} // namespace ns3
