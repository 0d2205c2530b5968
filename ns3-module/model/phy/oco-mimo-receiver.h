// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_MIMO_RECEIVER_H
#define OCO_MIMO_RECEIVER_H

#include "ns3/oco-array.h"
#include "ns3/oco-owned.h"
#include "oco-transmission.h"

namespace ns3
{

class OcoPhy;

/// A gNB's antennas, working together on all the UEs that it hears. The channel is taken to
/// be flat over each sub-band.
class OcoMimoReceiver
{
  public:
    OcoMimoReceiver(const OcoPhy& gnb, uint32_t subBands);

    uint32_t GetNSubBands() const
    {
        return m_subBands;
    }

    /// Puts a UE on the air for this slot, or changes what it sends. One that has no covariance, or
    /// another gNB, only interferes. Returns how many layers carry data.
    size_t Hear(const OcoPhy& sender, const OcoTransmission& transmission, bool wanted);

    /// Its effective channel for unit power, with the others now on the air. Changes nothing.
    void Sense(const OcoPhy& sender, std::vector<double>& channel) const;

    /// Call for every sender before the first is cancelled.
    void Measure(const OcoPhy& sender, const OcoTransmission& transmission, OcoReport& report);

    /// Of the layers that carry data, with the senders that are not yet cancelled as interference.
    void GetSinr(const OcoPhy& sender, std::vector<double>& sinr);

    void Cancel(const OcoPhy& sender);
    void EndSlot();

  private:
    struct Sender
    {
        bool onAir{false};
        std::vector<OcoComplex> channel;
        std::vector<double> layerPowers;
        mutable std::vector<double> sensed; ///< Empty unless it is up to date.
    };

    void Start(const OcoPhy& sender);
    void ReadChannel(const OcoPhy& sender, std::vector<OcoComplex>& channel) const;

    const OcoPhy& m_gnb;
    uint32_t m_subBands;
    size_t m_antennas{0};
    OcoOwned<oco_uplink> m_uplink;
    OcoOwned<oco_mimo> m_rateModel;
    std::vector<Sender> m_senders;
    std::vector<double> m_work;
    std::optional<double> m_sumRate;
};

} // namespace ns3

#endif // OCO_MIMO_RECEIVER_H
