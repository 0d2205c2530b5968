// SPDX-License-Identifier: GPL-2.0-only

#include "oco-lte-error-model.h"

#include "oco-invert.h"
#include "support/oco-kernels.h"

#include "ns3/lte-mi-error-model.h"

#include <array>
#include <cmath>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoLteErrorModel);

namespace
{

constexpr std::array CODE_RATES{0.08, 0.1,  0.11, 0.15, 0.19, 0.24, 0.3,  0.37, 0.44, 0.51,
                                0.3,  0.33, 0.37, 0.42, 0.48, 0.54, 0.6,  0.43, 0.45, 0.5,
                                0.55, 0.6,  0.65, 0.7,  0.75, 0.8,  0.85, 0.89, 0.92};

constexpr double MAX_CODE_BLOCK_BITS = 6144;
constexpr double CODE_BLOCK_CHECK_BITS = 24;

/// ns-3's mutual information of one modulation, read once through LteMiErrorModel::Mib.
///
/// Mib rounds the SINR up to its next table entry, so a transmission at -25 dB, or with no signal
/// at all, earns information that adds up over retransmissions. This interpolates, and passes
/// through zero.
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

    double Sum(std::span<const double> sinr) const
    {
        const auto last = static_cast<double>(m_table.size() - 2);
        return OcoSumTable(m_table.data(), m_scale, m_offset, last, sinr.data(), sinr.size());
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

std::vector<OcoMcs>
MakeLteTable()
{
    std::vector<OcoMcs> table;
    for (const double codeRate : CODE_RATES)
    {
        const size_t mcs = table.size();
        table.push_back({mcs <= MI_QPSK_MAX_ID ? 2U : mcs <= MI_16QAM_MAX_ID ? 4U : 6U, codeRate});
    }
    return table;
}

} // namespace

TypeId
OcoLteErrorModel::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoLteErrorModel")
                            .SetParent<OcoErrorModel>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoLteErrorModel>();
    return tid;
}

OcoLteErrorModel::OcoLteErrorModel()
    : OcoErrorModel(MakeLteTable())
{
}

double
OcoLteErrorModel::SumInformation(uint32_t bitsPerSymbol, std::span<const double> sinr) const
{
    static const std::array<InformationCurve, 3> curves{
        InformationCurve(MI_QPSK_MAX_ID, 0.013, 0.004, MI_MAP_QPSK_SIZE),
        InformationCurve(MI_16QAM_MAX_ID, 0.063, 0.01, MI_MAP_16QAM_SIZE),
        InformationCurve(MI_64QAM_MAX_ID, 0.25, 0.21, MI_MAP_64QAM_SIZE)};
    return curves[bitsPerSymbol / 2 - 1].Sum(sinr);
}

OcoBlockFormat::Curve
OcoLteErrorModel::MakeCurve(uint32_t mcs, uint32_t bytes) const
{
    // Code block segmentation, as in TS 36.212, 5.1.2.
    const double bits = 8.0 * bytes;
    const bool split = bits > MAX_CODE_BLOCK_BITS;
    const double codeBlocks =
        split ? std::ceil(bits / (MAX_CODE_BLOCK_BITS - CODE_BLOCK_CHECK_BITS)) : 1;
    const auto codeBlockBits =
        static_cast<uint16_t>(bits / codeBlocks + (split ? CODE_BLOCK_CHECK_BITS : 0));

    // Each modulation's curves start with three for retransmissions. All are Gaussian.
    const auto curve = static_cast<uint8_t>(mcs + 3 * GetTable().at(mcs).bitsPerSymbol / 2);
    const double middle = InvertErrorCurve(curve, codeBlockBits, 0.5);
    const double width = InvertErrorCurve(curve, codeBlockBits, std::erfc(1) / 2) - middle;
    return [=](double information) {
        constexpr double CERTAIN = 5; // widths; the tail beyond is under 1e-12
        const double margin = information - middle;
        if (std::abs(margin) > CERTAIN * width)
        {
            return margin > 0 ? 1.0 : 0.0;
        }
        return std::pow(std::erfc(-margin / width) / 2, codeBlocks);
    };
}

} // namespace ns3
