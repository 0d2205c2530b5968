// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MIMO_PROBLEM_H
#define OCO_MIMO_PROBLEM_H

#include "ns3/oco-problem.h"

namespace ns3
{

/**
 * One terminal picks its transmit covariance on each sub-band, while others send to the same base.
 *
 * The reward is the cell's sum rate, in bit/s/Hz. With CircuitPower it is the terminal's own rate,
 * with the others as noise, over its power, where full power is 1.
 *
 * With one bit of feedback the choices are arms. A row is a run of 1, 2, 4, ... adjacent beams at
 * equal power, and a column is a scheme.
 */
class OcoMimoProblem : public OcoProblem
{
  public:
    /// What the receiver reports.
    enum Report
    {
        MATRIX,
        RATE,
        ACK,
    };

    static TypeId GetTypeId();

    void Fit(const OcoNetDevice& device) override;
    OcoOwned<oco_domain> MakeDomain() const override;
    void Apply(OcoDecision& decision) const override;
    double GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const override;
    std::vector<Part> Split(const std::string& spec) const override;
    unsigned GetFeedback() const override;
    void GetGradient(const OcoDecision& decision,
                     const OcoFeedback& feedback,
                     std::vector<double>& gradient) const override;
    std::vector<std::string> GetBaselines() const override;
    Ptr<OcoController> MakeBaseline(const OcoBaselineSpec& spec,
                                    const OcoNetDevice& device) const override;
    Ptr<OcoRegretMeter> MakeMeter(const OcoNetDevice& device) const override;

    uint32_t GetNSubBands() const
    {
        return m_subBands;
    }

    /// Completes a decision from its `covariance`. Only a policy that `hears` gets a report.
    void Complete(OcoDecision& decision, bool hears) const;

    bool IsEfficiency() const
    {
        return m_circuitPower > 0;
    }

    std::vector<double> GetUniform() const;

    /// The terminal's own part of the reward, on an effective channel.
    double GetOwnReward(const std::vector<double>& channel,
                        const std::vector<double>& covariance) const;
    void WaterFill(const std::vector<double>& channel, std::vector<double>& covariance) const;
    std::vector<double> FindBestFixed(const std::vector<double>& channels, size_t count) const;

  private:
    struct Codeword
    {
        uint32_t firstBeam;
        uint32_t beams;
    };

    void Spread(const Codeword& codeword, std::vector<double>& covariance) const;
    double GetReward(const std::vector<double>& covariance, double rate) const;

    uint32_t m_subBands{0};
    double m_cap{0};
    double m_circuitPower{0};
    Report m_report{MATRIX};

    uint32_t m_antennas{0};
    OcoRange m_rates;
    std::vector<Codeword> m_codebook;
    OcoOwned<oco_mimo> m_objective;
};

} // namespace ns3

#endif // OCO_MIMO_PROBLEM_H
