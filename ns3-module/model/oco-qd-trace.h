// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_QD_TRACE_H
#define OCO_QD_TRACE_H

#include "ns3/nstime.h"

#include <filesystem>
#include <vector>

namespace ns3
{

/// One ray of a trace. Angles are in degrees, zeniths from straight up.
struct OcoTracedRay
{
    double delayS;
    double gainDb;
    double phase;
    double departureZenith;
    double departureAzimuth;
    double arrivalZenith;
    double arrivalAzimuth;
};

/// The folder of a quasi-deterministic (Q-D) ray tracer, in its text form or its JSON form.
class OcoQdTrace
{
  public:
    using Steps = std::vector<std::vector<OcoTracedRay>>;

    /// Reads Input/paraCfgCurrent.txt. Every mistake throws OcoError, with its file and line.
    explicit OcoQdTrace(std::filesystem::path folder);

    double GetFrequencyHz() const;
    Time GetDuration() const;

    /// The rays of each time step. If the trace has only the other direction, it is turned round.
    Steps ReadLink(uint32_t from, uint32_t to) const;

  private:
    Steps ReadText(const std::filesystem::path& path) const;
    Steps ReadJson(const std::filesystem::path& path, uint32_t from, uint32_t to) const;

    std::filesystem::path m_folder;
    double m_frequencyHz{0};
    double m_durationS{0};
    uint32_t m_steps{0};
};

} // namespace ns3

#endif // OCO_QD_TRACE_H
