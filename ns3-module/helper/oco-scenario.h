// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_SCENARIO_H
#define OCO_SCENARIO_H

#include "oco-helper.h"
#include "oco-motion.h"
#include "oco-options.h"

namespace ns3
{

/// The options that every slotted scenario has. A scenario sets its own defaults before Parse.
struct OcoSettings
{
    std::string policy;
    double durationS{5};
    std::string outDir{"."};
    bool regret{true};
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
    std::string plugin;
    bool saveLearners{false};
    std::string warmStart;
};

/// A rung of a feedback ladder: its problem's Report attribute, and its default policy.
struct OcoRung
{
    const char* report;
    const char* policy;
};

/// What the slotted scenario programs share: options, traffic, the regret meter and the results.
class OcoScenario
{
  public:
    /// The program's main function. A mistake ends it with a message, status 1 and no results.
    static int Main(int argc,
                    char** argv,
                    const std::string& name,
                    const std::string& usage,
                    void (*describe)(OcoScenario&));

    /// Adds the common options, reads the command line, and sets up the helper to match.
    void Parse();

    /// A variable for the world, such as places and activity, that no policy can disturb.
    Ptr<UniformRandomVariable> MakeRandom();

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
    OcoOptions options;
    OcoHelper radio;

  private:
    struct Share
    {
        std::string name;
        std::function<bool(const OcoDecision&, const OcoFeedback&)> holds;
        double count{0};
    };

    OcoScenario(std::vector<std::string> arguments,
                const std::string& name,
                const std::string& usage);
    /// Calls `action` with each learner, and its checkpoint's path in `folder`.
    void ForEachLearner(
        const std::string& folder,
        const std::function<void(OcoLearnerController&, const std::string&)>& action) const;
    /// The best policy in hindsight for each controller, if they are rehearsals.
    std::vector<std::string> GetHindsight() const;
    void Count(const OcoDecision& decision, const OcoFeedback& feedback);

    std::vector<std::string> m_arguments;
    std::string m_name;
    int64_t m_nextStream{0};
    std::vector<Ptr<OcoNetDevice>> m_sources;
    std::vector<std::pair<Ptr<NetDevice>, uint32_t>> m_policies; ///< Each one's device and peer.
    std::vector<std::pair<std::string, std::function<double()>>> m_columns;
    std::vector<std::pair<std::string, std::function<double()>>> m_metrics;
    std::vector<Share> m_shares;
    std::vector<std::string> m_rehearsed; ///< The policies that an earlier run of this world found.
    std::vector<std::string> m_hindsight; ///< Those that this one found.
    double m_rounds{0};
};

} // namespace ns3

#endif // OCO_SCENARIO_H
