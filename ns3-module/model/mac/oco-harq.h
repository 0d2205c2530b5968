// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_HARQ_H
#define OCO_HARQ_H

#include <cstdint>

namespace ns3
{

/// Predicts the outcome of HARQ on a channel that does not change.
struct OcoHarq
{
    /// The prediction for one transport block.
    struct Outcome
    {
        double delivered;     ///< The probability that it is ever decoded.
        double transmissions; ///< Their mean number, with those due to lost ACKs.

        /// @return The HARQ throughput, in transport blocks per slot, from 0 to 1.
        double GetDeliveriesPerSlot() const
        {
            return delivered / transmissions;
        }
    };

    /// @param decodedBy Given k, returns the probability of decoding from k transmissions combined.
    /// It must not fall as k grows.
    /// @param onSent Is called with each k, and the probability that there is a k-th transmission.
    template <typename Probability, typename Listener>
    Outcome Predict(Probability decodedBy, Listener onSent) const
    {
        Outcome outcome{0, 0};
        double unheard = 0; // decoded, but every ACK so far was lost
        for (uint32_t k = 1; k <= maxTransmissions; k++)
        {
            const double sent = 1 - outcome.delivered + unheard;
            if (sent < NEGLIGIBLE)
            {
                break;
            }
            onSent(k, sent);
            const double decoded = outcome.delivered < 1 ? decodedBy(k) : 1;
            unheard = feedbackLoss * (unheard + decoded - outcome.delivered);
            outcome = {decoded, outcome.transmissions + sent};
        }
        return outcome;
    }

    /// The same, without `onSent`.
    template <typename Probability>
    Outcome Predict(Probability decodedBy) const
    {
        return Predict(decodedBy, [](uint32_t, double) {});
    }

    static constexpr double NEGLIGIBLE = 1e-9; ///< Less likely transmissions are left out.

    uint32_t maxTransmissions; ///< Including the first.
    double feedbackLoss;       ///< The probability that an ACK is lost.
};

} // namespace ns3

#endif // OCO_HARQ_H
