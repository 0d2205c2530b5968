// SPDX-License-Identifier: GPL-2.0-only

#include "oco-point-meter.h"

#include <algorithm>

namespace ns3
{

OcoPointMeter::OcoPointMeter(size_t maxSamples)
    : m_maxSamples(maxSamples)
{
}

void
OcoPointMeter::Add(double rounds, const Numbers& state, const Numbers& played, const Numbers& best)
{
    // On a real receiver's rate, other powers can beat the search's by a little.
    const double earned = GetReward(state, played);
    const double most = std::max(earned, GetReward(state, best));
    m_dynamic += rounds * (most - earned);
    if (m_added % m_stride == 0)
    {
        if (m_samples.size() == m_maxSamples)
        {
            Thin();
        }
        m_kept =
            m_added + static_cast<uint64_t>(m_random->GetValue(0, static_cast<double>(m_stride)));
    }
    if (m_added++ == m_kept)
    {
        m_samples.push_back({state, most, rounds, m_marks.size()});
    }
}

/// Keeps one of each two, at random, so every round is in the sample with chance 1 / stride.
void
OcoPointMeter::Thin()
{
    for (size_t i = 0; i < m_maxSamples / 2; i++)
    {
        std::swap(m_samples[i], m_samples[2 * i + m_random->GetInteger(0, 1)]);
    }
    m_samples.resize(m_maxSamples / 2);
    m_stride *= 2;
}

void
OcoPointMeter::Mark()
{
    m_marks.push_back(m_dynamic);
}

std::vector<oco_regret>
OcoPointMeter::GetCurve() const
{
    // Early samples stand for fewer rounds, so only their share of them helps to fit the point.
    Numbers states;
    double owed = 0;
    for (const Sample& sample : m_samples)
    {
        owed += sample.rounds / m_samples.back().rounds;
        if (owed > 0)
        {
            states.insert(states.end(), sample.state.begin(), sample.state.end());
            owed--;
        }
    }
    const Numbers fixed = m_samples.empty()
                              ? Numbers()
                              : FindBestFixed(states, states.size() / m_samples[0].state.size());
    std::vector<oco_regret> curve;
    double lost = 0;
    auto sample = m_samples.begin();
    for (const double dynamic : m_marks)
    {
        for (; sample != m_samples.end() && sample->mark == curve.size(); ++sample)
        {
            lost += static_cast<double>(m_stride) * sample->rounds *
                    (sample->best - GetReward(sample->state, fixed));
        }
        curve.push_back({dynamic - lost, dynamic, 0});
    }
    return curve;
}

} // namespace ns3
