// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_BEAM_PROBLEM_H
#define OCO_BEAM_PROBLEM_H

#include "oco-ack-problem.h"

namespace ns3
{

/// Beam alignment between a device and one of its peers, from one ACK bit a turn at a fixed scheme.
/// An arm is a beam pair, numbered as in OcoLink. A base with several terminals takes one for each.
class OcoBeamProblem : public OcoAckProblem
{
  public:
    static TypeId GetTypeId();

    void Fit(const OcoNetDevice& device) override;
    std::optional<uint32_t> GetPeer() const override;
    OcoOwned<oco_domain> MakeDomain() const override;
    void Apply(OcoDecision& decision) const override;

  private:
    std::unique_ptr<OcoAckProbe> MakeProbe(const OcoNetDevice& device) const override;

    uint32_t m_peer{0};
    uint32_t m_mcs{0};
    bool m_fromBase{true};
    uint32_t m_baseBeams{0};
    uint32_t m_baseColumns{0};
    uint32_t m_terminalBeams{0};
};

} // namespace ns3

#endif // OCO_BEAM_PROBLEM_H
