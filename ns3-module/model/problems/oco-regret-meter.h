// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_REGRET_METER_H
#define OCO_REGRET_METER_H

#include "ns3/oco-decision.h"
#include "ns3/oco-owned.h"

#include "ns3/random-variable-stream.h"

namespace ns3
{

/// Measures one policy's regret by reading the true channel. It changes no other result.
class OcoRegretMeter : public Object
{
  public:
    /// @return The type.
    static TypeId GetTypeId();
    OcoRegretMeter();

    /// Fixes the stream that picks the rounds to sample.
    /// @return The number of streams used, which is 1.
    int64_t AssignStreams(int64_t stream);

    /// Call as each decision goes on the air, as OcoMac's Decision trace does.
    virtual void Measure(const OcoDecision& decision) = 0;

    /// Adds a point to the curve.
    virtual void Mark() = 0;

    /// @return The static and dynamic regret from the start up to each mark.
    virtual std::vector<oco_regret> GetCurve() const = 0;

  protected:
    /// Call once a round. It samples one round in at most `stride`, as oco_sampler_pick does.
    /// @return How many rounds this one stands for; 0 if it is not sampled.
    uint32_t Pick(uint32_t stride);

    /// An oco_draw from the stream of the OcoRegretMeter that `meter` points to.
    static double Draw(void* meter);

  private:
    Ptr<UniformRandomVariable> m_random;
    oco_sampler m_sampler{};
};

} // namespace ns3

#endif // OCO_REGRET_METER_H
