// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_SCENARIO_H
#define OCO_SCENARIO_H

#include "oco-helper.h"
#include "oco-motion.h"
#include "oco-program.h"

namespace ns3
{

/// The options that every slotted scenario has. A scenario sets its own defaults before Parse.
struct OcoSettings : OcoRunSettings
{
    uint32_t regretStride{8};
    double speed{1.5};
    std::string channel{"rays"};
    std::string condition{"los"};
    bool shadowing{true};
    double txPowerDbm{10};
    double noiseFigureDb{10};
    uint32_t feedbackDelay{2};
    double feedbackLoss{0};
    uint32_t feedbackBits{8};
    double feedbackCost{2};
    std::string decoding{"curves"};
    uint32_t harqProcesses{16};
    uint32_t maxTransmissions{4};
    std::string traffic{"saturated"};
    double loadMbps{100};
    bool pcap{false};
    bool saveLearners{false};
    std::string warmStart;
};

/// A rung of a feedback ladder: its problem's Report attribute, and its default policy.
struct OcoRung
{
    const char* report;
    const char* policy;
};

/// What the slotted scenario programs share: the radio's options, traffic and the regret meter.
class OcoScenario : public OcoProgram
{
  public:
    using OcoProgram::OcoProgram;

    /// Adds the common options, reads the command line, and sets up the helper to match.
    void Parse();

    /// The device sends the traffic, under the policy.
    void Control(Ptr<NetDevice> device, Ptr<OcoProblem> problem);

    /// A column of series.csv, read at the end of each interval.
    void AddColumn(const std::string& name, std::function<double()> read);

    /// A metric, read at the end.
    void AddMetric(const std::string& name, std::function<double()> read);

    /// A metric: the share of all rounds for which `holds` is true.
    void AddShare(const std::string& name,
                  std::function<bool(const OcoDecision&, const OcoFeedback&)> holds);

    /// Runs the simulation and writes the results.
    void Run();

    OcoSettings settings;
    OcoHelper radio;

  private:
    struct Share
    {
        std::string name;
        std::function<bool(const OcoDecision&, const OcoFeedback&)> holds;
        double count{0};
    };

    /// Calls `action` with each learner, and its checkpoint's path in `folder`.
    void ForEachLearner(
        const std::string& folder,
        const std::function<void(OcoLearnerController&, const std::string&)>& action) const;
    /// The best policy in hindsight for each controller, if they are rehearsals.
    std::vector<std::string> GetHindsight() const;
    void Count(const OcoDecision& decision, const OcoFeedback& feedback);

    std::vector<Ptr<OcoNetDevice>> m_sources;
    std::vector<std::pair<Ptr<NetDevice>, uint32_t>> m_policies; ///< Each one's device and peer.
    std::vector<std::pair<std::string, std::function<double()>>> m_columns;
    std::vector<std::pair<std::string, std::function<double()>>> m_metrics;
    std::vector<Share> m_shares;
    double m_rounds{0};
};

} // namespace ns3

#endif // OCO_SCENARIO_H
