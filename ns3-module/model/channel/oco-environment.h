// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ENVIRONMENT_H
#define OCO_ENVIRONMENT_H

#include "ns3/three-gpp-channel-model.h"
#include "ns3/three-gpp-propagation-loss-model.h"

#include <optional>
#include <string>

namespace ns3
{

/// A TR 38.901 scenario at one frequency. Makes ns-3's own models of it for one link.
class OcoEnvironment
{
  public:
    /// How many random streams the models of one link may use.
    static constexpr int64_t STREAMS = 20;

    struct Shadowing
    {
        double deviationDb;
        double correlationM;
    };

    /// Without a first stream, ns-3 numbers the streams itself.
    OcoEnvironment(const std::string& scenario,
                   const std::string& condition,
                   double frequencyHz,
                   bool shadowing,
                   std::optional<int64_t> firstStream);

    Ptr<ChannelConditionModel> GetConditionModel() const;
    Ptr<ThreeGppPropagationLossModel> GetPathLossModel() const;

    /// Sets the scenario, frequency, condition and streams of a cluster model.
    void Configure(Ptr<ThreeGppChannelModel> clusters) const;

    /// A uniform variable on a stream that the stock models do not use.
    Ptr<UniformRandomVariable> MakeSpareVariable() const;

    /// Table 7.4.1-1 and table 7.5-6; a deviation of zero if shadow fading is off.
    Shadowing GetShadowing(bool lineOfSight) const;

  private:
    struct Scenario;
    static const Scenario& Find(const std::string& name);

    const Scenario* m_scenario;
    bool m_shadowing;
    std::optional<int64_t> m_firstStream;
    Ptr<ChannelConditionModel> m_condition;
    Ptr<ThreeGppPropagationLossModel> m_pathLoss;
};

} // namespace ns3

#endif // OCO_ENVIRONMENT_H
