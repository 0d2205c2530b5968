// SPDX-License-Identifier: GPL-2.0-only

#include "oco-error-model.h"

#include "ns3/oco-error.h"
#include "support/oco-kernels.h"

#include "ns3/lte-mi-error-model.h"

#include <array>
#include <cmath>
#include <unordered_map>

namespace ns3
{

namespace
{

constexpr std::array<double, OcoMcs::COUNT> CODE_RATES{
    0.08, 0.1, 0.11, 0.15, 0.19, 0.24, 0.3, 0.37, 0.44, 0.51, 0.3, 0.33, 0.37, 0.42, 0.48,
    0.54, 0.6, 0.43, 0.45, 0.5,  0.55, 0.6, 0.65, 0.7,  0.75, 0.8, 0.85, 0.89, 0.92};

constexpr double MAX_CODE_BLOCK_BITS = 6144;
constexpr double CODE_BLOCK_CHECK_BITS = 24;
constexpr uint32_t MIN_BLOCK_BYTES = 5;

/// ns-3's mutual information of one modulation, read once through LteMiErrorModel::Mib.
///
/// Mib rounds the SINR up to its next table entry, so a block at -25 dB, or with no signal at all,
/// earns information that adds up over retransmissions. This interpolates, and passes through zero.
class InformationCurve
{
  public:
    InformationCurve(uint8_t mcs, double firstSinr, double step, size_t entries)
        : m_scale(1 / step),
          m_offset(std::ceil(firstSinr / step) - firstSinr / step)
    {
        SpectrumValue sinr(Create<SpectrumModel>(Bands{{0, 1, 2}}));
        const std::vector<int> onlyBand{0};
        const auto entry = [&](double index) {
            sinr[0] = firstSinr + (index - 0.5) * step;
            return LteMiErrorModel::Mib(sinr, onlyBand, mcs);
        };
        for (auto index = -static_cast<int>(std::ceil(firstSinr / step)); index < 0; index++)
        {
            m_table.push_back(entry(0) * (firstSinr + index * step) / firstSinr);
        }
        for (size_t index = 0; index <= entries + 1; index++)
        {
            m_table.push_back(entry(static_cast<double>(index)));
        }
    }

    double Sum(const double* sinr, size_t count) const
    {
        const auto last = static_cast<double>(m_table.size() - 2);
        return OcoSumTable(m_table.data(), m_scale, m_offset, last, sinr, count);
    }

  private:
    double m_scale;
    double m_offset;
    std::vector<double> m_table;
};

/// The information at which a code block fails with this probability.
double
InvertErrorCurve(uint8_t curve, uint16_t bits, double errorRate)
{
    const auto rising = [=](double information) {
        return -LteMiErrorModel::MappingMiBler(information, curve, bits);
    };
    return OcoInvert(rising, -errorRate, 0, 2);
}

} // namespace

uint32_t
OcoMcs::GetBitsPerSymbol(uint32_t mcs)
{
    if (mcs <= MI_QPSK_MAX_ID)
    {
        return 2;
    }
    return mcs <= MI_16QAM_MAX_ID ? 4 : 6;
}

double
OcoMcs::GetEfficiency(uint32_t mcs)
{
    return GetBitsPerSymbol(mcs) * CODE_RATES.at(mcs);
}

uint32_t
OcoMcs::ForEfficiency(double efficiency)
{
    for (uint32_t mcs = 0; mcs < COUNT; mcs++)
    {
        if (GetEfficiency(mcs) >= efficiency)
        {
            return mcs;
        }
    }
    throw OcoError::From("no scheme carries ",
                         efficiency,
                         " bits a symbol; the most is ",
                         GetEfficiency(COUNT - 1));
}

double
OcoMcs::SumInformation(uint32_t mcs, const double* sinr, size_t count)
{
    static const std::array<InformationCurve, 3> curves{
        InformationCurve(MI_QPSK_MAX_ID, 0.013, 0.004, MI_MAP_QPSK_SIZE),
        InformationCurve(MI_16QAM_MAX_ID, 0.063, 0.01, MI_MAP_16QAM_SIZE),
        InformationCurve(MI_64QAM_MAX_ID, 0.25, 0.21, MI_MAP_64QAM_SIZE)};
    return curves[GetBitsPerSymbol(mcs) / 2 - 1].Sum(sinr, count);
}

OcoBlockFormat::OcoBlockFormat(uint32_t mcs, uint32_t bytes)
    : m_mcs(mcs),
      m_bytes(bytes),
      m_perSymbol(OcoMcs::GetEfficiency(mcs) / (8.0 * bytes))
{
    // Code block segmentation, as in TS 36.212, 5.1.2.
    const double bits = 8.0 * bytes;
    const bool split = bits > MAX_CODE_BLOCK_BITS;
    m_codeBlocks = split ? std::ceil(bits / (MAX_CODE_BLOCK_BITS - CODE_BLOCK_CHECK_BITS)) : 1;
    const auto codeBlockBits =
        static_cast<uint16_t>(bits / m_codeBlocks + (split ? CODE_BLOCK_CHECK_BITS : 0));

    // Each modulation's curves start with three for retransmissions. All are Gaussian.
    const auto curve = static_cast<uint8_t>(mcs + 3 * OcoMcs::GetBitsPerSymbol(mcs) / 2);
    m_middle = InvertErrorCurve(curve, codeBlockBits, 0.5);
    m_width = InvertErrorCurve(curve, codeBlockBits, std::erfc(1) / 2) - m_middle;
}

const OcoBlockFormat&
OcoBlockFormat::Get(uint32_t mcs, uint32_t bytes)
{
    static std::unordered_map<uint64_t, OcoBlockFormat> formats;
    bytes = std::max(bytes, MIN_BLOCK_BYTES);
    const uint64_t key = uint64_t{mcs} << 32 | bytes;
    const auto found = formats.find(key);
    return (found != formats.end() ? found : formats.emplace(key, OcoBlockFormat(mcs, bytes)).first)
        ->second;
}

const OcoBlockFormat&
OcoBlockFormat::Filling(uint32_t mcs, double symbols)
{
    return Get(mcs, static_cast<uint32_t>(symbols * OcoMcs::GetEfficiency(mcs) / 8));
}

double
OcoBlockFormat::GetSuccess(double information) const
{
    constexpr double CERTAIN = 5; // widths; the tail beyond is under 1e-12
    const double margin = information - m_middle;
    if (std::abs(margin) > CERTAIN * m_width)
    {
        return margin > 0 ? 1 : 0;
    }
    return std::pow(std::erfc(-margin / m_width) / 2, m_codeBlocks);
}

} // namespace ns3
