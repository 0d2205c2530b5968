// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_FEEDBACK_LINK_H
#define OCO_FEEDBACK_LINK_H

#include "ns3/oco-block.h"
#include "oco-decision.h"

#include "ns3/object.h"
#include "ns3/random-variable-stream.h"

#include <deque>
#include <memory>

namespace ns3
{

/// One slot's transmission, from the decision until its feedback is due.
struct OcoRound
{
    OcoDecision decision;
    std::vector<Ptr<OcoBlock>> blocks; ///< For each layer, or null; none if nothing was sent.
    OcoFeedback feedback;
    std::vector<char> arrived; ///< For each report. One that is lost is also wiped.
    uint64_t dueSlot{0};       ///< The first in which the reports can cross.
};

/// Carries reports from a device's receivers back to it: quantised, late or never, and in resource
/// elements that data would have had.
class OcoFeedbackLink : public Object
{
  public:
    /// What any report so far has had in it, beside an ACK and a CQI.
    struct Carried
    {
        bool numbers{false};
        bool gains{false};
        bool matrices{false};
    };

    static TypeId GetTypeId();
    OcoFeedbackLink();

    int64_t AssignStreams(int64_t stream);

    /// The probability that a report is lost.
    double GetLoss() const
    {
        return m_loss;
    }

    const Carried& GetCarried() const
    {
        return m_carried;
    }

    /// The size of the reports on a transmission.
    uint32_t CountBits(const OcoTransmission& transmission) const;

    /// The fraction of the slot's resource elements that those reports leave. Throws if they leave
    /// none.
    double GetDataShare(const OcoTransmission& transmission, const OcoCarrier& carrier) const;

    /// Turns the reports on this slot's round into what the sender will hear, and keeps the round
    /// until they are due. `round` becomes a spare one.
    void Send(std::unique_ptr<OcoRound>& round, uint64_t slot);

    /// @return The oldest round whose reports can cross in this slot, valid until the next Send;
    /// null if there is none.
    OcoRound* Receive(uint64_t slot);

  private:
    double Quantise(double value, const OcoRange& range) const;
    void EncodeMatrices(size_t order, std::vector<double>& matrices);
    void Encode(const OcoTransmission& transmission, OcoReport& report);

    uint32_t m_delay{0};
    double m_loss{0};
    uint32_t m_bits{0};
    double m_resourceElementsPerBit{0};
    double m_errorDb{0};
    double m_matrixError{0};
    Ptr<UniformRandomVariable> m_random;
    Ptr<NormalRandomVariable> m_error;
    std::deque<std::unique_ptr<OcoRound>> m_underway;
    std::vector<std::unique_ptr<OcoRound>> m_spare;
    Carried m_carried;
};

} // namespace ns3

#endif // OCO_FEEDBACK_LINK_H
