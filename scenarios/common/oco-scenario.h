// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_SCENARIO_H
#define OCO_SCENARIO_H

#include "ns3/oco-motion.h"
#include "oco-program.h"
#include "oco-radio-options.h"

namespace ns3
{

/// The options that every slotted scenario has. A scenario sets its own defaults before Parse.
struct OcoSettings : OcoRunSettings, OcoRadioOptions
{
    uint32_t regretStride{8};
    double speed{1.5};
    std::string traffic{"saturated"};
    double loadMbps{100};
    bool pcap{false};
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

    /// A metric: the fraction of all rounds for which `holds` is true.
    void AddShare(const std::string& name,
                  std::function<bool(const OcoDecision&, const OcoFeedback&)> holds);

    /// Runs the simulation and writes the results.
    void Run();

    OcoSettings settings;
    OcoHelper radio;

  private:
    /// The best policy in hindsight for each controller, if they are rehearsals.
    std::vector<std::string> GetHindsight() const;
    /// Fits the duration to a ray trace.
    void FitDuration();
    /// What a reader must know about the policies, and the options that had no effect.
    void Remark();
    void AddMeters();

    std::vector<Ptr<OcoNetDevice>> m_sources;
    std::vector<std::pair<Ptr<NetDevice>, uint32_t>> m_policies; ///< Each one's device and peer.
    /// Each hears the outcome of every round, for AddShare.
    std::vector<Callback<void, const OcoDecision&, const OcoFeedback&>> m_tallies;
};

} // namespace ns3

#endif // OCO_SCENARIO_H
