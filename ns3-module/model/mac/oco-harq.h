// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_HARQ_H
#define OCO_HARQ_H

#include <cstdint>

namespace ns3
{

/// What HARQ makes of a channel that stays as it is.
struct OcoHarq
{
    /// Of one transport block.
    struct Outcome
    {
        double delivered;     ///< The probability that it is ever decoded.
        double transmissions; ///< How many it takes on average, with those for lost ACKs.

        double GetDeliveriesPerSlot() const
        {
            return delivered / transmissions;
        }
    };

    /// `decodedBy(k)` is the probability that k transmissions, combined, decode. It does not fall
    /// as k grows. `onSent(k, probability)` hears the probability that there is a k-th
    /// transmission.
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

    template <typename Probability>
    Outcome Predict(Probability decodedBy) const
    {
        return Predict(decodedBy, [](uint32_t, double) {});
    }

    static constexpr double NEGLIGIBLE = 1e-9;

    uint32_t maxTransmissions;
    double feedbackLoss;
};

} // namespace ns3

#endif // OCO_HARQ_H
