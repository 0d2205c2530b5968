// SPDX-License-Identifier: GPL-2.0-only

#include "oco-beam-problem.h"

#include "oco-error.h"
#include "oco-net-device.h"

#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoBeamProblem);

namespace
{

constexpr uint32_t MAX_PAIRS = 1 << 16;

/// Skips each pair that cannot matter even if all its clusters were to add in phase.
class BeamProbe : public OcoAckProbe
{
  public:
    using OcoAckProbe::OcoAckProbe;

    void AssessAll(std::vector<double>& chances) override
    {
        const double least = FindLeastGain(
            [this](double information) { return GetFormat().GetSuccess(information) > 0; });
        chances.resize(m_arms.size());
        for (size_t arm = 0; arm < m_arms.size(); arm++)
        {
            chances[arm] = m_bounds[arm] < least ? 0 : Assess(arm).chance;
        }
    }

    size_t FindBest() override
    {
        std::pair<Prospect, size_t> best{Assess(m_lastBest), m_lastBest};
        const double toMatch = best.first.information;
        const double least = FindLeastGain(
            [toMatch](double information) { return information >= toMatch * (1 - 1e-12); });
        for (size_t arm = 0; arm < m_arms.size(); arm++)
        {
            if (arm != m_lastBest && m_bounds[arm] >= least)
            {
                best = std::max(best, {Assess(arm), arm});
            }
        }
        return m_lastBest = best.second;
    }

  private:
    const OcoPhy& GetReceiver() const
    {
        return *m_peers[m_arms[0].layers[0].peer];
    }

    const OcoBlockFormat& GetFormat() const
    {
        const OcoDecision& any = m_arms[0];
        return any.GetFormat(any.layers[0],
                             *any.layers[0].mcs,
                             m_sender.GetOcoChannel().GetCarrier().resourceBlocks);
    }

    /// Reads this slot's bounds, and returns a gain under which no pair gets `enough` information.
    template <typename Predicate>
    double FindLeastGain(Predicate enough)
    {
        OcoChannel& channel = m_sender.GetOcoChannel();
        channel.GetLink(m_sender, GetReceiver()).GetGainBounds(m_bounds);
        const OcoBlockFormat& format = GetFormat();
        const double symbols = OcoCarrier::BLOCK_SYMBOLS * channel.GetCarrier().resourceBlocks;
        double low = 1e-6;
        double high = 1e4;
        for (int i = 0; i < 8; i++)
        {
            const double sinr = std::sqrt(low * high);
            (enough(format.GetInformation(&sinr, 1, symbols)) ? high : low) = sinr;
        }
        return low > 1e-6 ? low * GetReceiver().GetNoiseDensity() / m_sender.GetEvenDensity() : 0;
    }

    std::vector<double> m_bounds;
    size_t m_lastBest{0};
};

} // namespace

TypeId
OcoBeamProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoBeamProblem")
            .SetParent<OcoAckProblem>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoBeamProblem>()
            .AddAttribute("Peer",
                          "Which of the device's peers, counted from 0",
                          UintegerValue(0),
                          MakeUintegerAccessor(&OcoBeamProblem::m_peer),
                          MakeUintegerChecker<uint32_t>())
            .AddAttribute("Mcs",
                          "The scheme of every block. Adapting it would make any beam earn ACKs",
                          UintegerValue(20),
                          MakeUintegerAccessor(&OcoBeamProblem::m_mcs),
                          MakeUintegerChecker<uint32_t>(0, OcoMcs::COUNT - 1));
    return tid;
}

void
OcoBeamProblem::Fit(const OcoNetDevice& device)
{
    if (m_peer >= device.GetMac()->GetNPeers())
    {
        throw OcoError::From("Peer is ",
                             m_peer,
                             ", but the device has ",
                             device.GetMac()->GetNPeers(),
                             " peers");
    }
    m_fromBase = device.GetPhy()->IsBase();
    const auto own = device.GetPhy()->GetArray();
    const auto peer = device.GetPeer(m_peer)->GetPhy()->GetArray();
    m_baseBeams = (m_fromBase ? own : peer)->GetNBeams();
    m_baseColumns = (m_fromBase ? own : peer)->GetBeamColumns();
    m_terminalBeams = (m_fromBase ? peer : own)->GetNBeams();
    if (m_baseBeams * m_terminalBeams > MAX_PAIRS)
    {
        throw OcoError::From(m_baseBeams,
                             " x ",
                             m_terminalBeams,
                             " beams are too many pairs; the most is ",
                             MAX_PAIRS);
    }
}

std::optional<uint32_t>
OcoBeamProblem::GetPeer() const
{
    return m_peer;
}

OcoOwned<oco_domain>
OcoBeamProblem::MakeDomain() const
{
    oco_domain* domain = nullptr;
    OcoCheck(oco_domain_grid(size_t{m_terminalBeams} * m_baseBeams / m_baseColumns,
                             m_baseColumns,
                             &domain));
    return OcoOwned<oco_domain>(domain);
}

void
OcoBeamProblem::Apply(OcoDecision& decision) const
{
    const auto pair = static_cast<uint32_t>(decision.arm);
    const uint32_t baseBeam = pair % m_baseBeams;
    const uint32_t terminalBeam = pair / m_baseBeams;
    decision.beam = m_fromBase ? baseBeam : terminalBeam;
    decision.layers[0].peerBeam = m_fromBase ? terminalBeam : baseBeam;
    decision.layers[0].mcs = m_mcs;
}

std::unique_ptr<OcoAckProbe>
OcoBeamProblem::MakeProbe(const OcoNetDevice& device) const
{
    return std::make_unique<BeamProbe>(*this, device);
}

} // namespace ns3
