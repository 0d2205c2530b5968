// SPDX-License-Identifier: GPL-2.0-only

#include "oco-qd-trace.h"

#include "oco-text.h"

#include <array>
#include <nlohmann/json.hpp>

namespace ns3
{

namespace
{

constexpr uint32_t MAX_STEPS = 10000000;
constexpr uint32_t MAX_RAYS = 10000;

struct Column
{
    const char* name; ///< Its key in the JSON form.
    double OcoTracedRay::*field;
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

/// MATLAB writes a list of one as its only entry: for one step, and for a step of one ray.
void
ReadJsonColumn(const OcoLines& lines,
               const nlohmann::json& link,
               const Column& column,
               OcoQdTrace::Steps& steps)
{
    const auto found = link.find(column.name);
    if (found == link.end())
    {
        throw lines.Error("the key ", column.name, " is missing");
    }
    const bool bare =
        steps.size() == 1 && !(found->is_array() && found->size() == 1 && found->at(0).is_array());
    if (!bare && (!found->is_array() || found->size() != steps.size()))
    {
        throw lines.Error(column.name,
                          " has ",
                          found->size(),
                          " time steps, but numberOfTimeDivisions is ",
                          steps.size());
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
    OcoLines lines(m_folder / "Input" / "paraCfgCurrent.txt");
    while (const auto line = lines.Next())
    {
        const size_t gap = std::min(line->find_first_of(" \t"), line->size());
        const std::string key(line->substr(0, gap));
        const auto value = line->substr(line->find_last_of(" \t") + 1);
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
        }
    }
    for (const auto& [key, value] : {std::pair{"carrierFrequency", m_frequencyHz},
                                     {"totalTimeDuration", m_durationS},
                                     {"numberOfTimeDivisions", m_steps}})
    {
        if (value == 0)
        {
            throw lines.Error("the file ends without ", key, ", a tab and its value");
        }
    }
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

OcoQdTrace::Steps
OcoQdTrace::ReadText(const std::filesystem::path& path) const
{
    OcoLines lines(path);
    Steps steps;
    while (steps.size() < m_steps)
    {
        const std::string step =
            "step " + std::to_string(steps.size() + 1) + " of " + std::to_string(m_steps);
        auto& rays = steps.emplace_back(
            lines.ReadCount(lines.Expect(step), "the number of rays", 0, MAX_RAYS));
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
        throw lines.Error("the file goes on, but numberOfTimeDivisions is ", m_steps);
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
        if (!link.is_object() || !link.contains("TX") || !link.contains("RX"))
        {
            throw lines.Error(
                "this must be one whole JSON object, with TX and RX, and with no NaN");
        }
        const auto isFirst = [&link](const char* key) {
            return !link.contains(key) || link[key] == 0;
        };
        if (link["TX"] == from && link["RX"] == to && isFirst("PAA_TX") && isFirst("PAA_RX"))
        {
            Steps steps(m_steps);
            for (const Column& column : COLUMNS)
            {
                ReadJsonColumn(lines, link, column, steps);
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
