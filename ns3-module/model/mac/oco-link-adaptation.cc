// SPDX-License-Identifier: GPL-2.0-only

#include "oco-link-adaptation.h"

#include "ns3/oco-error-model.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3
{

static constexpr double STEP_DOWN = 0.25; ///< Schemes, for each NACK.
static constexpr double MIN_OFFSET = -16;
static constexpr double MAX_OFFSET = 2;

uint32_t
OcoLinkAdaptation::MeasureQuality(const OcoDecoder& decoder,
                                  const double* sinr,
                                  size_t count,
                                  double symbols)
{
    std::array<double, 3> sums{-1, -1, -1}; // by modulation, when first needed
    uint32_t good = 0;
    for (uint32_t bad = OcoMcs::COUNT; bad - good > 1;)
    {
        const uint32_t mcs = (good + bad) / 2;
        double& sum = sums[OcoMcs::GetBitsPerSymbol(mcs) / 2 - 1];
        if (sum < 0)
        {
            sum = decoder.Sum(mcs, sinr, count);
        }
        const auto& format = OcoBlockFormat::Filling(mcs, symbols * static_cast<double>(count));
        const double success =
            decoder.GetSuccess(format, decoder.GetInformation(format, sum, symbols));
        (success >= 1 - TARGET_ERROR_RATE ? good : bad) = mcs;
    }
    return good;
}

void
OcoLinkAdaptation::Update(uint32_t quality, bool firstTransmission, bool ack)
{
    m_quality = quality;
    if (firstTransmission)
    {
        const double step =
            ack ? STEP_DOWN * TARGET_ERROR_RATE / (1 - TARGET_ERROR_RATE) : -STEP_DOWN;
        m_offset = std::clamp(m_offset + step, MIN_OFFSET, MAX_OFFSET);
    }
}

uint32_t
OcoLinkAdaptation::GetMcs() const
{
    return static_cast<uint32_t>(std::clamp(m_quality + m_offset + 0.5, 0.0, OcoMcs::COUNT - 1.0));
}

} // namespace ns3
