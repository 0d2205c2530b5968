// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RESULTS_H
#define OCO_RESULTS_H

#include "oco-options.h"

#include <filesystem>

namespace ns3
{

/// A count, or a measure; NaN where there was nothing to measure.
using OcoNumber = std::variant<uint64_t, double>;

/// Named numbers, in the order in which they are written.
using OcoRow = std::vector<std::pair<std::string, OcoNumber>>;

/// What a run leaves behind: series.csv and summary.json.
struct OcoResults
{
    static constexpr int FORMAT = 1; ///< The version of summary.json's format.

    /// Makes the folder. Throws OcoError if it cannot be written.
    static void CheckFolder(const std::filesystem::path& folder);

    /// Writes both files in a folder that exists. summary.json is written last and atomically, so
    /// the results are complete if it is there. Throws if a file cannot be written.
    void Write(const std::filesystem::path& folder) const;

    std::string scenario; ///< The program's name, without "oco-".
    std::string policy;   ///< Its spec.
    std::vector<std::pair<std::string, OcoOptions::Value>> config; ///< Every option's value.
    OcoOptions::Texts unused;       ///< The options that had no effect, each with the reason.
    std::vector<std::string> notes; ///< Caveats for a reader of the numbers.
    OcoRow metrics;                 ///< Of the whole run.
    std::vector<OcoRow> series;     ///< At least one row, all with the same columns.
};

} // namespace ns3

#endif // OCO_RESULTS_H
