// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_NOMA_PROBLEM_H
#define OCO_NOMA_PROBLEM_H

#include "ns3/oco-ack-problem.h"

namespace ns3
{

/**
 * Downlink NOMA to a pair of UEs at one fixed rate, from one ACK bit each. A gNB with several pairs
 * takes one of these for each. ocolearn/noma.h gives the arms.
 */
class OcoNomaProblem : public OcoAckProblem
{
  public:
    /// @return The type, with its attributes.
    static TypeId GetTypeId();

    void Fit(const OcoNetDevice& device) override;
    Peers GetPeers() const override;
    OcoOwned<oco_domain> MakeDomain() const override;
    void Apply(OcoDecision& decision) const override;
    OcoTask GetTask() const override;
    void GetReport(std::string_view type,
                   const OcoDecision& decision,
                   const OcoFeedback& feedback,
                   std::vector<double>& report) const override;

    /// Makes a decision NOMA. The pair's UE `canceller`, 0 or 1, performs SIC and has this fraction
    /// of the power.
    void Superpose(size_t canceller, double share, OcoDecision& decision) const;

    /// Makes a decision orthogonal (OMA): each UE has the whole power in turn, and the first has
    /// this fraction of the time. Throws OcoError if that leaves a UE no MCS for the rate.
    void Divide(double share, OcoDecision& decision) const;

    /// @return Whether that division leaves each UE an MCS for the rate.
    bool CanDivide(double share) const;

  private:
    uint32_t m_pair{0};
    double m_rate{0};
    uint32_t m_levels{0};

    Ptr<const OcoErrorModel> m_errorModel;
    OcoTransmission
        m_blank; ///< A layer for each UE, which carries the rate in all the resource elements.
    double m_neededSinr{0};
    double m_residue{0};
};

} // namespace ns3

#endif // OCO_NOMA_PROBLEM_H
