// SPDX-License-Identifier: GPL-2.0-only

#include "oco-decoder.h"

#include "ns3/oco-carrier.h"
#include "ns3/oco-error.h"
#include "ns3/oco-link-adaptation.h"
#include "support/oco-kernels.h"

#include <algorithm>
#include <array>
#include <ocolearn/power.h>

namespace ns3
{

namespace
{

/// One modulation's payload bits per symbol, by the mutual information of a coded bit.
class RateCurve
{
  public:
    explicit RateCurve(uint32_t bitsPerSymbol)
    {
        // Below the slowest scheme of all, retransmissions carry a block in proportion.
        std::vector<std::pair<double, double>> points(bitsPerSymbol == 2 ? 1 : 0);
        for (uint32_t mcs = 0; mcs < OcoMcs::COUNT; mcs++)
        {
            if (OcoMcs::GetBitsPerSymbol(mcs) == bitsPerSymbol)
            {
                const OcoBlockFormat& format = OcoBlockFormat::Filling(mcs, TYPICAL_SYMBOLS);
                const auto success = [&](double information) {
                    return format.GetSuccess(information);
                };
                points.emplace_back(
                    OcoInvert(success, 1 - OcoLinkAdaptation::TARGET_ERROR_RATE, 0, 1),
                    OcoMcs::GetEfficiency(mcs));
                m_mcs = mcs;
            }
        }
        auto above = points.begin() + 1;
        for (size_t i = 0; i < m_table.size(); i++)
        {
            const double information = static_cast<double>(i) / STEPS;
            while (above + 1 != points.end() && above->first < information)
            {
                ++above;
            }
            const auto& [x, y] = *(above - 1);
            const double slope = (above->second - y) / (above->first - x);
            m_table[i] = std::clamp(y + slope * (information - x),
                                    0.0,
                                    OcoMcs::GetEfficiency(std::min(m_mcs + 1, OcoMcs::COUNT - 1)));
        }
    }

    double GetEfficiency(const double* sinr, size_t count) const
    {
        const double sum = OcoMcs::SumInformation(m_mcs, sinr, count);
        return OcoSumTable(m_table.data(), STEPS / static_cast<double>(count), 0, STEPS, &sum, 1);
    }

  private:
    static constexpr size_t STEPS = 256;
    static constexpr double TYPICAL_SYMBOLS = 8 * OcoCarrier::BLOCK_SYMBOLS;

    uint32_t m_mcs{0};
    std::array<double, STEPS + 2> m_table{};
};

} // namespace

double
OcoDecoder::Sum(uint32_t mcs, const double* sinr, size_t count) const
{
    if (!ideal)
    {
        return OcoMcs::SumInformation(mcs, sinr, count);
    }
    double bits = 0;
    for (size_t i = 0; i < count; i++)
    {
        bits += std::log2(1 + sinr[i]);
    }
    return bits;
}

double
OcoDecoder::GetNeededSinr(const OcoBlockFormat& format, double symbols) const
{
    const auto success = [&](double db) {
        const double sinr = OcoFromDb(db);
        return GetSuccess(format, GetInformation(format, &sinr, 1, symbols));
    };
    return OcoFromDb(OcoInvert(success, 0.5, -40, 40));
}

double
OcoDecoder::GetRate(const double* gains, const double* power, size_t subBands) const
{
    if (ideal)
    {
        const oco_power_problem shannon{subBands, 1, 0, 0, nullptr, nullptr};
        double rate = 0;
        OcoCheck(oco_power_rate(&shannon, gains, power, &rate));
        return rate;
    }
    static const std::array<RateCurve, 3> curves{RateCurve(2), RateCurve(4), RateCurve(6)};
    const double strongest = *std::max_element(power, power + subBands);
    std::array<double, OCO_MAX_BLOCKS> sinr;
    size_t count = 0;
    for (size_t band = 0; band < subBands; band++)
    {
        sinr[count] = gains[band] * power[band];
        count += CarriesData(power[band], strongest) ? 1 : 0;
    }
    double best = 0;
    for (const RateCurve& curve : curves)
    {
        best = std::max(best, curve.GetEfficiency(sinr.data(), count));
    }
    return best * M_LN2 * static_cast<double>(count);
}

} // namespace ns3
