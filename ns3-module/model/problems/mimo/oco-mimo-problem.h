// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MIMO_PROBLEM_H
#define OCO_MIMO_PROBLEM_H

#include "ns3/oco-problem.h"

namespace ns3
{

/**
 * One UE picks its transmit covariance on each sub-band, while other UEs send to the same gNB.
 *
 * The reward is the cell's Shannon sum rate, in bit/s/Hz. With a positive CircuitPower, it is the
 * UE's own rate with the others as noise, divided by the power that it consumes; full power is 1.
 *
 * With one bit of feedback, the choices are a grid of arms. A row is a set of 1, 2, 4, ... adjacent
 * beams at equal power, and a column is an MCS.
 */
class OcoMimoProblem : public OcoProblem
{
  public:
    /// What the receiver reports.
    enum Report
    {
        MATRIX, ///< The rate's gradient or the effective channel, for each sub-band.
        RATE,   ///< The sum rate; for energy efficiency, the UE's own rate.
        ACK,    ///< Only the ACK.
    };

    /// @return The type, with its attributes.
    static TypeId GetTypeId();

    void Fit(const OcoNetDevice& device) override;
    OcoOwned<oco_domain> MakeDomain() const override;
    void Apply(OcoDecision& decision) const override;
    double GetReward(const OcoDecision& decision, const OcoFeedback& feedback) const override;
    void ApplyPoint(const std::vector<double>& point, OcoDecision& decision) const override;
    OcoTask GetTask() const override;
    std::optional<double> GetHeardReward(const OcoDecision& decision,
                                         const OcoFeedback& feedback) const override;
    void GetGradient(const OcoDecision& decision,
                     const OcoFeedback& feedback,
                     std::vector<double>& gradient) const override;

    /// @return The attribute Report.
    Report GetReportKind() const
    {
        return m_report;
    }

    /// @return The objective, for the functions of ocolearn/mimo.h; null before Fit.
    oco_mimo* GetObjective() const
    {
        return m_objective.get();
    }

    /// @return The attribute SubBands.
    uint32_t GetNSubBands() const
    {
        return m_subBands;
    }

    /// Completes a decision from its `covariance`. Only a policy that `usesCsi` is sent the
    /// measurement, and pays for it.
    void Complete(OcoDecision& decision, bool usesCsi) const;

    /// @return Whether the reward is energy efficiency, and not the sum rate.
    bool IsEfficiency() const
    {
        return m_circuitPower > 0;
    }

    /// @return The covariance with equal power on all beams and sub-bands, as much as Cap allows.
    std::vector<double> GetUniform() const;

    /// @return The reward from the UE's own rate on an effective channel, with the others as noise.
    double GetOwnReward(const double* channel, const double* covariance) const;

  private:
    struct Codeword
    {
        uint32_t firstBeam;
        uint32_t beams;
    };

    uint32_t GetMcs(size_t column) const;
    void Spread(const Codeword& codeword, std::vector<double>& covariance) const;
    double GetReward(const double* covariance, double rate) const;

    uint32_t m_subBands{0};
    double m_cap{0};
    double m_circuitPower{0};
    Report m_report{MATRIX};

    Ptr<const OcoErrorModel> m_errorModel;
    uint32_t m_antennas{0};
    OcoRange m_rateRange;
    std::vector<Codeword> m_codebook;
    OcoOwned<oco_mimo> m_objective;
};

} // namespace ns3

#endif // OCO_MIMO_PROBLEM_H
