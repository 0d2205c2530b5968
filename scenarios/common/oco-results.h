// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RESULTS_H
#define OCO_RESULTS_H

#include "oco-options.h"

#include <filesystem>

namespace ns3
{

/// A count, or a measure; NaN where there was nothing to measure.
using OcoNumber = std::variant<uint64_t, double>;
using OcoRow = std::vector<std::pair<std::string, OcoNumber>>;

/// What a run leaves behind: series.csv and summary.json.
struct OcoResults
{
    static constexpr int FORMAT = 1;

    /// Makes the folder. Throws OcoError if it cannot be written.
    static void CheckFolder(const std::filesystem::path& folder);

    /// summary.json comes last and at once, so that where it exists, the results are whole.
    void Write(const std::filesystem::path& folder) const;

    std::string scenario;
    std::string policy;
    std::vector<std::pair<std::string, OcoOptions::Value>> config;
    OcoOptions::Texts unused;
    std::vector<std::string> notes;
    OcoRow metrics;
    std::vector<OcoRow> series;
};

} // namespace ns3

#endif // OCO_RESULTS_H
