// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_COUNTERS_H
#define OCO_COUNTERS_H

#include "ns3/nstime.h"

#include <vector>

namespace ns3
{

/// Delays in bounded memory: exact up to 256 ns, and to within 0.4% above.
class OcoDelays
{
  public:
    void Add(Time delay);
    void Merge(const OcoDelays& other);

    /// NaN if there are none. The mean is of those added since `earlier` was copied.
    double GetMeanMs(const OcoDelays& earlier) const;
    double GetQuantileMs(double fraction) const;

  private:
    std::vector<uint64_t> m_bins;
    uint64_t m_count{0};
    double m_sumNs{0};
};

/// What became of one device's transmissions. Each is counted where it happens.
struct OcoCounters
{
    uint64_t packetsSent{0};
    uint64_t packetsReceived{0};
    uint64_t packetsDropped{0};
    uint64_t bytesReceived{0}; ///< Without the MAC's headers.
    uint64_t rounds{0};        ///< Slots in which it sent.
    uint64_t blocks{0};        ///< Transmissions of transport blocks.
    uint64_t acks{0};
    uint64_t feedbackBits{0};
    double reward{0}; ///< Summed over rounds, whether or not the feedback arrived.
    double powerW{0}; ///< Summed over rounds.

    OcoCounters& operator+=(const OcoCounters& other);
    OcoCounters operator-(const OcoCounters& earlier) const;
};

} // namespace ns3

#endif // OCO_COUNTERS_H
