// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_BEAM_PROBLEM_H
#define OCO_BEAM_PROBLEM_H

#include "ns3/oco-ack-problem.h"

namespace ns3
{

/**
 * Beam alignment between a gNB and one of its UEs, from one ACK bit a turn. A gNB with several UEs
 * takes one of these for each.
 *
 * An arm is a beam pair, on a grid where each of the gNB's beams is a tile of the UE's, so
 * that neighbouring arms point alike. With several rates there is one such grid for each, from the
 * fastest down.
 */
class OcoBeamProblem : public OcoAckProblem
{
  public:
    /// @return The type, with its attributes.
    static TypeId GetTypeId();

    void Fit(const OcoNetDevice& device) override;
    Peers GetPeers() const override;
    OcoOwned<oco_domain> MakeDomain() const override;
    void Apply(OcoDecision& decision) const override;
    double GetWorth(const OcoDecision& decision) const override;
    std::vector<Part> Split(const std::string& policy) const override;

    /// @return The attribute Rates.
    uint32_t GetNRates() const
    {
        return m_rates;
    }

  private:
    struct Grid
    {
        uint32_t rows;
        uint32_t columns;
    };

    Grid GetPairGrid() const;

    uint32_t m_peer{0};
    uint32_t m_mcs{0};
    uint32_t m_rates{0};
    bool m_distributed{false};
    Ptr<const OcoErrorModel> m_errorModel;
    double m_topEfficiency{0};
    Grid m_gnb{};
    Grid m_ue{};
    std::vector<std::pair<uint32_t, uint32_t>> m_pairs; ///< The gNB's beam and the UE's.
};

} // namespace ns3

#endif // OCO_BEAM_PROBLEM_H
