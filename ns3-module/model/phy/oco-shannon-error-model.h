// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_SHANNON_ERROR_MODEL_H
#define OCO_SHANNON_ERROR_MODEL_H

#include "ns3/oco-error.h"
#include "oco-error-model.h"

#include <cmath>
#include <ocolearn/power.h>

namespace ns3
{

/// OcoPhy's IdealDecoding: a transport block decodes exactly when Shannon's formula allows its
/// rate. Its information is in bits.
class OcoShannonErrorModel : public OcoErrorModel
{
  public:
    using OcoErrorModel::OcoErrorModel;

    double SumInformation(uint32_t bitsPerSymbol, std::span<const double> sinr) const override
    {
        double bits = 0;
        for (const double ratio : sinr)
        {
            bits += std::log2(1 + ratio);
        }
        return bits;
    }

    OcoBlockFormat::Curve MakeCurve(uint32_t mcs, uint32_t bytes) const override
    {
        return [needed = GetEfficiency(mcs)](double bits) { return bits >= needed ? 1.0 : 0.0; };
    }

    double GetRate(const double* gains, const double* power, size_t subBands) const override
    {
        const oco_power_problem shannon{subBands, 1, 0, 0, nullptr, nullptr};
        double rate = 0;
        OcoCheck(oco_power_rate(&shannon, gains, power, &rate));
        return rate;
    }

    bool IsShannon() const override
    {
        return true;
    }
};

} // namespace ns3

#endif // OCO_SHANNON_ERROR_MODEL_H
