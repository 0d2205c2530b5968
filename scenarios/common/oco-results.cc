// SPDX-License-Identifier: GPL-2.0-only

#include "oco-results.h"

#include "ns3/oco-error.h"
#include "ns3/oco-ns3-version.h"
#include "ns3/rng-seed-manager.h"
#include "support/oco-file.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace ns3
{

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

void
OcoResults::CheckFolder(const fs::path& folder)
{
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
    {
        throw OcoError::From("--outDir: cannot make ", folder, ": ", error.message());
    }
    const OcoDraft trial(folder / "summary.json", "\n");
}

template <typename Variant>
static Json
ToJson(const std::vector<std::pair<std::string, Variant>>& values)
{
    Json object = Json::object();
    for (const auto& [name, value] : values)
    {
        object[name] = std::visit([](const auto& plain) { return Json(plain); }, value);
    }
    return object;
}

static std::string
ToCsv(const std::vector<OcoRow>& rows)
{
    std::ostringstream csv;
    csv.precision(10);
    for (const auto& cell : rows.at(0))
    {
        csv << cell.first << (&cell == &rows[0].back() ? '\n' : ',');
    }
    for (const OcoRow& row : rows)
    {
        for (const auto& cell : row)
        {
            std::visit(
                [&csv](auto number) {
                    if (std::isfinite(number))
                    {
                        csv << number;
                    }
                },
                cell.second);
            csv << (&cell == &row.back() ? '\n' : ',');
        }
    }
    return csv.str();
}

void
OcoResults::Write(const fs::path& folder) const
{
    Json summary{{"format", FORMAT},
                 {"scenario", scenario},
                 {"policy", policy},
                 {"run", RngSeedManager::GetRun()},
                 {"config", ToJson(config)},
                 {"versions", {{"ocolearn", oco_version()}, {"ns3", OCO_NS3_VERSION}}},
                 {"metrics", ToJson(metrics)}};
    for (const auto& [name, why] : unused)
    {
        summary["unused"][name] = why;
    }
    for (const std::string& note : notes)
    {
        summary["notes"].push_back(note);
    }
    OcoDraft seriesDraft(folder / "series.csv", ToCsv(series));
    OcoDraft summaryDraft(folder / "summary.json",
                          summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    fs::remove(folder / "summary.json"); // an earlier run's must not describe the new series
    seriesDraft.Commit();
    summaryDraft.Commit();
}

} // namespace ns3
