// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_LINK_ADAPTATION_H
#define OCO_LINK_ADAPTATION_H

#include "ns3/oco-error-model.h"

#include <algorithm>

namespace ns3
{

/// Picks the MCS from the receiver's last CQI, shifted by an outer loop that holds first
/// transmissions to the target BLER.
class OcoLinkAdaptation
{
  public:
    void Update(uint32_t cqi, bool firstTransmission, bool ack)
    {
        constexpr double TARGET = OcoErrorModel::TARGET_BLER;
        m_cqi = cqi;
        if (firstTransmission)
        {
            const double step = ack ? STEP_DOWN * TARGET / (1 - TARGET) : -STEP_DOWN;
            m_offset = std::clamp(m_offset + step, MIN_OFFSET, MAX_OFFSET);
        }
    }

    uint32_t GetMcs(const OcoErrorModel& model) const
    {
        return static_cast<uint32_t>(
            std::clamp<double>(m_cqi + m_offset + 0.5, 0, model.GetFastestMcs()));
    }

  private:
    static constexpr double STEP_DOWN = 0.25; ///< MCS indices, for each NACK.
    static constexpr double MIN_OFFSET = -16;
    static constexpr double MAX_OFFSET = 2;

    uint32_t m_cqi{0};
    double m_offset{0};
};

} // namespace ns3

#endif // OCO_LINK_ADAPTATION_H
