// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_CODEBOOK_H
#define OCO_CODEBOOK_H

#include <complex>
#include <filesystem>
#include <vector>

namespace ns3
{

/// An array's layout and its beams.
struct OcoCodebook
{
    static constexpr uint32_t MAX_SIDE = 64; ///< The most rows, and the most columns.

    /// @return One DFT beam for each element, numbered row by row, from the lowest beam up and from
    /// the array's right to its left. Any wide beams follow; they use only the elements in a corner
    /// of the array that is a quarter as long each way.
    static OcoCodebook MakeDft(uint32_t rows, uint32_t columns, bool directional, bool wideBeams);

    /// @return The wide beam that covers a narrow DFT beam.
    uint32_t GetWideBeam(uint32_t beam) const;

    /// Reads an ns3-mmwave codebook file. Throws OcoError if it is malformed, or if its size
    /// differs from `rows` or `columns`; 0 accepts any size.
    static OcoCodebook Read(const std::filesystem::path& path, uint32_t rows, uint32_t columns);

    uint32_t rows{0};          ///< Of antenna elements.
    uint32_t columns{0};       ///< Of antenna elements.
    double rowSpacing{0.5};    ///< Vertical, in wavelengths.
    double columnSpacing{0.5}; ///< Horizontal, in wavelengths.
    bool directional{false};   ///< TR 38.901's 8 dBi elements, not isotropic ones.
    uint32_t beams{0};         ///< Narrow and wide together.
    uint32_t narrowBeams{0};   ///< These come first.
    uint32_t beamColumns{0};   ///< The width of their grid; a file's are in one row.

    /// Beams x elements, column-major. A beam's response is its weights times the steering vector,
    /// with no conjugate at either end, as in ns3-mmwave.
    std::vector<std::complex<double>> weights;
};

} // namespace ns3

#endif // OCO_CODEBOOK_H
