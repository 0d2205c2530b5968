// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_STOCK_LINK_H
#define OCO_STOCK_LINK_H

#include "oco-environment.h"
#include "oco-link.h"

#include "ns3/spectrum-signal-parameters.h"
#include "ns3/three-gpp-spectrum-propagation-loss-model.h"

namespace ns3
{

/// A link on ns-3's own TR 38.901 model, regenerated every 100 ms: the reference, and the baseline
/// for speed.
class OcoStockLink : public OcoLink
{
  public:
    OcoStockLink(const OcoCarrier& carrier,
                 const OcoEnd& gnb,
                 const OcoEnd& ue,
                 const OcoEnvironment& environment,
                 Ptr<const SpectrumModel> spectrum);

    void GetMatrix(uint32_t block, OcoComplex* amplitudes) override;

  private:
    bool DoAdvance(const Vector& gnb, const Vector& ue) override;
    void ComputeGains(uint32_t pair, double* gains) override;

    Ptr<ThreeGppPropagationLossModel> m_pathLoss;
    Ptr<ThreeGppChannelModel> m_clusters;
    Ptr<ThreeGppSpectrumPropagationLossModel> m_fading;
    Ptr<SpectrumSignalParameters> m_probe; ///< A flat signal, scaled by the path gain.
    Time m_stale;                          ///< When the channel must next be regenerated.
    std::vector<PhasedArrayModel::ComplexVector> m_gnbWeights;
    std::vector<PhasedArrayModel::ComplexVector> m_ueWeights;
};

} // namespace ns3

#endif // OCO_STOCK_LINK_H
