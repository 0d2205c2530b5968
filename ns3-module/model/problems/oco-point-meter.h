// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_POINT_METER_H
#define OCO_POINT_METER_H

#include "oco-regret-meter.h"

namespace ns3
{

/// The regret of a choice among points. Static regret is dynamic regret, less what the best fixed
/// point loses to each round's best, which is estimated on a bounded sample of the measured rounds.
class OcoPointMeter : public OcoRegretMeter
{
  public:
    /// `maxSamples` is even.
    explicit OcoPointMeter(size_t maxSamples);

    void Mark() override;

    /// Each point is against the point that is best over the whole run.
    std::vector<oco_regret> GetCurve() const override;

  protected:
    using Numbers = std::vector<double>;

    /// A round that stands for several, in which the channel was `state`.
    void Add(double rounds, const Numbers& state, const Numbers& played, const Numbers& best);

    virtual double GetReward(const Numbers& state, const Numbers& point) const = 0;
    virtual Numbers FindBestFixed(const Numbers& states, size_t count) const = 0;

  private:
    struct Sample
    {
        Numbers state;
        double best;
        double rounds;
        size_t mark; ///< The first that covers it.
    };

    void Thin();

    size_t m_maxSamples;
    double m_dynamic{0};
    std::vector<double> m_marks;
    uint64_t m_added{0};
    uint64_t m_stride{1};
    uint64_t m_kept{0};
    std::vector<Sample> m_samples;
};

} // namespace ns3

#endif // OCO_POINT_METER_H
