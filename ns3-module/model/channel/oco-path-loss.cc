// SPDX-License-Identifier: GPL-2.0-only

#include "oco-path-loss.h"

#include "ns3/oco-compat.h"

#include "ns3/boolean.h"
#include "ns3/constant-position-mobility-model.h"
#include "ns3/node.h"
#include "ns3/simulation-singleton.h"

namespace ns3
{

static constexpr size_t WAVES = 64;
/// Radians per metre. Exponential correlation alone is rough at every scale.
static constexpr double MAX_WAVE_NUMBER = 1;

namespace
{

/// Two ends at rest, for asking a model about other places.
struct StandIns : std::array<Ptr<MobilityModel>, 2>
{
    StandIns()
    {
        for (Ptr<MobilityModel>& end : *this)
        {
            end = CreateObject<ConstantPositionMobilityModel>();
            if (OCO_PATH_LOSS_SEES_CARS)
            {
                CreateObject<Node>()->AggregateObject(end);
            }
        }
    }
};

} // namespace

OcoPathLoss::OcoPathLoss(const OcoEnvironment& environment,
                         Ptr<MobilityModel> gnb,
                         Ptr<MobilityModel> ue,
                         Ptr<UniformRandomVariable> random)
    : m_model(environment.GetPathLossModel()),
      m_start{gnb->GetPosition(), ue->GetPosition()}
{
    const bool lineOfSight = environment.GetConditionModel()->GetChannelCondition(gnb, ue)->IsLos();
    m_shadowing = environment.GetShadowing(lineOfSight);
    const double generatedDb = m_model->CalcRxPower(0, gnb, ue);
    m_model->SetAttribute("ShadowingEnabled", BooleanValue(false));
    if (lineOfSight)
    {
        m_model->SetChannelConditionModel(CreateObject<AlwaysLosChannelConditionModel>());
    }
    else
    {
        m_model->SetChannelConditionModel(CreateObject<NeverLosChannelConditionModel>());
    }

    // Wave numbers from the spectrum of exp(-distance / correlation) in the plane.
    for (size_t i = 0; i < WAVES; i++)
    {
        const double u = random->GetValue();
        const double number =
            std::min(std::sqrt(1 / (u * u) - 1) / m_shadowing.correlationM, MAX_WAVE_NUMBER);
        const double bearing = random->GetValue(0, 2 * M_PI);
        m_waves.push_back({number * std::cos(bearing),
                           number * std::sin(bearing),
                           random->GetValue(0, 2 * M_PI)});
    }
    m_pinDb = generatedDb - GetGainDb({});
}

double
OcoPathLoss::GetFieldDb(double x, double y) const
{
    double sum = 0;
    for (const Wave& wave : m_waves)
    {
        sum += std::cos(wave.x * x + wave.y * y + wave.phase);
    }
    return m_shadowing.deviationDb * std::sqrt(2.0 / WAVES) * sum;
}

double
OcoPathLoss::GetGainDb(const OcoEnds& moved) const
{
    const StandIns& ends = *SimulationSingleton<StandIns>::Get();
    ends[0]->SetPosition(m_start[0] + Vector(moved[0], moved[1], moved[2]));
    ends[1]->SetPosition(m_start[1] + Vector(moved[3], moved[4], moved[5]));
    const double x = moved[3] - moved[0];
    const double y = moved[4] - moved[1];
    const double correlation = std::exp(-std::hypot(x, y) / m_shadowing.correlationM);
    return m_model->CalcRxPower(0, ends[0], ends[1]) + GetFieldDb(x, y) + correlation * m_pinDb;
}

} // namespace ns3
