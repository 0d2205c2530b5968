// SPDX-License-Identifier: GPL-2.0-only

#include "oco-stock-link.h"

#include "ns3/oco-compat.h"
#include "oco-rays.h"

#include "ns3/simulator.h"

namespace ns3
{

static constexpr uint64_t UPDATE_PERIOD_MS = 100;

static std::vector<PhasedArrayModel::ComplexVector>
SplitCodebook(const OcoArray& array, bool receives)
{
    const size_t beams = array.GetNBeams();
    std::vector weights(beams, PhasedArrayModel::ComplexVector(array.GetNElements()));
    for (size_t i = 0; i < array.GetCodebook().size(); i++)
    {
        const OcoComplex weight = array.GetCodebook()[i];
        weights[i % beams][i / beams] = receives ? OcoAsReceiveWeight(weight) : weight;
    }
    return weights;
}

OcoStockLink::OcoStockLink(const OcoCarrier& carrier,
                           const OcoEnd& gnb,
                           const OcoEnd& ue,
                           const OcoEnvironment& environment,
                           Ptr<const SpectrumModel> spectrum)
    : OcoLink(carrier, gnb, ue),
      m_pathLoss(environment.GetPathLossModel()),
      m_clusters(CreateObject<ThreeGppChannelModel>()),
      m_fading(CreateObject<ThreeGppSpectrumPropagationLossModel>()),
      m_probe(Create<SpectrumSignalParameters>()),
      m_stale(Time::Min()),
      m_gnbWeights(SplitCodebook(*gnb.array, false)),
      m_ueWeights(SplitCodebook(*ue.array, true))
{
    environment.Configure(m_clusters);
    m_clusters->SetAttribute("UpdatePeriod", TimeValue(MilliSeconds(UPDATE_PERIOD_MS)));
    m_fading->SetChannelModel(m_clusters);
    m_probe->psd = Create<SpectrumValue>(spectrum);
}

bool
OcoStockLink::DoAdvance(const Vector& gnb, const Vector& ue)
{
    // ns-3 generates the channel on demand. Asking here gives every policy the same realisation.
    *m_probe->psd = OcoFromDb(m_pathLoss->CalcRxPower(0, m_gnb.mobility, m_ue.mobility));
    if (OCO_TRAVEL_REGENERATES || Simulator::Now() > m_stale)
    {
        m_clusters->GetChannel(m_gnb.mobility,
                               m_ue.mobility,
                               m_gnb.array->GetStockArray(),
                               m_ue.array->GetStockArray());
        m_stale = Simulator::Now() + MilliSeconds(UPDATE_PERIOD_MS);
    }
    return true;
}

/// ns-3 gives only beamformed power, so this sums its clusters, with the phases that it would use.
void
OcoStockLink::GetMatrix(uint32_t block, OcoComplex* amplitudes)
{
    const auto matrix = m_clusters->GetChannel(m_gnb.mobility,
                                               m_ue.mobility,
                                               m_gnb.array->GetStockArray(),
                                               m_ue.array->GetStockArray());
    const auto params = m_clusters->GetParams(m_gnb.mobility, m_ue.mobility);
    const auto approach = [&params](size_t n, size_t zenith, size_t azimuth, const OcoEnd& end) {
        return OcoDot(OcoDirection(params->m_angle[zenith][n], params->m_angle[azimuth][n]),
                      end.mobility->GetVelocity());
    };

    std::vector<OcoComplex> phasors;
    for (size_t n = 0; n < params->m_delay.size(); n++)
    {
        using Model = MatrixBasedChannelModel;
        const double speed = approach(n, Model::ZOD_INDEX, Model::AOD_INDEX, m_gnb) +
                             approach(n, Model::ZOA_INDEX, Model::AOA_INDEX, m_ue);
        const double cycles = speed * Simulator::Now().GetSeconds() * m_carrier.frequencyHz /
                                  OcoCarrier::SPEED_OF_LIGHT -
                              m_carrier.GetBlockCentreHz(block) * params->m_delay[n];
        phasors.push_back(std::polar(std::sqrt((*m_probe->psd)[0]), 2 * M_PI * cycles));
    }
    const OcoArray& gnb = *m_gnb.array;
    const OcoArray& ue = *m_ue.array;
    const size_t senders = gnb.GetNElements();
    std::vector<OcoComplex> elements(senders * ue.GetNElements());
    for (size_t i = 0; i < elements.size(); i++)
    {
        for (size_t n = 0; n < phasors.size(); n++)
        {
            elements[i] += OcoGetEntry(matrix->m_channel, i / senders, i % senders, n) * phasors[n];
        }
    }
    std::vector<OcoComplex> atBeams(size_t{gnb.GetNBeams()} * ue.GetNElements());
    OcoMultiply(gnb.GetCodebook().data(),
                elements.data(),
                false,
                gnb.GetNBeams(),
                gnb.GetNElements(),
                ue.GetNElements(),
                atBeams.data());
    OcoMultiply(atBeams.data(),
                ue.GetCodebook().data(),
                true,
                gnb.GetNBeams(),
                ue.GetNElements(),
                ue.GetNBeams(),
                amplitudes);
}

void
OcoStockLink::ComputeGains(uint32_t pair, double* gains)
{
    const auto gnb = m_gnb.array->GetStockArray();
    const auto ue = m_ue.array->GetStockArray();
    gnb->SetBeamformingVector(m_gnbWeights[pair % m_gnbBeams]);
    ue->SetBeamformingVector(m_ueWeights[pair / m_gnbBeams]);
    const auto psd = OcoGetDensity(
        m_fading->CalcRxPowerSpectralDensity(m_probe, m_gnb.mobility, m_ue.mobility, gnb, ue));
    std::copy(psd->ConstValuesBegin(), psd->ConstValuesEnd(), gains);
}

} // namespace ns3
