// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MODEL_RANGE_H
#define OCO_MODEL_RANGE_H

#include "ns3/oco-net-device.h"

namespace ns3
{

/// The gNB's height in a scenario of TR 38.901.
double OcoGetGnbHeightM(const std::string& environment);

/// Throws OcoError unless TR 38.901 covers this frequency in some scenario.
void OcoRequireFrequency(double frequencyHz);

/// The range over which TR 38.901 states a channel's model. ns-3 would carry on outside it.
class OcoModelRange
{
  public:
    struct Limits;

    /// Throws OcoError if the carrier is outside. A ray trace has no range.
    explicit OcoModelRange(const OcoChannel& channel);

    /// Throws OcoError if a link that carries the device's data is now outside. Returns a sentence
    /// if a link that only interferes with those is, and else an empty text.
    std::string Check(const OcoNetDevice& source) const;

  private:
    /// What is wrong with the link; empty if nothing.
    std::string Judge(const OcoPhy& a, const OcoPhy& b) const;

    const Limits* m_limits{nullptr};
    bool m_lineOfSight{false};
};

} // namespace ns3

#endif // OCO_MODEL_RANGE_H
