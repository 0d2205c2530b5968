// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_COUNTERS_H
#define OCO_COUNTERS_H

#include "ns3/nstime.h"

#include <vector>

namespace ns3
{

/// A histogram of delays in bounded memory: exact up to 256 ns, and to within 0.4% above.
class OcoDelays
{
  public:
    /// Counts one delay, which must not be negative.
    void Add(Time delay);

    /// Counts all of another histogram's delays too.
    void Merge(const OcoDelays& other);

    /// @return The exact mean of the delays added since `earlier` was copied; NaN if there are
    /// none.
    double GetMeanMs(const OcoDelays& earlier) const;

    /// @return The delay that this fraction, in (0, 1], does not exceed; NaN if there are none.
    double GetQuantileMs(double fraction) const;

  private:
    std::vector<uint64_t> m_bins;
    uint64_t m_count{0};
    double m_sumNs{0};
};

/// Totals of one device's transmissions. Each event is counted when it happens.
struct OcoCounters
{
    uint64_t packetsSent{0};     ///< Offered to the queue, even if it was full.
    uint64_t packetsReceived{0}; ///< Delivered to a peer.
    uint64_t packetsDropped{0};  ///< Lost to a full queue, or after HARQ failed.
    uint64_t bytesReceived{0};   ///< Of those delivered, without the MAC's headers.
    uint64_t rounds{0};          ///< Slots in which it transmitted.
    uint64_t blocks{0};          ///< HARQ transmissions of transport blocks.
    uint64_t acks{0};            ///< Those decoded, even if the report was then lost.
    uint64_t feedbackBits{0};    ///< In its peers' reports, even lost ones.
    double reward{0};            ///< Summed over rounds, whether or not the feedback arrived.
    double powerW{0};            ///< The transmit power, summed over rounds.

    /// Adds another device's totals.
    OcoCounters& operator+=(const OcoCounters& other);

    /// @return What has been counted since `earlier` was copied.
    OcoCounters operator-(const OcoCounters& earlier) const;
};

} // namespace ns3

#endif // OCO_COUNTERS_H
