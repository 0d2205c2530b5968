// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_POINT_METER_H
#define OCO_POINT_METER_H

#include "oco-regret-meter.h"

namespace ns3
{

/// The regret of a choice among points, through oco_point_meter. A state is what the reward
/// depends on beside the point, such as the channel's gains.
class OcoPointMeter : public OcoRegretMeter
{
  public:
    /// `maxSamples` is even.
    OcoPointMeter(size_t stateLength, size_t pointLength, size_t maxSamples);

    void Mark() override;
    std::vector<oco_regret> GetCurve() const override;

  protected:
    using Numbers = std::vector<double>;

    /// A round that stands for several.
    void Add(double rounds, const Numbers& state, const Numbers& played, const Numbers& best);

    virtual double GetReward(const double* state, const double* point) const = 0;
    virtual oco_status FindBestFixed(const double* states, size_t count, double* point) const = 0;

  private:
    static const OcoPointMeter& From(void* meter);

    OcoOwned<oco_point_meter> m_meter;
};

} // namespace ns3

#endif // OCO_POINT_METER_H
