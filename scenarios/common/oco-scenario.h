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
    uint32_t regretStride{8};         ///< The meter samples one slot in up to this many.
    double speed{1.5};                ///< Of the UEs, in m/s.
    std::string traffic{"saturated"}; ///< saturated, udp or tcp.
    double loadMbps{100};             ///< Of each UDP flow.
    bool pcap{false};                 ///< Whether to capture packets in `outDir`.
};

/**
 * What the programs on the slotted radio share: its options, traffic and the regret meter.
 *
 * A program sets its defaults in `settings`, adds its own options and calls Parse. It then installs
 * cells with `radio`, calls Control for each problem, and ends with Run.
 */
class OcoScenario : public OcoProgram
{
  public:
    using OcoProgram::OcoProgram;

    /// Adds the common options, reads the command line, and sets up the helper to match.
    void Parse();

    /// Has the device solve the problem under the policy of `settings`, and makes it a source of
    /// traffic to each of its peers. Throws OcoError as OcoHelper::SetPolicy does.
    void Control(Ptr<NetDevice> device, Ptr<OcoProblem> problem);

    /// Adds a column of series.csv, read at the end of each interval.
    void AddColumn(const std::string& name, std::function<double()> read);

    /// Adds a metric, read at the end of the run.
    void AddMetric(const std::string& name, std::function<double()> read);

    /// Adds a metric: the fraction of all rounds for which `holds` is true.
    void AddShare(const std::string& name,
                  std::function<bool(const OcoDecision&, const OcoFeedback&)> holds);

    /// Installs the traffic, runs the simulation and writes the results. Throws OcoError if Control
    /// was not called, or if the run is outside TR 38.901's range.
    void Run();

    OcoSettings settings; ///< The defaults before Parse, and the user's values after it.
    OcoHelper radio;      ///< Parse sets its attributes from the settings.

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
