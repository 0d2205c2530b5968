// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ACK_ORACLE_H
#define OCO_ACK_ORACLE_H

#include "ns3/oco-baselines.h"
#include "oco-ack-probe.h"

namespace ns3
{

/// Takes the decision that the probe finds best. Oracles that interfere with each other then change
/// their decisions in turn, for as long as the sum of their rewards rises.
Ptr<OcoController> OcoMakeAckOracle(std::unique_ptr<OcoAckProbe> probe, const OcoNetDevice& device);

Ptr<OcoRegretMeter> OcoMakeAckMeter(std::unique_ptr<OcoAckProbe> probe,
                                    const OcoAckProblem& problem);

/// Gives a type of problem the oracle and the regret meter, on probes that `makeProbe` makes.
template <typename Problem>
bool
OcoAddAckOracle(std::unique_ptr<OcoAckProbe> (*makeProbe)(const Problem&, const OcoNetDevice&))
{
    OcoBaselines::Add<Problem>("oracle", {}, [makeProbe](auto problem, auto& device, auto&) {
        return OcoMakeAckOracle(makeProbe(*problem, device), device);
    });
    return OcoBaselines::SetMeter<Problem>([makeProbe](auto problem, auto& device) {
        return OcoMakeAckMeter(makeProbe(*problem, device), *problem);
    });
}

} // namespace ns3

#endif // OCO_ACK_ORACLE_H
