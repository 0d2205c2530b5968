// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_TRACED_LINK_H
#define OCO_TRACED_LINK_H

#include "oco-beam-gains.h"
#include "oco-link.h"
#include "oco-qd-trace.h"

namespace ns3
{

/// A link whose rays come from a trace. Each time step holds until the next; one with no rays is an
/// outage. The nodes' mobility models play no part.
class OcoTracedLink : public OcoLink
{
  public:
    /// The rays depart from the gNB.
    OcoTracedLink(const OcoCarrier& carrier,
                  const OcoEnd& gnb,
                  const OcoEnd& ue,
                  OcoQdTrace::Steps steps,
                  Time duration);

    void GetMatrix(uint32_t block, OcoComplex* amplitudes) override;
    void GetGainBounds(std::vector<double>& bounds) override;

  private:
    bool DoAdvance(const Vector& gnb, const Vector& ue) override;
    void ComputeGains(uint32_t pair, double* gains) override;

    /// Computes this step's gains and phasors, once. False if it has no rays.
    bool Prepare();

    OcoQdTrace::Steps m_steps;
    Time m_duration;
    size_t m_step{0};
    bool m_prepared{false};
    OcoBeamGains m_beamGains;
    std::vector<OcoPhasorGroup> m_phasors;
};

} // namespace ns3

#endif // OCO_TRACED_LINK_H
