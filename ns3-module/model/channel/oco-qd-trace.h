// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_QD_TRACE_H
#define OCO_QD_TRACE_H

#include "ns3/nstime.h"

#include <filesystem>
#include <vector>

namespace ns3
{

/// One ray of a trace. Angles are in degrees, in the frame of the device at their end; zeniths are
/// from its z axis. The phase leaves out what the delay adds.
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

    /// How long the rays stay the same.
    Time GetStep() const;

    /// The rays of each time step. If the trace has only the other direction, it is turned round.
    Steps ReadLink(uint32_t from, uint32_t to) const;

  private:
    void ReadSettings();
    void ReadTracks();
    std::string DescribeSteps() const;
    Steps ReadText(const std::filesystem::path& path) const;
    Steps ReadJson(const std::filesystem::path& path, uint32_t from, uint32_t to) const;

    std::filesystem::path m_folder;
    // These start as the tracer's own defaults.
    double m_frequencyHz{60e9};
    double m_durationS{1};
    uint32_t m_steps{10};
    bool m_phaseHasDelay{false};
    std::string m_stepsSource{"the default numberOfTimeDivisions"};
    bool m_still{false}; ///< Whether the tracer's input shows that no node moves or turns.
};

} // namespace ns3

#endif // OCO_QD_TRACE_H
