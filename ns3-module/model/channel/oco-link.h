// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_LINK_H
#define OCO_LINK_H

#include "ns3/oco-array.h"
#include "oco-carrier.h"
#include "oco-rays.h"
#include "support/oco-kernels.h"

#include "ns3/mobility-model.h"

#include <limits>

namespace ns3
{

/// One end of a link.
struct OcoEnd
{
    Ptr<MobilityModel> mobility;
    Ptr<const OcoArray> array;
};

/**
 * The channel between a gNB and a UE, the same in both directions. Beam pair p is the gNB's beam p
 * % B and the UE's beam p / B, where the gNB has B beams.
 *
 * Only Advance() changes the channel: reading it draws no random number.
 */
class OcoLink
{
  public:
    OcoLink(const OcoCarrier& carrier, OcoEnd gnb, OcoEnd ue)
        : m_carrier(carrier),
          m_gnb(std::move(gnb)),
          m_ue(std::move(ue)),
          m_gnbBeams(m_gnb.array->GetNBeams()),
          m_pairs(m_gnbBeams * m_ue.array->GetNBeams()),
          m_gains(carrier.resourceBlocks + OCO_SPAN)
    {
    }

    virtual ~OcoLink() = default;

    /// Called at the start of every slot, with where the ends now are.
    void Advance(const Vector& gnb, const Vector& ue)
    {
        if (DoAdvance(gnb, ue))
        {
            m_gainsPair = NO_PAIR;
        }
    }

    uint32_t GetPair(uint32_t gnbBeam, uint32_t ueBeam) const
    {
        return ueBeam * m_gnbBeams + gnbBeam;
    }

    /// The power gain on each resource block, path loss included. Valid until the next call.
    const double* GetGains(uint32_t pair)
    {
        if (pair != m_gainsPair)
        {
            ComputeGains(pair, m_gains.data());
            m_gainsPair = pair;
        }
        return m_gains.data();
    }

    /// The complex gain of every pair on one resource block. DFT beams are an orthonormal basis, so
    /// this is the channel matrix in that basis.
    virtual void GetMatrix(uint32_t block, OcoComplex* amplitudes) = 0;

    /// For each pair, a gain that no resource block exceeds, so that a search can skip most.
    virtual void GetGainBounds(std::vector<double>& bounds)
    {
        bounds.assign(m_pairs, 1);
    }

  protected:
    /// Returns whether any gain changed.
    virtual bool DoAdvance(const Vector& gnb, const Vector& ue) = 0;
    virtual void ComputeGains(uint32_t pair, double* gains) = 0;

    void TurnPhasors(const std::vector<OcoPathGroup>& paths,
                     const OcoEnds& moved,
                     std::vector<OcoPhasorGroup>& phasors) const
    {
        OcoTurnPhasors(paths.data(),
                       paths.size(),
                       moved.data(),
                       m_carrier.GetBlockCentreHz(0) / OcoCarrier::SPEED_OF_LIGHT,
                       m_carrier.GetBlockWidthHz() / OcoCarrier::SPEED_OF_LIGHT,
                       m_carrier.resourceBlocks,
                       phasors.data());
    }

    OcoCarrier m_carrier;
    OcoEnd m_gnb;
    OcoEnd m_ue;
    uint32_t m_gnbBeams;
    uint32_t m_pairs;

  private:
    static constexpr uint32_t NO_PAIR = std::numeric_limits<uint32_t>::max();

    std::vector<double> m_gains;
    uint32_t m_gainsPair{NO_PAIR};
};

} // namespace ns3

#endif // OCO_LINK_H
