// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_LTE_ERROR_MODEL_H
#define OCO_LTE_ERROR_MODEL_H

#include "oco-error-model.h"

namespace ns3
{

/// LTE's 29 MCSs, with the turbo-code curves of ns-3's LteMiErrorModel. Its information is the
/// mutual information of a coded bit, from 0 to 1.
class OcoLteErrorModel : public OcoErrorModel
{
  public:
    /// @return The type.
    static TypeId GetTypeId();
    OcoLteErrorModel();

    double SumInformation(uint32_t bitsPerSymbol, std::span<const double> sinr) const override;
    OcoBlockFormat::Curve MakeCurve(uint32_t mcs, uint32_t bytes) const override;
};

} // namespace ns3

#endif // OCO_LTE_ERROR_MODEL_H
