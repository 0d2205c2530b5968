// SPDX-License-Identifier: GPL-2.0-only

#include "oco-cluster-generator.h"

#include "ns3/oco-compat.h"
#include "oco-carrier.h"

#include "ns3/mobility-model.h"

namespace ns3
{

/// The sub-cluster of each ray of the two strongest clusters: table 7.5-5, which ns-3 reads with
/// rays counted from zero. We follow ns-3.
static size_t
SubCluster(size_t ray)
{
    if (ray >= 13 && ray <= 16)
    {
        return 2;
    }
    return ray >= 9 && ray <= 18 ? 1 : 0;
}

std::array<std::array<std::complex<double>, 2>, 2>
OcoClusterGenerator::GetRayGain(const ThreeGppChannelParams& params,
                                size_t cluster,
                                size_t ray,
                                double amplitude)
{
    const auto& phase = params.m_clusterPhase[cluster][ray];
    const double crossed =
        amplitude / std::sqrt(params.m_crossPolarizationPowerRatios[cluster][ray]);
    return {{{std::polar(amplitude, phase[0]), std::polar(crossed, phase[1])},
             {std::polar(crossed, phase[2]), std::polar(amplitude, phase[3])}}};
}

std::vector<OcoCluster>
OcoClusterGenerator::Generate(Ptr<const MobilityModel> gnb,
                              Ptr<const MobilityModel> ue,
                              Ptr<UniformRandomVariable> coin) const
{
    const Vector g = gnb->GetPosition();
    const Vector u = ue->GetPosition();
    const double distance = CalculateDistance(g, u);
    const auto condition = GetChannelConditionModel()->GetChannelCondition(gnb, ue);
    const auto table =
        OcoGetThreeGppTable([this](auto... arguments) { return GetThreeGppTable(arguments...); },
                            gnb,
                            ue,
                            condition);
    const auto params = GenerateChannelParameters(condition, table, gnb, ue);
    const double riceFactor = condition->IsLos() ? OcoFromDb(params->m_K_factor) : 0;

    // ns-3 lists the clusters, then the later sub-clusters of the strongest two.
    std::vector<OcoCluster> clusters;
    std::vector<bool> mirrored;
    const auto centre = [&](size_t azimuth, size_t zenith, size_t n) {
        return Angles(DegreesToRadians(params->m_angle[azimuth][n]),
                      DegreesToRadians(params->m_angle[zenith][n]));
    };
    const auto addCluster = [&](size_t n, bool odd) {
        const double length = distance + params->m_delay[n] * OcoCarrier::SPEED_OF_LIGHT;
        const OcoPath path(centre(AOD_INDEX, ZOD_INDEX, n),
                           centre(AOA_INDEX, ZOA_INDEX, n),
                           length,
                           odd);
        clusters.push_back({path, params->m_delay[n], {}});
    };
    for (size_t n = 0; n < params->m_reducedClusterNumber; n++)
    {
        mirrored.push_back(coin->GetValue() < 0.5 && !(n == 0 && condition->IsLos()));
        addCluster(n, mirrored[n]);
    }
    for (size_t n = 0; n < params->m_reducedClusterNumber; n++)
    {
        const bool split = n == params->m_cluster1st || n == params->m_cluster2nd;
        const std::array<size_t, 3> parts{n, clusters.size(), clusters.size() + 1};
        if (split)
        {
            addCluster(parts[1], mirrored[n]);
            addCluster(parts[2], mirrored[n]);
        }
        const double power = params->m_clusterPower[n] / table->m_raysPerCluster / (1 + riceFactor);
        for (size_t m = 0; m < table->m_raysPerCluster; m++)
        {
            OcoCluster& cluster = clusters[parts[split ? SubCluster(m) : 0]];
            const OcoPath path(Angles(params->m_rayAodRadian[n][m], params->m_rayZodRadian[n][m]),
                               Angles(params->m_rayAoaRadian[n][m], params->m_rayZoaRadian[n][m]),
                               cluster.centre.GetLength(),
                               mirrored[n]);
            cluster.rays.push_back({path, GetRayGain(*params, n, m, std::sqrt(power))});
        }
    }
    if (condition->IsLos())
    {
        const double phase = -2 * M_PI * distance * GetFrequency() / OcoCarrier::SPEED_OF_LIGHT;
        const auto direct = std::polar(std::sqrt(riceFactor / (1 + riceFactor)), phase);
        const OcoPath path(Angles(u, g), Angles(g, u), distance, false);
        clusters[0].rays.push_back({path, {{{direct, 0}, {0, -direct}}}});
    }
    return clusters;
}

} // namespace ns3
