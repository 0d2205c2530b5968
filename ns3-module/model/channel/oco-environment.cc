// SPDX-License-Identifier: GPL-2.0-only

#include "oco-environment.h"

#include "ns3/oco-error.h"

#include "ns3/boolean.h"
#include "ns3/mobility-model.h"
#include "ns3/object-factory.h"

#include <array>

namespace ns3
{

namespace
{
constexpr int64_t CLUSTER_STREAMS = 0;
constexpr int64_t CONDITION_STREAMS = 6;
constexpr int64_t PATH_LOSS_STREAMS = 10;
constexpr int64_t SPARE_STREAM = OcoEnvironment::STREAMS - 1;

/// Another model's line of sight, with no wall or car around either end.
class Unsheltered : public ChannelConditionModel
{
  public:
    explicit Unsheltered(Ptr<ChannelConditionModel> sight)
        : m_sight(sight)
    {
    }

    Ptr<ChannelCondition> GetChannelCondition(Ptr<const MobilityModel> a,
                                              Ptr<const MobilityModel> b) const override
    {
        m_condition->SetLosCondition(m_sight->GetChannelCondition(a, b)->GetLosCondition());
        return m_condition;
    }

    int64_t AssignStreams(int64_t stream) override
    {
        return 0;
    }

  private:
    Ptr<ChannelConditionModel> m_sight;
    Ptr<ChannelCondition> m_condition{
        CreateObject<ChannelCondition>(ChannelCondition::LOS, ChannelCondition::O2I_ND)};
};
} // namespace

struct OcoEnvironment::Scenario
{
    const char* name;
    const char* pathLossType;
    const char* conditionType;
    Shadowing lineOfSight;
    Shadowing blocked;
};

const OcoEnvironment::Scenario&
OcoEnvironment::Find(const std::string& name)
{
    static const std::array<Scenario, 5> scenarios{{
        {"UMi-StreetCanyon", "UmiStreetCanyon", "UmiStreetCanyon", {4, 10}, {7.82, 13}},
        {"UMa", "Uma", "Uma", {4, 37}, {6, 50}},
        {"RMa", "Rma", "Rma", {4, 37}, {8, 120}},
        {"InH-OfficeOpen", "IndoorOffice", "IndoorOpenOffice", {3, 10}, {8.03, 6}},
        {"InH-OfficeMixed", "IndoorOffice", "IndoorMixedOffice", {3, 10}, {8.03, 6}},
    }};
    std::string valid;
    for (const Scenario& scenario : scenarios)
    {
        if (name == scenario.name)
        {
            return scenario;
        }
        valid += (valid.empty() ? "" : ", ") + std::string(scenario.name);
    }
    throw OcoError::From("the channel's Scenario is '", name, "'; it must be one of ", valid);
}

static std::string
ConditionType(const std::string& condition, const std::string& scenarioType)
{
    if (condition == "los")
    {
        return "AlwaysLos";
    }
    if (condition == "nlos")
    {
        return "NeverLos";
    }
    if (condition == "random")
    {
        return "ThreeGpp" + scenarioType;
    }
    throw OcoError::From("the channel's Condition is '",
                         condition,
                         "'; it must be one of los, nlos, random");
}

OcoEnvironment::OcoEnvironment(const std::string& scenario,
                               const std::string& condition,
                               double frequencyHz,
                               bool shadowing,
                               std::optional<int64_t> firstStream)
    : m_scenario(&Find(scenario)),
      m_shadowing(shadowing),
      m_firstStream(firstStream)
{
    const std::string conditionType = ConditionType(condition, m_scenario->conditionType);
    m_condition = ObjectFactory("ns3::" + conditionType + "ChannelConditionModel")
                      .Create<ChannelConditionModel>();
    const std::string pathLossType = m_scenario->pathLossType;
    m_pathLoss = ObjectFactory("ns3::ThreeGpp" + pathLossType + "PropagationLossModel",
                               "ShadowingEnabled",
                               BooleanValue(shadowing))
                     .Create<ThreeGppPropagationLossModel>();
    m_pathLoss->SetFrequency(frequencyHz);
    m_pathLoss->SetChannelConditionModel(CreateObject<Unsheltered>(m_condition));
    if (firstStream)
    {
        m_condition->AssignStreams(*firstStream + CONDITION_STREAMS);
        m_pathLoss->AssignStreams(*firstStream + PATH_LOSS_STREAMS);
    }
}

Ptr<ChannelConditionModel>
OcoEnvironment::GetConditionModel() const
{
    return m_condition;
}

Ptr<ThreeGppPropagationLossModel>
OcoEnvironment::GetPathLossModel() const
{
    return m_pathLoss;
}

void
OcoEnvironment::Configure(Ptr<ThreeGppChannelModel> clusters) const
{
    clusters->SetScenario(m_scenario->name);
    clusters->SetFrequency(m_pathLoss->GetFrequency());
    clusters->SetChannelConditionModel(m_condition);
    if (m_firstStream)
    {
        clusters->AssignStreams(*m_firstStream + CLUSTER_STREAMS);
    }
}

Ptr<UniformRandomVariable>
OcoEnvironment::MakeSpareVariable() const
{
    auto variable = CreateObject<UniformRandomVariable>();
    if (m_firstStream)
    {
        variable->SetStream(*m_firstStream + SPARE_STREAM);
    }
    return variable;
}

OcoEnvironment::Shadowing
OcoEnvironment::GetShadowing(bool lineOfSight) const
{
    const Shadowing& table = lineOfSight ? m_scenario->lineOfSight : m_scenario->blocked;
    return {m_shadowing ? table.deviationDb : 0, table.correlationM};
}

} // namespace ns3
