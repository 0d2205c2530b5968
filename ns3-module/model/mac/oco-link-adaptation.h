// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_LINK_ADAPTATION_H
#define OCO_LINK_ADAPTATION_H

#include "ns3/oco-decoder.h"

namespace ns3
{

/// Picks a scheme from the receiver's last channel quality report, shifted by an outer loop that
/// holds first transmissions to a 10% error rate.
class OcoLinkAdaptation
{
  public:
    static constexpr double TARGET_ERROR_RATE = 0.1;
    static constexpr uint32_t QUALITY_BITS = 5;

    /// At the receiver: the fastest scheme that these SINRs would decode at the target.
    static uint32_t MeasureQuality(const OcoDecoder& decoder,
                                   const double* sinr,
                                   size_t count,
                                   double symbols);

    void Update(uint32_t quality, bool firstTransmission, bool ack);
    uint32_t GetMcs() const;

  private:
    uint32_t m_quality{0};
    double m_offset{0};
};

} // namespace ns3

#endif // OCO_LINK_ADAPTATION_H
