// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_NOMA_PROBLEM_H
#define OCO_NOMA_PROBLEM_H

#include "oco-ack-problem.h"

namespace ns3
{

/**
 * Downlink NOMA to two terminals at one fixed rate, from one ACK bit each.
 *
 * Arm i L + k has terminal i cancel the other's layer, and gives it (k + 1) / (2 (L + 1)) of the
 * power. The baseline "oma" gives each terminal half of the symbols at full power.
 */
class OcoNomaProblem : public OcoAckProblem
{
  public:
    static TypeId GetTypeId();

    void Fit(const OcoNetDevice& device) override;
    OcoOwned<oco_domain> MakeDomain() const override;
    void Apply(OcoDecision& decision) const override;
    std::vector<std::string> GetBaselines() const override;
    Ptr<OcoController> MakeBaseline(const OcoBaselineSpec& spec,
                                    const OcoNetDevice& device) const override;

  private:
    /// A layer for each terminal, which carries the rate in this share of the symbols.
    std::vector<OcoDecision::Layer> MakeLayers(double symbolShare) const;

    double m_rate{0};
    uint32_t m_levels{0};
    uint32_t m_resourceBlocks{0};
    std::vector<OcoDecision::Layer> m_layers;
};

} // namespace ns3

#endif // OCO_NOMA_PROBLEM_H
