// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_BLOCKAGE_H
#define OCO_BLOCKAGE_H

#include "ns3/mobility-model.h"
#include "ns3/nstime.h"

#include <vector>

namespace ns3
{

/// Things that stand on the ground and shadow rays: the knife-edge obstacles of TR 38.901's
/// blockage model B (7.6.4.2). A blockage lasts as long as its blocker is in the way.
class OcoBlockers
{
  public:
    void Add(Ptr<MobilityModel> mobility, double widthM, double heightM);

    /// Reads where they are, once a millisecond.
    void Advance();

    /// Grows whenever they are read; 0 while there are none.
    uint64_t GetEpoch() const
    {
        return m_epoch;
    }

    /// The fraction of its amplitude that a ray keeps, which leaves `end` along a unit vector and
    /// runs straight for `reachM`.
    double GetAmplitude(const Vector& end,
                        const Vector& direction,
                        double reachM,
                        double wavelengthM) const;

  private:
    struct Blocker
    {
        Ptr<MobilityModel> mobility;
        double widthM;
        double heightM;
        Vector position;
    };

    std::vector<Blocker> m_blockers;
    Time m_next;
    uint64_t m_epoch{0};
};

} // namespace ns3

#endif // OCO_BLOCKAGE_H
