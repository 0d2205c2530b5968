// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RADIO_OPTIONS_H
#define OCO_RADIO_OPTIONS_H

#include "ns3/oco-helper.h"
#include "oco-options.h"

namespace ns3
{

/// The options of the channel, the PHY, the MAC and the feedback link, with their defaults.
struct OcoRadioOptions
{
    /// Adds the options, and makes the attributes that they set other spellings of them.
    void AddTo(OcoOptions& options);

    /// Sets the helper's attributes. Call once the command line is read, and before Install. Throws
    /// OcoError if the channel model is unknown, or the frequency is outside TR 38.901's range.
    void Configure(OcoHelper& radio) const;

    /// Records the channel as it was built, since a program or a ray trace may have set it.
    void Settle(OcoOptions& options, const OcoChannel& built) const;

    /// Tells `options` which settings had no effect on a run of these devices.
    void FindUnused(OcoOptions& options, const std::vector<Ptr<OcoNetDevice>>& sources) const;

    /// @return Whether the channel comes from a ray trace.
    bool IsTraced() const
    {
        return channel.starts_with("qd:");
    }

    /// @return The gNB's height that TR 38.901 gives for the environment.
    double GetBaseHeightM() const;

    std::string channel{"rays"};                 ///< rays, stock, rayleigh or qd:DIR.
    std::string environment{"UMi-StreetCanyon"}; ///< A deployment scenario of TR 38.901.
    std::string condition{"los"};                ///< Line of sight: los, nlos or random.
    bool shadowing{true};                        ///< Whether links have shadow fading.
    double frequencyHz{28e9};                    ///< At the carrier's centre.
    uint32_t numerology{3};                      ///< NR's: 0 to 6.
    uint32_t resourceBlocks{66};                 ///< The bandwidth: 1 to 275.
    double txPowerDbm{10};                       ///< Every device's maximum.
    double noiseFigureDb{10};                    ///< Of every receiver.
    uint32_t feedbackDelay{2};                   ///< In slots.
    double feedbackLoss{0};                      ///< The probability of losing a report.
    uint32_t feedbackBits{8};                    ///< Per measured value: 1 to 32.
    double feedbackCost{2};                      ///< Resource elements per feedback bit.
    std::string decoding{"curves"};              ///< curves (BLER) or threshold (Shannon).
    uint32_t harqProcesses{16};                  ///< For each peer.
    uint32_t maxTransmissions{4};                ///< Per transport block, with the first.

  private:
    void AddChannel(OcoOptions& options);
    void AddLink(OcoOptions& options);

    std::vector<std::string> m_programsOwn; ///< Names that the program took for its own options.
    uint32_t m_usualProcesses{0};
};

/// What one value of the option `feedback` stands for.
struct OcoFeedbackType
{
    const char* report; ///< The value of the problem's Report attribute.
    const char* policy; ///< The default policy.
};

/// By the option's value: gradient, noisy, scalar and bit.
using OcoFeedbackTypes = std::map<std::string, OcoFeedbackType>;

/// Makes the attributes named `report` (a problem's Report) and `error` (the feedback link's
/// estimation error) other spellings of the options `feedback` and `estimateError`. `types`, and
/// the option's variable `feedback`, must last until the command line is read.
void OcoBindFeedbackTypes(OcoOptions& options,
                          const OcoFeedbackTypes& types,
                          const std::string& feedback,
                          const std::string& report,
                          const std::string& error);

} // namespace ns3

#endif // OCO_RADIO_OPTIONS_H
