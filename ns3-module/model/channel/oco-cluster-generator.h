// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_CLUSTER_GENERATOR_H
#define OCO_CLUSTER_GENERATOR_H

#include "oco-environment.h"
#include "oco-rays.h"

namespace ns3
{

/// Reads the clusters that ns-3's TR 38.901 model generates (steps 4 to 10) as rays, without
/// building its channel matrix.
class OcoClusterGenerator : public ThreeGppChannelModel
{
  public:
    /// `coin` decides which clusters bounce an odd number of times. See OCO_OLDER_NODE_IS_GNB.
    std::vector<OcoCluster> Generate(Ptr<const MobilityModel> gnb,
                                     Ptr<const MobilityModel> ue,
                                     Ptr<UniformRandomVariable> coin) const;

  private:
    static std::array<std::array<std::complex<double>, 2>, 2> GetRayGain(
        const ThreeGppChannelParams& params,
        size_t cluster,
        size_t ray,
        double amplitude);
};

} // namespace ns3

#endif // OCO_CLUSTER_GENERATOR_H
