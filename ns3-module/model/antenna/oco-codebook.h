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
    static constexpr uint32_t MAX_SIDE = 64;

    /// One DFT beam for each element, numbered row by row, from the lowest beam up and from the
    /// array's right to its left. Wide beams follow, from a corner a quarter as long each way.
    static OcoCodebook MakeDft(uint32_t rows, uint32_t columns, bool directional, bool wideBeams);

    /// The wide beam that covers a narrow one.
    uint32_t GetWideBeam(uint32_t beam) const;

    /// An ns3-mmwave codebook file. It must fit the rows and columns, where those are not zero.
    static OcoCodebook Read(const std::filesystem::path& path, uint32_t rows, uint32_t columns);

    uint32_t rows{0};
    uint32_t columns{0};
    double rowSpacing{0.5}; ///< In wavelengths.
    double columnSpacing{0.5};
    bool directional{false};
    uint32_t beams{0};
    uint32_t narrowBeams{0};
    uint32_t beamColumns{0}; ///< Narrow beams form a grid this wide. A file's are in one row.

    /// Beams x elements, column-major. A beam's response is its weights times the steering vector,
    /// with no conjugate at either end, as in ns3-mmwave.
    std::vector<std::complex<double>> weights;
};

} // namespace ns3

#endif // OCO_CODEBOOK_H
