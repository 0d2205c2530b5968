// SPDX-License-Identifier: GPL-2.0-only

#include "oco-codebook.h"

#include "support/oco-text.h"

#include <algorithm>
#include <cmath>

namespace ns3
{

static constexpr uint32_t MAX_BEAMS = 4096;

/// The phase that a DFT beam gives an element, along one side of `count` elements.
static double
DftPhase(uint32_t beam, uint32_t element, uint32_t count)
{
    const double directionCosine = (2.0 * beam + 1 - count) / count;
    return -M_PI * element * directionCosine;
}

static uint32_t
WideSide(uint32_t side)
{
    return (side + 3) / 4;
}

/// Adds an element's weight in each DFT beam of the corner of this size.
static void
AddWeights(uint32_t row, uint32_t column, uint32_t rows, uint32_t columns, OcoCodebook& book)
{
    const double amplitude = row < rows && column < columns ? 1 / std::sqrt(rows * columns) : 0;
    for (uint32_t beam = 0; beam < rows * columns; beam++)
    {
        book.weights.push_back(std::polar(amplitude,
                                          DftPhase(beam / columns, row, rows) +
                                              DftPhase(beam % columns, column, columns)));
    }
}

OcoCodebook
OcoCodebook::MakeDft(uint32_t rows, uint32_t columns, bool directional, bool wideBeams)
{
    const uint32_t count = rows * columns;
    const uint32_t wide = wideBeams ? WideSide(rows) * WideSide(columns) : 0;
    OcoCodebook book{rows, columns, 0.5, 0.5, directional, count + wide, count, columns, {}};
    for (uint32_t element = 0; element < count; element++)
    {
        AddWeights(element / columns, element % columns, rows, columns, book);
        if (wideBeams)
        {
            AddWeights(element / columns,
                       element % columns,
                       WideSide(rows),
                       WideSide(columns),
                       book);
        }
    }
    return book;
}

uint32_t
OcoCodebook::GetWideBeam(uint32_t beam) const
{
    const uint32_t row = beam / columns * WideSide(rows) / rows;
    const uint32_t column = beam % columns * WideSide(columns) / columns;
    return narrowBeams + row * WideSide(columns) + column;
}

static uint32_t
ReadSide(const OcoLines& lines, std::string_view text, const std::string& key, uint32_t wanted)
{
    const uint32_t side = lines.ReadCount(text, key, 1, OcoCodebook::MAX_SIDE);
    if (wanted != 0 && side != wanted)
    {
        throw lines.Error(key, " is ", side, ", but the array has ", wanted);
    }
    return side;
}

static void
ReadLayout(OcoLines& lines, uint32_t rows, uint32_t columns, OcoCodebook& book)
{
    if (!OcoSameWord(lines.Expect("the array's type"), "ns3::UniformPlanarArray"))
    {
        throw lines.Error("a codebook must start with ns3::UniformPlanarArray");
    }
    const std::vector<std::string> keys{"AntennaElement",
                                        "AntennaVerticalSpacing",
                                        "AntennaHorizontalSpacing",
                                        "NumRows",
                                        "NumColumns"};
    for (std::vector<std::string> missing = keys; !missing.empty();)
    {
        const auto parts = OcoSplit(lines.Expect(missing[0]), ",");
        const auto found =
            std::find_if(missing.begin(), missing.end(), [&parts](const std::string& key) {
                return parts.size() == 2 && OcoSameWord(parts[0], key);
            });
        if (found == missing.end())
        {
            throw lines.Error("expected a key and its value, such as '", missing[0], ",VALUE'");
        }
        const std::string key = std::move(*found);
        missing.erase(found);
        if (key == "AntennaElement")
        {
            book.directional = OcoSameWord(parts[1], "ns3::ThreeGppAntennaModel");
            if (!book.directional && !OcoSameWord(parts[1], "ns3::IsotropicAntennaModel"))
            {
                throw lines.Error(
                    key,
                    " must be ns3::IsotropicAntennaModel or ns3::ThreeGppAntennaModel");
            }
        }
        else if (key == "NumRows" || key == "NumColumns")
        {
            const bool isRows = key == "NumRows";
            (isRows ? book.rows : book.columns) =
                ReadSide(lines, parts[1], key, isRows ? rows : columns);
        }
        else
        {
            (key == "AntennaVerticalSpacing" ? book.rowSpacing : book.columnSpacing) =
                lines.ReadNumber(parts[1], key, 0.01, 10);
        }
    }
}

static void
ReadCodeword(OcoLines& lines, uint32_t beam, OcoCodebook& book)
{
    const auto weights = OcoSplit(
        lines.Expect("codeword " + std::to_string(beam + 1) + " of " + std::to_string(book.beams)),
        ";");
    const size_t elements = size_t{book.rows} * book.columns;
    if (weights.size() != elements)
    {
        throw lines.Error("the codeword has ",
                          weights.size(),
                          " weights, but the array has ",
                          elements,
                          " elements");
    }
    double power = 0;
    for (size_t element = 0; element < elements; element++)
    {
        const auto parts = OcoSplit(weights[element], "(,)");
        if (parts.size() != 3 || !parts[0].empty())
        {
            throw lines.Error("weight ",
                              element + 1,
                              " is '",
                              weights[element].substr(0, 60),
                              "'; it must be (re,im)");
        }
        const std::complex weight(lines.ReadNumber(parts[1], "a real part", -1e6, 1e6),
                                  lines.ReadNumber(parts[2], "an imaginary part", -1e6, 1e6));
        book.weights[element * book.beams + beam] = weight;
        power += std::norm(weight);
    }
    if (power > 1.02)
    {
        throw lines.Error("the codeword's squared norm is ",
                          power,
                          "; it must be at most 1, or the beam would amplify the signal");
    }
}

OcoCodebook
OcoCodebook::Read(const std::filesystem::path& path, uint32_t rows, uint32_t columns)
{
    OcoLines lines(path);
    OcoCodebook book;
    ReadLayout(lines, rows, columns, book);
    book.beams = lines.ReadCount(lines.Expect("the number of codewords"),
                                 "the number of codewords",
                                 1,
                                 MAX_BEAMS);
    book.beamColumns = book.narrowBeams = book.beams;
    const uint32_t elements = book.rows * book.columns;
    lines.ReadCount(lines.Expect("the codewords' length"),
                    "the codewords' length, rows times columns,",
                    elements,
                    elements);
    book.weights.resize(size_t{elements} * book.beams);
    for (uint32_t beam = 0; beam < book.beams; beam++)
    {
        ReadCodeword(lines, beam, book);
    }
    if (lines.Next())
    {
        throw lines.Error("there are more than the ",
                          book.beams,
                          " codewords that the file announces");
    }
    return book;
}

} // namespace ns3
