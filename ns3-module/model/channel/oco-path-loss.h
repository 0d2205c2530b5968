// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PATH_LOSS_H
#define OCO_PATH_LOSS_H

#include "oco-environment.h"
#include "oco-rays.h"

#include "ns3/mobility-model.h"

namespace ns3
{

/**
 * TR 38.901 path loss and shadow fading of one link, as a function of where its ends are.
 *
 * ns-3 generates new shadow fading at every call, so its value depends on who asked when. Here it
 * is a fixed random field with the standard's exponential correlation, pinned to ns-3's value at
 * the start.
 */
class OcoPathLoss
{
  public:
    OcoPathLoss(const OcoEnvironment& environment,
                Ptr<MobilityModel> gnb,
                Ptr<MobilityModel> ue,
                Ptr<UniformRandomVariable> random);

    double GetGainDb(const OcoEnds& moved) const;

  private:
    struct Wave
    {
        double x; ///< Radians per metre.
        double y;
        double phase;
    };

    double GetFieldDb(double x, double y) const;

    Ptr<ThreeGppPropagationLossModel> m_model;
    std::array<Vector, 2> m_start;
    OcoEnvironment::Shadowing m_shadowing{};
    std::vector<Wave> m_waves;
    double m_pinDb{0}; ///< The value that ns-3 generated, less the field's own value there.
};

} // namespace ns3

#endif // OCO_PATH_LOSS_H
