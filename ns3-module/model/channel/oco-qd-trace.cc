// SPDX-License-Identifier: GPL-2.0-only

#include "oco-qd-trace.h"

#include "support/oco-text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <nlohmann/json.hpp>

namespace ns3
{

namespace
{

constexpr uint32_t MAX_STEPS = 10000000;
constexpr uint32_t MAX_RAYS = 10000;
constexpr const char* SETTINGS = "Input/paraCfgCurrent.txt";
constexpr const char* WANTED =
    "qd:DIR takes the folder of a Q-D tracer's scenario, which holds Input and Output";

struct Column
{
    const char* name; ///< Its key in the JSON form.
    double OcoTracedRay::* field;
    double min;
    double max;
};

/// In the order of the text form's rows.
constexpr std::array<Column, 7> COLUMNS{{
    {"Delay", &OcoTracedRay::delayS, 0, 1e-3},
    {"Gain", &OcoTracedRay::gainDb, -1e4, 0},
    {"Phase", &OcoTracedRay::phase, -1e6, 1e6},
    {"AODEL", &OcoTracedRay::departureZenith, -360, 360},
    {"AODAZ", &OcoTracedRay::departureAzimuth, -720, 720},
    {"AOAEL", &OcoTracedRay::arrivalZenith, -360, 360},
    {"AOAAZ", &OcoTracedRay::arrivalAzimuth, -720, 720},
}};

void
TurnRound(OcoQdTrace::Steps& steps)
{
    for (auto& rays : steps)
    {
        for (OcoTracedRay& ray : rays)
        {
            std::swap(ray.departureZenith, ray.arrivalZenith);
            std::swap(ray.departureAzimuth, ray.arrivalAzimuth);
        }
    }
}

/// The tracer adds 2 pi f delay to each phase under enablePhaseOutput. A link takes that much off,
/// so the two would cancel, and with them all fading.
void
RemoveDelayFromPhases(OcoQdTrace::Steps& steps, double frequencyHz)
{
    for (auto& rays : steps)
    {
        for (OcoTracedRay& ray : rays)
        {
            ray.phase -= 2 * M_PI * frequencyHz * ray.delayS;
        }
    }
}

/// Null if the key is missing. A scenario with targets spells PAA_TX as paaTx, AODEL as aodEl, and
/// so on.
const nlohmann::json*
FindKey(const nlohmann::json& link, std::string_view name)
{
    for (const auto& entry : link.items())
    {
        std::string key = entry.key();
        key.erase(std::remove(key.begin(), key.end(), '_'), key.end());
        if (OcoSameWord(key, name))
        {
            return &entry.value();
        }
    }
    return nullptr;
}

/// For a path that is not a scenario's folder, and has what another tool writes.
void
RefuseOtherFormats(const std::filesystem::path& path)
{
    std::vector<std::filesystem::path> files{path};
    if (is_directory(path))
    {
        files.assign(std::filesystem::directory_iterator(path), {});
        std::sort(files.begin(), files.end());
    }
    for (const auto& file : files)
    {
        for (const auto& [extension, format] :
             {std::pair{".p2m", "Wireless InSite's output"},
              {".mat", "a MATLAB file, as of DeepMIMO or QuaDRiGa"},
              {".npy", "a NumPy file, as saved from Sionna"},
              {".npz", "a NumPy file, as saved from Sionna"},
              {".h5", "an HDF5 file"},
              {".hdf5", "an HDF5 file"},
              {".zip", "a ZIP archive"}})
        {
            if (OcoSameWord(file.extension().string(), extension))
            {
                throw OcoError::From(file.string(), " is ", format, "; ", WANTED);
            }
        }
    }
}

/// MATLAB writes a list of one as its only entry: for one step, and for a step of one ray.
void
ReadJsonColumn(const OcoLines& lines,
               const nlohmann::json& link,
               const Column& column,
               const std::string& stepsWanted,
               OcoQdTrace::Steps& steps)
{
    const nlohmann::json* found = FindKey(link, column.name);
    if (!found)
    {
        throw lines.Error("the key ", column.name, " is missing");
    }
    const bool bare =
        steps.size() == 1 && !(found->is_array() && found->size() == 1 && found->at(0).is_array());
    if (!bare && (!found->is_array() || found->size() != steps.size()))
    {
        throw lines.Error(column.name, " has ", found->size(), " time steps, but ", stepsWanted);
    }
    for (size_t step = 0; step < steps.size(); step++)
    {
        const nlohmann::json& values = bare ? *found : (*found)[step];
        const size_t count = values.is_array() ? values.size() : 1;
        if (&column == COLUMNS.data() && count <= MAX_RAYS)
        {
            steps[step].resize(count);
        }
        if (count != steps[step].size())
        {
            throw lines.Error(column.name,
                              " has ",
                              count,
                              " rays at step ",
                              step + 1,
                              "; it must have as many as Delay, and at most ",
                              MAX_RAYS);
        }
        for (size_t ray = 0; ray < count; ray++)
        {
            const nlohmann::json& value = values.is_array() ? values[ray] : values;
            if (!value.is_number() || value < column.min || value > column.max)
            {
                const std::string text =
                    value.is_primitive() ? value.dump().substr(0, 60) : "nested";
                throw lines.Error(column.name,
                                  " at step ",
                                  step + 1,
                                  " is ",
                                  text,
                                  "; it must be a number in [",
                                  column.min,
                                  ", ",
                                  column.max,
                                  "]");
            }
            steps[step][ray].*column.field = value;
        }
    }
}

} // namespace

OcoQdTrace::OcoQdTrace(std::filesystem::path folder)
    : m_folder(std::move(folder))
{
    if (exists(m_folder) && !exists(m_folder / SETTINGS))
    {
        RefuseOtherFormats(m_folder);
        throw OcoError::From("there is no ", (m_folder / SETTINGS).string(), "; ", WANTED);
    }
    ReadSettings();
    ReadTracks();
}

/// A setting that is missed takes its default in silence, so any separator ends a key.
void
OcoQdTrace::ReadSettings()
{
    static constexpr const char* SEPARATORS = " \t,;=:\"";
    OcoLines lines(m_folder / SETTINGS);
    std::optional<std::string_view> line = lines.Expect("its first setting");
    for (; line; line = lines.Next())
    {
        line->remove_prefix(std::min(line->find_first_not_of(SEPARATORS), line->size()));
        const std::string key(line->begin(),
                              std::find_if_not(line->begin(), line->end(), [](unsigned char c) {
                                  return std::isalnum(c) || c == '_';
                              }));
        std::string_view value = line->substr(key.size());
        value.remove_prefix(std::min(value.find_first_not_of(SEPARATORS), value.size()));
        value = value.substr(0, value.find_last_not_of(SEPARATORS) + 1);
        if (OcoSameWord(key, "carrierFrequency"))
        {
            m_frequencyHz = lines.ReadNumber(value, key, 0.5e9, 1e12);
        }
        else if (OcoSameWord(key, "totalTimeDuration"))
        {
            m_durationS = lines.ReadNumber(value, key, 1e-6, 1e6);
        }
        else if (OcoSameWord(key, "numberOfTimeDivisions"))
        {
            m_steps = lines.ReadCount(value, key, 1, MAX_STEPS);
            m_stepsSource = "numberOfTimeDivisions";
        }
        else if (OcoSameWord(key, "enablePhaseOutput"))
        {
            m_phaseHasDelay = lines.ReadCount(value, key, 0, 1) == 1;
        }
    }
}

/// The tracer takes no more steps than the shortest track of a node that moves or turns has rows.
void
OcoQdTrace::ReadTracks()
{
    uint32_t mostRows = 0;
    for (const auto& file : std::filesystem::directory_iterator(m_folder / "Input"))
    {
        const std::string name = file.path().filename();
        if (file.path().extension() != ".dat" ||
            (!name.starts_with("NodePosition") && !name.starts_with("NodeRotation")))
        {
            continue;
        }
        uint32_t rows = 0;
        OcoLines lines(file);
        while (const auto line = lines.Next())
        {
            rows += line->find_first_of("+-.0123456789") == 0 ? 1 : 0; // not a header
        }
        if (rows > 1 && rows < m_steps)
        {
            m_steps = rows;
            m_stepsSource = "the number of rows in " + name;
        }
        mostRows = std::max(mostRows, rows);
    }
    m_still = mostRows == 1;
}

std::string
OcoQdTrace::DescribeSteps() const
{
    return m_stepsSource + " is " + std::to_string(m_steps);
}

double
OcoQdTrace::GetFrequencyHz() const
{
    return m_frequencyHz;
}

Time
OcoQdTrace::GetDuration() const
{
    return Seconds(m_durationS);
}

Time
OcoQdTrace::GetStep() const
{
    return Seconds(m_durationS / m_steps);
}

OcoQdTrace::Steps
OcoQdTrace::ReadText(const std::filesystem::path& path) const
{
    OcoLines lines(path);
    Steps steps;
    while (steps.size() < m_steps)
    {
        const std::string step = "step " + std::to_string(steps.size() + 1);
        const auto count = lines.Next();
        if (!count && m_still && steps.size() == 1)
        {
            return steps; // the tracer writes a still scene once
        }
        if (!count)
        {
            throw lines.Error("the file ends before ", step, ", but ", DescribeSteps());
        }
        auto& rays = steps.emplace_back(lines.ReadCount(*count, "the number of rays", 0, MAX_RAYS));
        for (size_t row = 0; row < COLUMNS.size() && !rays.empty(); row++)
        {
            const Column& column = COLUMNS[row];
            const std::string name = column.name;
            const auto cells = OcoSplit(lines.Expect("the last rows of " + step), ",");
            if (cells.size() != rays.size())
            {
                throw lines.Error("the row of ",
                                  name,
                                  " has ",
                                  cells.size(),
                                  " values between commas, but the step has ",
                                  rays.size(),
                                  " rays");
            }
            for (size_t ray = 0; ray < rays.size(); ray++)
            {
                rays[ray].*column.field =
                    lines.ReadNumber(cells[ray], name, column.min, column.max);
            }
        }
    }
    if (lines.Next())
    {
        throw lines.Error("the file goes on, but ",
                          DescribeSteps(),
                          "; nodes with several arrays need outputFormat json");
    }
    return steps;
}

/// No steps if the file has no such link. Of a node's several arrays, it takes the first.
OcoQdTrace::Steps
OcoQdTrace::ReadJson(const std::filesystem::path& path, uint32_t from, uint32_t to) const
{
    OcoLines lines(path);
    while (const auto line = lines.Next())
    {
        const auto link = nlohmann::json::parse(*line, nullptr, false);
        if (!link.is_object() || !FindKey(link, "TX") || !FindKey(link, "RX"))
        {
            throw lines.Error(
                "this must be one whole JSON object, with TX and RX, and with no NaN");
        }
        const auto fits = [&link](const char* key, uint32_t wanted) {
            const nlohmann::json* found = FindKey(link, key);
            return !found || *found == wanted;
        };
        if (fits("TX", from) && fits("RX", to) && fits("paaTx", 0) && fits("paaRx", 0))
        {
            Steps steps(m_steps);
            for (const Column& column : COLUMNS)
            {
                ReadJsonColumn(lines, link, column, DescribeSteps(), steps);
            }
            return steps;
        }
    }
    return {};
}

OcoQdTrace::Steps
OcoQdTrace::ReadLink(uint32_t from, uint32_t to) const
{
    const auto files = m_folder / "Output" / "Ns3" / "QdFiles";
    for (const bool turned : {false, true})
    {
        const uint32_t tx = turned ? to : from;
        const uint32_t rx = turned ? from : to;
        const auto text = files / ("Tx" + std::to_string(tx) + "Rx" + std::to_string(rx) + ".txt");
        Steps steps;
        if (exists(text))
        {
            steps = ReadText(text);
        }
        else if (exists(files / "qdOutput.json"))
        {
            steps = ReadJson(files / "qdOutput.json", tx, rx);
        }
        if (turned)
        {
            TurnRound(steps);
        }
        if (m_phaseHasDelay)
        {
            RemoveDelayFromPhases(steps, m_frequencyHz);
        }
        if (!steps.empty())
        {
            return steps;
        }
    }
    throw OcoError::From(files.string(),
                         " has no link between nodes ",
                         from,
                         " and ",
                         to,
                         ", in Tx",
                         from,
                         "Rx",
                         to,
                         ".txt or in qdOutput.json");
}

} // namespace ns3
