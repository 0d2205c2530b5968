// SPDX-License-Identifier: GPL-2.0-only

#include "oco-counters.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace ns3
{

/// A bin is a delay's leading bits, and how many were cut.
static constexpr int KEPT_BITS = 8;
static constexpr uint64_t BINS_PER_OCTAVE = 1U << (KEPT_BITS - 1);

void
OcoDelays::Add(Time delay)
{
    const auto ns = static_cast<uint64_t>(delay.GetNanoSeconds());
    const int cut = std::max(0, 64 - __builtin_clzll(ns | 1) - KEPT_BITS);
    const size_t bin = cut * BINS_PER_OCTAVE + (ns >> cut);
    if (bin >= m_bins.size())
    {
        m_bins.resize(bin + 1);
    }
    m_bins[bin]++;
    m_count++;
    m_sumNs += static_cast<double>(ns);
}

void
OcoDelays::Merge(const OcoDelays& other)
{
    m_bins.resize(std::max(m_bins.size(), other.m_bins.size()));
    std::transform(other.m_bins.begin(),
                   other.m_bins.end(),
                   m_bins.begin(),
                   m_bins.begin(),
                   std::plus<>());
    m_count += other.m_count;
    m_sumNs += other.m_sumNs;
}

double
OcoDelays::GetMeanMs(const OcoDelays& earlier) const
{
    return (m_sumNs - earlier.m_sumNs) / static_cast<double>(m_count - earlier.m_count) / 1e6;
}

double
OcoDelays::GetQuantileMs(double fraction) const
{
    uint64_t below = 0;
    for (size_t bin = 0; bin < m_bins.size(); bin++)
    {
        below += m_bins[bin];
        if (static_cast<double>(below) >= fraction * static_cast<double>(m_count))
        {
            const int cut = std::max(0, static_cast<int>(bin / BINS_PER_OCTAVE) - 1);
            const auto leading = static_cast<double>(bin - cut * BINS_PER_OCTAVE);
            return std::ldexp(leading + (cut > 0 ? 0.5 : 0), cut) / 1e6;
        }
    }
    return NAN;
}

template <typename Operation>
static OcoCounters
Combine(const OcoCounters& a, const OcoCounters& b, Operation op)
{
    return {op(a.packetsSent, b.packetsSent),
            op(a.packetsReceived, b.packetsReceived),
            op(a.packetsDropped, b.packetsDropped),
            op(a.bytesReceived, b.bytesReceived),
            op(a.rounds, b.rounds),
            op(a.blocks, b.blocks),
            op(a.acks, b.acks),
            op(a.feedbackBits, b.feedbackBits),
            op(a.reward, b.reward),
            op(a.powerW, b.powerW)};
}

OcoCounters&
OcoCounters::operator+=(const OcoCounters& other)
{
    return *this = Combine(*this, other, std::plus<>());
}

OcoCounters
OcoCounters::operator-(const OcoCounters& earlier) const
{
    return Combine(*this, earlier, std::minus<>());
}

} // namespace ns3
