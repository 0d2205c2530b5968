// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_NOMA_PROBLEM_H
#define OCO_NOMA_PROBLEM_H

#include "ns3/oco-ack-problem.h"
#include "ns3/oco-decoder.h"

namespace ns3
{

/**
 * Downlink NOMA to a pair of terminals at one fixed rate, from one ACK bit each. A base with
 * several pairs takes one of these for each. ocolearn/noma.h gives the arms.
 */
class OcoNomaProblem : public OcoAckProblem
{
  public:
    static TypeId GetTypeId();

    void Fit(const OcoNetDevice& device) override;
    Peers GetPeers() const override;
    OcoOwned<oco_domain> MakeDomain() const override;
    void Apply(OcoDecision& decision) const override;
    std::vector<Part> Split(const std::string& spec) const override;
    unsigned GetFeedback() const override;
    void GetReport(const OcoDecision& decision,
                   const OcoFeedback& feedback,
                   std::vector<double>& report) const override;
    std::vector<OcoDecision> GetOtherDecisions() const override;
    std::vector<std::string> GetBaselines() const override;
    Ptr<OcoController> MakeBaseline(const OcoBaselineSpec& spec,
                                    const OcoNetDevice& device) const override;

  private:
    /// One of the pair cancels, and has this share of the power.
    void Superpose(size_t canceller, double share, OcoDecision& decision) const;

    /// Each has the whole power, and the first has this share of the symbols.
    void Divide(double share, OcoDecision& decision) const;

    /// The first terminal's shares of the symbols that leave each an MCS for the rate.
    std::vector<double> GetOmaShares() const;

    Ptr<OcoController> MakeRehearsal(bool superposed, const OcoNetDevice& device) const;

    uint32_t m_pair{0};
    double m_rate{0};
    uint32_t m_levels{0};

    OcoDecision m_blank; ///< A layer for each terminal, which carries the rate in all the symbols.
    double m_neededSinr{0};
    double m_residue{0};
};

} // namespace ns3

#endif // OCO_NOMA_PROBLEM_H
