// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_REGRET_METER_H
#define OCO_REGRET_METER_H

#include "oco-problem.h"

#include "ns3/random-variable-stream.h"

namespace ns3
{

/// Measures one device's regret through a probe of the channel. It changes no other result.
class OcoRegretMeter : public Object
{
  public:
    static TypeId GetTypeId();
    OcoRegretMeter();

    int64_t AssignStreams(int64_t stream);

    /// Call as each decision goes on the air, as OcoMac's Decision trace does.
    virtual void Measure(const OcoDecision& decision) = 0;

    /// Adds a point to the curve.
    virtual void Mark() = 0;

    /// The static and dynamic regret up to each mark.
    virtual std::vector<oco_regret> GetCurve() const = 0;

  protected:
    /// Call once a round. Cuts the rounds into stretches and picks one round of each at random, so
    /// sums are unbiased. Returns how many rounds this one stands for; 0 if it is not picked.
    /// Stretches start short, since a learner loses most at first, and grow to `stride`.
    uint32_t Pick(uint32_t stride);

    Ptr<UniformRandomVariable> m_random; ///< For sampling rounds.

  private:
    uint32_t m_stretch{0};
    uint64_t m_rounds{0};
    uint64_t m_stretchEnd{0};
    uint64_t m_picked{0};
};

} // namespace ns3

#endif // OCO_REGRET_METER_H
