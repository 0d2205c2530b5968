// SPDX-License-Identifier: GPL-2.0-only

#include "oco-stock-link.h"

#include "ns3/simulator.h"

namespace ns3
{

static constexpr uint64_t UPDATE_PERIOD_MS = 100;

static std::vector<PhasedArrayModel::ComplexVector>
SplitCodebook(const OcoArray& array)
{
    const size_t beams = array.GetNBeams();
    std::vector weights(beams, PhasedArrayModel::ComplexVector(array.GetNElements()));
    for (size_t i = 0; i < array.GetCodebook().size(); i++)
    {
        weights[i % beams][i / beams] = array.GetCodebook()[i];
    }
    return weights;
}

OcoStockLink::OcoStockLink(const OcoCarrier& carrier,
                           const OcoEnd& base,
                           const OcoEnd& terminal,
                           const OcoEnvironment& environment,
                           Ptr<const SpectrumModel> spectrum)
    : OcoLink(carrier, base, terminal),
      m_pathLoss(environment.GetPathLossModel()),
      m_clusters(CreateObject<ThreeGppChannelModel>()),
      m_fading(CreateObject<ThreeGppSpectrumPropagationLossModel>()),
      m_probe(Create<SpectrumSignalParameters>()),
      m_stale(Time::Min()),
      m_baseWeights(SplitCodebook(*base.array)),
      m_terminalWeights(SplitCodebook(*terminal.array))
{
    environment.Configure(m_clusters);
    m_clusters->SetAttribute("UpdatePeriod", TimeValue(MilliSeconds(UPDATE_PERIOD_MS)));
    m_fading->SetChannelModel(m_clusters);
    m_probe->psd = Create<SpectrumValue>(spectrum);
}

bool
OcoStockLink::DoAdvance(const Vector& base, const Vector& terminal)
{
    // ns-3 draws when it is asked. Asking here, on time, gives every policy the same draws.
    *m_probe->psd = OcoFromDb(m_pathLoss->CalcRxPower(0, m_base.mobility, m_terminal.mobility));
    if (Simulator::Now() > m_stale)
    {
        m_clusters->GetChannel(m_base.mobility,
                               m_terminal.mobility,
                               m_base.array->GetStockArray(),
                               m_terminal.array->GetStockArray());
        m_stale = Simulator::Now() + MilliSeconds(UPDATE_PERIOD_MS);
    }
    return true;
}

void
OcoStockLink::ComputeGains(uint32_t pair, double* gains)
{
    const auto base = m_base.array->GetStockArray();
    const auto terminal = m_terminal.array->GetStockArray();
    base->SetBeamformingVector(m_baseWeights[pair % m_baseBeams]);
    terminal->SetBeamformingVector(m_terminalWeights[pair / m_baseBeams]);
    const auto psd = m_fading->CalcRxPowerSpectralDensity(m_probe,
                                                          m_base.mobility,
                                                          m_terminal.mobility,
                                                          base,
                                                          terminal);
    std::copy(psd->ConstValuesBegin(), psd->ConstValuesEnd(), gains);
}

} // namespace ns3
