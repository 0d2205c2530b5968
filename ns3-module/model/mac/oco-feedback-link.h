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
    OcoDecision decision; ///< What was sent.

    /// Each layer's transport block, or null for a layer without one; empty if nothing was sent.
    std::vector<Ptr<OcoBlock>> blocks;
    OcoFeedback feedback;      ///< Quantised in place when it is sent.
    std::vector<char> arrived; ///< For each report. A lost one is also cleared.
    uint64_t dueSlot{0};       ///< The first slot that can carry the reports.
};

/// Carries reports from a device's receivers back to it. It quantises, delays and may lose them,
/// and they take resource elements from the data.
class OcoFeedbackLink : public Object
{
  public:
    /// What the reports so far have held, besides an ACK and a CQI.
    struct Carried
    {
        bool numbers{false};  ///< Any quantised measurement.
        bool gains{false};    ///< SINRs of sub-bands or of beam pairs.
        bool matrices{false}; ///< A MIMO gradient or channel.
    };

    /// @return The type, with its attributes.
    static TypeId GetTypeId();
    OcoFeedbackLink();

    /// Fixes the streams of its losses and its estimation errors.
    /// @return The number of streams used, which is 2.
    int64_t AssignStreams(int64_t stream);

    /// @return The probability that a report is lost.
    double GetLoss() const
    {
        return m_loss;
    }

    /// @return The kinds of measurement sent so far, which show whose attributes had an effect.
    const Carried& GetCarried() const
    {
        return m_carried;
    }

    /// @return The total size of the reports on a transmission.
    uint32_t CountBits(const OcoTransmission& transmission) const;

    /// @return The fraction of the slot's data resource elements that those reports leave. Throws
    /// OcoError if they leave none.
    double GetDataShare(const OcoTransmission& transmission, const OcoCarrier& carrier) const;

    /// Adds errors to this slot's reports, quantises them and decides which are lost. It keeps the
    /// round until they are due, and replaces `round` with a spare one.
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
