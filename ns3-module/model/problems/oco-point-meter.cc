// SPDX-License-Identifier: GPL-2.0-only

#include "oco-point-meter.h"

namespace ns3
{

const OcoPointMeter&
OcoPointMeter::From(void* meter)
{
    return static_cast<OcoPointMeter&>(*static_cast<OcoRegretMeter*>(meter));
}

OcoPointMeter::OcoPointMeter(size_t stateLength, size_t pointLength, size_t maxSamples)
{
    const oco_point_problem problem{
        stateLength,
        pointLength,
        [](void* meter, const double* state, const double* point) {
            return From(meter).GetReward(state, point);
        },
        [](void* meter, const double* states, size_t count, double* point) {
            return From(meter).FindBestFixed(states, count, point);
        },
        Draw,
        static_cast<OcoRegretMeter*>(this)};
    m_meter = OcoMake<oco_point_meter>(oco_point_meter_new, &problem, maxSamples);
}

void
OcoPointMeter::Add(double rounds, const Numbers& state, const Numbers& played, const Numbers& best)
{
    OcoCheck(oco_point_meter_add(m_meter.get(), rounds, state.data(), played.data(), best.data()));
}

void
OcoPointMeter::Mark()
{
    OcoCheck(oco_point_meter_mark(m_meter.get()));
}

std::vector<oco_regret>
OcoPointMeter::GetCurve() const
{
    std::vector<oco_regret> curve(oco_point_meter_marks(m_meter.get()));
    OcoCheck(oco_point_meter_curve(m_meter.get(), curve.data(), curve.size()));
    return curve;
}

} // namespace ns3
